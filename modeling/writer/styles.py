"""How a pattern spells the number or the label in one of its slots."""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from slotscribe.values.conventions import Convention
from slotscribe.values.periods import read_period
from slotscribe.values.spelling import rounded, spell_period
from slotscribe.values.value import Quantity

from .forms import forms, ordinal_ending

EXACT = 12  # decimals


class Style(NamedTuple):
    """`$2.4M` is a number over 10**6, with one decimal at `most` and at `least`, `before` "$" and `after` "M"."""

    power: int = 0
    most: int = EXACT  # below 0, it rounds to tens or more
    least: int = 0
    significant: int = 0  # digits, which then stand for `most`
    group: str = ""
    point: str = "."
    minus: str = "-"  # empty where words give the sign
    plus: str = ""
    before: str = ""
    after: str = ""
    is_ordinal: bool = False
    names: tuple[str, ...] = ()  # the words for 0, 1, 2 and so on
    unit: str | None = None  # of the cells that it was learned from

    def shown(self, amount: Decimal) -> Decimal:
        number = abs(amount).scaleb(-self.power)
        return rounded(number, significant=self.significant) if self.significant else rounded(number, self.most)

    def spell(self, quantity: Quantity) -> str | None:
        """None if the words around the slot could not be right for it."""
        number = self.shown(quantity.amount)
        is_whole = number == number.to_integral_value()
        if quantity.unit not in (None, self.unit) or (self.is_ordinal and not is_whole):
            return None
        if is_whole and 0 <= quantity.amount < len(self.names):
            return self.names[int(number)]
        whole, _, fraction = f"{number:,f}".partition(".")
        fraction = fraction.rstrip("0").ljust(self.least, "0")
        digits = whole.replace(",", self.group) + (self.point + fraction if fraction else "")
        sign = "" if not number else self.minus if quantity.amount < 0 else self.plus
        return sign + self.before + digits + (ordinal_ending(int(number)) if self.is_ordinal else self.after)


@lru_cache(maxsize=65536)
def spell_label(label: str, form: str, convention: Convention) -> str | None:
    """`form` is empty, "lower", "capital", "period", "quarter", or a locale and a date pattern, as in "de:d. MMMM"."""
    label = label.strip()
    if form in ("", "lower"):
        return forms(label).get(form, label)
    if form == "capital":
        return label[:1].upper() + label[1:]
    if not (period := read_period(label, convention)):
        return None
    if form in ("period", "quarter"):
        return spell_period(period) if form == "period" else f"Q{period.quarter}" if period.quarter else None
    locale, pattern = form.split(":", 1)
    letters = set("".join(pattern.split("'")[::2]))
    parts = {"y": period.year, "M": period.month, "L": period.month, "d": period.day}
    if period.grain == "weekday" and letters == {"E"}:
        day = date.fromisocalendar(2000, 1, 1 + (period.weekday or 0))
    elif period.grain not in ("day", "month") or not all((parts | {"E": period.date}).get(at, 1) for at in letters):
        return None
    else:
        day = date(period.year or 2000, period.month or 1, period.day or 1)
    from babel.dates import format_date

    with suppress(ValueError):
        return format_date(day, pattern.replace("'th'", f"'{ordinal_ending(day.day)}'"), locale)
    return None
