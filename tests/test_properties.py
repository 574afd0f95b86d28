"""Seeded properties of the sampler, the table formats and the text metrics. Each utterance format has its own."""

import csv
from collections import Counter

import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import Table, generate, parse_grammar, read_tables, write_tables
from slotscribe.metrics import corpus_bleu, fact_scores

seeded = settings(derandomize=True, database=None, max_examples=40, deadline=None)

CELLS = st.text("ab07 ,;|\"'\n\t=é好\u2028", min_size=1, max_size=5).map(str.strip).filter(bool)
ENTITIES = st.dictionaries(CELLS, CELLS, min_size=1, max_size=3)
TABLES = st.builds(Table, st.lists(ENTITIES, min_size=1, max_size=3), st.lists(CELLS, max_size=3))

TEAM = Table([{"name": "Ann", "goals": "3", "fouls": "1"}, {"name": "Bo", "goals": "2", "fouls": "4"}])
FACTS = st.lists(
    st.tuples(st.sampled_from(["Ann", "Bo"]), st.sampled_from("1234"), st.sampled_from(["goals", "fouls"])),
    min_size=1,
    max_size=6,
)


@seeded
@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 40)), min_size=1, max_size=4),
    st.integers(0, 99),
    st.integers(),
)
def test_each_template_gets_its_share_and_spreads_it_over_its_fillings(templates, n, seed):
    lines = [f"- {{template: 't{at} {{x{at}}}', weight: {weight}}}" for at, (weight, _) in enumerate(templates)]
    lines += ["lists:", *(f" x{at}: {{range: [1, {size}]}}" for at, (_, size) in enumerate(templates))]
    grammar = parse_grammar("\n".join(["templates:", *lines]))
    rows = list(generate(grammar, n=n, seed=seed))
    assert len(rows) == n and rows == list(generate(grammar, n=n, seed=seed))
    for at, (weight, size) in enumerate(templates):
        fillings = Counter(row.tokens[1] for row in rows if row.tokens[0] == f"t{at}")
        assert abs(fillings.total() - n * weight / sum(each for each, _ in templates)) < 1
        assert len(fillings) == min(size, fillings.total())


@pytest.mark.parametrize("name", ["tables.jsonl", "tables.parquet"])
@seeded
@given(tables=st.lists(TABLES, min_size=1, max_size=3))
def test_tables_read_back_equal(tmp_path_factory, name, tables):
    write_tables(tables, path := tmp_path_factory.getbasetemp() / name)
    assert read_tables(path).tables == tables


@seeded
@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1, max_size=4), st.sampled_from(",;\t"), st.booleans())
def test_any_cells_come_back_from_a_spreadsheet(tmp_path_factory, rows, delimiter, quoted):
    path, columns = tmp_path_factory.getbasetemp() / "cells.csv", ("name", "x", "y")
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL).writerows(
            [columns, *rows]
        )
    [table] = read_tables(path, table_per_file=True).tables
    assert table.entities == [dict(zip(columns, row, strict=True)) for row in rows]


@seeded
@given(FACTS, FACTS)
def test_rg_and_cs_are_their_definitions_and_co_is_symmetric(said, expected):
    text, reference = (" ".join("{} had {} {}.".format(*fact) for fact in facts) for facts in (said, expected))
    scores = fact_scores([text], [TEAM], [reference])
    true = {(entity["name"], value, key) for entity in TEAM.entities for key, value in entity.items()}
    said, expected = set(said), set(expected)
    shares = [len(said & true) / len(said), len(said & expected) / len(said), len(said & expected) / len(expected)]
    assert scores["rg_count"] == len(said)
    assert [scores[key] / 100 for key in ("rg_precision", "cs_precision", "cs_recall")] == pytest.approx(shares)
    assert 0 <= scores["co"] == fact_scores([reference], [TEAM], [text])["co"] <= 100


@seeded
@given(st.lists(st.tuples(*[st.lists(st.sampled_from("abA."), min_size=1, max_size=9).map(" ".join)] * 3), min_size=1))
def test_bleu_is_sacrebleus(rows):
    texts, *references = map(list, zip(*rows, strict=True))
    expected = sacrebleu.corpus_bleu(texts, references).score
    assert corpus_bleu(texts, [row[1:] for row in rows])["bleu"] == pytest.approx(expected)
