"""What a cell's text means."""

import re
from decimal import Decimal
from functools import lru_cache

from .amounts import scale_and_unit
from .conventions import USUAL, Convention
from .digits import DASHES, DIGITS, MOST_DIGITS, read_digits
from .footnotes import without_marks
from .periods import read_period
from .times import read_duration, read_time
from .value import Quantity, Unit, Value
from .vocabulary import CURRENCIES, CURRENCY_BEFORE, DOLLARS, NEVER_SCALED, unit_named

NO_UNIT = Unit()

_MISSING = re.compile(
    rf"[$€£¥]? ?[{DASHES}]+ ?%?|\.{{1,3}}|…|\?|:|n ?/ ?[am]|n\.[am]\.?|nan|null|#n/a|#(?:div/0|value|ref|num|null)!"
    r"|#name\?|not available|not applicable|no data|(?-i:NA|NM)|",
    re.I,
)
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_BARE = re.compile(r"([-+−]?)[$€£¥]?\s?((?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?|\.\d{1,30})\s?[%$€£¥]?")
_SIGN = rf"[{DASHES}+▼▽↓▲△↑]"
_NUMBER = re.compile(
    rf"(?:[~≈] ?)?(?P<sign>{_SIGN})? ?(?P<open>\()? ?(?P<currency>{CURRENCY_BEFORE})? ?(?P<late_open>\()? ?"
    rf"(?P<late_sign>{_SIGN})? ?(?P<digits>{DIGITS})(?:e(?P<exponent>(?:[-+]\d|\d\d)\d?|(?<=\.\de)\d))?",
    re.I,
)
_FALLS = frozenset(f"{DASHES}▼▽↓")
_OTHER_UNIT = re.compile(r" [a-z]{2,20}(?: ?/ ?[a-z]{1,10})?| ?[x×°]")
_RATE = re.compile(r"(?: ?/ ?| per | an? )[a-z]{1,12}| each| p\.a\.|\.|,-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_AS_TYPED = _INVISIBLE | {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("￥"): ord("¥")}


@lru_cache(maxsize=65536)
def read_cell(text: str, unit: Unit = NO_UNIT, convention: Convention = USUAL) -> Value | None:
    """None for a missing value, and the text itself if it is nothing else. A bare year is a `Quantity`.

    `unit` is what the header says. The cell's own scale or unit beats it, and a percentage is never scaled.
    """
    if len(text) > MOST_DIGITS:
        return text.strip() or None
    if not convention.decimal_comma and _PLAIN.fullmatch(text):
        return _in_unit(Decimal(text), 1, None, unit)
    tidy = " ".join((text if text.isascii() else text.translate(_AS_TYPED)).split())
    if is_missing(tidy):
        return None
    if not any(map(str.isdecimal, tidy)):
        return read_period(tidy, convention) or text.strip()
    bare = without_marks(tidy)
    quantity = _quantity(tidy, unit, convention) or (bare != tidy and _quantity(bare, unit, convention))
    if quantity and not (quantity.unit and quantity.unit.isalpha() and _is_date_or_time(bare, convention)):
        return quantity
    clock = None if convention.stopwatch else read_time(bare)
    return clock or read_duration(bare) or read_period(tidy, convention) or text.strip()


def is_missing(text: str) -> bool:
    return bool(_MISSING.fullmatch(text.strip()))


def read_amount(text: str, unit: Unit = NO_UNIT, convention: Convention = USUAL) -> Decimal | None:
    """The amount of a cell that is a quantity."""
    value = read_cell(text, unit, convention)
    return value.amount if isinstance(value, Quantity) else None


@lru_cache(maxsize=65536)
def bare_number(text: str) -> Decimal | None:
    """The amount of a cell that is digits with at most a sign, `$€£¥` or `%`.

    Trained models take these cells as numbers and all others as words, so widening this would change their answers.
    """
    match = _BARE.fullmatch(text.strip())
    return Decimal(match[1].replace("−", "-") + match[2].replace(",", "")) if match else None


def _is_date_or_time(text: str, convention: Convention) -> bool:
    """ "5 march" and "5 pm" look like a number and its unit."""
    return text[0].isdecimal() and text[-1].islower() and bool(read_time(text) or read_period(text, convention))


def _quantity(text: str, header: Unit, convention: Convention) -> Quantity | None:
    if not (match := _NUMBER.match(text)) or (match["sign"] and match["late_sign"]):
        return None
    if (digits := read_digits(match["digits"], convention.decimal_comma)) is None:
        return None
    if match["currency"] and match["digits"] == "000":
        return None  # £000 heads a column of thousands.
    if match["exponent"]:
        digits = digits.scaleb(int(match["exponent"]))
    rest = text[match.end() :]
    is_negative = (match["sign"] or match["late_sign"]) in _FALLS
    if match["open"] or match["late_open"]:
        inside, bracket, outside = rest.partition(")")
        if not bracket:
            return None
        rest, is_negative = inside.rstrip() + outside, (match["sign"] or match["late_sign"]) != "+"
    elif rest[-1:] in ("▼", "▲", "↓", "↑") or (rest == "-" and not match["digits"].isdecimal()):
        rest, is_negative = rest[:-1].rstrip(), is_negative or rest[-1] in _FALLS
    currency = unit_named(match["currency"]) if match["currency"] else None
    if rest == "m" and header.name == "m":
        rest = ""
    scale, unit, end = scale_and_unit(rest, 0, currency)
    if unit is None and _OTHER_UNIT.fullmatch(rest, end):
        unit = rest[end:].replace(" ", "").replace("×", "x")
    elif rest[end:] and not ((unit or end) and _RATE.fullmatch(rest, end)):
        return None
    return _in_unit(digits.copy_negate() if is_negative and digits else digits, scale, unit, header)


def _in_unit(digits: Decimal, scale: int, unit: str | None, header: Unit) -> Quantity:
    # Under "Canadian dollars", $ is that dollar.
    if unit is None or (unit == "USD" and header.name in DOLLARS):
        unit = header.name
    is_other_kind = header.name in CURRENCIES and unit not in CURRENCIES
    if scale == 1 and unit not in NEVER_SCALED and not is_other_kind:
        scale = header.scale
    return Quantity.written(digits, scale, unit)
