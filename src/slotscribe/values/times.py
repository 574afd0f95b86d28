"""Times of day and durations, as cells hold them."""

import re
from decimal import Decimal

from .value import Duration, Time

TIME = r"\d\d?(?::\d\d){1,2}(?:\.\d+)?(?: ?[ap]\.?m\b\.?)?|\d\d?(?:\.\d\d)? ?[ap]\.?m\b\.?"

_TIME = re.compile(r"(\d\d?)(?:[:.]([0-5]\d)(?::([0-5]\d)(?:\.0+)?)?)? ?(?:([ap])\.?m\.?)?", re.I)
_STOPWATCH = re.compile(r"(?:(\d{1,6}):(?=\d\d:))?(\d{1,6}):([0-5]\d(?:\.\d{1,9})?)")
_IN_PROSE = re.compile(
    r"(?<![\w:.,$€£])(?:\d\d?(?:[:.]\d\d){0,2} ?[ap](?:m\b|\.m\.)|\d{1,3}(?::\d\d){1,2}(?:\.\d+)?(?![\d:]\d|\d))", re.I
)
_AMOUNT = r"(\d{1,9}(?:\.\d{1,9})?)"
_PARTS = re.compile(
    rf"(?:{_AMOUNT} ?d(?:ays?)?,? ?)?(?:{_AMOUNT} ?h(?:(?:ou)?rs?)?,? ?)?"
    rf"(?:{_AMOUNT} ?m(?:in(?:ute)?s?)?,? ?)?(?:{_AMOUNT} ?s(?:ec(?:ond)?s?)?)?",
    re.I,
)
_ISO = re.compile(rf"P(?:{_AMOUNT}D)?(?:T(?:{_AMOUNT}H)?(?:{_AMOUNT}M)?(?:{_AMOUNT}S)?)?")


def find_times(text: str) -> list[tuple[int, int, Time | Duration]]:
    """The clock and stopwatch readings in prose. What could be either, as 2:43:02 could, is a `Time`."""
    found = ((match, read_time(match[0]) or read_duration(match[0])) for match in _IN_PROSE.finditer(text))
    return [(*match.span(), value) for match, value in found if value]


def read_time(text: str) -> Time | None:
    """14:30, 14:30:05, 2:30 pm or 2pm."""
    if not (match := _TIME.fullmatch(text)) or not (match[4] or ":" in text):
        return None
    hour = int(match[1])
    if hour > (12 if match[4] else 23):
        return None
    if match[4]:
        hour = hour % 12 + 12 * (match[4] in "pP")
    return Time(hour, int(match[2] or 0), int(match[3] or 0))


def read_duration(text: str) -> Duration | None:
    """1:22.619, 35:21 (minutes and seconds), 26:43:02, 2h 30m or PT2H30M. "3 hours" is a quantity."""
    if match := _STOPWATCH.fullmatch(text):
        parts = (None, *match.groups())
    elif match := _ISO.fullmatch(text) or _PARTS.fullmatch(text):
        parts = match.groups()
        if sum(map(bool, parts)) < (1 if match.re is _ISO else 2):
            return None
    else:
        return None
    seconds = (Decimal(part) * size for part, size in zip(parts, (86400, 3600, 60, 1), strict=True) if part)
    return Duration(sum(seconds, Decimal(0)))
