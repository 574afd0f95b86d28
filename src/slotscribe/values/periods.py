"""Dates at any grain, in labels and in prose."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import count

from .conventions import USUAL, AmbiguousColumn, Convention, conventions_of
from .footnotes import without_marks
from .times import TIME, read_time
from .value import Grain, Period

_MONTHS = "January February March April May June July August September October November December"
MONTHS = tuple(_MONTHS.split())
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_NUMBERS = {name[:3].lower(): n for n, name in enumerate(MONTHS, 1)}
_NUMBERS |= {name[:3].lower(): n for n, name in enumerate(WEEKDAYS)} | {"fir": 1, "sec": 2, "thi": 3, "fou": 4}

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_YEAR = r"(?:1\d|2[01])\d\d(?!\d)"
_TICK = "['’‘´`]"
# In the forms below, <name> is one of these parts, and a space is any short gap or none.
_PARTS = {
    "year": _YEAR,
    "year:lone": r"(?:1[6-9]|2[01])\d\d(?!\d)",
    "year:any": rf"{_YEAR}|{_TICK} \d\d(?!\d)",
    "year:short": rf"{_YEAR}|{_TICK}? \d\d(?![\d%]|[.,]\d)",
    "year:two": r"\d\d(?!\d)",
    "month": _MONTH,
    "month:digits": r"(?:0?[1-9]|1[0-2])(?!\d)",
    "day": r"(?:3[01]|[12]\d|0?[1-9])(?!\d)",
    "weekday": r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b",
    "nth": r"first|second|third|fourth|1st|2nd|3rd|4th",
    "week": r"(?:5[0-3]|[1-4]\d|0?[1-9])(?!\d)",
    "fiscal": r"fye?|fiscal(?:\syear)?|financial\syear",
    "time": TIME,
}
_OF_YEAR = r"(?: (?:of\s|in\s|[-/,])? (?:<fiscal> <year:short>|<year:any>))"
_AT = r"(?:(?:t|,?\s(?:at\s)?)<time>(?:z|\sutc|[-+]\d\d:?\d\d)?)?"
_ON = r"(?:<weekday>\.? ,? (?:the\s)?)?"
_TH = r"(?:st|nd|rd|th)?"
_TO = r"(?:[-–—]|to\s|through\s)"
_FORMS: list[tuple[Grain, str]] = [
    ("day", rf"<year> [-/.] <month:digits> [-/.] <day>{_AT}"),
    ("day", rf"{_ON}(?P<first>\d\d?) (?P<mark>[-/.]) (?P<second>\d\d?) (?P=mark) <year>{_AT}"),
    ("day", rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)<year:two>{_AT}"),
    ("day", rf"<day> [-/] <month> [-/] <year:short>{_AT}"),
    ("months", rf"<month>\.? <year:short> {_TO} <last_month>\.? <last_year:any>"),
    ("months", rf"<month>\.?(?: <year>)? {_TO} <last_month>\.? <last_year:any>"),
    ("day", rf"{_ON}<month>\.? <day>{_TH}(?![.,]\d{{1,3}}\b| %)(?: ,? <year:any>)?{_AT}"),
    ("day", rf"{_ON}<day>{_TH}(?:\sof\s|\.? |-)<month>(?:\.? ,? <year:any>)?{_AT}"),
    ("day", r"<year> ,? <month> <day>"),
    ("month", rf"<month>\.?{_OF_YEAR}"),
    ("month", r"<month>(?:[-/]|\s(?=[4-9]|3[2-9]|00))<year:two>"),
    ("quarter", r"(?:<fiscal> <year:short>|<year:any>) [-/:]? q(?P<quarter>[1-4])"),
    ("quarter", rf"(?:q|qtr\.? |quarter\s)(?P<quarter>[1-4])(?!\d){_OF_YEAR}?"),
    ("quarter", r"(?P<quarter>[1-4])q(?: <fiscal>)?(?: <year:short>)?"),
    ("quarter", rf"(?:<fiscal>\s)?<quarter:nth> -? (?:<fiscal>\s)?(?:quarter|qtr){_OF_YEAR}?"),
    ("half", r"(?:<fiscal> <year:short>|<year:any>) [-/]? [hs](?P<half>[12])"),
    ("half", rf"(?:h|hy)(?P<half>[12])(?!\d){_OF_YEAR}?"),
    ("half", r"(?P<half>[12])h(?: <fiscal>)? <year:short>"),
    ("half", rf"<half:nth> -? half{_OF_YEAR}"),
    ("week", r"<year> -? w<week>"),
    ("week", rf"(?:week|wk\.?|cw|kw|w(?=\d\d)) <week>{_OF_YEAR}?"),
    ("month", r"<year> (?:[-/] )?<month>"),
    ("month", r"<year> m<month:digits>"),
    ("month", r"<month:digits>[-/.]<year>"),
    ("years", r"(?:<fiscal> )?<year:lone> [-–—/] (?P<last_year>\d{4}|\d\d)(?![\d%]|[.,]\d)"),
    ("years", r"<fiscal> <year:short>[-–/]<last_year:two>"),
    ("year", r"<fiscal> -?<year:short>"),
    ("year", rf"(?:cy ?)?<year:lone>|{_TICK}<year:two>"),
    ("month", "<month>"),
    ("weekday", "<weekday>"),
]
# Too easily something else in prose.
_LABEL_FORMS: list[tuple[Grain, str]] = [
    ("months", rf"<month>\.? {_TO} <last_month>"),
    ("months", rf"<month> <year:two> {_TO} <last_month> <last_year:two>"),
    ("quarter", rf"q(?P<quarter>[1-4]) [-/]? <year:short>{_TICK}?"),
    ("half", r"[hs](?P<half>[12]) [-/]? <year:short>"),
    ("half", r"<half:nth>\shalf"),
    ("year", r"(?P<fiscal>f)<year:two>"),
    ("year", r"<year:lone>[abefp]"),
]
_STATUS = re.compile(
    r"\s?(?:\((?:[efpr]|est\.?|estimated?|projected|projection|forecast|provisional|preliminary|actual|restated)\)|[.,:])$",
    re.I,
)
_MAY_BE_PERIOD = re.compile(rf"\d|{_MONTH}|{_PARTS['weekday']}|quarter|half", re.I)
_AMOUNT_BEFORE = re.compile(r"(?:[$€£¥#] ?|\d[.,])$")
_AMOUNT_AFTER = re.compile(r"[.,]\d{1,3}(?!\d)| ?(?:%|(?:percent|thousand|[mb]illion)\b)")
_LEADS_TO_MONTH = re.compile(r"\b(?:in|of|for|from|to|since|until|during|by|on|and|than|last|next|early|late) $", re.I)


@cache
def _pattern(labels: bool) -> re.Pattern[str]:
    """All forms as one pattern. A group's name ends in a serial number, since `re` wants each name once."""
    serial = count()

    def part(match: re.Match[str]) -> str:
        name, _, kind = match[1].partition(":")
        key = match[1].removeprefix("last_")
        return f"(?P<{name}>{_PARTS.get(key) or _PARTS[kind]})"

    def numbered(match: re.Match[str]) -> str:
        return f"(?P<{match[1]}{next(serial)}>"

    forms = []
    for index, (grain, form) in enumerate([*_FORMS, *_LABEL_FORMS] if labels else _FORMS):
        form = re.sub(r"(?<!\?P)<([a-z_:]+)>", part, form).replace(" ?", " ").replace(" ", r"\s{0,2}")
        form = re.sub(r"\(\?P<(?!mark)([a-z_]+)>", numbered, form)
        forms.append(f"(?P<as_{grain}{index}>{re.sub(r'(?<=P[<=])mark', f'mark{index}', form)})")
    return re.compile(rf"(?<![^\W_])(?=[\d'’‘´`acdfhjkmnoqstw])(?:{'|'.join(forms)})(?![^\W_])", re.I)


