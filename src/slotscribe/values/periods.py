"""Dates at any grain, in labels and in prose."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from .calendar_words import MONTHS, WEEKDAYS, with_english_months
from .conventions import USUAL, AmbiguousColumn, Convention, conventions_of
from .footnotes import without_marks
from .period_forms import MAY_BE_PERIOD, period_pattern
from .times import read_time
from .value import Grain, Period
from .vocabulary import folded

_NUMBERS = {name[:3].lower(): n for n, name in enumerate(MONTHS, 1)}
_NUMBERS |= {name[:3].lower(): n for n, name in enumerate(WEEKDAYS)} | {"fir": 1, "sec": 2, "thi": 3, "fou": 4}

_KIND = r"est\.?|estimated?|projected|projection|forecast|provisional|preliminary|actuals?|restated|budget|plan"
_STATUS = re.compile(rf"(?:\s?\((?:[abefpr]|{_KIND})\)|\s(?:{_KIND})|(?<=\d\d)[abefp]|\s?[.,:])$", re.I)
_HAS_YEAR = re.compile(r"\d{4}")
_ENDS_IN_TWO_DIGITS = re.compile(r"\D\d\d\W*$")
_AMOUNT_BEFORE = re.compile(r"(?:[$€£¥#] ?|\d[.,])$")
_AMOUNT_AFTER = re.compile(r"[.,]\d{1,3}(?!\d)| ?(?:%|(?:percent|thousand|[mb]illion)\b)")
_LEADS_TO_MONTH = re.compile(r"\b(?:in|of|for|from|to|since|until|during|by|on|and|than|last|next|early|late) $", re.I)


@lru_cache(maxsize=65536)
def read_period(text: str, convention: Convention = USUAL) -> Period | None:
    """The period that a whole label names, such as "2019*", "Q2 '19", "Jan-24" or "october 5 , 1998"."""
    if len(text) > 60 or not MAY_BE_PERIOD.search(text):
        return None
    text, forms = " ".join(text.split()), period_pattern(labels=True)
    if not (match := forms.fullmatch(text)):
        bare = _STATUS.sub("", without_marks(text))
        # Alone, "Mars" and "Julio" are more likely names.
        if (other := with_english_months(bare) if _HAS_YEAR.search(bare) else bare) != text:
            match = forms.fullmatch(other)
    return _period(match, convention) if match else None


def read_periods(labels: Sequence[str], convention: Convention | None = None) -> list[Period | None]:
    """The labels of one row or column, each read in the light of the others.

    2011-12 is a month beside 2011-11, 09/10 a season beside 10/11 and 11/12, "Jan 19" a month beside "Feb 19", and
    "Mars" one beside "Avril". With no convention, dates that leave the order of day and month open are not read.
    """
    try:
        convention = convention or conventions_of([labels])[0]
    except AmbiguousColumn:
        return [None] * len(labels)
    periods = [read_period(label, convention) for label in labels]
    unread = {label for label, period in zip(labels, periods, strict=True) if period is None}
    if len(unread) <= 100:
        for guess in (_short_season, _other_month):
            found = {label: period for label in unread if (period := guess(without_marks(label)))}
            if len(found) >= 3 and 2 * len(found) > len(unread):
                return [period or found.get(label) for label, period in zip(labels, periods, strict=True)]
    days = {period for period in periods if period and period.day and not period.year}
    if len(days) >= 3 * len({period.day for period in days}) > 0 and not any(period.time for period in days):
        return [
            Period("month", _in_century(period.day), month=period.month)
            if period and period.day and period in days and _ENDS_IN_TWO_DIGITS.search(label)
            else period
            for label, period in zip(labels, periods, strict=True)
        ]
    return periods


def _short_season(label: str) -> Period | None:
    if not (match := re.fullmatch(r"(\d\d)/(\d\d)", label)) or (int(match[1]) + 1) % 100 != int(match[2]):
        return None
    year = _in_century(int(match[1]))
    return Period("years", year, last_year=year + 1)


def _other_month(label: str) -> Period | None:
    return read_period(with_english_months(label))


def find_periods(text: str, convention: Convention = USUAL) -> list[tuple[int, int, Period]]:
    """The periods in a header or in prose. A lone number from 1600 to 2199 counts as a year."""
    found = []
    position = 0
    while match := period_pattern(labels=False).search(text, position):
        period = _period(match, convention)
        if period and _is_meant(period, text, *match.span()):
            found.append((*match.span(), period))
        elif not period and match[0][:4].isdecimal() and match.lastgroup and "years" in match.lastgroup:
            found.append((match.start(), match.start() + 4, Period("year", int(match[0][:4]))))
            position = match.start() + 4
            continue
        position = match.end()
    return found


def _is_meant(period: Period, text: str, start: int, end: int) -> bool:
    words, before = text[start:end], text[max(0, start - 8) : start]
    if words[0].isdecimal() and _AMOUNT_BEFORE.search(before):
        return False
    if words.isdecimal():
        return not _AMOUNT_AFTER.match(text, end)
    if not words.isalpha():
        return True
    is_name = words.capitalize() in MONTHS + WEEKDAYS and words.lower() not in ("may", "march")
    is_capital = words[0].isupper() and (period.grain == "month" or len(text) < 30)
    return is_name or is_capital or (period.grain == "month" and bool(_LEADS_TO_MONTH.search(before)))


def _period(match: re.Match[str], convention: Convention) -> Period | None:
    parts = {name.rstrip("0123456789"): words for name, words in match.groupdict().items() if words}
    grain: Grain = (match.lastgroup or "").rstrip("0123456789").removeprefix("as_")  # type: ignore[assignment]
    numbers = {name: _number(parts[name]) for name in parts.keys() & _NUMBERED}
    if "first" in parts:
        if convention.no_dates and len(parts["year"]) == 2:
            return None
        first, second = int(parts["first"]), int(parts["second"])
        day_first = first > 12 or (second <= 12 and (convention.day_first or parts["mark"] == "."))
        numbers["day"], numbers["month"] = (first, second) if day_first else (second, first)
    if numbers.get("year", 100) < 100:
        numbers["year"] = _in_century(numbers["year"])
    if "decade" in parts:
        year = numbers["year"]
        return Period("years", year, last_year=year + (99 if year % 100 == 0 and year < 2000 else 9))
    if grain == "years":
        return _years(numbers["year"], parts["last_year"], match[0], "fiscal" in parts, convention)
    if "last_year" in numbers:
        last_year = numbers["last_year"] = _in_century(numbers["last_year"])
        numbers.setdefault("year", last_year - (numbers["last_month"] < numbers["month"]))
        # "May 19 - October 26" gives days.
        if last_year < numbers["year"] or (len(parts["last_year"]) == 2 and last_year > numbers["year"] + 1):
            return None
    if numbers.get("half", 1) > 2 or (grain == "day" and not _exists(numbers)):
        return None
    if grain == "day" and "year" in numbers:
        numbers.pop("weekday", None)
    time = read_time(re.sub(r"(?<=:\d\d)\.\d+", "", parts["time"])) if "time" in parts else None
    return Period(grain, **numbers, fiscal="fiscal" in parts, time=time if time and time.seconds else None)


_NUMBERED = {"year", "half", "quarter", "month", "week", "day", "weekday", "last_year", "last_month"}


def _number(words: str) -> int:
    return _NUMBERS[folded(words[:3])] if words[0].isalpha() else int("".join(filter(str.isdecimal, words)))


def _in_century(year: int) -> int:
    return year if year >= 100 else year + (2000 if year < 50 else 1900)


def _exists(numbers: dict[str, int]) -> bool:
    try:
        date(numbers.get("year", 2000), numbers["month"], numbers["day"])
    except ValueError:
        return False
    return True


def _years(year: int, ending: str, text: str, fiscal: bool, convention: Convention) -> Period | None:
    """2018/19 and 2015-2019, but 2024-03 is a month."""
    last = int(ending) if len(ending) == 4 else year + (int(ending) - year) % 100
    may_be_month = len(ending) == 2 and 1 <= int(ending) <= 12 and not fiscal and "–" not in text
    if may_be_month and (last != year + 1 or convention.year_month):
        return Period("month", year, month=int(ending))
    return Period("years", year, last_year=last, fiscal=fiscal) if year < last < min(2200, year + 150) else None
