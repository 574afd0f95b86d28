"""The ways to read a statement, and the verdict that they give together."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

from slotscribe.facts.evaluation import Result, cells_of, compare, value_of
from slotscribe.facts.expressions import Cell, Count, Expression, Rank, Relation
from slotscribe.values.comparing import agrees, amount_in, compatible, rounding_step
from slotscribe.values.value import Duration, Quantity, Value
from slotscribe.values.vocabulary import CURRENCIES

from ..rows import CONTRADICTED, SUPPORTED, UNVERIFIABLE
from .index import GridIndex
from .mentions import Mention
from .words import MEASURE_NOUNS

SURE = 1.0
"""Below this doubt, a reading that fails contradicts the text."""
POINTED = 1.6
"""Below this, the words point to the reading, so it can support the text. A looser one only stays a contradiction."""
CONCEIVABLE = 4.0
ZERO, ONE = Quantity(Decimal(0), Decimal(1)), Quantity(Decimal(1), Decimal(1))
_CLOSE = 2.45  # The doubt of a near miss, which neither supports nor contradicts.
_EXCUSABLE = 3.0  # How much less likely than a failed reading one that holds may be, and still stay a contradiction.
BOUNDS: dict[str | None, Relation] = {"above": ">", "below": "<", "at_least": ">=", "at_most": "<="}
_UNUSED_NAME = 0.5
_RARITY = (-0.25, 0.35, 0.7, 0.8)  # by the number of digits
_NEAR, _FAR, _REMOTE = Decimal("0.06"), 4, 40


@dataclass(slots=True)
class Reading:
    """That `expression` has the value `stated`, or with `either_sign` its size."""

    expression: Expression
    stated: Value | bool
    doubt: float
    hedge: str | None = None
    either_sign: bool = False
    holds: bool | None = None
    """The answer, where it rests on a part of a cell, as in the score "2-1"."""
    is_blind: bool = True
    """Whether it was chosen by words alone."""
    is_excuse: bool = False
    """Whether it can only stay a contradiction, as the words do not point to it."""


@dataclass(slots=True)
class Statement:
    span: tuple[int, int]
    readings: list[Reading] = field(default_factory=list)
    is_number: bool = False
    named: list[Mention] = field(default_factory=list)
    """The rows and periods in its clause, all of which the right reading should use."""
    is_silent: bool = False
    """Whether it is worth a claim only if it is false, as the names that identify a row are."""


class Finding(NamedTuple):
    verdict: str
    statement: Statement
    grid_index: GridIndex
    reading: Reading | None = None
    fact: Result = None
    doubt: float = CONCEIVABLE
    is_excused: bool = False
    """Whether some reading holds, though the words do not point to it."""


def decide(statement: Statement, index: GridIndex) -> Finding:
    """Supported by any reading that the words point to, and contradicted only if no conceivable reading holds."""
    failed = Finding(UNVERIFIABLE, statement, index)
    is_excused = False
    for reading in sorted(statement.readings, key=lambda reading: reading.doubt):
        if reading.doubt >= (POINTED + _RARITY[-1] if is_excused else min(CONCEIVABLE, failed.doubt + _EXCUSABLE)):
            break
        fact = value_of(reading.expression, index.value)
        holds, doubt = _test(reading, fact, index)
        doubt += reading.doubt
        if holds and doubt < min(POINTED + _rarity(reading), failed.doubt + 1.1) and not reading.is_excuse:
            return Finding(SUPPORTED, statement, index, reading, fact, doubt)
        if holds is False and doubt < failed.doubt and not reading.is_excuse:
            failed = Finding(CONTRADICTED, statement, index, reading, fact, doubt)
        is_excused = is_excused or (holds is True and doubt < failed.doubt + _EXCUSABLE)
    if failed.reading and statement.named:
        failed = failed._replace(doubt=failed.doubt + _UNUSED_NAME * _leaves_out_a_name(failed.reading, statement))
    if failed.doubt >= POINTED:
        return Finding(UNVERIFIABLE, statement, index, is_excused=is_excused)
    return (
        failed._replace(verdict=UNVERIFIABLE, is_excused=is_excused) if failed.doubt >= SURE or is_excused else failed
    )


def _leaves_out_a_name(reading: Reading, statement: Statement) -> bool:
    cells = list(cells_of(reading.expression))
    rows, keys = {cell.entity for cell in cells}, {cell.key for cell in cells}
    return any(
        (m.rows and rows.isdisjoint(m.rows)) or (m.columns and keys.isdisjoint(m.columns)) for m in statement.named
    )


def _rarity(reading: Reading) -> float:
    """A number of many digits hardly agrees by chance, so looser words will do."""
    if not isinstance(reading.stated, Quantity) or reading.hedge in BOUNDS:
        return 0.0
    digits = len(reading.stated.amount.normalize().as_tuple().digits)
    return _RARITY[min(digits, len(_RARITY)) - 1]


def _test(reading: Reading, fact: Result, index: GridIndex) -> tuple[bool | None, float]:
    """Whether the fact bears the reading out, and the doubt that the values add. None if they cannot be compared."""
    stated = reading.stated
    if reading.holds is not None or fact is None:
        return reading.holds, 0.0
    if isinstance(stated, bool) or isinstance(fact, bool):
        return fact == stated, 0.0
    if isinstance(stated, Quantity) and isinstance(fact, Quantity):
        return _test_number(reading, stated, fact, index)
    is_alike = type(stated) is type(fact) or (isinstance(fact, Duration) and isinstance(stated, Quantity))
    return (agrees(stated, fact), 0.0) if is_alike else (None, 0.0)


def _test_number(reading: Reading, stated: Quantity, fact: Quantity, index: GridIndex) -> tuple[bool | None, float]:
    if reading.either_sign:
        stated, fact = replace(stated, amount=abs(stated.amount)), replace(fact, amount=abs(fact.amount))
    expression, hedge, doubt = reading.expression, reading.hedge, 0.0
    if stated.unit in ("%", "pp") and fact.unit is None:
        # A column with no unit may hold percentages, or fractions of one.
        scaled = Quantity(fact.amount * 100, fact.precision * 100, 1, stated.unit)
        is_fraction = abs(fact.amount) <= 2 and (fact.precision < 1 or not fact.amount)
        if is_fraction and hedge not in BOUNDS and _holds(stated, scaled, hedge):
            return True, 0.0
        if fact.scale > 1 or abs(fact.amount) > 1000:
            return None, 0.0
        doubt = 0.0 if is_fraction or _is_rate(expression, index) else 0.6
        fact = scaled if is_fraction and abs(stated.amount) > 2 else fact
    elif fact.unit in ("%", "pp") and stated.unit is None and stated.scale == 1:
        doubt = 0.25 if abs(stated.amount) < 1000 else SURE
    elif fact.unit == "%" and stated.unit != "%" and isinstance(expression, Cell):
        # Where a cell's sign is at odds with its header, the header may be right.
        unit = index.columns[expression.key].unit
        headed = Quantity.written(fact.amount, unit.scale, unit.name)
        return (bool(unit) and compatible(stated.unit, unit.name) and _holds(stated, headed, hedge)) or None, 0.0
    elif not compatible(stated.unit, fact.unit) and not agrees(stated, fact):
        if stated.unit not in CURRENCIES or fact.unit not in CURRENCIES:
            return None, 0.0
        return (False if agrees(replace(stated, unit=None), fact) else None), 0.0
    if (stated.scale == 1) != (fact.scale == 1) and not (hedge not in BOUNDS and _holds(stated, fact, hedge)):
        bare = [Quantity(each.bare, each.precision / each.scale, 1, each.unit) for each in (stated, fact)]
        if _may_lack_a_scale(stated, fact, expression, index) and _ratio(*bare) < _ratio(stated, fact):
            (stated, fact), doubt = bare, doubt + 0.15
        elif hedge not in BOUNDS and _holds(bare[0], bare[1], hedge):
            return True, _CLOSE
    distance = _distance(stated, fact, expression, index)
    if _holds(stated, fact, hedge):
        return True, doubt + distance * (hedge in BOUNDS)
    return (True, _CLOSE) if _is_close(stated, fact, reading) else (False, doubt + distance)


def _holds(stated: Quantity, fact: Quantity, hedge: str | None) -> bool:
    if hedge in BOUNDS:
        amount = Quantity(amount_in(fact, stated.unit), fact.precision)
        return bool(compare(amount, BOUNDS[hedge], replace(stated, unit=None)))
    if agrees(stated, fact, hedged=hedge is not None):
        return True
    gap = (abs(amount_in(fact, stated.unit)) - abs(stated.amount)) * (-1 if hedge == "nearly" else 1)
    reach = min(rounding_step(stated, hedged=True), abs(stated.amount) / 8)
    return hedge in ("nearly", "just_over") and 0 <= gap <= reach and stated.amount * fact.amount > 0


def _is_close(stated: Quantity, fact: Quantity, reading: Reading) -> bool:
    """Not borne out, but within what a hedge or the table's own rounding leaves open."""
    gap = abs(amount_in(fact, stated.unit) - stated.amount)
    is_rounded = fact.scale > 1 or fact.precision < 1 or fact.unit == "%"
    if is_rounded and 2 * gap <= fact.precision:
        return True
    return reading.hedge is not None and reading.hedge not in BOUNDS and gap <= _NEAR * abs(fact.amount)


