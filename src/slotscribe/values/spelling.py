"""Values as words and digits: the reverse of reading them."""

from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Literal

from .calendar_words import MONTHS, WEEKDAYS
from .conventions import babel_locale
from .digits import MOST_DIGITS
from .value import Duration, Period, Quantity, Time, Value
from .vocabulary import CURRENCIES, MEASURES, NEVER_SCALED, SCALE_WORDS, SYMBOLS

type Scale = int | Literal["auto"]

_EXACT = Context(3 * MOST_DIGITS, ROUND_HALF_UP)
_WORDS = {scale: f" {word}" for word, scale in SCALE_WORDS.items()} | {1: "", 10**5: " lakh", 10**7: " crore"}
_LETTERS = _WORDS | {10**3: "K", 10**6: "M", 10**9: "B", 10**12: "T"}
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩", "CAD": "C$", "AUD": "A$"}
_SIGNS |= {"NZD": "NZ$", "HKD": "HK$", "SGD": "S$", "BRL": "R$"}
_SPELLED_UNITS = {"pp": "percentage point", "bp": "basis point"}


def plain(amount: Decimal) -> str:
    """One spelling for each number, with no grouping and no trailing zeros, so that 4.50 equals 4.5."""
    digits = format(amount, "f")
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def rounded(amount: Decimal, decimals: int | None = None, significant: int | None = None) -> Decimal:
    """Halves round away from zero. Rounding to significant digits leaves no zeros after the point."""
    if significant is not None and amount:
        amount = Decimal(plain(amount.quantize(Decimal(1).scaleb(amount.adjusted() + 1 - significant), context=_EXACT)))
    if decimals is not None:
        amount = amount.quantize(Decimal(1).scaleb(-decimals), context=_EXACT)
    return amount if amount else abs(amount)


def spell_quantity(
    quantity: Quantity,
    *,
    decimals: int | None = None,
    significant: int | None = None,
    scale: Scale | None = None,
    letters: bool = False,
    grouping: bool = True,
    signed: bool = False,
    locale: str | None = None,
) -> str:
    """By default at the quantity's own scale and precision: "$2.43 million", or with `letters` "$2.43M".

    The scale "auto" is the largest that fits, from millions up, or with `letters` from thousands. `signed` writes a
    plus too. A locale gives the marks, and the place of the currency; scale and unit words stay English.
    """
    if scale == "auto":
        scale = _fitting_scale(quantity, letters, decimals, significant)
    scale = quantity.scale if scale is None else scale
    if scale not in _WORDS or quantity.unit in NEVER_SCALED:
        scale = 1
    number = _EXACT.divide(quantity.amount, scale)
    if decimals is None and significant is None:
        decimals = max(0, -_EXACT.divide(quantity.precision, scale).adjusted())
    number = rounded(number, decimals, significant)
    digits = format(number.copy_abs(), ",f" if grouping else "f")
    if locale:
        marks = babel_locale(locale).number_symbols["latn"]
        digits = digits.translate({ord(","): marks["group"], ord("."): marks["decimal"]})
    sign = "-" if number < 0 else "+" if signed and number else ""
    return sign + _with_unit(digits + (_LETTERS if letters else _WORDS)[scale], quantity.unit, locale)


def _fitting_scale(quantity: Quantity, letters: bool, decimals: int | None, significant: int | None) -> int:
    scales = [1, *(scale for scale in SCALE_WORDS.values() if letters or scale > 1000)]
    for scale, larger in zip(scales, scales[1:], strict=False):  # noqa: RUF007
        # Rounding may carry: 999.96 million is 1.0 billion.
        if abs(rounded(_EXACT.divide(quantity.amount, scale), decimals, significant)) * scale < larger:
            return scale
    return scales[-1]


def _with_unit(number: str, unit: str | None, locale: str | None) -> str:
    if unit is None:
        return number
    if unit in CURRENCIES:
        if locale and not babel_locale(locale).currency_formats["standard"].pattern.startswith("¤"):
            return f"{number}\xa0{_SIGNS.get(unit, unit)}"
        return _SIGNS.get(unit, f"{unit} ") + number
    if (
        unit == "%"
        and locale
        and "\xa0%" in babel_locale(locale).percent_formats[None].pattern.replace("\u202f", "\xa0")
    ):
        return f"{number}\xa0%"
    if unit in ("%", "x", "°", "°c", "°f"):
        return number + SYMBOLS.get(unit, unit)
    if unit in _SPELLED_UNITS:
        return f"{number} {_SPELLED_UNITS[unit]}{'s' * (number != '1')}"
    return f"{number} {SYMBOLS.get(unit) or (MEASURES[unit].plural if unit in MEASURES and number != '1' else unit)}"


def spell_period(period: Period, *, day_first: bool = False, locale: str | None = None) -> str:
    """ "Q2 2019", "2018/19", "March 5, 2024". A locale words whole dates and months in its own way."""
    year = f"{'FY' * period.fiscal}{period.year}" if period.year else ""
    month = MONTHS[period.month - 1] if period.month else ""
    if locale and period.grain in ("day", "month", "weekday"):
        return _in_locale(period, locale)
    match period.grain:
        case "years" if period.year and period.last_year == period.year + 1:
            return f"{year}/{period.last_year % 100:02}"
        case "years":
            return f"{year}–{period.last_year}"
        case "months":
            first = month if period.year == period.last_year else f"{month} {year}"
            return f"{first} to {MONTHS[(period.last_month or 1) - 1]} {period.last_year or ''}".rstrip()
        case "weekday":
            return WEEKDAYS[period.weekday or 0]
        case "day":
            day = f"{period.day} {month} {year}" if day_first else f"{month} {period.day}, {year}"
            return day.rstrip(", ") + (f" at {spell_time(period.time)}" if period.time else "")
    parts = {"half": f"H{period.half}", "quarter": f"Q{period.quarter}", "week": f"week {period.week}", "month": month}
    return f"{parts.get(period.grain, '')} {year}".strip()


def _in_locale(period: Period, locale: str) -> str:
    from datetime import date

    from babel.dates import format_date, format_skeleton, get_day_names

    known = babel_locale(locale)
    if period.grain == "weekday":
        return get_day_names("wide", locale=known)[period.weekday or 0]
    day = date(period.year or 2000, period.month or 1, period.day or 1)
    if period.date:
        return format_date(day, "long", known)
    if not period.year and not period.day:
        return format_date(day, "LLLL", known)
    return format_skeleton("MMMMd" if period.day else "yMMMM", day, locale=known)


def spell_time(time: Time) -> str:
    return f"{time.hour:02}:{time.minute:02}" + (f":{time.second:02}" if time.second else "")


def spell_duration(duration: Duration) -> str:
    """As a stopwatch shows it: 1:22.619 or 2:43:02."""
    whole_minutes, seconds = divmod(duration.seconds.copy_abs(), 60)
    hours, minutes = divmod(int(whole_minutes), 60)
    start = f"{hours}:{minutes:02}" if hours else minutes
    return f"{'-' * (duration.seconds < 0)}{start}:{'0' * (seconds < 10)}{seconds:f}"


def spell(value: Value, locale: str | None = None) -> str:
    """Any value, in full."""
    match value:
        case Quantity():
            return spell_quantity(value, locale=locale)
        case Period():
            return spell_period(value, locale=locale)
        case Time():
            return spell_time(value)
        case Duration():
            return spell_duration(value)
    return value
