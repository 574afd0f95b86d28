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


def leaders(*rows):
    table = derive([{"shop": shop, "x": x} for shop, x in rows], {"facts": {"top": {"highest": "x"}}})
    return [entity["shop"] for entity in table if "top" in entity]


@pytest.mark.parametrize(
    ("high", "low"), [("$2.4M", "$815,000"), ("-75", "(1,200)"), ("1.200", "950,5"), ("1.2 kg", "900 g"), ("5*", "4")]
)
def test_rules_read_cells_as_people_write_them(high, low):
    assert leaders(("Mill", low), ("Quay", high)) == ["Quay"]


@pytest.mark.parametrize(
    ("label", "amount", "leader"),
    [("Total", "350", "Quay"), ("Total sales", "300", "Quay"), ("Total Recall", "350", None)],
)
def test_a_total_is_not_ranked(label, amount, leader):
    assert leaders((label, amount), ("Quay", "200"), ("Mill", "100")) == [leader or label]


def test_derived_values_are_plain_numbers_and_follow_the_dates_of_their_column():
    table = [{"a": "$2.4M", "b": "(1,200)", "day": "03/04/2021"}, {"day": "25/11/2019"}]
    first, _ = derive(table, {"derived": {"sum": {"sum": ["a", "b"]}, "on": {"weekday": "day"}}})
    assert (first["sum"], first["on"]) == ("2398800", "Saturday")
    assert "on" not in derive(table[:1], {"derived": {"on": {"weekday": "day"}}})[0]


def test_bare_reading_skips_what_a_stored_writer_never_took_as_a_number():
    rows = [{"kg": "2.4k", "day": "5 March 2024"}, {"kg": "$725", "day": "2024-03-05"}, {"kg": "(1,200)"}]
    rules = {"derived": {"on": {"weekday": "day"}}, "facts": {"best": {"highest": "kg"}, "worst": {"lowest": "kg"}}}

    def added(**options):
        return [set(entity) - {"kg", "day"} for entity in derive(rows, rules, **options)]

    assert added() == [{"on", "best"}, {"on"}, {"worst"}]
    assert added(bare=True) == [set(), {"on", "best", "worst"}, set()]
