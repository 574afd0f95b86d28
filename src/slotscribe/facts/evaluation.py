"""The one evaluator of expressions. Saved writers carry this file, so it imports only `values` and its sibling."""

import operator
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, TypeIs

from slotscribe.values.value import Duration, Period, Quantity, Time, Value

from .expressions import (
    All,
    Cell,
    Change,
    Comparison,
    Count,
    Difference,
    Expression,
    Mean,
    Rank,
    Ratio,
    Relation,
    Share,
    Sum,
)

_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_EXACT = Decimal(0)

type Values = Callable[[Cell], Value | None]
"""A table, as the value of each cell; None where it has none."""
type Result = Value | bool | None


class Fact(NamedTuple):
    value: Result
    """None if a cell is missing, the units differ, or a divisor is zero."""
    cells: tuple[Cell, ...]


def evaluate(expression: Expression, values: Values) -> Fact:
    return Fact(value_of(expression, values), tuple(cells_of(expression)))


def cells_of(expression: Expression | Value) -> Iterator[Cell]:
    """New before old, the part before the whole, and the subject before its rivals."""
    match expression:
        case Cell():
            yield expression
        case Sum(terms) | Mean(terms) | Count(terms) | All(terms):
            for term in terms:
                yield from cells_of(term)
        case Difference(first, second) | Change(first, second) | Ratio(first, second) | Comparison(first, _, second):
            yield from cells_of(first)
            yield from cells_of(second)
        case Share(first, terms) | Rank(first, terms):
            for term in (first, *terms):
                yield from cells_of(term)


def value_of(expression: Expression | Value, values: Values) -> Result:
    """A quotient has the precision 0, as no digit of it was ever shown."""
    match expression:
        case Cell():
            return values(expression)
        case Sum(terms):
            return _sum([value_of(term, values) for term in terms])
        case Mean(terms):
            total = value_of(Sum(terms), values)
            return Quantity(total.amount / len(terms), _EXACT, total.scale, total.unit) if _is_number(total) else None
        case Difference(new, old):
            return _difference(value_of(new, values), value_of(old, values))
        case Change(new, old):
            start = value_of(old, values)
            step = _difference(value_of(new, values), start)
            return _quotient(step.amount, abs(start.amount), "%") if _is_number(step) and _is_number(start) else None
        case Ratio(new, old):
            return _divided(value_of(new, values), value_of(old, values), None)
        case Share(part, whole):
            return _divided(value_of(part, values), value_of(Sum(whole), values), "%")
        case Count(terms):
            results = (value_of(term, values) for term in terms)
            return Quantity(Decimal(sum(each is not None and each is not False for each in results)), Decimal(1))
        case Rank(subject, rivals, highest_first):
            if (own := value_of(subject, values)) is None:
                return None
            ahead = (compare(value_of(rival, values), ">" if highest_first else "<", own) for rival in rivals)
            return Quantity(Decimal(1 + sum(map(bool, ahead))), Decimal(1))
        case Comparison(left, relation, right):
            return compare(value_of(left, values), relation, value_of(right, values))
        case All(terms):
            truths = [value_of(term, values) for term in terms]
            return False if any(each is False for each in truths) else None if None in truths or not truths else True
    return expression


def compare(left: Result, relation: Relation, right: Result) -> bool | None:
    """None if the two cannot be compared so."""
    if left is None or type(left) is not type(right):
        return None
    if _is_number(left) and _is_number(right) and left.unit != right.unit and left.unit and right.unit:
        return None
    if isinstance(left, str | bool) and relation not in ("=", "!="):
        return None
    return bool(_RELATIONS[relation](order_key(left), order_key(right)))


def order_key(value: Result) -> Any:
    """Sorts values of one type."""
    match value:
        case Quantity():
            return value.amount
        case Period():
            return value.sort_key
        case Time() | Duration():
            return value.seconds
        case str():
            return value.casefold()
    return value


def _is_number(value: Result) -> TypeIs[Quantity]:
    return isinstance(value, Quantity)


def _alike(terms: Sequence[Result]) -> list[Quantity]:
    """The terms, if all are numbers in one unit. A statement shows its currency sign on some rows only."""
    numbers = [term for term in terms if _is_number(term)]
    return numbers if len(numbers) == len(terms) and len({n.unit for n in numbers} - {None}) <= 1 else []


def _unit(numbers: Sequence[Quantity]) -> str | None:
    return next((number.unit for number in numbers if number.unit), None)


def _sum(terms: Sequence[Result]) -> Quantity | None:
    if not (numbers := _alike(terms)):
        return None
    amount = sum((number.amount for number in numbers), Decimal(0))
    return Quantity(amount, min(n.precision for n in numbers), max(n.scale for n in numbers), _unit(numbers))


def _difference(new: Result, old: Result) -> Quantity | Duration | None:
    if isinstance(new, Duration) and isinstance(old, Duration):
        return Duration(new.seconds - old.seconds)
    if not (numbers := _alike([new, old])):
        return None
    (first, second), unit = numbers, _unit(numbers)
    precision, scale = min(first.precision, second.precision), max(first.scale, second.scale)
    return Quantity(first.amount - second.amount, precision, scale, "pp" if unit == "%" else unit)


def _divided(top: Result, bottom: Result, unit: str | None) -> Quantity | None:
    numbers = _alike([top, bottom])
    return _quotient(numbers[0].amount, numbers[1].amount, unit) if numbers else None


def _quotient(top: Decimal, bottom: Decimal, unit: str | None) -> Quantity | None:
    return Quantity(top * (100 if unit == "%" else 1) / bottom, _EXACT, 1, unit) if bottom else None
