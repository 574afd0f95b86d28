import pytest

from slotscribe.tables.derivation import derive

TABLE = [
    {"name": "Ann", "side": "Reds", "goals": "10", "saves": "12", "start": "yes"},
    {"name": "Bo", "side": "Reds", "goals": "4", "saves": "N/A", "start": " "},
    {"name": "Cy", "side": "Blues", "goals": "10", "saves": "0", "start": "yes"},
    {"club": "Reds", "first": "1.5", "second": "$1,000", "date": "2024-03-05"},
    {"club": "Blues", "first": "4", "date": "soon"},
]


def column(section, rule):
    schema = {"missing": ["N/A"], section: {"new": rule}}
    values = [entity.get("new") for entity in derive(TABLE, schema)]
    reverse = [dict(reversed(entity.items())) for entity in reversed(TABLE)]
    assert [entity.get("new") for entity in derive(reverse, schema)] == values[::-1]
    return values


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"weekday": "date"}, [None, None, None, "Tuesday", None]),
        ({"sum": ["first", "second"]}, [None, None, None, "1001.5", None]),
        ({"difference": ["goals", "saves"]}, ["-2", None, "10", None, None]),
        ({"margin": "first"}, [None, None, None, "2.5", "2.5"]),
        ({"total": "goals", "by": "side", "name": "club"}, [None, None, None, "14", "10"]),
        ({"total": "goals", "by": "side", "name": "club", "without": "start"}, [None, None, None, "4", None]),
        ({"total": "goals", "by": "side", "name": "club", "at_least": "10"}, [None, None, None, "1", "1"]),
    ],
)
def test_derived_values(rule, expected):
    assert column("derived", rule) == expected


@pytest.mark.parametrize(
    ("rule", "holders"),
    [
        ({"highest": "goals"}, [0, 2]),
        ({"highest": "goals", "ties": False}, []),
        ({"lowest": "goals", "within": "side"}, [1, 2]),
        ({"highest": "goals", "within": "side", "rank": 2}, [1]),
        ({"has": ["goals"], "lacks": ["start"]}, [1]),
        ({"equals": {"side": "Blues"}}, [2]),
        ({"at_least": "10", "of": ["goals", "saves"], "count": 2}, [0]),
    ],
)
def test_facts(rule, holders):
    assert column("facts", rule) == ["yes" if index in holders else None for index in range(len(TABLE))]


def test_missing_values_go_and_the_input_stays():
    assert derive(TABLE, {"missing": ["N/A"]})[1] == {"name": "Bo", "side": "Reds", "goals": "4"}
    assert TABLE[1]["saves"] == "N/A"
