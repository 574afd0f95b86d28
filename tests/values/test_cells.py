from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotscribe.values.cells import read_cell
from slotscribe.values.conventions import Convention
from slotscribe.values.value import Duration, Period, Quantity, Time, Unit


def quantity(amount, precision="1", scale=1, unit=None):
    return Quantity(Decimal(amount), Decimal(precision), scale, unit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2019", quantity("2019")),
        ("4.50", quantity("4.5", "0.01")),
        ("４．５", quantity("4.5", "0.1")),
        (".5", quantity("0.5", "0.1")),
        ("1.2e-05", quantity("0.000012", "0.000001")),
        ("$2.43M", quantity("2430000", "10000", 10**6, "USD")),
        ("$815K", quantity("815000", "1000", 1000, "USD")),
        ("€5bn", quantity("5e9", "1e9", 10**9, "EUR")),
        ("3 crore", quantity("3e7", "1e7", 10**7)),
        ("12.3€", quantity("12.3", "0.1", unit="EUR")),
        ("CHF 1'200", quantity("1200", unit="CHF")),
        ("C$5", quantity("5", unit="CAD")),
        ("$5 CAD", quantity("5", unit="CAD")),
        ("$9/month", quantity("9", unit="USD")),
        ("$ 1,452.4", quantity("1452.4", "0.1", unit="USD")),
        ("236 710", quantity("236710")),
        ("236\u202f710", quantity("236710")),
        ("575 , 000", quantity("575000")),
        ("1,23,456", quantity("123456")),
        ("1.234,5", quantity("1234.5", "0.1")),
        ("(1,200)", quantity("-1200")),
        ("$(2,780)", quantity("-2780", unit="USD")),
        ("($2,780)", quantity("-2780", unit="USD")),
        ("-$75", quantity("-75", unit="USD")),
        ("$-75", quantity("-75", unit="USD")),
        ("–40", quantity("-40")),
        ("- 3.5", quantity("-3.5", "0.1")),
        ("3.50-", quantity("-3.5", "0.01")),
        ("( 12 ) %", quantity("-12", unit="%")),
        ("(58%)", quantity("-58", unit="%")),
        ("(+5%)", quantity("5", unit="%")),
        ("▼12%", quantity("-12", unit="%")),
        ("12% ▲", quantity("12", unit="%")),
        ("(215) bps", quantity("-215", unit="bp")),
        ("3 pp", quantity("3", unit="pp")),
        ("410 [1]", quantity("410")),
        ("380†", quantity("380")),
        ("12 kilograms", quantity("12", unit="kg")),
        ("40 m²", quantity("40", unit="m²")),
        ("113 km / h", quantity("113", unit="km/h")),
        ("5 stars", quantity("5", unit="stars")),
        ("5 march", Period("day", month=3, day=5)),
        ("2024-03", Period("month", 2024, month=3)),
        ("2024-03-05 00:00:00", Period("day", 2024, month=3, day=5)),
        ("2024-03-05T14:30:00Z", Period("day", 2024, month=3, day=5, time=Time(14, 30))),
        ("14:30", Time(14, 30)),
        ("5 pm", Time(17)),
        ("12:05 a.m.", Time(0, 5)),
        ("35:21", Duration(Decimal(2121))),
        ("1:22.619", Duration(Decimal("82.619"))),
        ("2h 30m", Duration(Decimal(9000))),
        ("PT1H", Duration(Decimal(3600))),
    ],
)
def test_a_cell_is_read_as_people_write_it(text, expected):
    assert read_cell(text) == expected


@pytest.mark.parametrize("text", ["", " ", "-", "—", "$ —", "—%", "n/a", "N/A", "n.a.", "NaN", "#DIV/0!", ".."])
def test_missing(text):
    assert read_cell(text) is None


@pytest.mark.parametrize(
    "text",
    ["3-1", "18-34", "2nd", "50 Cent", "A17", "1.2.3.4", "1,2,3", "(12", "£000", "200 m butterfly", "55+", "None", "P"],
)
def test_text_stays_text(text):
    assert read_cell(text) == text


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("2.4", Unit(10**6, "USD"), quantity("2400000", "100000", 10**6, "USD")),
        ("$2.4", Unit(1000), quantity("2400", "100", 1000, "USD")),
        ("€2bn", Unit(10**6, "USD"), quantity("2e9", "1e9", 10**9, "EUR")),
        ("12%", Unit(10**6, "USD"), quantity("12", unit="%")),
        ("5 years", Unit(1000, "USD"), quantity("5", unit="year")),
        ("$5", Unit(1, "CAD"), quantity("5", unit="CAD")),
        ("1.85m", Unit(1, "m"), quantity("1.85", "0.01", unit="m")),
    ],
)
def test_the_header_gives_what_the_cell_does_not(text, unit, expected):
    assert read_cell(text, unit) == expected


def test_a_convention_settles_only_what_is_open():
    european = Convention(decimal_comma=True, day_first=True)
    assert [read_cell(text, convention=european).amount for text in ("1.200", "1,200", "1.5")] == [
        1200,
        Decimal("1.2"),
        Decimal("1.5"),
    ]
    assert read_cell("03/04/2021", convention=european).month == 4
    assert read_cell("03/04/2021").month == 3
    assert read_cell("25/11/2019").month == 11


@given(st.text(max_size=20) | st.text("0123456789 .,-–()$€%*/:'’ekmMQT²İıſ٣", max_size=14))
def test_any_text_can_be_read(text):
    value = read_cell(text)
    assert value is None or isinstance(value, Quantity | Period | Time | Duration) or value == text.strip()
