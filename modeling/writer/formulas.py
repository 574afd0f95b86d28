"""A formula is an expression with its rows left open: "the change in this row's sales since the period before".

`amounts` tries one on all rows at once, to find and to compare. What a text states comes from `expression`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from slotscribe.facts.expressions import (
    Cell,
    Change,
    Comparison,
    Count,
    Difference,
    Expression,
    Mean,
    Rank,
    Ratio,
    Share,
    Sum,
)

from .stack import Keys, Stack, Standing

OTHER = "other"
_IN_TIME = {"previous": "below", "first": "bottom"}
_DIGITS = 8  # so that 0.1 + 0.2 equals 0.3


class Term(NamedTuple):
    """A cell, or with `pool` the "sum" or "mean" of a row's several `keys`, or of one key over the rows alike `by`.

    `row` is the formula's own, or its `OTHER`, or one that follows from it: "top", "above", "below" or "bottom" in
    this key among the rows alike `by`; "previous", "earlier" (than that) or "first" in time; or a pair of a label's
    key and value.
    """

    keys: Keys
    row: str | tuple[str, str] = ""
    pool: str = ""
    by: Keys = ()

    @property
    def spans_rows(self) -> bool:
        return bool(self.pool) and len(self.keys) == 1


class Formula(NamedTuple):
    """`operation` is an expression's, or empty for the first term itself.

    A "count" is of the rows alike `by` that have the first term, or in which it exceeds the second.
    """

    operation: str
    first: Term
    second: Term | None = None

    @classmethod
    def of(cls, key: str) -> Formula:
        return cls("", Term((key,)))

    @classmethod
    def read(cls, stored: Sequence[Any]) -> Formula:
        terms = (term and Term._make(tuple(p) if isinstance(p, list) else p for p in term) for term in stored[1:])
        return cls(stored[0], *terms)

    @property
    def keys(self) -> Keys:
        return self.first.keys + (self.second.keys if self.second else ())

    @property
    def is_cell(self) -> bool:
        return not self.operation and not self.first.pool

    @property
    def is_of_pair(self) -> bool:
        return self.second is not None and self.second.row == OTHER

    @property
    def scope(self) -> Keys | None:
        """The labels of the rows for which it is the same, if it is not about one row."""
        return self.first.by if self.first.spans_rows or self.operation == "count" else None


def amounts(stack: Stack, formula: Formula) -> np.ndarray:
    return stack.cached(formula, lambda: amounts_at(stack, formula, stack.all, stack.all))


def amounts_at(stack: Stack, formula: Formula, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    operation, first, second = formula
    new = _term(stack, first)[rows]
    old = _term(stack, second)[others if formula.is_of_pair else rows] if second else new
    with np.errstate(all="ignore"):
        match operation:
            case "difference":
                new = new - old
            case "change":
                new = 100 * (new - old) / abs(old)
            case "ratio" | "share":
                new = new / old * (100 if operation == "share" else 1)
            case "rank":
                new = 1 + standing(stack, Formula.of(first.keys[0]), first.by).higher[rows]
            case "count":
                holds = _term(stack, first) > (_term(stack, second) if second else -np.inf)
                new = np.bincount(stack.groups(first.by), holds & stack.is_part)[stack.groups(first.by)][rows]
        return np.where(np.isfinite(new), new.round(_DIGITS), np.nan)


def standing(stack: Stack, formula: Formula, by: Keys) -> Standing:
    units = None if formula.scope is None else stack.groups(formula.scope + by)
    return stack.cached((formula, by), lambda: stack.standing(amounts(stack, formula), by, units))


def expression(stack: Stack, formula: Formula, row: int, other: int) -> Expression:
    """Its cells' entities are rows of the stack."""
    operation, first, second = formula
    new = _expression(stack, first, row)
    if operation in ("rank", "count"):
        peers = _peers(stack, first, row)
        cells = [Cell(peer, first.keys[0]) for peer in peers]
        if operation == "rank":
            return Rank(new, tuple(cell for cell in cells if cell != new))
        rivals = [Comparison(cell, ">", _expression(stack, second, cell.entity)) for cell in cells] if second else cells
        return Count(tuple(rivals))
    if second is None:
        return new
    old = _expression(stack, second, other if formula.is_of_pair else row)
    if operation == "share":
        assert isinstance(old, Sum), "a whole is a sum"
        return Share(new, old.terms)
    kinds: dict[str, Any] = {"difference": Difference, "change": Change, "ratio": Ratio}
    return kinds[operation](new, old)


def _term(stack: Stack, term: Term) -> np.ndarray:
    def compute() -> np.ndarray:
        values = np.sum([stack.numbers(key) for key in term.keys], 0)
        if term.spans_rows:
            groups, known = stack.groups(term.by), ~np.isnan(values) & stack.is_part
            totals, counts = (np.bincount(groups, each)[groups] for each in (np.where(known, values, 0), known))
            # The total of one cell is that cell.
            values = np.where(counts > 1, totals / (counts.clip(1) if term.pool == "mean" else 1), np.nan)
        elif term.pool == "mean":
            values = values / len(term.keys)
        return values.round(_DIGITS)[_rows(stack, term)]

    return stack.cached(("term", term), compute)


def _rows(stack: Stack, term: Term) -> np.ndarray:
    """For each row, the one that the term reads."""
    if term.row in ("", OTHER):
        return stack.all
    return stack.cached(("rows", term), lambda: _chosen_rows(stack, term))


def _chosen_rows(stack: Stack, term: Term) -> np.ndarray:
    outline = stack.outline
    if not isinstance(term.row, str):
        key, label = term.row
        groups = stack.groups(tuple(each for each in (*outline.series, outline.period) if each != key))
        holders = np.flatnonzero(stack.texts(key) == label)
        chosen = np.full(len(groups), -1)
        chosen[groups[holders]] = holders
        is_clear = np.bincount(groups[holders], minlength=len(groups)) == 1
        return np.where(is_clear[groups] & (chosen[groups] != stack.all), chosen[groups], -1)
    if term.row == "earlier":
        previous = _rows(stack, term._replace(row="previous"))
        return previous[previous]
    if term.row not in _IN_TIME:
        return standing(stack, Formula.of(term.keys[0]), term.by).rows[term.row]
    times = stack.numbers(outline.period)
    chosen = standing(stack, Formula.of(outline.period), tuple(outline.series)).rows[_IN_TIME[term.row]]
    # A series may lack a period, and the one before that will not do.
    return np.where(times[chosen] == 0 if term.row == "first" else abs(times[chosen] - times) == 1, chosen, -1)


def _peers(stack: Stack, term: Term, row: int) -> list[int]:
    groups, values = stack.groups(term.by), stack.numbers(term.keys[0])
    rows = sorted(stack.beside(row), key=stack.indices.__getitem__) if row >= 0 else []
    return [peer for peer in rows if groups[peer] == groups[row] and stack.is_part[peer] and not np.isnan(values[peer])]


def _expression(stack: Stack, term: Term, row: int) -> Expression:
    row = int(_rows(stack, term)[row])
    if not term.pool:
        return Cell(row, term.keys[0])
    rows = _peers(stack, term, row) if term.spans_rows else [row]
    return (Sum if term.pool == "sum" else Mean)(tuple(Cell(each, key) for each in rows for key in term.keys))
