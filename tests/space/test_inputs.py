"""What a visitor types and uploads, through the jobs that the tabs run."""

import json
import sys
import time

import pytest

from slotscribe import InputError, Span, Table, Utterance, read_tables
from slotscribe.space import grammar_jobs, limits, tables, views
from slotscribe.space.limited_process import confined
from slotscribe.space.starter_templates import starter_templates

MARKUP = "<img src=x onerror=alert(1)>"
RASA = 'version: "3.1"\nnlu:\n- intent: go\n  examples: |\n    - to [Oslo](city)\n    - visit [Rome](city) now\n'


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return save


def test_an_uploaded_grammar_reads_no_file(saved):
    grammar = f"templates: ['to {{city}}']\nlists:\n  city: {{file: {saved('cities.txt', 'Oslo')}}}\n"
    upload = grammar_jobs.read_upload(saved("grammar.YAML", grammar))
    assert upload == grammar_jobs.Upload(grammar)
    with pytest.raises(InputError, match=r"line 3: .* may read none"):
        grammar_jobs.sample_grammar(upload.text)


def test_templates_are_never_the_name_of_a_file():
    with pytest.raises(InputError, match="a list under `sentences:`"):
        tables.fill_templates(str(tables.GAME_TEMPLATES), read_tables(tables.SHARED_EXAMPLES / "game.json"))


@pytest.mark.parametrize("read", [grammar_jobs.read_upload, tables.read_upload])
def test_an_upload_is_a_file_and_no_other_source(read, tmp_path):
    (tmp_path / "folder.json").mkdir()
    (tmp_path / "folder.json" / "rows.jsonl").write_text('{"text": "hello", "intent": "greet", "name": "Oak"}')
    for name in ("snips", "rotowire:test", str(tmp_path / "folder.json")):
        with pytest.raises(InputError, match="upload a file whose name ends in"):
            read(name)


def test_labelled_sentences_become_a_grammar(saved):
    upload = grammar_jobs.read_upload(saved("nlu.yml", RASA))
    assert [row.text for row in upload.utterances] == ["to Oslo", "visit Rome now"]
    samples = grammar_jobs.sample_grammar(upload.text)
    rows = [json.loads(line) for line in samples.jsonl.splitlines()]
    assert len(rows) == grammar_jobs.SENTENCES
    assert {row["text"] for row in rows} == {"to Oslo", "to Rome", "visit Oslo now", "visit Rome now"}
    assert (samples.labels, samples.distinct) == (["city"], 4)


def test_a_message_names_the_upload_and_no_folder(saved):
    with pytest.raises(InputError, match=r"^rows\.jsonl, line 2: not valid JSON"):
        tables.read_upload(saved("rows.jsonl", '{"name": "Oak"}\n{"name": \n'))
    with pytest.raises(InputError, match=r"^lines\.txt: no sentence here has a labelled slot"):
        grammar_jobs.read_upload(saved("lines.txt", "hello there\n"))


@pytest.mark.parametrize(
    ("grammar", "cause"),
    [
        ("#" * 1_000_001, "1,000,001 characters"),
        (f"templates: [{'so ' * 201}]", "201 words"),
        (json.dumps({"templates": [f"{{a:l{n}}}" for n in range(151)], "lists": {"a": ["x"]}}), "151 labels"),
    ],
    ids=["characters", "words", "labels"],
)
def test_a_grammar_past_a_limit_is_refused(grammar, cause):
    with pytest.raises(InputError, match=f"has {cause}, and this page takes"):
        grammar_jobs.sample_grammar(grammar)


def test_tables_and_texts_past_a_limit_are_refused(saved):
    with pytest.raises(InputError, match="201 rows, and this page takes 200"):
        tables.read_upload(saved("big.json", json.dumps({"entities": [{"name": "Oak"}] * 201})))
    with pytest.raises(InputError, match="20,001 characters, and this page takes 20,000"):
        tables.check_text("a" * 20_001, read_tables([{"name": "Oak"}]))


def test_a_sheet_is_offered_whole_and_by_row(saved):
    offers = tables.read_upload(saved("shops.csv", "\ufeffshop;units\r\nOak;007\r\nElm;9\r\n"))
    assert [offer.label for offer in offers] == [
        "shops.csv, all 2 rows",
        "shops.csv, row 1: Oak",
        "shops.csv, row 2: Elm",
    ]
    assert offers[0].table.entities == [{"shop": "Oak", "units": "007"}, {"shop": "Elm", "units": "9"}]


def test_a_long_sheet_is_offered_by_row_with_a_note(saved):
    offers, notes = confined(tables.read_upload, saved("long.csv", "shop,units\n" + "Oak,1\n" * 300))
    assert len(offers) == 200
    assert notes == ["long.csv has too many rows for one table; the menu lists the first 200 of 300."]


@pytest.mark.parametrize(
    "column", ["unitsSold", "Price (€)", "a:b", "if sold", "p.m.", "{x}|[y]", "it's", "top", MARKUP]
)
def test_starter_templates_say_every_cell(column):
    corpus = read_tables([Table([{"name": "Oak", column: "12"}, {"name": "Elm", column: "7", "note": "new"}])])
    written = tables.fill_templates(starter_templates(corpus), corpus)
    said = {(cell.entity, cell.key): written.text[cell.start : cell.end] for cell in written.cells}
    assert said == {(0, "name"): "Oak", (0, column): "12", (1, "name"): "Elm", (1, column): "7", (1, "note"): "new"}
    assert written.text.startswith("Oak has the highest")


def test_every_view_escapes_what_visitors_wrote():
    corpus = read_tables([{"name": MARKUP, f'">{MARKUP}': "5"}])
    written = tables.fill_templates(starter_templates(corpus), corpus).to_row()
    written["attention"] = [{"start": 0, "end": 1, "cells": [{"entity": 0, "key": f'">{MARKUP}', "weight": 1.0}]}]
    for html in (
        views.message(MARKUP),
        views.sentences([Utterance.from_spans(MARKUP, [Span(0, 4, MARKUP, MARKUP)], MARKUP)], [MARKUP]),
        views.traced(written, corpus.tables[0], corpus.schema),
        views.report(tables.check_text(f"{MARKUP} has 5.", corpus)),
    ):
        assert "&lt;img" in html
        assert "<img" not in html and "<script" not in html


def test_advice_on_options_is_left_out_of_the_page():
    with pytest.raises(InputError, match="`lists=") as caught:
        grammar_jobs.sample_grammar("templates: ['to {city}']")
    html = views.message(str(caught.value))
    assert "add it under lists." in html
    assert "lists=" not in html


def test_a_job_is_stopped_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "JOB_SECONDS", 0.2)
    with pytest.raises(InputError, match=r"more than the 0\.2 seconds"):
        confined(time.sleep, 600)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_a_job_is_stopped_at_the_memory_limit(monkeypatch):
    monkeypatch.setattr(limits, "JOB_BYTES", 10**8)
    with pytest.raises(InputError, match="more memory than the page allows"):
        confined(bytes, 2 * 10**8)


def test_an_edited_table_keeps_its_layout(saved):
    picked = tables.read_upload(saved("shops.csv", "Sales (in thousands)\nshop,units\nOak,7\nElm,9\nTotal,16\n"))[
        0
    ].table
    for edited in (picked.entities, [*picked.entities, {"shop": "Ash"}]):
        [block] = tables.kept_blocks(picked, edited)
        assert (block.title, len(block.rows)) == ("Sales (in thousands)", len(edited))
    assert len(picked.entities) == 3
    assert tables.kept_blocks(picked, [{"renamed": "Oak"}]) == []
