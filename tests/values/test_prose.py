from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotscribe.values.cells import read_cell
from slotscribe.values.comparing import agrees, compatible
from slotscribe.values.periods import find_periods
from slotscribe.values.prose import find_quantities
from slotscribe.values.times import find_times


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It made $2.4 million.", [("$2.4 million", "2400000", "USD")]),
        ("it made $ 2.4 million .", [("$ 2.4 million", "2400000", "USD")]),
        ("2.4 billion U.S. dollars in all", [("2.4 billion U.S. dollars", "2.4e9", "USD")]),
        ("EUR 3m, 1.2bn and 815k", [("EUR 3m", "3e6", "EUR"), ("1.2bn", "1.2e9", None), ("815k", "815000", None)]),
        ("12 percent, 3 percentage points", [("12 percent", "12", "%"), ("3 percentage points", "3", "pp")]),
        ("41 mm of rain at 18 km/h", [("41 mm", "41", "mm"), ("18 km/h", "18", "km/h")]),
        ("minus 4, -$75, −2", [("minus 4", "-4", None), ("-$75", "-75", "USD"), ("−2", "-2", None)]),
        ("a change of - 3.5", [("- 3.5", "-3.5", None)]),
        (
            "1.234,5, 1.234.567 or 1'200",
            [("1.234,5", "1234.5", None), ("1.234.567", "1234567", None), ("1'200", "1200", None)],
        ),
        ("North - 48 customers", [("48", "48", None)]),
        ("sales (1,200) fell", [("1,200", "1200", None)]),
        ("won 3-1, then 2 - 0", [("3", "3", None), ("1", "1", None), ("2", "2", None), ("0", "0", None)]),
        ("3 to 5 million euros", [("3", "3e6", "EUR"), ("5 million euros", "5e6", "EUR")]),
        ("$3-5m", [("$3", "3e6", "USD"), ("5m", "5e6", "USD")]),
        ("10–12%", [("10", "10", "%"), ("12%", "12", "%")]),
        ("from 900,000 to 1.2 million", [("900,000", "900000", None), ("1.2 million", "1.2e6", None)]),
        ("rose in 2019 to 5%", [("2019", "2019", None), ("5%", "5", "%")]),
        ("in 2019 $5 was paid", [("2019", "2019", None), ("$5", "5", "USD")]),
        ("Twenty-one; two hundred and five", [("Twenty-one", "21", None), ("two hundred and five", "205", None)]),
        ("two million three hundred thousand", [("two million three hundred thousand", "2300000", None)]),
        ("one and a half million", [("one and a half million", "1500000", None)]),
        ("half a million; a dozen", [("half a million", "500000", None), ("a dozen", "12", None)]),
        ("two point five percent", [("two point five percent", "2.5", "%")]),
        ("594 M & A deals at 10 US dollar cents", [("594", "594", None), ("10 US dollar cents", "10", "cents")]),
        ("2 second-half goals", [("2", "2", None), ("second", "2", None)]),
        ("Q2, B52, 5G, COVID-19, the 49ers, the 1990s, someone often", []),
    ],
)
def test_numbers_in_prose(text, expected):
    found = [(text[m.start : m.end], m.quantity.amount, m.quantity.unit) for m in find_quantities(text)]
    assert found == [(words, Decimal(amount), unit) for words, amount, unit in expected]


def test_ordinals_fractions_and_bare_digits():
    text = "third, 2nd, twenty-first, two-thirds, -$2.4 million"
    found = [(text[slice(*m.digits)], round(m.quantity.bare, 1), m.ordinal, m.fraction) for m in find_quantities(text)]
    assert found == [
        ("third", 3, True, False),
        ("2nd", 2, True, False),
        ("twenty-first", 21, True, False),
        ("two-thirds", Decimal("0.7"), False, True),
        ("2.4", Decimal("-2.4"), False, False),
    ]


WORDS = (
    "1 20 2019 000 .5 , . - − $ % ( / ' a half one fıve ſix twenty hundred million and of to point third m May Q2 FY"
)


@given(st.lists(st.sampled_from([*WORDS.split(), *[" "] * 12]), max_size=16).map("".join) | st.text(max_size=20))
def test_spans_are_in_order_and_apart(text):
    for found in (find_quantities(text), find_periods(text)):
        edges = [0, *(edge for item in found for edge in item[:2]), len(text)]
        assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("stated", "fact", "hedged", "expected"),
    [
        ("$2.4M", "2430000", False, True),
        ("$2.40M", "2430000", False, False),
        ("$2.4M", "2460000", False, False),
        ("2.4", "2.45", False, True),
        ("2.5", "2.45", False, True),
        ("1,100", "1140", False, True),
        ("1,000", "1140", False, False),
        ("1,000", "1140", True, True),
        ("50", "48", False, False),
        ("50", "48", True, True),
        ("50", "35", True, False),
        ("120 million", "123456789", False, True),
        ("0", "0.4", True, True),
        ("0", "3", True, False),
        ("1,200", "(1,200)", False, False),
        ("$40", "€40", False, False),
        ("$40", "C$40", False, True),
        ("1.2 km", "1230 m", False, True),
        ("41 cm", "41 mm", False, False),
        ("1.85 m", "1.85m", False, True),
        ("50 bps", "0.5 pp", False, True),
        ("2 hours", "1h 58m", False, True),
        ("March", "2024-03-05", False, True),
        ("2 pm", "14:00", False, True),
        ("2:43:02", "2h 43m 2s", False, True),
        ("12:15", "12m 15s", False, True),
        ("open", "Open", False, True),
        ("open", "3", False, False),
    ],
)
def test_agrees(stated, fact, hedged, expected):
    assert agrees(read_cell(stated), read_cell(fact), hedged) is expected


def test_units_clash_only_if_both_are_known():
    assert compatible("USD", None) and compatible("kg", "boxes") and compatible("pound", "GBP")
    assert not (compatible("%", "pp") or compatible("CAD", "AUD") or compatible("USD", "kg"))


def test_times_in_prose():
    text = "At 12:00 or 3 pm. She ran 1:22.61, then 2:43:02, won 3:1, and 5 amps blew."
    found = [(text[start:end], value.seconds) for start, end, value in find_times(text)]
    assert found == [("12:00", 43200), ("3 pm", 54000), ("1:22.61", Decimal("82.61")), ("2:43:02", 9782)]
