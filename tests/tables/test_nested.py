"""Nested JSON, as APIs send it."""

import json

import pytest

from slotscribe import InputError, read_tables
from slotscribe.files import inputs

SHOPS = [{"name": "Quay", "units": "120"}, {"name": "Mill", "units": "80"}]
TEAMS = [
    {"team": "Oban", "players": [{"name": "Ann", "goals": 1}, {"name": "Bo", "goals": 2}]},
    {"team": "Wick", "players": [{"name": "Cy", "goals": 3}]},
]


@pytest.fixture
def read(tmp_path):
    def read(document, **options):
        (tmp_path / "t.json").write_text(json.dumps(document))
        return read_tables(tmp_path / "t.json", **options).tables

    return read


@pytest.mark.parametrize(
    "document",
    [
        {"data": {"shops": [{"name": "Quay", "units": 120}, {"name": "Mill", "units": 80}]}},
        {"Quay": {"units": 120}, "Mill": {"units": 80}},
        {"Quay": [{"units": 120}], "Mill": [{"units": 80}]},
        {"units": {"Quay": 120, "Mill": 80}},
        {"name": ["Quay", "Mill"], "units": [120, 80]},
        {"name": {"0": "Quay", "1": "Mill"}, "units": {"0": 120, "1": 80}},
        {"columns": ["name", "units"], "data": [["Quay", 120], ["Mill", 80]]},
        [["name", "units"], ["Quay", 120], ["Mill", 80]],
    ],
)
def test_every_way_of_holding_rows(read, document):
    assert read(document, table_per_file=True)[0].entities == SHOPS


def test_objects_become_header_levels(read):
    days = [{"day": day, "temp": {"min": 4, "max": 11}, "sky": [{"main": "Rain"}]} for day in ("Monday", "Tuesday")]
    [table] = read({"city": "Oban", "days": days})
    assert table.entities[:2] == [
        {"city": "Oban"},
        {"day": "Monday", "temp min": "4", "temp max": "11", "sky main": "Rain"},
    ]
    assert (table.blocks[1].title, table.blocks[1].headers["temp min"]) == ("days", ("temp", "min"))


def test_nested_rows_stand_under_their_parent_and_go_where_it_goes(read):
    [whole] = read(TEAMS, table_per_file=True)
    assert whole.blocks[1].sections == {2: "Oban", 3: "Oban", 4: "Wick"}
    assert [len(table.entities) for table in read(TEAMS)] == [3, 2]
    assert [len(table.entities) for table in read(TEAMS, group="team")] == [2, 1]


def test_objects_with_the_same_keys_are_columns_of_one_table(read):
    [table] = read({"teams": {"home": {"name": "Oban"}, "away": {"name": "Wick"}}, "goals": {"home": 3, "away": 1}})
    assert table.entities == [
        {"key": "home", "name": "Oban", "goals": "3"},
        {"key": "away", "name": "Wick", "goals": "1"},
    ]


def test_a_nested_field_called_text_is_a_cell(read):
    [table] = read({"text": "Two posts.", "posts": [{"id": 1, "text": "Hi"}, {"id": 2, "text": "Ho"}]})
    assert (table.references, table.entities[0]) == (["Two posts."], {"id": "1", "posts text": "Hi"})


def test_no_locale_bears_on_a_json_number(read):
    [table] = read([{"share": 1.234, "sales": "1.234"}], locale="de")
    assert [convention.decimal_comma for convention in table.blocks[0].conventions.values()] == [False, True]


def test_limits(read, monkeypatch):
    deep = {"a": 1}
    for _ in range(50):
        deep = {"a": deep}
    with pytest.raises(InputError, match="at most 40 levels"):
        read(deep)
    with pytest.raises(InputError, match="5,000 rows"):
        read({"rows": [{"n": n} for n in range(5001)]})
    monkeypatch.setattr(inputs, "MAX_JSON_BYTES", 10)
    with pytest.raises(InputError, match="larger than"):
        read(TEAMS)
