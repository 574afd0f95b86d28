"""Spreadsheets with no schema, whose texts rank the rows and spell the cells in their own way."""

import random
from datetime import date

import pytest

from slotscribe import InputError, Schema, Table
from slotscribe.checking.alignment.superlatives import with_superlatives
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


def home(seed):
    draw = random.Random(seed)
    beds, garden, area = draw.randint(1, 3), draw.choice(["yes", "no"]), draw.randint(40, 200)
    row = {"street": f"{draw.choice('BDKLM')}ay Road", "beds": str(beds), "garden": garden, "area": str(area)}
    text = f"This {['one', 'two', 'three'][beds - 1]}-bed home on {row['street']} covers {area} m²"
    return Table([row | {"stars": str(draw.randint(6, 9))}], [text + " and has a garden" * (garden == "yes") + "."])


def test_number_words_and_answers_come_from_their_cells(tmp_path):
    writer = train_writer([home(seed) for seed in range(60)], tmp_path / "writer", width=64, steps=300)
    unseen = [home(seed) for seed in range(500, 520)]
    for table, result in zip(unseen, writer(unseen), strict=True):
        keys = {cell["key"] for cell in result["cells"]}
        assert result["text"].startswith(table.text.partition(" m²")[0]) and "beds" in keys
        assert ("garden" in result["text"]) == ("garden" in keys) <= (table.entities[0]["garden"] == "yes")
    assert any("garden" in result["text"] for result in writer(unseen))


def test_a_number_that_every_text_has_in_the_same_words_is_wording(tmp_path):
    rows = [home(seed).entities[0] for seed in range(20)]
    tables = [Table([row], ["{street} has {stars} stars out of 10.".format(**row)]) for row in rows]
    assert train_writer(tables, tmp_path / "writer", width=32, steps=100)(tables[0])["text"] == tables[0].text


def test_texts_that_no_table_supports_are_refused_with_their_cause(tmp_path):
    rows = [home(seed).entities[0] for seed in range(20)]
    tables = [Table([row], [f"{row['street']} is {1000 + 37 * at} steps away."]) for at, row in enumerate(rows)]
    with pytest.raises(InputError, match=r"no cell holds '1000' \(1\).*`ignore`"):
        train_writer(tables, tmp_path / "writer")


def test_leaving_cells_out_costs_only_where_the_texts_are_thorough(tmp_path):
    rows = [home(seed).entities[0] for seed in range(40)]
    opening, rest = "{street} covers {area} metres.", " It has {beds} beds. It got {stars} stars."
    tables = [Table([row], [(opening + rest * (at % 4 > 0)).format(**row)]) for at, row in enumerate(rows)]
    thorough = train_writer(tables, tmp_path / "thorough", width=64, steps=300)
    assert all(len(result["cells"]) == 4 for result in thorough(tables))
    brief = train_writer([Table([row], [opening.format(**row)]) for row in rows], tmp_path / "brief", width=8, steps=1)
    assert (thorough.model.generation_config.omission_penalty, brief.model.generation_config.omission_penalty) == (2, 0)
