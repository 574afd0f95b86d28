from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotscribe.values.articles import article_for
from slotscribe.values.cells import read_cell
from slotscribe.values.comparing import agrees
from slotscribe.values.conventions import Convention, convention_in
from slotscribe.values.periods import find_periods, read_period
from slotscribe.values.prose import find_quantities
from slotscribe.values.spelling import spell, spell_period, spell_quantity
from slotscribe.values.value import Duration, Period, Quantity, Time
from slotscribe.values.vocabulary import CURRENCIES, MEASURES, NEVER_SCALED


@pytest.mark.parametrize(
    ("cell", "options", "expected"),
    [
        ("$2.43M", {}, "$2.43 million"),
        ("$2.43M", {"scale": 1}, "$2,430,000"),
        ("$2430000", {"scale": "auto", "significant": 2, "letters": True}, "$2.4M"),
        ("815000", {"scale": "auto", "significant": 3}, "815,000"),
        ("999960000", {"scale": "auto", "decimals": 1}, "1.0 billion"),
        ("2.345", {"decimals": 2}, "2.35"),
        ("2.001", {"significant": 3}, "2"),
        ("-0.01", {"decimals": 1}, "0.0"),
        ("(75 €)", {}, "-€75"),
        ("12%", {"signed": True}, "+12%"),
        ("1200", {"grouping": False}, "1200"),
        ("1 pp", {}, "1 percentage point"),
        ("3 yrs", {}, "3 years"),
        ("5 kwh", {}, "5 kWh"),
        ("1234.5 EUR", {"locale": "de"}, "1.234,5\xa0€"),
        ("4.5%", {"locale": "de"}, "4,5\xa0%"),
    ],
)
def test_quantities(cell, options, expected):
    assert spell_quantity(read_cell(cell), **options) == expected


def test_dates():
    day = read_period("2024-03-05")
    assert spell_period(day) == "March 5, 2024"
    assert spell_period(day, day_first=True) == "5 March 2024"
    assert spell_period(day, locale="de") == "5. März 2024"
    assert spell_period(read_period("2024-03"), locale="fr") == "mars 2024"


@st.composite
def quantities(draw):
    digits = Decimal(draw(st.integers(-(10**9), 10**9))).scaleb(-draw(st.integers(0, 4)))
    unit = draw(st.none() | st.sampled_from(sorted(CURRENCIES - {"PHP"})) | st.sampled_from(sorted(MEASURES)))
    scale = 1 if unit in NEVER_SCALED else draw(st.sampled_from([1, 10**3, 10**6, 10**9, 10**12]))
    return Quantity.written(digits, scale, unit)


@given(quantities(), st.booleans(), st.booleans(), st.sampled_from([None, "en_GB", "de", "fr", "de_CH", "pt_BR", "sv"]))
def test_a_quantity_reads_back(quantity, letters, grouping, locale):
    text = spell_quantity(quantity, letters=letters, grouping=grouping, locale=locale)
    assert read_cell(text, convention=convention_in(locale) if locale else Convention()) == quantity


@given(quantities(), st.integers(1, 6), st.booleans())
def test_a_rounded_quantity_in_prose_agrees_with_its_source(quantity, significant, letters):
    words = spell_quantity(quantity, significant=significant, scale="auto", letters=letters)
    [mention] = find_quantities(f"It came to {words} in all.")
    assert mention.end - mention.start == len(words)
    assert agrees(mention.quantity, quantity, hedged=significant == 1)


years = st.integers(1700, 2100)
periods = st.one_of(
    st.builds(Period, st.just("year"), years, fiscal=st.booleans()),
    st.builds(lambda year, length: Period("years", year, last_year=year + length), years, st.integers(1, 50)),
    st.builds(Period, st.just("half"), st.none() | years, half=st.integers(1, 2)),
    st.builds(Period, st.just("quarter"), st.none() | years, quarter=st.integers(1, 4)),
    st.builds(Period, st.just("month"), st.none() | years, month=st.integers(1, 12)),
    st.builds(Period, st.just("week"), st.none() | years, week=st.integers(1, 53)),
    st.builds(Period, st.just("day"), st.none() | years, month=st.integers(1, 12), day=st.integers(1, 28)),
    st.builds(Period, st.just("weekday"), weekday=st.integers(0, 6)),
)


@given(periods, st.booleans())
def test_a_period_reads_back(period, day_first):
    words = spell_period(period, day_first=day_first)
    assert read_period(words) == period
    assert find_periods(f"It rose in {words}, they said.") == [(11, 11 + len(words), period)]


@given(st.times(), st.decimals(0, 10**6, places=2))
def test_times_and_durations_read_back(moment, seconds):
    time = Time(moment.hour, moment.minute, moment.second)
    assert read_cell(spell(time)) == time
    assert read_cell(spell(Duration(seconds)), convention=Convention(stopwatch=True)) == Duration(seconds)


AN = """hour|Honest|heir|umbrella|Uzbek|unusual|unidentified|Uber|Italian|Émile|Øresund|NBA|HTML|X-ray|mRNA|F1|MP3|SUV
|onerous|8|80s|11|18,000|11.5|1850|$80|US$8|"apple"|URGENT|Yvonne|OPEC"""
A = """Ukrainian|Uruguayan|Ugandan|university|unanimous|user|utility|European|one-off|Honolulu|hotel|NATO|FIFA|UK|U.S.
|UEFA|UNESCO|SIM|SMART|Mrs|St Ives|Nguyen|110|1,800|0.8|-8|-$8|$1|year|東京|"""


@pytest.mark.parametrize(("article", "examples"), [("an", AN), ("a", A)])
def test_articles(article, examples):
    assert [words for words in examples.replace("\n", "").split("|") if article_for(words) != article] == []
