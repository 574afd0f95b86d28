"""The ways in which people write a period."""

import re
from functools import cache
from itertools import count

from .times import TIME
from .value import Grain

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
_START = rf"\d|{_TICK}|{_MONTH}|{_PARTS['weekday']}|{_PARTS['nth']}|f[yi\d]|q|h[y12]|s[12]|w[ek\d]|c[wy]|kw"
_OF_YEAR = r"(?: (?:of\s|in\s|[-/,])? (?:<fiscal> <year:short>|<year:any>)(?![-–/]\d\d(?![-/\d])))"
_AT = r"(?:(?:t|,?\s(?:at\s)?)<time>(?:z|\sutc|[-+]\d\d:?\d\d)?)?"
_ON = r"(?:<weekday>\.? ,? (?:the\s)?)?"
_TH = r"(?:st|nd|rd|th)?"
_TO = r"(?:[-–—]|to\s|through\s)"
_FORMS: list[tuple[Grain, str]] = [
    ("day", rf"<year>(?: [-/] |\.)<month:digits>(?: [-/] |\.)<day>{_AT}"),
    ("day", rf"{_ON}(?P<first>\d\d?) (?P<mark>[-/.]) (?P<second>\d\d?) (?P=mark) <year>{_AT}"),
    ("day", rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)<year:two>{_AT}"),
    ("day", rf"<day> [-/] <month> [-/] <year:short>{_AT}"),
    ("months", rf"<month>\.? <year:short> {_TO} <last_month>\.? <last_year:any>"),
    ("months", rf"<month>\.?(?: <year>)? {_TO} <last_month>\.? <last_year:any>"),
    ("day", rf"{_ON}<month>\.? <day>{_TH}(?![.,]\d{{1,3}}\b| %)(?: (?:,|of\s)? <year:any>)?{_AT}"),
    ("day", rf"{_ON}<day>{_TH}(?:\sof\s|\.? |-)<month>(?:\.? ,? <year:any>)?{_AT}"),
    ("day", r"<year> ,? <month> <day>(?! ,? \d{4})"),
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
    ("month", r"<year> (?:[-/] |(?!(?-i:may|march)\b))<month>(?!\.? \d)"),
    ("month", r"<year> m<month:digits>"),
    ("month", r"<month:digits>[-/.]<year>"),
    ("years", r"(?:<fiscal> )?<year:lone> [-–—/] (?P<last_year>\d{4}|\d\d)(?![\d%]|[.,]\d)"),
    ("years", r"<fiscal> <year:short>[-–/]<last_year:two>"),
    ("years", rf"<year:lone>(?<=0)(?P<decade>{_TICK}?s)"),
    ("year", r"<fiscal> -?<year:short>[abefp]?"),
    ("year", r"(?P<fiscal>(?-i:F))<year:two>"),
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
]
MAY_BE_PERIOD = re.compile(rf"\d|\b(?:{_MONTH}|{_PARTS['weekday']}|quarter|qtr|half)", re.I)


@cache
def period_pattern(labels: bool) -> re.Pattern[str]:
    """All forms as one pattern. A group's name ends in a serial number, since `re` wants each name once.

    The group around a whole form is named `as_` and its grain.
    """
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
    return re.compile(rf"(?<![^\W_])(?={_START})(?:{'|'.join(forms)})(?![^\W_])", re.I)
