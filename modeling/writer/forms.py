"""Ways to spell a cell that work for any value and never change it, so that a style carries over to new cells."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import product

from slotscribe.values.calendar_words import MONTHS
from slotscribe.values.digits import DIGITS, readings
from slotscribe.values.periods import read_period
from slotscribe.values.spelling import plain

_AMOUNT = re.compile(rf"([$€£¥]?)(-?)({DIGITS})(%?)( ?[^\W\d]{{0,12}})")


@lru_cache(maxsize=65536)
def forms(value: str) -> dict[str, str]:
    """By the name of each form, the plainest first. Saved models hold these names."""
    value = value.strip()
    found = {"": value, **dict(_amounts(value)), **dict(_dates(value))}
    return found | {"lower": value.lower()} if value == value.capitalize() != value.lower() else found


def ordinal_ending(number: int) -> str:
    return {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number % 100 // 10 != 1 else 0, "th")


def _amounts(value: str) -> Iterator[tuple[str, str]]:
    if not (match := _AMOUNT.fullmatch(value)):
        return
    currency, sign, written, percent, unit = match.groups()
    amount = readings(written)[0]
    # 007 is a code, and 20,5 is in another style.
    if amount is None or written not in (f"{amount:f}", f"{amount:,f}"):
        return
    shortest = Decimal(plain(amount))
    for is_bare, comma, places in product((False, True), ("", ","), range(4)):
        digits = sign + format(shortest, f"{comma}.{max(places, -int(shortest.as_tuple().exponent))}f")
        # Without its sign, where the texts have a word for it: "45 percent".
        yield f"{'bare' * is_bare}{comma}.{places}", (digits if is_bare else currency + digits + percent) + unit


def _dates(value: str) -> Iterator[tuple[str, str]]:
    period = read_period(value[:10]) if value[10:] in ("", " 00:00:00", "T00:00:00") else None
    if not period or not (day := period.date) or day.isoformat() != value[:10]:
        return
    month = MONTHS[day.month - 1]
    yield "ISO", day.isoformat()
    days, months = {"5": str(day.day), "5th": f"{day.day}{ordinal_ending(day.day)}"}, {"March": month, "Mar": month[:3]}
    for pattern, number, name in product(("{0} {1} {2}", "{1} {0}, {2}", "{1} {0} {2}"), days, months):
        yield pattern.format(number, name, 2024), pattern.format(days[number], months[name], day.year)
