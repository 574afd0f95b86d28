"""Finding cells and entities in one table."""

import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from slotscribe.files.errors import InputError
from slotscribe.tables.derivation import number
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity

from .parts import CURRENT, Condition, Reference, Selection, Test

Scope = Mapping[str, int | None]
"""The entity that each role and loop name stands for; None for a role that the table does not fill."""

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_FALSE = {"no", "n", "false"}
_TRUE = {"yes", "y", "true"}
_ISO_DATE_OR_TIME = re.compile(r"\d{4}-\d\d(-\d\d([ T]\d\d:[\d:]+)?)?|\d\d:\d\d(:\d\d)?")


class Lookup:
    def __init__(self, entities: list[Entity], schema: Schema, was_said: Callable[[int, str], bool]) -> None:
        self.entities, self.schema, self.was_said = entities, schema, was_said
        self._links: dict[tuple[str, str], int | None] = {}

    def find(self, cell: Reference, scope: Scope) -> int | None:
        """The index of the entity that has this cell."""
        index = scope[cell.owner] if cell.owner in scope else self._sole_holder(cell)
        for link in cell.links:
            index = None if index is None else self._linked(index, link)
        return index if index is not None and cell.key in self.entities[index] else None

    def value(self, cell: Reference, scope: Scope) -> str | None:
        return None if (index := self.find(cell, scope)) is None else self.entities[index][cell.key]

    def holds(self, condition: Condition, scope: Scope) -> bool:
        return any(all(self._passes(test, scope) for test in clause) for clause in condition.clauses)

    def select(self, selection: Selection, scope: Scope) -> list[int]:
        return [index for _, index in self._ranked(selection, scope)[: selection.top]]

    def fill(self, role: Selection, scope: Scope) -> int | None:
        """The one entity that fits; of two that tie, neither is `the best`."""
        ranked = self._ranked(role, scope)
        return ranked[0][1] if len(ranked) == 1 or (ranked and ranked[0][0] != ranked[1][0]) else None

    def _ranked(self, selection: Selection, scope: Scope) -> list[tuple[Any, int]]:
        ranked: list[tuple[Any, int]] = []
        for index, entity in enumerate(self.entities):
            if selection.has and selection.has not in entity:
                continue
            inner = {**scope, CURRENT: index}
            if not all(self.holds(condition, inner) for condition in selection.conditions):
                continue
            if selection.order is None:
                ranked.append((0, index))
            elif (value := self.value(selection.order, inner)) is not None:
                ranked.append((_rank(value, selection.order), index))
        return sorted(ranked, key=operator.itemgetter(0), reverse=selection.descending)

    def _passes(self, test: Test, scope: Scope) -> bool:
        if (index := self.find(test.left, scope)) is None:
            return test.operator == "not"
        value = self.entities[index][test.left.key]
        if test.operator == "unsaid":
            return not self.was_said(index, test.left.key)
        if test.operator in ("true", "not"):
            return _is_true(value) == (test.operator == "true")
        if (other := test.right if isinstance(test.right, str) else self.value(test.right, scope)) is None:
            return False
        if test.operator in _ORDERS:
            left, right = _rank(value, test.left), _rank(other, test.left)
            if left[0] != right[0]:
                raise InputError(f"cannot compare {value!r} with {other!r}", line=test.left.line)
            return bool(_ORDERS[test.operator](left, right))
        return (_plain(value) == _plain(other)) == (test.operator == "=")

    def _sole_holder(self, cell: Reference) -> int | None:
        """Outside a loop, a column means the one value that it has in the table."""
        key = (*cell.links, cell.key)[0]
        holders = [index for index, entity in enumerate(self.entities) if key in entity]
        if len({self.entities[index][key] for index in holders}) > 1:
            cause = f"the rows differ in {key!r}; say which is meant with `for: each`, `highest`, or a role"
            raise InputError(cause, line=cell.line)
        return holders[0] if holders else None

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


def _is_true(value: str) -> bool:
    return value.casefold() not in _FALSE and number(value) != 0


def _plain(value: str) -> Decimal | str:
    word = normalize("NFKC", value).casefold()
    if word in _TRUE or word in _FALSE:
        return str(word in _TRUE)
    return word if (amount := number(value)) is None else amount


def _rank(value: str, cell: Reference) -> tuple[bool, Any]:
    if (amount := number(value)) is not None:
        return False, amount
    if _ISO_DATE_OR_TIME.fullmatch(value):
        return True, value
    cause = f"cannot order {value!r} ({cell.key}); write numbers as 1,234.5 with no unit, and dates as 2024-03-05"
    raise InputError(cause, line=cell.line)