@lru_cache(maxsize=65536)
def read_period(text: str, convention: Convention = USUAL) -> Period | None:
    """The period that a whole label names, such as "2019*", "Q2 '19", "Jan-24" or "october 5 , 1998"."""
    if len(text) > 60 or not _MAY_BE_PERIOD.search(text):
        return None
    text = " ".join(text.split())
    match = _pattern(True).fullmatch(text) or _pattern(True).fullmatch(_STATUS.sub("", without_marks(text)))
    return _period(match, convention) if match else None


def read_periods(labels: Sequence[str]) -> list[Period | None]:
    """The labels of one row or column, read alike: 2011-12 is a month beside 2011-11, and else a season.

    Dates that leave the order of day and month open are not read.
    """
    try:
        [convention] = conventions_of([labels])
    except AmbiguousColumn:
        return [None] * len(labels)
    return [read_period(label, convention) for label in labels]


def find_periods(text: str, convention: Convention = USUAL) -> list[tuple[int, int, Period]]:
    """The periods in a header or in prose. A lone number from 1600 to 2199 counts as a year."""
    found = []
    position = 0
    while match := _pattern(False).search(text, position):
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
        first, second = int(parts["first"]), int(parts["second"])
        day_first = first > 12 or (second <= 12 and (convention.day_first or parts["mark"] == "."))
        numbers["day"], numbers["month"] = (first, second) if day_first else (second, first)
    if numbers.get("year", 100) < 100:
        numbers["year"] = _in_century(numbers["year"])
    if grain == "years":
        return _years(numbers["year"], parts["last_year"], match[0], "fiscal" in parts, convention)
    if "last_year" in numbers:
        last_year = numbers["last_year"] = _in_century(numbers["last_year"])
        numbers.setdefault("year", last_year - (numbers["last_month"] < numbers["month"]))
    if numbers.get("half", 1) > 2 or (grain == "day" and not _exists(numbers)):
        return None
    if grain == "day" and "year" in numbers:
        numbers.pop("weekday", None)
    time = read_time(re.sub(r"(?<=:\d\d)\.\d+", "", parts["time"])) if "time" in parts else None
    return Period(grain, **numbers, fiscal="fiscal" in parts, time=time if time and time.seconds else None)


_NUMBERED = {"year", "half", "quarter", "month", "week", "day", "weekday", "last_year", "last_month"}


def _number(words: str) -> int:
    return _NUMBERS[words[:3].casefold()] if words[0].isalpha() else int("".join(filter(str.isdecimal, words)))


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
