"""The examples in the README and the manual. tests/hub/test_manual.py runs those of docs/hub.md."""

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
import yaml

from slotscribe import InputError, extract, generate, read_tables, read_utterances, write_from_templates
from slotscribe.scripts import training
from slotscribe.scripts.recipes.tagging import batches, pretrained
from slotscribe.tables.schema import Schema

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, *languages):
    text = (page if isinstance(page, Path) else ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```$", text, re.S | re.M)


def commands(block):
    """Each command's words, and the output that a console block shows for it."""
    parts = re.split(r"^\$ ", block, flags=re.M)[1:] or block.replace(" && ", "\n").splitlines()
    return [(shlex.split(part.partition("\n")[0], comments=True), part.partition("\n")[2]) for part in parts]


def run_python(*codes):
    names = {}
    for code in codes:
        exec(code, names)
    return names


@pytest.fixture
def shell(cli):
    """Run a block's commands. Where it shows an output, that is what must come."""

    def run(block):
        for (program, *words), shown in commands(block):
            if program == "cat":
                if not Path(words[0]).exists():
                    Path(words[0]).write_text(shown, encoding="utf-8")
                assert Path(words[0]).read_text(encoding="utf-8") == shown
            else:
                done = cli(*words)
                assert done.status == 0, done.err
                assert not shown or done.err + done.out == shown

    return run


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """The manual's own grammar, table and templates, and files made from them under the names that it uses."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    for name, page, language in [
        ("flights.yaml", "grammars", "yaml"),
        ("grammar.yaml", "grammars", "yaml"),
        ("sales.csv", "templates", "csv"),
        ("next_week.csv", "templates", "csv"),
        ("report.yaml", "templates", "yaml"),
    ]:
        Path(name).write_text(blocks(page, language)[0], encoding="utf-8")
    rows = generate("flights.yaml", n=40)
    for name in ("labelled.conll", "test.conll", "gold.conll", "export.json", "sentences.jsonl", "predicted.jsonl"):
        rows.write(name)
    for name in ("reports.csv", "real.csv"):
        Path(name).write_text("week,text\n9,Quay sold 120 units.\n")


@pytest.fixture
def brief_training(monkeypatch):
    arguments = training.training_arguments
    monkeypatch.setattr(training, "training_arguments", lambda path, **own: arguments(path, **own | {"max_steps": 2}))
    monkeypatch.setattr(batches, "_ROUND", 4)


@pytest.fixture
def word_pieces():
    try:
        pretrained._download(pretrained.ENGLISH, "tokenizer.json", "model.safetensors")
    except InputError:
        pytest.skip(f"needs {pretrained.ENGLISH}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`+[^`]+`+", "", page.read_text(encoding="utf-8"))):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_shown_has_valid_options(page, cli, monkeypatch):
    """Also those that take hours, a cluster or a browser."""
    for module in (ROOT / "scripts" / "commands").glob("[a-z]*.py"):
        with suppress(AttributeError):
            monkeypatch.setattr(f"slotscribe.scripts.commands.{module.stem}.run", lambda args: None)
    for block in blocks(page, "sh", "console"):
        for words, _ in commands(block):
            assert words[:1] != ["slotscribe"] or cli(*words[1:]).status == 0, words


@pytest.mark.parametrize("number", [0, 1])
def test_the_readme_prints_what_it_shows(number, capsys, request):
    code = blocks(ROOT / "README.md", "python")[number]
    if "train_tagger" in code:
        request.getfixturevalue("word_pieces")
    run_python(code)
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.M)


def test_the_readme_commands_print_what_it_shows(shell):
    Path("sales.csv").unlink()
    shell(*blocks(ROOT / "README.md", "console"))


def test_grammars(shell):
    Path("catalog.csv").write_text("name\nWidget\n")
    with Path("labelled.conll").open("a") as file:
        file.write("buy\tO\nsoap\tB-product\n\n")
    assert len(run_python(*blocks("grammars", "python"))["rows"]) == 20_000
    shell(blocks("grammars", "sh")[0])
    assert extract("grammar.yaml") == extract("labelled.conll")
    assert "buy Widget" in {row.text for row in read_utterances("train.jsonl")}
    Path("places.csv").write_text("city,country\nOslo,Norway\nLima,Peru\n")
    Path("places.yaml").write_text(blocks("grammars", "yaml")[1])
    assert "from Oslo to Lima in Peru" in {row.text for row in generate("places.yaml", n=9)}


def test_formats(shell):
    shell(*blocks("formats", "sh"))
    run_python(*blocks("formats", "python"))
    assert read_utterances("train.parquet") == read_utterances("train.conll") == read_utterances("export.json")


def test_tagger(shell, brief_training, word_pieces):
    Path("lines.txt").write_text("fly me to Oslo\n")
    shell(blocks("tagger", "sh")[0])
    assert run_python(*blocks("tagger", "python"))["result"].text == "Fly me from NYC to Oslo."


def test_templates(shell, brief_training):
    for block in blocks("templates", "console")[:2]:
        shell(block)
    game = read_tables(ROOT / "scripts" / "examples" / "game.json")
    [written] = write_from_templates(yaml.safe_load(blocks("templates", "yaml")[1]), game)
    assert "Dario Whitlow had 28 points." in written.text


def test_writer(shell, brief_training):
    for block in blocks("writer", "console")[:2]:
        shell(block)
    assert run_python(*blocks("writer", "python"))["texts"][0].cells


def test_checking(shell):
    Path("sales.csv").write_text(*blocks("checking", "csv"))
    shell(*blocks("checking", "console"))
    [claim] = run_python(*blocks("checking", "python"))["result"].claims
    assert (claim["verdict"], claim["expected"]) == ("contradicted", "4000")


def test_schemas():
    schema = Schema.from_dict(yaml.safe_load(blocks("schemas", "yaml")[0]))
    [derived] = schema.derive([{"Product": "Widget", "Q1 revenue": "3", "Q2 revenue": "5"}])
    assert derived["growth"] == "2"


def test_tables():
    pytest.importorskip("pandas").read_csv("sales.csv").to_excel("sales.xlsx")
    reading, _, bleu = blocks("tables", "python")
    assert run_python(reading, bleu)["corpus"].tables[0].references == ["Quay sold 120 units."]


def test_benchmarks_and_text_metrics(data, monkeypatch, tmp_path):
    names = run_python(blocks("tables", "python")[1], *blocks("slot-benchmarks", "python"))
    assert (len(names["dev"]), len(names["splits"]["train"]), len(names["epoch_3"])) == (547, 20_000, 20_000)
    (few := tmp_path / "data" / "rotowire").mkdir(parents=True)
    (few / "valid.json").write_text(json.dumps(json.loads((data / "rotowire" / "valid.json").read_bytes())[:3]))
    monkeypatch.setenv("SLOTSCRIBE_DATA", str(few.parent))
    assert run_python(*blocks("text-metrics", "python"))["texts"]
