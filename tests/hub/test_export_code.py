import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from base64 import urlsafe_b64decode
from importlib.metadata import PathDistribution
from zipfile import Path as ZipPath
from zipfile import ZipFile

import pytest
from huggingface_hub import SpaceCard

from slotscribe.scripts import export_metric
from slotscribe.scripts.recipes import export_metric as recipe


def names_in_wheel(folder):
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        return set(wheel.namelist())


def test_the_wheel_lists_each_file_with_its_hash(metric):
    root = ZipPath(next(metric.glob("*.whl")))
    [info] = (each for each in root.iterdir() if each.name.endswith(".dist-info"))
    wheel = PathDistribution(info)
    assert {str(file) for file in wheel.files} == names_in_wheel(metric)
    for file in wheel.files[:-1]:
        assert urlsafe_b64decode(file.hash.value + "=") == hashlib.sha256(root.root.read(str(file))).digest()
    assert wheel.entry_points.names == {"slotscribe"}
    assert "Apache License" in wheel.read_text("licenses/LICENSE")


@pytest.mark.parametrize(
    ("name", "key"),
    [("conlleval", "'f1': 0.66"), ("bleu", "'bleu'"), ("rg", "'rg_precision': 100"), ("cs", "'cs_f1'"), ("co", "'co'")],
)
def test_the_usage_on_a_metrics_card_runs(name, key, run_usage, tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "write_wheel", lambda folder: "slotscribe.whl")
    monkeypatch.setattr("evaluate.config.HF_EVALUATE_OFFLINE", True)
    assert key in run_usage(export_metric(name, tmp_path / f"my-{name}"))[0]


@pytest.mark.parametrize(("name", "folder", "cause"), [("rouge", "out", "there are bleu"), ("bleu", "v1.0", "letters")])
def test_a_metric_that_would_not_load_is_refused(cli, name, folder, cause, tmp_path):
    assert cause in cli("export", "metric", name, "-o", tmp_path / folder).err
    assert not list(tmp_path.iterdir())


def test_the_space_runs_on_its_own_wheel_which_can_export_again(space, tmp_path):
    """`-S` keeps the hook of an editable install out, so that only the wheel can supply slotscribe."""
    code = (
        "import json, runpy, sys\n"
        "app = runpy.run_path(sys.argv[1])\n"
        "import slotscribe.scripts\n"
        "assert slotscribe.scripts.__file__.startswith(app['unpacked'].name)\n"
        "slotscribe.scripts.export_space('again')\n"
        "parts = app['demo'].config['components']\n"
        "print(json.dumps([part['props']['label'] for part in parts if part['type'] == 'tabitem']))"
    )
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib"), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-S", "-c", code, shutil.copytree(space, tmp_path / "space") / "app.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {"Build a tagger", "Write from a table", "Check a text"} <= set(json.loads(done.stdout))
    assert names_in_wheel(tmp_path / "again") == names_in_wheel(space)
    assert SpaceCard.load(space / "README.md").data.sdk == "gradio"
    required = (space / "requirements.txt").read_text()
    assert "\ngradio" in required and "\ntorch" in required and "pytest" not in required
