import ast
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

import slotscribe

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "scripts" / "examples"
TOP_LEVEL = ["hf_datasets", "model_cards", "modeling", "scripts", "space"]
HEAVY = ["torch", "transformers", "datasets"]


def python(code, *arguments, cwd, options=(), **settings):
    command = [sys.executable, *options, "-c", code, *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(kind, project):
    python(f"import hatchling.build; hatchling.build.build_{kind}('dist')", cwd=project)
    return next((project / "dist").glob("*.whl" if kind == "wheel" else "*.tar.gz"))


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}


def files_in(folder):
    return [file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The checkout as git makes it on Windows, where a link is a text file that holds its target."""
    clone = tmp_path_factory.mktemp("clone")
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, clone)
    for folder in ("src", *TOP_LEVEL):
        shutil.copytree(ROOT / folder, clone / folder, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for link in [file for file in clone.rglob("*") if file.is_symlink()]:
        target = link.readlink()
        link.unlink()
        link.write_text(target.as_posix())
    return clone


@pytest.fixture(scope="module")
def wheel(clone):
    return build("wheel", clone)


def test_a_wheel_built_without_links_holds_every_file(wheel):
    core = [file for file in files_in(ROOT / "src") if file.name not in TOP_LEVEL]
    expected = {file.relative_to(ROOT / "src").as_posix(): file for file in core}
    for folder in TOP_LEVEL:
        expected |= {f"slotscribe/{file.relative_to(ROOT).as_posix()}": file for file in files_in(ROOT / folder)}
    held = contents(wheel)
    assert [name for name, file in expected.items() if held.get(name) != file.read_bytes()] == []


def test_an_sdist_built_without_links_gives_the_same_wheel(clone, wheel, tmp_path):
    with tarfile.open(build("sdist", clone)) as archive:
        archive.extractall(tmp_path)
    [project] = tmp_path.iterdir()
    assert contents(build("wheel", project)) == contents(wheel)


def test_the_shipped_writer_runs_from_the_wheel(wheel, tmp_path):
    """First with transformers alone. `-S` keeps an editable install out, so that only the wheel has slotscribe."""
    shutil.unpack_archive(wheel, site := tmp_path / "site", "zip")
    code = (
        "import json, sys, transformers\n"
        "site, game, entities = sys.argv[1:]\n"
        "folder = f'{site}/slotscribe/model_cards/rotowire'\n"
        "pipeline = transformers.pipeline('table-to-text', folder, trust_remote_code=True)\n"
        "print(pipeline({'entities': json.loads(entities)}, words=30)['text'])\n"
        "sys.path.insert(0, site)\n"
        "import slotscribe.scripts\n"
        "assert slotscribe.scripts.__file__.startswith(site)\n"
        "slotscribe.scripts.write('rotowire', game, 'report.jsonl', words=30)"
    )
    entities = json.dumps(slotscribe.read_tables(game := EXAMPLES / "game.json").tables[0].entities)
    environment = os.environ | {"PYTHONPATH": sysconfig.get_path("purelib"), "HF_MODULES_CACHE": str(tmp_path)}
    text = python(code, site, game, entities, cwd=tmp_path, options=["-S"], env=environment)
    report = json.loads((tmp_path / "report.jsonl").read_text())
    assert report["text"] == text.strip() and len(report["cells"]) >= 4


@pytest.mark.parametrize("package", ["", ".hf_datasets", ".metrics", ".scripts", ".space"])
def test_type_checkers_find_every_lazy_export(package):
    """A stub that names a missing module or name would leave that export `Any`."""
    module = import_module(f"slotscribe{package}")
    stub = ast.parse(Path(module.__file__).with_suffix(".pyi").read_text())
    # Only `import x as x` tells a type checker that x is public.
    exported = [name.asname for line in stub.body if isinstance(line, ast.ImportFrom) for name in line.names]
    assert sorted(exported) == sorted(module.__all__)
    assert all(callable(getattr(module, name)) for name in exported)
    assert Path(slotscribe.__file__).with_name("py.typed").exists()


def test_the_top_level_exports_import_no_model_library(tmp_path):
    code = "import sys, slotscribe\nfor name in slotscribe.__all__: getattr(slotscribe, name)\nprint(*sys.modules)"
    assert set(python(code, cwd=tmp_path).split()).isdisjoint(HEAVY)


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
