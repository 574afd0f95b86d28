import json
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "scripts" / "examples"
HEAVY = ["torch", "transformers", "datasets"]


def python(code, *arguments, cwd):
    done = subprocess.run([sys.executable, "-c", code, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_holds_every_source_and_data_file(tmp_path):
    folders = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
    expected = set()
    for package, folder in folders.items():
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        files = (file.relative_to(tmp_path / folder) for file in (tmp_path / folder).rglob("*") if file.is_file())
        expected |= {f"{package.replace('.', '/')}/{file.as_posix()}" for file in files}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    python("from setuptools.build_meta import build_wheel; build_wheel('dist')", cwd=tmp_path)
    with zipfile.ZipFile(next((tmp_path / "dist").glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_core_imports_no_model_library(tmp_path):
    files = [file.relative_to(ROOT / "core").with_suffix("") for file in (ROOT / "core").rglob("*.py")]
    modules = [".".join(["slotscribe", *file.parts]).removesuffix(".__init__") for file in files]
    code = (
        "import importlib, sys, slotscribe\n"
        "for name in sys.argv[1:]: importlib.import_module(name)\n"
        "for name in slotscribe.__all__: getattr(slotscribe, name)\n"
        "print(*sys.modules)"
    )
    assert set(python(code, *modules, cwd=tmp_path).split()).isdisjoint(HEAVY)


def test_commands_that_need_no_model_import_no_model_library(tmp_path):
    commands = [
        ["--help"],
        ["generate", EXAMPLES / "trains.yaml", "-n", "20", "-o", "rows.parquet"],
        ["convert", "rows.parquet", "-o", "rows.jsonl"],
        ["extract", "rows.jsonl", "-o", "grammar.yaml"],
        ["score", "tags", "rows.jsonl", "rows.jsonl"],
        ["write", EXAMPLES / "cafe_templates.yaml", EXAMPLES / "cafes.csv", "-o", "texts.jsonl"],
        ["check", EXAMPLES / "cafes.csv", "texts.jsonl", "-o", "claims.jsonl"],
        ["score", "text", EXAMPLES / "cafes.csv", "texts.jsonl", "--texts", "texts.jsonl"],
    ]
    code = (
        "import json, sys\n"
        "from slotscribe.scripts.cli import main\n"
        "for command in json.loads(sys.argv[1]): assert main(command) == 0, command\n"
        "print(*sys.modules)"
    )
    loaded = python(code, json.dumps(commands, default=str), cwd=tmp_path).splitlines()[-1].split()
    assert "slotscribe.writing.templates" in loaded
    assert set(loaded).isdisjoint(HEAVY)
