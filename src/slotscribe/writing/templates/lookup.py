"""Finding cells and entities in one table, and testing conditions on them."""

import operator
from collections.abc import Callable
from functools import lru_cache
from unicodedata import normalize

from slotscribe.facts.expressions import Cell
from slotscribe.files.errors import InputError
from slotscribe.tables.schema import Schema
from slotscribe.values.cells import read_cell
from slotscribe.values.value import Quantity, Value

from .cell_values import CellValues, Found, has_digit
from .computing import Calculator, Scope
from .parts import CURRENT, Condition, Reference, Selection, Test

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FALSE = {"no", "n", "false"}
_TRUE = {"yes", "y", "true"}


class Lookup:
    def __init__(
        self, cells: CellValues, schema: Schema, was_said: Callable[[Cell], bool], spend: Callable[[int], None]
    ) -> None:
        self.cells, self.entities, self.schema, self.was_said, self.spend = (
            cells,
            cells.entities,
            schema,
            was_said,
            spend,
        )
        self.found = Calculator(cells, self.find, self.select, spend).found
        self._links: dict[tuple[str, str], int | None] = {}
        self._holders: dict[str, int | None] = {}

    def find(self, cell: Reference, scope: Scope) -> int | None:
        """The index of the entity that has this cell."""
        index = scope[cell.owner] if cell.owner in scope else self._sole_holder(cell)
        for link in cell.links:
            index = None if index is None else self._linked(index, link)
        return index if index is not None and cell.key in self.entities[index] else None

    def holds(self, condition: Condition, scope: Scope) -> bool:
        # Generators would cost more than most tests do.
        for clause in condition.clauses:
            for test in clause:
                if not self._passes(test, scope):
                    break
            else:
                return True
        return False

    def select(self, selection: Selection, scope: Scope) -> list[int]:
        self.spend(len(self.entities))
        return [index for _, index in self._ranked(selection, scope)[: selection.top]]

    def fill(self, role: Selection, scope: Scope) -> int | None:
        """The one entity that fits; of two that tie, neither is `the best`."""
        ranked = self._ranked(role, scope)
        return ranked[0][1] if len(ranked) == 1 or (ranked and ranked[0][0] != ranked[1][0]) else None

    def _ranked(self, selection: Selection, scope: Scope) -> list[tuple[object, int]]:
        chosen = [
            index
            for index, entity in enumerate(self.entities)
            if (not selection.has or selection.has in entity)
            and self._takes_part(index, selection, scope)
            and all(self.holds(condition, {**scope, CURRENT: index}) for condition in selection.conditions)
        ]
        if selection.order is None:
            return [(0, index) for index in chosen]
        found = {index: self.found(selection.order, {**scope, CURRENT: index}) for index in chosen}
        known = {index: each for index, each in found.items() if each and each.value is not None}
        keys = self.cells.order_keys(list(known.values()), selection.order.line)
        return sorted(zip(keys, known, strict=True), key=operator.itemgetter(0), reverse=selection.descending)

    def _takes_part(self, index: int, selection: Selection, scope: Scope) -> bool:
        """A totals row does only if a condition names it."""
        if index not in (self.cells.totals if selection.order or selection.is_summed else self.cells.skipped_by_loops):
            return True
        tests = (test for condition in selection.conditions for clause in condition.clauses for test in clause)
        return any(
            test.operator == "="
            and isinstance(test.right, str)
            and self._passes(test, {**scope, CURRENT: index})
            and self.cells.marks_totals(test.right)
            for test in tests
        )

    def _passes(self, test: Test, scope: Scope) -> bool:
        if test.operator not in _ORDERS and isinstance(test.left, Reference):
            if (index := self.find(test.left, scope)) is None:
                return test.operator == "not"
            if test.operator == "unsaid":
                return not self.was_said(Cell(index, test.left.key))
            text = self.entities[index][test.left.key]
            if test.operator in ("true", "not"):
                value = self.cells.shown(Cell(index, test.left.key)) if has_digit(text) else text
                return _is_true(text, value) == (test.operator == "true")
            if isinstance(test.right, str) and (is_equal := _equal_as_written(text, test.right)) is not None:
                return is_equal == (test.operator == "=")
        left = self.found(test.left, scope)
        if test.operator in ("true", "not"):
            return bool(left and _is_true(self.cells.words(left), left.value)) == (test.operator == "true")
        if not left:
            return False
        if isinstance(test.right, str):
            return self._compares(test, *self.cells.beside_literal(left, test.right), test.right)
        right = self.found(test.right, scope)
        return bool(right and self._compares(test, left, right, self.cells.words(right)))

    def _compares(self, test: Test, left: Found, right: Found, right_words: str) -> bool:
        if test.operator not in _ORDERS:
            is_equal = _plain(self.cells.words(left)) == _plain(right_words) or self.cells.are_equal(left, right)
            return is_equal == (test.operator == "=")
        if left.value is None or right.value is None:
            return False
        try:
            keys = self.cells.order_keys([left, right], test.left.line)
        except InputError:
            cause = f"cannot compare {self.cells.quoted(left)} with {right_words!r}"
            raise InputError(cause, line=test.left.line) from None
        return bool(_ORDERS[test.operator](*((0, 0) if self.cells.are_equal(left, right) else keys)))

    def _sole_holder(self, cell: Reference) -> int | None:
        """Outside a loop, a column means the one value that it has in the table."""
        key = (*cell.links, cell.key)[0]
        if key not in self._holders:
            holders = [index for index, entity in enumerate(self.entities) if key in entity]
            holders = [index for index in holders if index not in self.cells.totals] or holders
            if len({self.entities[index][key] for index in holders}) > 1:
                cause = f"the rows differ in {key!r}; say which is meant with `for: each`, `highest`, or a role"
                raise InputError(cause, line=cell.line)
            self._holders[key] = holders[0] if holders else None
        return self._holders[key]

    def _linked(self, index: int, link: str) -> int | None:
        if (name := self.entities[index].get(link)) is None:
            return None
        if (link, name) not in self._links:
            named = [at for at, entity in enumerate(self.entities) if self.schema.name_of(entity) == name]
            named = named or [
                at
                for at, entity in enumerate(self.entities)
                if any(value == name and key != link for key, value in entity.items())
            ]
            self._links[link, name] = named[0] if len(named) == 1 else None
        return self._links[link, name]


def _is_true(words: str, value: Value | None) -> bool:
    return not (isinstance(value, Quantity) and not value.amount) and words.casefold() not in _FALSE


@lru_cache(maxsize=16384)
def _equal_as_written(text: str, literal: str) -> bool | None:
    """None if it takes their values to tell, which can mean working out the table's layout."""
    if _plain(text) == _plain(literal):
        return True
    return False if not has_digit(literal) and isinstance(read_cell(literal), str) else None


def _plain(value: str) -> str:
    word = normalize("NFKC", value).casefold()
    return str(word in _TRUE) if word in _TRUE or word in _FALSE else word
