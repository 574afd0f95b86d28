"""Files as people save them, and files past a limit."""

import json
from pathlib import Path
from unicodedata import normalize

import pytest

from slotscribe import InputError, Schema, Utterance, parse_grammar, read_tables, read_utterances
from slotscribe.scripts import check


@pytest.fixture
def file(tmp_path):
    def save(name, text):
        Path(tmp_path, name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.mark.parametrize(("last", "count"), [('Total,"1,250"', 2), ("Total,7", 3), ("Shell,1250", 3)])
def test_a_row_is_left_out_as_a_total_only_if_it_says_so_and_adds_up(file, last, count):
    assert len(read_tables(file("t.csv", f"name,units\nEsso,1200\nBP,50\n{last}\n")).tables) == count


@pytest.mark.parametrize(
    ("cell", "right", "wrong"),
    [("20,5", "20.5", "20.7"), ("1\xa0475", "1,475", "1,457"), ("1.234,5", "1234.5", "1.2")],
)
def test_numbers_in_continental_cells_are_checked_by_value(cell, right, wrong):
    texts = [f"Oak had a weight of {said}." for said in (right, cell, wrong)]
    results = check([{"name": "Oak", "weight": cell}], texts)
    assert [[claim["verdict"] for claim in each.claims] for each in results] == [["supported"]] * 2 + [["contradicted"]]


@pytest.mark.parametrize("cell", ["whitefly.", "ｗｈｉｔｅｆｌｙ"])
def test_one_value_typed_in_two_ways_is_one_value(cell):
    tables = [{"name": "Oak", "pest": cell}, {"name": "Elm", "pest": "whitefly"}]
    results = check(tables, ["Oak had whitefly.", "Elm had whitefly."])
    assert [claim["verdict"] for each in results for claim in each.claims] == ["supported"] * 2


def test_the_order_of_columns_does_not_make_common_nouns_the_names():
    rows = [{"crop": "beans", "house": "Orchard"}, {"crop": "peas", "house": "Brook"}]
    assert read_tables(rows).schema.name_keys == ["house"]


def test_texts_find_their_table_after_pandas_made_floats_of_its_key(file):
    corpus = read_tables([{"week": 31, "name": "Oak"}], texts=file("texts.csv", "week,text\n31.0,Fine.\n"))
    assert corpus.tables[0].references == ["Fine."]


def test_yaml_copied_from_a_web_page(file):
    plain = "templates:\n  greet: hello\n  part:\n    - bye\n"
    assert parse_grammar(plain.replace(" ", "\xa0")) == parse_grammar(plain)
    assert Schema.read(file("s.yaml", "unstated: [shop\xa0code]")).unstated == ["shop code"]
    with pytest.raises(InputError, match="remove the ``` lines"):
        parse_grammar(f"```yaml\n{plain}```\n")


def test_offsets_that_slipped_when_accents_were_decomposed_are_refused(file):
    row = Utterance.from_tags(["to", "Café", "Square"], ["O", "B-place", "I-place"]).to_row()
    with pytest.raises(InputError, match="disagree"):
        read_utterances(file("rows.jsonl", normalize("NFD", json.dumps(row, ensure_ascii=False))))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "a",}', "remove the comma before }"),
        ("// rows", "Expecting value at '// rows'"),
        ('{"name": "a\\ud83d"}', "half of a character"),
        ('{"name": ' + "1" * 6000 + "}", "thousands of digits"),
        ('{"name": ' + "[" * 700 + "]" * 700 + "}", "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_faulty_json_names_its_line_and_cause(file, text, cause):
    with pytest.raises(InputError, match=f"t.jsonl, line 1: .*{cause}"):
        read_tables(file("t.jsonl", text))


def test_a_table_is_refused_at_its_first_row_too_many():
    endless = ({"name": "a", "x": "1"} for _ in iter(int, 1))
    with pytest.raises(InputError, match=r"row 5001: .* 5,000 rows"):
        read_tables(endless, table_per_file=True)


def test_a_long_text_cannot_be_multiplied_through_aliases():
    with pytest.raises(InputError, match="aliases expand"):
        parse_grammar(f"lists:\n a: [&a {'x' * 100_000}{', *a' * 1000}]")
