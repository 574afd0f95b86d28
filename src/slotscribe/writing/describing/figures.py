"""The results of expressions, rounded and spelled for a reader."""

from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import Self

from slotscribe.facts.evaluation import Values, value_of
from slotscribe.facts.expressions import Cell, Change, Count, Difference, Expression, Mean, Ratio, Share
from slotscribe.values.spelling import plain, rounded, spell, spell_quantity
from slotscribe.values.value import Duration, Quantity
from slotscribe.values.vocabulary import CURRENCIES, NEVER_SCALED

from .phrases import Linked

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MILLION, _CENT = 10**6, Decimal("0.01")


@dataclass(frozen=True, slots=True)
class Figures:
    """Spells one measure's figures alike."""

    values: Values
    unit: str | None = None
    """For the cells that leave it out, as a statement does with its currency sign."""
    largest: Decimal = Decimal(0)
    digits: int = 0
    """The significant digits of millions and more. With 0, they are spelled as the table has them."""
    has_cents: bool = False
    is_line: bool = False
    """A statement's $45.1 is in some scale, and so has no cents."""

    @classmethod
    def for_numbers(cls, values: Values, unit: str | None, numbers: list[Quantity], is_line: bool = False) -> Self:
        """The lines of a statement are rounded alike, whatever their sizes."""
        amounts = [number.amount for number in numbers]
        largest, scale = max(map(abs, amounts), default=Decimal(0)), max((n.scale for n in numbers), default=1)
        is_round = largest >= _MILLION and scale < _MILLION and all(a == rounded(a, None, 3) for a in amounts[:200])
        has_cents = unit is None and any(number.precision == _CENT for number in numbers[:200])
        if largest < (1000 * scale if scale >= _MILLION else _MILLION) * (1 if is_line else 10) and not is_round:
            return cls(values, unit, largest, has_cents=has_cents, is_line=is_line)
        # Neighbours that differ must not read alike.
        pairs = [(a, b) for a, b in pairwise(amounts[:60]) if a != b]
        digits = next((n for n in (3, 4) if all(rounded(a, None, n) != rounded(b, None, n) for a, b in pairs)), 5)
        return cls(values, unit, largest, digits, has_cents, is_line)

    def amount(self, expression: Expression) -> Decimal | None:
        value = value_of(expression, self.values)
        return value.amount if isinstance(value, Quantity) else value.seconds if isinstance(value, Duration) else None

    def __call__(self, expression: Expression) -> Linked:
        """A change or a difference is spelled without its sign, which the words around it give."""
        value = value_of(expression, self.values)
        if not isinstance(value, Quantity):
            assert value is not None and not isinstance(value, bool)
            return Linked(spell(value).removeprefix("-"), expression)
        if isinstance(expression, Change | Difference):
            value = replace(value, amount=abs(value.amount))
        if isinstance(expression, Count):
            number = int(value.amount)
            return Linked(_SMALL_NUMBERS[number] if number < 10 else f"{number:,}", expression)
        if isinstance(expression, Change | Share | Ratio):
            return Linked(_quotient(value, isinstance(expression, Share)), expression)
        unit = value.unit or self.unit
        unit = None if unit and unit[0].isdecimal() else unit  # "5,000 480-pound bales" would not read.
        return Linked(self._spelled(replace(value, unit=unit), expression), expression)

    def _spelled(self, value: Quantity, expression: Expression) -> str:
        size, scale = abs(value.amount), value.scale if value.scale >= _MILLION and not self.digits else 1
        # A total that outgrows its parts takes the next scale word.
        step = 1000 * scale if scale > 1 else _MILLION
        if size >= (step if self.digits or self.largest < step else 10 * step) and value.unit not in NEVER_SCALED:
            return _in_scale_words(value, self.digits or 3)
        number, is_money = value.amount / scale, value.unit in CURRENCIES and scale == 1
        decimals = max(0, -(value.precision / scale).normalize().adjusted()) if value.precision else 9
        if isinstance(expression, Mean) and (is_money or (self.has_cents and size >= 100)) and 1 <= size < 1000:
            decimals = 2
        elif isinstance(expression, Mean) or decimals > 4 or (decimals > 2 and abs(number) >= 100):
            number = rounded(number, significant=3) if abs(number) < 100 else rounded(number, int(abs(number) < 1000))
            decimals = len(plain(number).partition(".")[2])
        if self.has_cents and scale == 1 and size >= 100_000:
            decimals = 0
        elif is_money and 0 < decimals <= 2 and not (self.is_line and decimals == 1):
            decimals = 0 if max(size, self.largest) >= 10_000 and size >= 1000 else 2 if size < 1000 else decimals
        elif (decimals == 1 and scale > 1) or not (
            is_money or isinstance(expression, Cell) or (self.has_cents and size >= 100)
        ):
            decimals = len(plain(rounded(number, decimals)).partition(".")[2])
        return spell_quantity(value, decimals=decimals, scale=scale)


def _in_scale_words(value: Quantity, digits: int) -> str:
    """13,988 million is "14.0 billion": a zero that comes of rounding is kept."""
    near = rounded(value.amount, significant=digits)
    if near == value.amount or near.adjusted() > 14:
        return spell_quantity(value, significant=digits, scale="auto")
    return spell_quantity(replace(value, amount=near), decimals=digits - 1 - near.adjusted() % 3, scale="auto")


def _quotient(value: Quantity, is_share: bool) -> str:
    size = abs(value.amount)
    if size < Decimal("0.1"):
        return spell_quantity(value, significant=1)
    # A share short of the whole must not read as 100%.
    decimals = 0 if size >= 100 else 3 if is_share and size >= Decimal("99.95") else 1
    return spell_quantity(value, decimals=len(plain(rounded(size, decimals)).partition(".")[2]))
