"""Spreadsheets with no schema, whose texts rank the rows and spell the cells in their own way."""

import random
from datetime import date

import pytest

from slotscribe import Schema, Table
from slotscribe.facts.superlatives import with_superlatives
from slotscribe.modeling.writer.forms import forms
from slotscribe.scripts import check, train_extractor, train_writer


def week(seed):
    draw = random.Random(seed)
    day = date.fromordinal(738_000 + 7 * seed)
    rows = [
        {"day": str(day), "shop": name, "sales": f"${sales}", "uptime": f"{uptime / 10}%", "staff": draw.choice("234")}
        for name, sales, uptime in zip(
            draw.sample(["Quay", "Mill", "Dock", "Oak", "Elm", "Fir", "Yew"], draw.randint(3, 5)),
            draw.sample(range(1000, 9000), 5),
            draw.sample(range(800, 999), 5),
            strict=False,
        )
    ]
    best, worst = max(rows, key=lambda row: row["sales"]), min(rows, key=lambda row: row["uptime"])
    text = f"{best['shop']} led with ${int(best['sales'][1:]):,} on {day.day} {day:%B %Y}."
    return Table(rows, [f"{text} {worst['shop']} had the lowest uptime, at {worst['uptime']}."])


def learned(tables):
    return with_superlatives(Schema.infer(tables), tables)


def test_new_values_are_spelled_and_ranked_as_the_texts_do(tmp_path):
    writer = train_writer([week(seed) for seed in range(60)], tmp_path / "writer", width=64, steps=300)
    unseen = [week(seed) for seed in range(500, 510)]
    assert [result["text"] for result in writer(unseen)] == [table.text for table in unseen]


def test_an_extractor_checks_the_ranks_that_it_learned(tmp_path):
    extractor, table = train_extractor([week(seed) for seed in range(12)], tmp_path / "extractor"), week(99)
    texts = [f"{row['shop']} led." for row in sorted(table.entities, key=lambda row: row["sales"])[-2:]]
    results = check([table], texts, extractor=extractor)
    assert [claim["verdict"] for result in results for claim in result.claims] == ["contradicted", "supported"]


def test_neighbouring_words_tell_two_rankings_apart():
    rows = [{"shop": "Quay", "sales": "9", "staff": "2"}, {"shop": "Mill", "sales": "7", "staff": "5"}]
    facts = learned([Table(rows, ["Quay had the highest sales, 9. Mill had the highest staff, 5."])]).facts
    assert facts == {
        "highest sales": {"highest": "sales", "phrases": ["*highest* sales"]},
        "highest staff": {"highest": "staff", "phrases": ["*highest* staff"]},
    }


def test_a_word_that_no_column_explains_is_avoided_unless_it_is_in_the_table():
    tables = [Table(week(seed).entities, [f"{week(seed).entities[0]['shop']} was the busiest."]) for seed in range(30)]
    assert (learned(tables).facts, learned(tables).avoid) == ({}, ["busiest"])
    tables[0].entities[0]["busiest day"] = "Monday"
    assert not learned(tables).avoid


@pytest.mark.parametrize(
    ("value", "form", "spelled"),
    [
        ("1234.5", ",.2", "1,234.50"),
        ("3.456", ".2", "3.456"),
        ("$1,200.00", "bare.0", "1200"),
        ("-0.5%", "bare.1", "-0.5"),
        ("1500 kg", "bare,.0", "1,500 kg"),
        ("2025-01-22", "Mar 5th, 2024", "Jan 22nd, 2025"),
        ("2025-01-12 00:00:00", "5th March 2024", "12th January 2025"),
        ("Fog", "lower", "fog"),
        ("New York", "lower", None),
        ("007", ".0", None),
        ("20,5", ".1", None),
        ("2025-13-40", "ISO", None),
    ],
)
def test_a_form_never_changes_the_value(value, form, spelled):
    assert forms(value).get(form) == spelled