def _distance(stated: Quantity, fact: Quantity, expression: Expression, index: GridIndex) -> float:
    """A number of quite another size is more often about something else, unless it is another row's or scale's."""
    if isinstance(expression, Cell) and len(index.rows) > 5 and index.amounts_in(expression.key) == {0}:
        return 0.9  # A column of zeros was often never filled in.
    if (ratio := _ratio(stated, fact)) <= _FAR or max(abs(stated.amount), abs(fact.amount)) < 10:
        return 0.0
    if isinstance(expression, Cell) and stated.amount in index.amounts_in(expression.key):
        return 0.0
    if agrees(Quantity.written(stated.bare), Quantity.written(fact.bare)) or isinstance(expression, Rank | Count):
        return 0.0
    return 0.55 if ratio <= _REMOTE else 0.85


def _ratio(stated: Quantity, fact: Quantity) -> Decimal:
    small, large = sorted([abs(stated.amount), abs(amount_in(fact, stated.unit))])
    return large / small if small else Decimal(1)


def _is_rate(expression: Expression, index: GridIndex) -> bool:
    return not isinstance(expression, Cell) or not index.adds_up(expression) or "percent" in index.title


def _may_lack_a_scale(stated: Quantity, fact: Quantity, expression: Expression, index: GridIndex) -> bool:
    """A statement's scale is often given apart from it, and a text may quote its numbers as they stand."""
    if index.grid.rows_are_measures:
        return stated.scale > 1 or stated.unit is None
    if stated.scale == 1 or index.is_scaled or fact.unit is not None or abs(fact.amount) >= 10_000:
        return False
    is_a_measure = not MEASURE_NOUNS.isdisjoint(index.stems[next(cells_of(expression)).key])
    return 0 < fact.precision < 1 or not is_a_measure
