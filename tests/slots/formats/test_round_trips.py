import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import (
    InputError,
    Span,
    Utterance,
    convert,
    extract,
    generate,
    parse_grammar,
    read_grammar,
    read_tables,
    read_utterances,
    write_utterances,
)
from slotscribe.slots import arrow

SUFFIXES = [".jsonl", ".json", ".conll", ".parquet", ".yml"]
PIECES = [*"ab O#=-:'\"\\[](){}\n\t\r好é😀\x00\x1f\x85\xa0\u2028\ufeff", "no", "B-x", "# text = "]
TEXT = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
NAME = TEXT.filter(str.strip)


@st.composite
def utterances(draw):
    text, spans = draw(TEXT), []
    for mention, after in draw(st.lists(st.tuples(NAME, TEXT), max_size=2)):
        label = draw(st.sampled_from(["x", "a:b", "Job Title", "O", "é/(x)", "no"]))
        spans.append(
            Span(len(text), len(text + mention), label, draw(st.none() | NAME), draw(st.sampled_from([None, 0.1])))
        )
        text += mention + after
    intent = draw(st.sampled_from([None, "no_intent", "007"]) | NAME)
    return Utterance.from_spans(text, spans, intent, text.split() if draw(st.booleans()) else None)


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(st.lists(utterances(), max_size=3))
def test_every_format_reads_back_equal(tmp_path_factory, rows):
    for suffix in SUFFIXES:
        path = tmp_path_factory.getbasetemp() / f"rows{suffix}"
        write_utterances(iter(rows), path)
        assert read_utterances(path) == rows, suffix


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "values", [["Oslo", "São Paulo"], ['a "b" \\ c\nd\u2028e', {"value": "x", "synonyms": ["y."]}]]
)
def test_generated_columns_are_written_as_rows_would_be(tmp_path, suffix, values):
    source = {"templates": {"go": ["to {x}.", "# {x:y} 好"], "": ["hi"]}, "lists": {"x": values}}
    real = [Utterance.from_spans("a real one", [Span(2, 6, "z")])]
    generated = generate(parse_grammar(json.dumps(source)), real, n=60, augment=True)
    generated.write(tmp_path / f"columns{suffix}")
    write_utterances(generated, tmp_path / f"rows{suffix}")
    assert read_utterances(tmp_path / f"columns{suffix}") == list(generated)
    if suffix != ".parquet":
        assert (tmp_path / f"columns{suffix}").read_bytes() == (tmp_path / f"rows{suffix}").read_bytes()


def test_parquet_numbers_labels_that_come_late(tmp_path, monkeypatch):
    monkeypatch.setattr(arrow, "BATCH_ROWS", 1)
    rows = [Utterance.from_spans("a b", [Span(0, 3, "z")]), Utterance.from_spans("c", [Span(0, 1, "a", "C", 0.5)])]
    write_utterances(rows, tmp_path / "a.parquet")
    assert read_utterances(tmp_path / "a.parquet") == rows


def test_plain_rows_are_written_plainly(tmp_path):
    rows = [Utterance.from_spans("to Oslo", [Span(3, 7, "city")])]
    for suffix in (".conll", ".yml"):
        write_utterances(rows, tmp_path / f"a{suffix}")
    assert (tmp_path / "a.conll").read_text() == "to\tO\nOslo\tB-city\n\n"
    assert yaml.safe_load((tmp_path / "a.yml").read_text())["nlu"][0]["examples"] == "- to [Oslo](city)\n"


def test_an_edit_to_a_rasa_example_outranks_its_metadata(tmp_path):
    path = tmp_path / "a.yml"
    write_utterances([Utterance.from_tags(["st.", "louis"], ["B-city", "I-city"])], path)
    path.write_text(path.read_text().replace("[st. louis]", "[Oslo]"))
    assert read_utterances(path)[0].text == "Oslo"


def test_a_bad_row_leaves_the_earlier_output_whole(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "a"}\n{"text": "b", "spans": [[0, 9, "x"]]}\n')
    (tmp_path / "out.conll").write_text("earlier")
    with pytest.raises(InputError, match="line 2"):
        convert(tmp_path / "in.jsonl", tmp_path / "out.conll")
    assert (tmp_path / "out.conll").read_text() == "earlier"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", "name,food,text\nBlue,Thai,Hi.\n"),
        ("t.tsv", "name\tfood\ttext\nBlue\tThai\tHi.\n"),
        ("t.jsonl", '{"name": "Blue", "food": "Thai", "text": "Hi."}'),
        ("t.jsonl", '{"entities": [{"name": "Blue", "food": "Thai"}], "text": "Hi."}'),
    ],
)
def test_convert_also_takes_tables(cli, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert cli("convert", tmp_path / name, "-o", tmp_path / "a.parquet").status == 0
    assert cli("convert", tmp_path / "a.parquet", "-o", tmp_path / "b.jsonl").status == 0
    [table] = read_tables(tmp_path / "b.jsonl").tables
    assert (table.entities, table.text) == ([{"name": "Blue", "food": "Thai"}], "Hi.")


USER_FILES = {
    "alexa_de.json": None,
    "alexa_fr.json": None,
    "conll_sec_filings.txt": 303,
    "conll_xsid_zh.conll": 300,
    "doccano_old.jsonl": 2,
    "doccano_setswana.jsonl": 454,
    "label_studio.json": 5,
    "prodigy_brands.jsonl": 500,
    "rasa_banking.yml": 578,
    "snips_flights.json": 8,
    "spacy_offsets.json": 102,
}


@pytest.mark.parametrize("name", USER_FILES)
def test_files_that_users_wrote_convert_whole_and_generate(data, tmp_path, name):
    source = data / "user_files" / name
    assert extract(source, output=tmp_path / "g.yaml") == read_grammar(tmp_path / "g.yaml")
    rows = list(generate(source, n=100))
    assert all(row == Utterance.from_spans(row.text, row.spans, row.intent, row.tokens) for row in rows)
    if USER_FILES[name]:
        for suffix in (".conll", ".parquet", ".yml"):
            assert convert(source, tmp_path / f"a{suffix}") == USER_FILES[name]
            assert read_utterances(tmp_path / f"a{suffix}") == read_utterances(source)
