"""Dates, times and durations as a number format shows them."""

import calendar
import datetime as dt
import re
from functools import lru_cache
from typing import NamedTuple

from slotscribe.files.pages import RichCell

from .format_codes import BUILT_IN, is_date_part, literal, sections_of

_AS_BUILT_IN = {"mm-dd-yy": BUILT_IN[14], "m/d/yy h:mm": BUILT_IN[22]}
_SECONDS_IN = {"h": 3600, "n": 60, "s": 1}
_MIDNIGHT = re.compile(r" 0?0:00:00$")


class _Format(NamedTuple):
    parts: list[tuple[str, str]]
    """Each code in lower case, with n for minutes and .0 for parts of a second; or no code, and a literal."""
    decimals: int
    is_duration: bool
    is_day_first: bool
    has_day: bool


@lru_cache(maxsize=1024)
def date_format(number_format: str) -> _Format | None:
    """None if the format is for numbers."""
    raw = sections_of(_AS_BUILT_IN.get(number_format, number_format))[0]
    if not any(map(is_date_part, raw)) or "#" in raw or re.search("(?<![.0])0", "".join(p[:1] for p in raw)):
        return None
    units = [part.strip("[")[0].lower() if is_date_part(part) else "" for part in raw]
    parts: list[tuple[str, str]] = []
    for at, (part, unit) in enumerate(zip(raw, units, strict=True)):
        code = part.lower()
        is_in_time = "".join(units[:at]).endswith("h") or "".join(units[at + 1 :]).startswith("s") or "[" in code
        if unit == "m" and is_in_time and code.count("m") < 3:
            parts.append((code.replace("m", "n"), ""))
        elif unit or code in ("am/pm", "a/p"):
            parts.append((code, ""))
        elif code == "0" and parts and (parts[-1][0].startswith(".") or parts[-1][1] == "."):
            parts[-1] = ((parts[-1][0] or ".") + "0", "")
        else:
            parts.append(("", literal(part)))
    order = "".join(code[:1] for code, _ in parts if code[:3] != "ddd")
    decimals = min(6, max(code.count("0") for code, _ in parts))
    is_duration = "[" in order or not any(code[:1] in ("y", "m", "d", "h") for code, _ in parts)
    return _Format(parts, decimals, is_duration, order.startswith("dm"), "d" in order)


def shown_serial(serial: float, form: _Format, is_1904: bool) -> str | None:
    """None if the number is no date."""
    try:
        length = dt.timedelta(milliseconds=round(serial * 86_400_000))
        # A date with its time that shows only minutes and seconds is no reading of a stopwatch.
        if form.is_duration and (abs(serial) < 1 or any("[" in code for code, _ in form.parts)):
            return shown_date(length, form)
        form = form._replace(is_duration=False) if form.is_duration else form
        # Excel counts a 29 February 1900.
        epoch = dt.datetime(1904, 1, 1) if is_1904 else dt.datetime(1899, 12, 31 if serial < 60 else 30)
        epoch += dt.timedelta(serial < 1 and not is_1904)
        return shown_date(epoch + length, form) if serial >= 0 else None
    except OverflowError, ValueError:
        return None


def shown_date(value: dt.datetime | dt.timedelta, form: _Format) -> str:
    step = dt.timedelta(microseconds=10 ** (6 - form.decimals))
    if isinstance(value, dt.timedelta):
        length = (abs(value) + step / 2) // step * step
        moment, sign = dt.datetime.min + length % dt.timedelta(1), "-" * (value < dt.timedelta())
    else:
        moment, sign = dt.datetime.min + (value - dt.datetime.min + step / 2) // step * step, ""
        length = dt.timedelta()
    codes = [code for code, _ in form.parts]
    # A stopwatch's minutes run past 59, where Excel would drop the hours.
    elapsed = next((code for code in codes if code[:1] in ("[", "h", "n", "s")), "") if form.is_duration else ""
    is_half_day = "am/pm" in codes or "a/p" in codes

    def text(code: str) -> str:
        if code == elapsed:
            unit = code.strip("[]")
            return f"{int(length.total_seconds()) // _SECONDS_IN[unit[0]]:0{len(unit)}}"
        return _part_of(moment, code.strip("[]"), is_half_day)

    cell = RichCell(
        sign + _MIDNIGHT.sub("", "".join(text(code) if code else words for code, words in form.parts)).strip()
    )
    if form.is_duration or form.has_day:
        cell.stored, cell.is_day_first = value, form.is_day_first
    return cell


def _part_of(moment: dt.datetime, code: str, is_half_day: bool) -> str:
    match code[0], len(code):
        case "a", length:
            return ("AM" if moment.hour < 12 else "PM")[: length // 2]
        case ".", length:
            return f".{moment.microsecond:06}"[:length]
        case "y", length:
            return f"{moment.year % 100:02}" if length < 3 else str(moment.year)
        case "m", length if length > 2:
            return calendar.month_name[moment.month][: {3: 3, 5: 1}.get(length)]
        case "d", length if length > 2:
            return calendar.day_name[moment.weekday()][: 3 if length == 3 else None]
    hour = (moment.hour % 12 or 12) if is_half_day else moment.hour
    number = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}[code[0]]
    return f"{number:0{min(2, len(code))}}"
