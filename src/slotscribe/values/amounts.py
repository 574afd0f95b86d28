"""The scale and the unit that follow a number, in a cell or in prose."""

import re

from .vocabulary import CURRENCIES, NEVER_SCALED, SCALE_LETTERS, SCALES, unit_at

_LETTERS = re.compile(r"(\s{0,2}|-)([^\W\d_]+)(?![\w²³/]|['’]s)")
_CENTS = re.compile(r"\scents?\b")
_OF = re.compile(r"\sof(?=\s)")


def scale_and_unit(text: str, start: int, currency: str | None) -> tuple[int, str | None, int]:
    """What follows a number that ends at `start`, and where that ends. `currency` is the one that came before it."""
    scale, end = 1, start
    if word := _LETTERS.match(text, start):
        letters = word[2]
        if letters.lower() in SCALES:
            scale, end = SCALES[letters.lower()], word.end()
        elif letters.lower() in SCALE_LETTERS:
            after = unit_at(text, word.end())
            is_money = currency or (after and after[0] in CURRENCIES)
            if is_money or (not word[1] and letters in ("m", "M", "B", "T", "MM")) or letters == "M":
                scale, end = SCALE_LETTERS[letters.lower()], word.end()
    of = _OF.match(text, end) if scale > 1 else None
    found = unit_at(text, of.end() if of else end)
    if not found or (found[0] in NEVER_SCALED and scale > 1):
        return scale, currency, end
    unit, unit_end = found
    if unit in CURRENCIES and (cents := _CENTS.match(text, unit_end)):
        return scale, "cents", cents.end()
    if currency and unit not in CURRENCIES:
        return scale, currency, end
    # In "$5 CAD" the code says which dollar, and in "C$5 dollars" the sign does.
    return scale, currency if currency and unit == "USD" else unit, unit_end
