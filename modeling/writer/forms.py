"""Ways to spell a cell that work for any value and never change it, so that a style carries over to new cells."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import product

_AMOUNT = re.compile(r"([$€£¥]?)(-?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,29}|0))(?:\.(\d+))?(%?)( ?[^\W\d]{0,12})")
_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T]00:00:00)?")
_MONTHS = "January February March April May June July August September October November December"


@lru_cache(maxsize=65536)
def forms(value: str) -> dict[str, str]:
    """By the name of each form, the plainest first. Saved models hold these names."""
    value = value.strip()
    found = {"": value, **dict(_amounts(value)), **dict(_dates(value))}
    return found | {"lower": value.lower()} if value == value.capitalize() != value.lower() else found


def _amounts(value: str) -> Iterator[tuple[str, str]]:
    if not (match := _AMOUNT.fullmatch(value)):
        return
    currency, whole, fraction, percent, unit = match.groups("")
    for is_bare, comma, places in product((False, True), ("", ","), range(4)):
        digits = "-" * whole.startswith("-") + format(abs(int(whole.replace(",", ""))), comma)
        digits += f".{fraction.rstrip('0').ljust(places, '0')}".rstrip(".")
        # Without its sign, where the texts have a word for it: "45 percent".
        yield f"{'bare' * is_bare}{comma}.{places}", (digits if is_bare else currency + digits + percent) + unit


def _dates(value: str) -> Iterator[tuple[str, str]]:
    try:
        day = date.fromisoformat(match[1] if (match := _DATE.fullmatch(value)) else "")
    except ValueError:
        return
    month = _MONTHS.split()[day.month - 1]
    ordinal = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10 if day.day // 10 != 1 else 0, "th")
    yield "ISO", day.isoformat()
    days, months = {"5": str(day.day), "5th": f"{day.day}{ordinal}"}, {"March": month, "Mar": month[:3]}
    for pattern, number, name in product(("{0} {1} {2}", "{1} {0}, {2}", "{1} {0} {2}"), days, months):
        yield pattern.format(number, name, 2024), pattern.format(days[number], months[name], day.year)
