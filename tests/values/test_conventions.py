import pytest

from slotscribe.values.conventions import AmbiguousColumn, UnreadableValue, conventions_of


@pytest.mark.parametrize(
    ("columns", "separator", "locale", "expected"),
    [
        ([["1,200", "800"]], ",", None, False),
        ([["1.234", "2.345"]], ",", None, False),
        ([["1.234"]], "\t", None, False),
        ([["0.125", "1.234"]], ";", None, False),
        ([["1.200", "13.450"]], ";", None, True),
        ([["1.200", "4,5"]], ",", None, True),
        ([["1.200", "1.234.567"]], ",", None, True),
        ([["1.200 €"], ["4,5 %"]], "\t", None, True),
        ([["1.200"], ["4.5"]], ";", None, False),
        ([["1.200"], ["05.03.2024"]], ",", None, False),
        ([["1.200"], ["1,2", "red", "blue", "green", "pink", "grey"]], ",", None, False),
        ([["1.200"]], ",", "de", True),
        ([["1.200"]], ";", "en-GB", False),
        ([["1.200", "1.5"]], ",", "de", False),
        ([["1.200"], ["4,5"], ["4.5"]], ",", "fr_FR", True),
    ],
)
def test_decimal_comma(columns, separator, locale, expected):
    assert conventions_of(columns, separator, locale)[0].decimal_comma is expected


@pytest.mark.parametrize(
    ("columns", "separator", "locale", "expected"),
    [
        ([["03/04/2021", "25/11/2019"]], ",", None, True),
        ([["03/04/2021", "11/25/2019"]], ",", "en_GB", False),
        ([["03/04/21 10:00"], ["25/11/19"]], ",", None, True),
        ([["03/04/2021"], ["4,5"]], ",", None, True),
        ([["03/04/2021"]], ";", None, True),
        ([["03/04/2021"]], ",", "en_GB", True),
        ([["03/04/2021"]], ",", "en_US", False),
        ([["01/01/2021", "02/02/2021"]], ",", None, False),
    ],
)
def test_day_first(columns, separator, locale, expected):
    assert conventions_of(columns, separator, locale)[0].day_first is expected


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ([["x"], ["01/02/2024"]], "in column 'b', '01/02/2024' could have the day first"),
        ([["x"], ["01/02/2024", "25/01/2024", "01/25/2024"]], "'01/02/2024' could have the day first"),
        ([["4,5"], ["1.234"], ["4.5"]], "in column 'b', '1.234' could have a decimal mark"),
        ([["x"], ["1.234", "4,5", "4.5"]], "'1.234' could have a decimal mark"),
    ],
)
def test_a_column_that_stays_open_is_refused(columns, cause):
    with pytest.raises(AmbiguousColumn, match=cause) as caught:
        conventions_of(columns, ",", names=["a", "b", "c"])
    assert caught.value.column == 1


def test_months_and_stopwatches_are_told_by_their_column():
    months, seasons, laps, times = conventions_of(
        [["2011-11", "2011-12"], ["2010-11", "2011-12"], ["12:15", "35:21"], ["12:15", "23:59"]]
    )
    assert (months.year_month, seasons.year_month, laps.stopwatch, times.stopwatch) == (True, False, True, False)


def test_an_unknown_locale_is_named():
    with pytest.raises(UnreadableValue, match="unknown locale 'klingon'"):
        conventions_of([["1"]], locale="klingon")
