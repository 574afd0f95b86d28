"""Questions about a row, or two, on whose answers the truth of a wording can depend."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from slotscribe.facts.expressions import Cell, Change, Comparison, Difference, Expression, Rank, Relation
from slotscribe.values.value import Period, Quantity

from .formulas import Formula, Term, amounts, amounts_at, expression, standing
from .stack import Keys, Stack

NO_ANSWER = 62
MOST_CATEGORIES = NO_ANSWER - 1
_MOST_TIES = 3
AMOUNTS = ("value", "size", "higher", "lower")
"""The questions whose answer is a number. That of any other is one of a few codes."""


class Probe(NamedTuple):
    question: str
    formula: Formula
    by: Keys = ()  # the labels that a row shares with those it is ranked among
    step: float = 0  # of the rounding
    rival: Formula | None = None  # another reading of a number
    via: Keys = ()  # it is asked of the row whose second key has this row's first: of a player's club

    @property
    def is_of_pair(self) -> bool:
        return self.formula.is_of_pair or self.question == "matches"


class Condition(NamedTuple):
    """The answer is from `low` to `high`, or one of the codes that are bits of `codes`."""

    probe: Probe
    codes: int = 0
    low: float = -np.inf
    high: float = np.inf

    def holds(self, answers: np.ndarray) -> np.ndarray:
        if self.probe.question not in AMOUNTS:
            return self.codes >> answers & 1 > 0
        return (self.low <= answers) & (answers <= self.high) | np.isnan(answers) & bool(self.codes >> NO_ANSWER)


def answers(stack: Stack, probe: Probe, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    if probe.is_of_pair:
        return _coded(probe, _of_pair(stack, probe, rows, others))
    return stack.cached(probe, lambda: _coded(probe, _of_row(stack, probe)))[rows]


def _coded(probe: Probe, found: np.ndarray) -> np.ndarray:
    return found if probe.question in AMOUNTS else np.nan_to_num(found, nan=NO_ANSWER).astype(np.int64)


def _of_pair(stack: Stack, probe: Probe, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    if probe.question == "same":
        return _same(stack, probe.formula.keys, rows, others)
    if probe.question == "matches" and probe.rival:
        return abs(amounts(stack, probe.formula)[rows]) == abs(amounts(stack, probe.rival)[others])
    if probe.question == "position":
        return np.array(stack.indices)[rows] > np.array(stack.indices)[others]
    return _of_amounts(probe, amounts_at(stack, probe.formula, rows, others))


def _of_row(stack: Stack, probe: Probe) -> np.ndarray:
    question, formula, by, _, rival, via = probe
    if via:
        return _of_row(stack, probe._replace(via=()))[stack.linked(*via)]
    key = formula.keys[0]
    match question:
        case "label":
            codes = {label: code for code, label in enumerate(stack.outline.categories[key])} | {"": NO_ANSWER}
            return np.array([codes.get(label, MOST_CATEGORIES) for label in stack.texts(key)])
        case "month" | "weekday":
            values = (stack.value(Cell(row, key)) for row in stack.all.tolist())
            days = (value.date if isinstance(value, Period) else None for value in values)
            return np.array([(day.month if question == "month" else day.weekday()) if day else np.nan for day in days])
        case "same":
            return _same(stack, formula.keys, stack.all, stack.all)
        case "agrees" if rival:
            return abs(amounts(stack, formula)) == abs(amounts(stack, rival))
        case "position":
            return np.array(stack.indices) > 0
        case "total":
            return ~stack.is_part
        case "age":
            times = stack.numbers(key)
            latest = np.fmax.reduceat(times, stack.starts)[stack.tables]
            return np.where((times == 0) & (latest > 1), 3, np.minimum(latest - times, 2))
        case "spread":
            # Which signs the formula has in the table: all rows up, none down.
            signs, groups = np.sign(amounts(stack, formula)), stack.groups(by)
            found = [np.bincount(groups, (signs == sign) & stack.is_part)[groups] > 0 for sign in (-1, 0, 1)]
            return found[0] + 2 * found[1] + 4 * found[2]
        case "alike":
            # How many rows of the table have this label, or this sign.
            own = answers(stack, Probe("label" if formula.is_cell else "sign", formula), stack.all, stack.all)
            kinds = stack.tables * (NO_ANSWER + 1) + own
            return np.bincount(kinds, stack.is_part)[kinds].clip(max=MOST_CATEGORIES)
        case "higher" | "lower":
            return getattr(standing(stack, formula, by), question)
        case "top" | "bottom" | "tied":
            higher, level, lower, _ = standing(stack, formula, by)
            beyond, ties = higher if question == "top" else lower, np.minimum(level, _MOST_TIES)
            places = np.minimum(level, 1) if question == "tied" else np.where(beyond > 0, 0, 1 + ties)
            # A row with no rival neither leads nor trails.
            return np.where(higher + level + lower > 0, places, np.nan)
    return _of_amounts(probe, amounts(stack, formula))


def _of_amounts(probe: Probe, values: np.ndarray) -> np.ndarray:
    match probe.question:
        case "size":
            return abs(values)
        case "sign":
            return 1 + np.sign(values)
        case "one":
            return np.where(np.isnan(values), np.nan, abs(values) == 1)
        case "distance":
            return 2 + values.clip(-2, 2)
        case "rounding":
            steps = (abs(values) / probe.step).round(6)
            return 1 + np.sign(steps - np.floor(steps + 0.5))
    return values


def _same(stack: Stack, keys: Keys, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    own, other = stack.texts(keys[0])[rows], stack.texts(keys[1])[others]
    return np.where((own == "") | (other == ""), np.nan, own == other)


def claim(stack: Stack, condition: Condition, row: int, other: int) -> Expression | None:
    """What words that need this condition say of the table, if that is an expression."""
    question, formula, by, _, _, via = condition.probe
    row = int(stack.linked(*via)[row]) if via else row
    if question == "label":
        return Cell(row, formula.keys[0])
    if question in ("top", "bottom", "higher", "lower"):
        own, peers = expression(stack, formula, row, row), stack.groups(by)
        rows = (peer for peer in stack.beside(row) if peers[peer] == peers[row] and stack.is_part[peer])
        known = (
            peer for peer in sorted(rows, key=stack.indices.__getitem__) if not np.isnan(amounts(stack, formula)[peer])
        )
        rivals = dict.fromkeys(expression(stack, formula, peer, peer) for peer in known)
        return Rank(own, tuple(rival for rival in rivals if rival != own), question in ("top", "higher"))
    [value] = amounts_at(stack, formula, np.array([row]), np.array([other]))
    if question not in ("sign", "value", "size") or np.isnan(value):
        return None
    stated = expression(stack, formula, row, other)
    if question == "sign" and isinstance(stated, Difference | Change):
        return Comparison(stated.new, _relation(value), stated.old)
    bound = 0 if question == "sign" else condition.low if np.isfinite(condition.low) else condition.high
    return Comparison(stated, _relation(value - bound), Quantity.written(Decimal(str(bound))))


def _relation(difference: float) -> Relation:
    return ">" if difference > 0 else "<" if difference < 0 else "="


def between(question: str, key: str, other_key: str = "", operation: str = "difference") -> Probe:
    """A question about one row's `key` and another row's."""
    return Probe(question, Formula(operation, Term((key,)), Term((other_key or key,), "other")))
