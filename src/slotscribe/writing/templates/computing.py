"""What a term of a template comes to in one table."""

from collections.abc import Callable, Mapping

from slotscribe.facts import expressions
from slotscribe.facts.evaluation import cells_of, value_of
from slotscribe.facts.expressions import Cell, Expression
from slotscribe.files.errors import InputError
from slotscribe.values.value import Duration, Quantity

from .cell_values import CellValues, Found
from .parts import CURRENT, Calculation, Reference, Selection, Term

type Scope = Mapping[str, int | None]
"""The entity that each role and loop name stands for; None for a role that the table does not fill."""

_PAIRS: dict[str, Callable[..., Expression]] = {
    "difference": expressions.Difference,
    "change": expressions.Change,
    "ratio": expressions.Ratio,
}
_GROUPS: dict[str, Callable[..., Expression]] = {
    "sum": expressions.Sum,
    "mean": expressions.Mean,
    "count": expressions.Count,
}


class Calculator:
    def __init__(
        self,
        cells: CellValues,
        find: Callable[[Reference, Scope], int | None],
        select: Callable[[Selection, Scope], list[int]],
        spend: Callable[[int], None],
    ) -> None:
        self.cells, self.find, self.select, self.spend = cells, find, select, spend
        self._over_rows: dict[tuple[object, ...], Found | None] = {}

    def found(self, term: Term, scope: Scope) -> Found | None:
        """None if a cell is missing, no row fits or a divisor is zero."""
        if isinstance(term, Reference):
            if (entity := self.find(term, scope)) is None:
                return None
            return Found(cell := Cell(entity, term.key), self.cells.value(cell))
        if term.operation in ("share", "rank"):
            return self._among_rows(term, scope)
        if term.rows is not None:
            return self._of_rows(term, scope)
        terms = [self.found(each, scope) for each in term.terms]
        known = [each for each in terms if each and each.value is not None]
        return self._combined(term, known) if len(known) == len(terms) else None

    def _of_rows(self, term: Calculation, scope: Scope) -> Found | None:
        """Remembered, or `units > mean(units)` would add the column up for every row."""
        key = (term, *(scope[name] for name in term.outer_names))
        if key in self._over_rows:
            return self._over_rows[key]
        assert term.rows is not None
        rows = [self._row(term, {**scope, CURRENT: at}) for at in self.select(term.rows, scope)]
        found = self._combined(term, [row for row in rows if row and row.value is not None])
        if term.is_steady:
            self._over_rows[key] = found
        return found

    def _row(self, term: Calculation, scope: Scope) -> Found | None:
        index = scope[CURRENT]
        assert index is not None
        if term.terms:
            return self.found(term.terms[0], scope)
        # A row is counted by its first cell.
        return next((Found(Cell(index, key), text) for key, text in self.cells.entities[index].items()), None)

    def _among_rows(self, term: Calculation, scope: Scope) -> Found | None:
        own, rows = (self.found(each, scope) for each in term.terms)
        if not own or own.value is None or not rows or not isinstance(rows.expression, expressions.Sum):
            return None
        whole = rows.expression.terms
        if term.operation == "share":
            share = self._computed(term, [own, rows], lambda cells: expressions.Share(cells[0], cells[1:]))
            return Found(expressions.Share(own.expression, whole), share) if share else None
        if any(cell.entity in self.cells.totals for cell in cells_of(own.expression)):
            return None
        self.spend(len(whole))
        rank = expressions.Rank(own.expression, tuple(each for each in whole if each != own.expression))
        return Found(rank, place) if isinstance(place := value_of(rank, self.cells.value), Quantity) else None

    def _combined(self, term: Calculation, terms: list[Found]) -> Found | None:
        if not terms and term.operation != "count":
            return None
        if term.operation in ("max", "min"):
            keys = self.cells.order_keys(terms, term.line)
            return terms[keys.index(max(keys) if term.operation == "max" else min(keys))]

        def build(parts: tuple[Expression, ...]) -> Expression:
            return _GROUPS[term.operation](parts) if term.operation in _GROUPS else _PAIRS[term.operation](*parts)

        value = self._computed(term, terms, build)
        return Found(build(tuple(each.expression for each in terms)), value) if value else None

    def _computed(
        self, term: Calculation, terms: list[Found], build: Callable[[tuple[Expression, ...]], Expression]
    ) -> Quantity | Duration | None:
        """The operation on values that are already known."""
        value = value_of(build(tuple(Cell(at, "") for at in range(len(terms)))), lambda cell: terms[cell.entity].value)
        if isinstance(value, Quantity | Duration):
            return value
        units = sorted({each.value.unit or "" for each in terms if isinstance(each.value, Quantity)} - {""})
        others = [each for each in terms if not isinstance(each.value, Quantity)]
        if others or len(units) > 1:
            cause = f"{self.cells.quoted(others[0])} is not a number" if others else f"it mixes {' and '.join(units)}"
            raise InputError(f"cannot compute {term.text}: {cause}", line=term.line)
        return None
