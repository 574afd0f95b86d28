"""Digits with their grouping and decimal marks."""

import re
from decimal import Decimal

DASHES = "-−–—‐‑‒－"
MOST_DIGITS = 400
# Any run that may be one number. `read_digits` decides whether it is.
DIGITS = r"(?:\d+(?:(?:[.,'’]|[ \xa0\u202f\u2009](?=\d{3}(?!\d))| , (?=\d{3}(?!\d)))\d+)*|[.,]\d+)"

_SPACING = re.compile(r" , |['’ \xa0\u202f\u2009]")
_SPACED = re.compile(rf"[1-9]\d{{0,2}}(?:(?:{_SPACING.pattern})\d{{3}})+(?:[.,]\d+)?")
# The middle groups may have two digits, as in India.
_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?|\.\d+")
_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?")


def readings(digits: str) -> tuple[Decimal | None, Decimal | None]:
    """What the digits mean with a decimal point, and with a decimal comma."""
    if len(digits) > MOST_DIGITS:
        return None, None
    if _SPACED.fullmatch(digits):
        plain = _SPACING.sub("", digits)
        value = Decimal(plain.replace(",", "."))
        return None if "," in plain else value, None if "." in plain else value
    point = Decimal(digits.replace(",", "")) if _POINT.fullmatch(digits) else None
    comma = Decimal(digits.replace(".", "").replace(",", ".")) if _COMMA.fullmatch(digits) else None
    return point, comma


def read_digits(digits: str, decimal_comma: bool = False) -> Decimal | None:
    """`decimal_comma` settles only what could be either, such as 1.234."""
    point, comma = readings(digits)
    return comma if point is None or (decimal_comma and comma is not None) else point
