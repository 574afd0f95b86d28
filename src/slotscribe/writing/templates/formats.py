"""Formats: what may follow the colon in `{sum(revenue): $, short}`, and the words that they give."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.values.comparing import compatible
from slotscribe.values.conventions import babel_locale
from slotscribe.values.prose import NUMBER_WORDS
from slotscribe.values.spelling import Scale, plain, rounded, spell, spell_period, spell_quantity
from slotscribe.values.value import Period, Quantity, Value
from slotscribe.values.vocabulary import CURRENCIES, NEVER_SCALED, SCALE_WORDS, unit_named

_SMALL_NUMBERS = {number: word for word, number in NUMBER_WORDS.items() if number <= 10}
_DATES = ("date", "day first", "year", "quarter", "month", "weekday")
_SETTINGS: dict[str, dict[str, Any]] = {
    "whole": {"decimals": 0},
    "full": {"scale": 1},
    "scaled": {"scale": "auto"},
    "short": {"letters": True},
    **{f"{word}s": {"scale": scale} for word, scale in SCALE_WORDS.items()},
    "percent": {"is_fraction": True},
    "%": {"unit": "%"},
    "signed": {"sign": "signed"},
    "unsigned": {"sign": "unsigned"},
    **{style: {"style": style} for style in ("bare", "words", "ordinal")},
    **{style: {"date": style} for style in _DATES},
}
_ROUNDING = re.compile(r"(\d\d?) decimals?|([1-9]\d?) digits?")
_PATTERN = re.compile(r'"([^"]+)"')
_SCALED = re.compile(rf"(\d(?:[\d.,’'\xa0\u202f]*\d)?) ({'|'.join(SCALE_WORDS)})\b")
_KNOWN = f"2 decimals, 3 digits, $, EUR, {', '.join(_SETTINGS)}, a date pattern in quotes, or rose|fell|held"


@dataclass(frozen=True, slots=True)
class Format:
    decimals: int | None = None
    significant: int | None = None
    scale: Scale | None = None
    letters: bool = False
    unit: str | None = None
    is_fraction: bool = False
    sign: str | None = None
    style: str | None = None
    date: str | None = None
    """One of the named styles, or a pattern."""

    @property
    def uses_header(self) -> bool:
        """Whether it speaks of scale or unit, and so must take in what the header says of them."""
        return bool(self.scale or self.letters or self.unit or self.is_fraction)


def read_format(text: str, line: int | None) -> Format:
    if pattern := _PATTERN.fullmatch(text):
        return Format(date=pattern[1])
    settings: dict[str, Any] = {}
    setting: dict[str, Any]
    for word in (word.strip() for word in text.split(",")):
        if digits := _ROUNDING.fullmatch(word):
            setting = {"decimals": int(digits[1])} if digits[1] else {"significant": int(digits[2])}
        elif (currency := unit_named(word)) in CURRENCIES:
            setting = {"unit": currency}
        elif not (setting := _SETTINGS.get(word.lower(), {})):
            raise InputError(f"unknown format {word!r}; there are {_KNOWN}", line=line)
        if setting.keys() & settings.keys() or (settings and "date" in {**setting, **settings}):
            raise InputError(f"the formats in {text!r} do not go together", line=line)
        settings |= setting
    return Format(**settings)


def formatted(value: Value, form: Format, locale: str | None, step: Decimal = Decimal(1)) -> str | None:
    """None if the format does not suit the value. `step` is what a quotient is rounded to by default."""
    if form.date:
        return _date(value, form.date, locale) if isinstance(value, Period) else None
    if isinstance(value, Quantity):
        return _number(value, form, locale, step) if compatible(form.unit, value.unit) else None
    return spell(value, locale) if replace(form, sign=None) == Format() else None


def with_scale_word(text: str, locale: str) -> str:
    """ "2,43 million" as "2,43 Millionen". A language with no word for that scale gets all the digits."""
    from babel.numbers import format_decimal, parse_decimal

    if not (found := _SCALED.search(text)):
        return text
    known, scale = babel_locale(locale), SCALE_WORDS[found[2]]
    number = parse_decimal(found[1], known)
    patterns = known.compact_decimal_formats["long"]
    pattern = patterns.get(known.plural_form(number), {}).get(str(scale)) or patterns["other"].get(str(scale))
    if pattern and pattern.pattern.count("0") == 1:
        words = pattern.pattern.replace("'", "").replace("0", found[1])
    else:
        words = format_decimal(number * scale, locale=known)
    return text[: found.start()] + words + text[found.end() :]


def _number(number: Quantity, form: Format, locale: str | None, step: Decimal) -> str | None:
    if form.is_fraction and number.unit not in NEVER_SCALED:
        if number.unit:
            return None
        number, step = Quantity(100 * number.amount, 100 * number.precision, 1, "%"), Decimal("0.1")
    unit = None if form.style == "bare" else number.unit or form.unit
    number = replace(number, amount=abs(number.amount) if form.sign == "unsigned" else number.amount, unit=unit)
    # People write 950K or 950,000, but hardly "950 thousand".
    scale = form.scale or ("auto" if form.letters else 1 if number.scale == 1000 else number.scale)
    decimals, significant = form.decimals, form.significant
    if decimals is None and significant is None:
        if scale == "auto" and abs(number.amount) >= (1000 if form.letters else 10**6):
            significant = 3
        elif isinstance(scale, int) and scale > number.scale:
            decimals = _needed_decimals(number.amount / scale, max(0, 2 - (number.amount / scale).adjusted()))
        elif isinstance(scale, int) and scale > 1 and 0 < number.precision <= Decimal(scale) / 1000:
            # 1.2M and 950K make 2.15 million: 2.150 would read as thousands.
            decimals = _needed_decimals(number.amount / scale, -(number.precision / scale).adjusted())
        elif not number.precision:
            size = 1 if scale == "auto" else scale
            decimals = _needed_decimals(number.amount / size, max(0, -(step / size).adjusted()))
            decimals = 2 if decimals == 1 and size == 1 and unit in CURRENCIES else decimals
    whole = rounded(number.amount, 0)
    if form.style == "ordinal":
        return _ordinal(int(whole)) if whole == number.amount >= 0 else None
    if form.style == "words" and number.amount in _SMALL_NUMBERS and not unit:
        return _SMALL_NUMBERS[int(whole)]
    return spell_quantity(
        number,
        decimals=decimals,
        significant=significant,
        scale=scale,
        letters=form.letters,
        grouping=form.style != "bare",
        signed=form.sign == "signed",
        locale=locale,
    )


def _needed_decimals(amount: Decimal, most: int) -> int:
    """Without trailing zeros, but never so few that a small amount reads as none."""
    shown = rounded(amount, most) or rounded(amount, significant=1)
    return len(plain(shown).partition(".")[2])


def _ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(0 if place % 100 // 10 == 1 else place % 10, 'th') }"


def _date(period: Period, style: str, locale: str | None) -> str | None:
    if style in ("date", "day first"):
        return spell_period(period, day_first=style == "day first", locale=locale)
    if style in _DATES:
        number = period.parts().get(style) if period.last_year is None and period.last_month is None else None
        part = Period(style, **{style: number}, fiscal=period.fiscal and style == "year")  # type: ignore[arg-type]
        return None if number is None else spell_period(part, locale=locale)
    return _by_pattern(period, style, locale or "en")


def _by_pattern(period: Period, pattern: str, locale: str) -> str | None:
    """None if the pattern asks for a part that the period lacks."""
    from datetime import datetime

    from babel.dates import format_datetime

    parts, time = period.parts(), period.time
    needs = {"y": "year", "Q": "quarter", "M": "month", "L": "month", "d": "day"}
    for letter in set(re.findall("[A-Za-z]", re.sub("'[^']*'", "", pattern))):
        if not (needs[letter] in parts if letter in needs else period.date if letter in "EHhmsa" else False):
            return None
    clock = (time.hour, time.minute, time.second) if time else (0, 0, 0)
    moment = datetime(period.year or 2000, period.sort_key[1] or 1, period.day or 1, *clock)
    return format_datetime(moment, pattern, locale=babel_locale(locale))
