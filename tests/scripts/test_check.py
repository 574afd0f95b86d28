import json
import subprocess
import sys

import pytest


@pytest.fixture
def files(tmp_path):
    (tmp_path / "shops.csv").write_text(
        "name,rating,text\nBlue Door,4,Blue Door has a rating of 4.\nKiln,2,Kiln is rated 2.\n"
    )
    (tmp_path / "texts.txt").write_text("Blue Door has a rating of 4.\nKiln is rated 5 by 30 critics.\n")
    return tmp_path / "shops.csv", tmp_path / "texts.txt"


def test_jsonl_rows(cli, files, tmp_path):
    run = cli("check", *files, "-o", tmp_path / "out.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert rows[1]["text"] == "Kiln is rated 5 by 30 critics."
    wrong = {"start": 14, "end": 15, "entity": 0, "key": "rating", "verdict": "contradicted", "expected": "2"}
    assert rows[1]["claims"][0].items() >= wrong.items()
    assert rows[1]["claims"][0]["explanation"] == "Kiln rating is 2, not 5"
    assert run.out == "1 of 3 numbers not checked\n1 supported, 1 contradicted, 1 unverifiable\n"


def test_the_terminal_shows_colour_but_no_escape_codes_of_the_text(cli, files, monkeypatch):
    files[1].write_text("Blue Door \x1b[2J has a rating of 4.\nKiln is rated 5.\n")
    plain = cli("check", *files).out
    assert "Kiln is rated [5|WRONG]." in plain
    assert "Kiln rating is 2" in plain
    assert "\x1b" not in plain
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[32m4\x1b[0m" in cli("check", *files).out


def test_the_page_shows_text_and_table_as_text(cli, files, tmp_path):
    files[0].write_text('name,rating,<i>\nKiln,2,"<img src=x>"\n')
    files[1].write_text("Kiln is rated 5. <script>alert()</script>\n")
    cli("check", *files, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert '<td class="contradicted" data-cell="0 rating">2</td>' in page
    assert "&lt;script&gt;alert()" in page
    assert "<img" not in page
    assert "<i>" not in page


def test_texts_that_name_their_table_may_come_in_any_order(cli, files, tmp_path):
    (tmp_path / "keyed.csv").write_text("name,text\nKiln,It is rated 2.\nBlue Door,It is rated 4.\n")
    assert cli("check", files[0], tmp_path / "keyed.csv").out.endswith("2 supported, 0 contradicted, 0 unverifiable\n")


def test_a_lone_table_takes_every_line(cli, files):
    assert "1 supported, 1 contradicted" in cli("check", *files, "--table-per-file").out


def test_mistakes_get_one_message(cli, files, tmp_path):
    assert ".jsonl or .html" in cli("check", *files, "-o", tmp_path / "out.pdf").err
    assert "no such extractor" in cli("check", *files, "--extractor", tmp_path / "absent").err
    files[1].write_text("Only one text.\n")
    run = cli("check", *files, "--group", files[0].read_text().partition(",")[0])
    assert run.status == 2
    assert "texts.txt: there are 1 texts for 2 tables" in run.err


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [
        ("Kiln is rated 5.", [], 0),
        ("Kiln is rated 5.", ["--strict"], 1),
        ("Kiln is rated 2 by 9 critics.", ["--strict"], 0),
    ],
)
def test_strict_fails_only_on_a_contradiction(cli, files, text, options, status):
    files[1].write_text(text)
    assert cli("check", *files, *options).status == status
    assert cli("check", files[0], "absent.txt", *options).status == 2


def test_a_row_does_not_support_a_sentence_about_another(cli, files):
    files[1].write_text("Kiln has a rating of 4.\nBlue Door has a rating of 2.\n")
    assert "\n0 supported" in cli("check", *files).out


def test_the_output_never_replaces_the_texts(cli, files, tmp_path):
    written = tmp_path / "written.jsonl"
    written.write_text('{"text": "a"}\n{"text": "b"}\n')
    assert "would destroy" in cli("check", files[0], written, "-o", written).err


def test_score_text(cli, files):
    scores = json.loads(cli("score", "text", *files, "--json").out)
    assert [scores[key] for key in ("rg_count", "rg_precision", "cs_precision", "cs_recall", "cs_f1", "co")] == [1] + [
        50
    ] * 5
    assert 0 < scores["bleu"] < 100
    assert "RG precision" in cli("score", "text", *files).out


def test_without_references_there_is_only_rg(cli, files):
    files[0].write_text("name,rating\nBlue Door,4\nKiln,2\n")
    scores = json.loads(cli("score", "text", *files, "--json").out)
    assert (scores["bleu"], scores["co"], scores["rg_precision"]) == (None, None, 50)


def test_scoring_needs_no_torch():
    code = (
        "import sys; from slotscribe.scripts import check, score_text;"
        "from slotscribe.checking.loading import load_extractor;"
        "load_extractor('rotowire'); score_text([{'name': 'Kiln', 'rating': '2', 'text': 'x'}], ['y']);"
        "print({'torch', 'transformers', 'datasets'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"
