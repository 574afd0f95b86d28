"""One table's cells as values, and which of its rows are totals."""

import re
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from slotscribe.facts.evaluation import cells_of, order_key
from slotscribe.facts.expressions import All, Cell, Difference, Expression, Mean, Sum
from slotscribe.files.errors import InputError
from slotscribe.tables.derived_tables import derived, stated_conventions
from slotscribe.tables.grid import Column, Grid
from slotscribe.tables.grid_reading import grids
from slotscribe.tables.grid_totals import is_total_word
from slotscribe.tables.rule_cells import RuleCells
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table
from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.comparing import amount_in, compatible
from slotscribe.values.conventions import USUAL, Convention
from slotscribe.values.periods import read_period
from slotscribe.values.spelling import spell
from slotscribe.values.units import unit_in
from slotscribe.values.value import Duration, Period, Quantity, Time, Unit, Value
from slotscribe.values.vocabulary import CURRENCIES, MEASURES

has_digit = re.compile(r"\d").search


class Found(NamedTuple):
    """The value is None for a cell that says it has none, such as `n/a`."""

    expression: Expression
    value: Value | None


class CellValues:
    def __init__(self, table: Table, schema: Schema) -> None:
        self.table = table
        self.entities = derived(table, schema)
        self._rule_cells = RuleCells(table.entities, self.entities, stated_conventions(table), ())

    @cached_property
    def totals(self) -> frozenset[int]:
        if len(self.table.entities) < 2 or self._is_plain:
            return frozenset()
        return frozenset(row.entity for grid in self._grids for row in grid.rows if row.is_total)

    @cached_property
    def skipped_by_loops(self) -> frozenset[int]:
        """Totals beyond doubt. In a statement, "Total costs" is a line like any other."""
        return frozenset(
            row.entity
            for grid in (self._grids if self.totals else ())
            for row in grid.rows
            if row.is_total and not grid.rows_are_measures
            if row.parts or any(is_total_word(label) and " " not in label for label in row.labels[:1])
        )

    def text(self, cell: Cell) -> str:
        return self.entities[cell.entity][cell.key]

    def shown(self, cell: Cell) -> Value | None:
        """What the cell says by itself."""
        return self._read(cell, NO_UNIT)

    def value(self, cell: Cell) -> Value | None:
        """What it means under its header, and among the other cells of its column."""
        shown = self.shown(cell)
        if self._is_plain and (isinstance(shown, Quantity) or not has_digit(self.text(cell))):
            return self._read(cell, unit) if (unit := unit_in(cell.key)[1]) else shown
        column = self._columns.get(cell.entity, {}).get(cell.key)
        value = column.values.get(cell.entity) if column else None
        if isinstance(value, Quantity):
            return value
        return value if isinstance(value, Period) and not isinstance(shown, Quantity) else shown

    def words(self, found: Found) -> str:
        return self.text(found.expression) if isinstance(found.expression, Cell) else spell(found.value or "")

    def quoted(self, found: Found) -> str:
        return repr(self.words(found)) + (f" ({found.expression.key})" if isinstance(found.expression, Cell) else "")

    def marks_totals(self, label: str) -> bool:
        """Whether no ordinary row has this cell, as none has "Total"."""
        others = (each for at, each in enumerate(self.entities) if at not in self.totals)
        return not any(text.casefold() == label.casefold() for each in others for text in each.values())

    def as_shown(self, found: Found) -> Value:
        """A number in the manner of its cells: without a scale or unit that only their header gives."""
        number, operation = found.value, found.expression.operation
        if not isinstance(number, Quantity) or not _keeps_unit(found.expression):
            return number or ""
        pairs = [(self.shown(cell), self.value(cell)) for cell in cells_of(found.expression)]
        numbers = [(own, full) for own, full in pairs if isinstance(own, Quantity) and isinstance(full, Quantity)]
        unit = number.unit if any(own.unit for own, _ in numbers) else None
        precision = number.precision
        if precision and operation:
            precision = min(own.precision * full.scale / own.scale for own, full in numbers)
        if all(own.scale == 1 and full.scale == number.scale for own, full in numbers):
            return Quantity(number.bare, precision / number.scale, 1, unit)
        return Quantity(number.amount, precision, number.scale, unit)

    def as_period(self, found: Found) -> Value:
        """A year reads as a number until it meets a date."""
        return (read_period(self.words(found)) if isinstance(found.value, Quantity) else None) or found.value or ""

    def beside_literal(self, left: Found, literal: str) -> tuple[Found, Found]:
        """A value in a condition is read as if it stood in the column that it is compared with."""
        cell = next(cells_of(left.expression), None)
        convention = self.convention(cell) if cell and not literal.isalnum() else USUAL
        if isinstance(left.value, Period):
            convention = replace(convention, year_month=left.value.grain != "years")
        value = (isinstance(left.value, Period) and read_period(literal, convention)) or read_cell(
            literal, NO_UNIT, convention
        )
        if isinstance(value, Period):
            left = left._replace(value=self.as_period(left))
        elif isinstance(value, Quantity) and isinstance(left.value, Quantity) and value.scale == 1 < left.value.scale:
            left = left._replace(value=self.as_shown(left))
        return left, Found(All(()), value)

    def are_equal(self, left: Found, right: Found) -> bool:
        """A day is equal to the month or the year that it lies in."""
        first, second = left.value, right.value
        if isinstance(first, Period) and isinstance(second, Period):
            return second.matches(first) and second.time in (None, first.time)
        if isinstance(first, Quantity) and isinstance(second, Quantity):
            is_alike = compatible(first.unit, second.unit) and not _differ_in_words(first.unit, second.unit)
            return is_alike and first.amount == amount_in(second, first.unit)
        return isinstance(first, Time | Duration) and first == second

    def order_keys(self, terms: list[Found], line: int | None) -> list[Any]:
        """Keys that sort values of one kind."""
        is_dated = any(isinstance(each.value, Period) for each in terms)
        values = [self.as_period(each) if is_dated else each.value for each in terms]
        first = next((value for value in values if not isinstance(value, str)), None)
        unit = next((value.unit for value in values if isinstance(value, Quantity) and value.unit), None)
        for term, value in zip(terms, values, strict=True):
            if type(value) is not type(first) and {type(value), type(first)} != {Time, Duration}:
                cause = "every value must be a number, or every one a date or a time"
                raise InputError(f"cannot order {self.quoted(term)}; {cause}", line=line)
            if isinstance(value, Quantity) and value.unit != unit and self._clashes(term, unit):
                raise InputError(f"cannot order {self.quoted(term)} among amounts in {unit}", line=line)
        return [amount_in(value, unit) if isinstance(value, Quantity) else order_key(value) for value in values]

    def _read(self, cell: Cell, unit: Unit) -> Value | None:
        text = self.text(cell)
        return read_cell(text, unit, USUAL if text.isalnum() or not has_digit(text) else self.convention(cell))

    def _clashes(self, term: Found, unit: str | None) -> bool:
        """People write `change > 2%` for percentage points too."""
        own = self.as_shown(term)
        return isinstance(own, Quantity) and not compatible(own.unit, unit) and {own.unit, unit} != {"%", "pp"}

    def convention(self, cell: Cell) -> Convention:
        return self._rule_cells.convention(cell.entity, cell.key) or USUAL

    @cached_property
    def _is_plain(self) -> bool:
        """Whether nothing hints at totals or at units outside the keys. Working out a layout is most of the time."""
        if self.table.blocks:
            return False
        entities = self.table.entities
        words = {text for entity in entities for text in entity.values() if not text.isdecimal()}
        return not any(map(_hints_at_layout, words)) and not any(words.isdisjoint(e.values()) for e in entities)

    @cached_property
    def _grids(self) -> list[Grid]:
        return grids(self.table)

    @cached_property
    def _columns(self) -> dict[int, dict[str, Column]]:
        by_key = [(grid, {column.key: column for column in grid.columns}) for grid in self._grids]
        return {row.entity: columns for grid, columns in by_key for row in grid.rows}


@lru_cache(maxsize=16384)
def _hints_at_layout(text: str) -> bool:
    return is_total_word(text) or bool(unit_in(text)[1])


def _keeps_unit(expression: Expression) -> bool:
    """Whether it is in the unit of its cells, as a sum is and a count or a share is not."""
    match expression:
        case Sum(terms) | Mean(terms):
            return all(map(_keeps_unit, terms))
        case Difference(new, old):
            return _keeps_unit(new) and _keeps_unit(old)
    return isinstance(expression, Cell)


def _differ_in_words(first: str | None, second: str | None) -> bool:
    """ "2 beds" is not "2 baths"."""
    return bool(first and second) and first != second and not {first, second} <= MEASURES.keys() | CURRENCIES
