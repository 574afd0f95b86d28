import pytest

from slotscribe.values.periods import find_periods, read_period, read_periods
from slotscribe.values.spelling import spell_period

LABELS = {
    "2019": ["2019", "2019*", "2019 (2)", "'19", "2019 (projected)", "2019E", "2019 Forecast", "2019 est.", "CY2019"],
    "FY2019": ["FY19", "FY 2019", "Fiscal 2019", "fiscal year 2019", "F19", "FY19E", "FY'19**"],
    "2018/19": ["2018/19", "2018-19", "2018–2019", "2018 / 19"],
    "1999/00": ["1999/00", "1999-2000"],
    "2015–2019": ["2015-2019", "2015–19"],
    "1990–1999": ["1990s"],
    "H1 2003": ["H1 03", "2003 S1", "1H 2003", "first half of 2003"],
    "Q2 2019": [
        "Q2 '19",
        "Q2'19",
        "2Q19",
        "Q2 2019E",
        "2019-Q2",
        "2019Q2",
        "Q2 2019",
        "q2 , 2019",
        "Q2-19",
        "2nd quarter 2019",
    ],
    "Q2 FY2019": ["Q2 FY19", "FY2019 Q2"],
    "Q4": ["Q4", "Fourth Quarter", "Qtr 4"],
    "January 2024": ["Jan-24", "Jan '24", "Jan. 2024", "2024-01", "01/2024", "2024M01", "janvier 2024", "2024 Jan"],
    "March": ["March", "mar", "MAR"],
    "February to April 2011": ["Feb-Apr '11", "Feb 2011 to Apr 2011"],
    "November 2011 to January 2012": ["Nov '11-Jan '12", "Nov-Jan 2012", "Nov 11 - Jan 12"],
    "week 9 2024": ["2024-W09", "Week 9, 2024"],
    "October 5, 1998": [
        *("october 5 , 1998", "5 October 1998", "5th of October, 1998", "1998 - 10 - 05", "05-Oct-98", "05.10.1998"),
        *("Monday, Oct. 5, 1998", "10/5/98", "5. Oktober 1998", "5 de octubre de 1998"),
    ],
    "December 31": ["December 31,", "31 Dec", "31-Dec"],
    "Monday": ["Mon", "monday"],
}


@pytest.mark.parametrize(("label", "meaning"), [(label, key) for key, labels in LABELS.items() for label in labels])
def test_labels(label, meaning):
    assert spell_period(read_period(label)) == meaning


@pytest.mark.parametrize(
    "label", ["1200", "12", "2023-02-30", "13/13/2020", "Mars", "Marketing", "18-34", "2019 sales", "may 19 - june 26"]
)
def test_other_labels(label):
    assert read_period(label) is None


@pytest.mark.parametrize(
    ("labels", "meanings"),
    [
        (["2011-11", "2011-12"], ["November 2011", "December 2011"]),
        (["2010-11", "2011-12"], ["2010/11", "2011/12"]),
        (["09/10", "10/11", "11/12*"], ["2009/10", "2010/11", "2011/12"]),
        (["Jan 19", "Feb 19", "Mar 19"], ["January 2019", "February 2019", "March 2019"]),
        (["Jan 19", "Jan 20", "Jan 21"], ["January 19", "January 20", "January 21"]),
        (["Mars", "Avril", "Mai", "Total"], ["March", "April", "May", None]),
        (["Venus", "Mars", "Earth"], [None, None, None]),
    ],
)
def test_labels_explain_one_another(labels, meanings):
    assert [period and spell_period(period) for period in read_periods(labels)] == meanings


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Year ended December 31, 2019", ["December 31, 2019"]),
        ("In the second quarter of 2019 it rose.", ["second quarter of 2019"]),
        ("from 2018 to 2019, October 31, 2019", ["2018", "2019", "October 31, 2019"]),
        ("first quarter, 2018/19 season, F19", ["first quarter", "2018/19", "F19"]),
        ("2013 may be like 2012. 6.7 percent left on July 1st of 2019.", ["2013", "2012", "July 1st of 2019"]),
        ("2023 revenue", ["2023"]),
        ("revenue_2023_q1", ["2023", "q1"]),
        ("from Q1 to Q2, and from 2018 to 2019.", ["Q1", "Q2", "2018", "2019"]),
        ("It may rise in May, as they march on.", ["May"]),
        ("It cost $2019, or 2019.5, or 1,2019, up 2000%, for 1900 million.", []),
        ("In Q2 150 units sold, and in March 12.5% more.", ["Q2", "March"]),
        ("In March, 12 shops shut.", ["March"]),
        ("On Monday the sun sat low over the 2018/19 season's end.", ["Monday", "2018/19"]),
    ],
)
def test_periods_in_prose(text, found):
    assert [text[start:end] for start, end, _ in find_periods(text)] == found


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        ("2019", "Q2 '19", True),
        ("2019", "Dec 31, 2019", True),
        ("2019", "FY19", True),
        ("2019", "2018", False),
        ("2019", "Q2", False),
        ("2019", "2018/19", False),
        ("FY19", "2018/19", True),
        ("Q2 '19", "2019", False),
        ("Q2", "May 2019", True),
        ("Q2", "July 2019", False),
        ("Q2 2019", "Q2", True),
        ("Q2 2019", "Apr-Jun 2019", True),
        ("H1 2019", "Q2 2019", True),
        ("March", "2024-03", True),
        ("March 2023", "2024-03", False),
        ("March", "Monday", False),
        ("Monday", "2024-03-04", True),
        ("Tuesday", "2024-03-04", False),
        ("2024-03-04", "Monday", True),
        ("March 4", "2024-03-04", True),
        ("2015-2019", "Q1 2017", True),
        ("2018/19", "2018-2019", True),
        ("2018/19", "2019/20", False),
        ("Nov '11-Jan '12", "Dec 2011", True),
        ("Nov '11-Jan '12", "Dec 2012", False),
    ],
)
def test_matches(outer, inner, expected):
    assert read_period(outer).matches(read_period(inner)) is expected


def test_order():
    labels = ["2018/19", "2019", "H1 2019", "Q1 2019", "Feb 2019", "2019-02-03", "2019-02-03 10:00", "Q2 2019", "2020"]
    assert sorted(sorted(labels), key=lambda label: read_period(label).sort_key) == labels
