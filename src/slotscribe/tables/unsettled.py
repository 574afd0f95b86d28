"""Whether a text depends on a column that reads in two ways."""

import re
from collections.abc import Iterable, Iterator, Sequence

from slotscribe.files.errors import InputError
from slotscribe.values.cells import read_cell
from slotscribe.values.comparing import agrees
from slotscribe.values.conventions import USUAL, Convention
from slotscribe.values.periods import find_periods
from slotscribe.values.prose import find_quantities
from slotscribe.values.value import Period, Value

from .grid_reading import grids
from .table import Block, Table

_OTHER = Convention(decimal_comma=True, day_first=True)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|\n\s*\n")
_STEM = re.compile(r"\b[^\W\d_]{4}")


def unsettled_columns(tables: Iterable[Table]) -> dict[str, str]:
    return {key: message for table in tables for block in table.blocks for key, message in block.unsettled.items()}


def refuse_unsettled(table: Table, texts: Sequence[str], name: str) -> None:
    """Stop if a text states what a cell means under one reading and not the other. Quoting the cell takes no side."""
    for block in table.blocks:
        for key, message in block.unsettled.items():
            cells = {cell for entity in block.rows if (cell := table.entities[entity].get(key))}
            readings = [pair for cell in cells if len(set(pair := _readings(cell))) == 2]
            stated = set(_said_of(table, block, key, texts, cells)) if readings else ()
            if any(agrees(value, one) != agrees(value, other) for value in stated for one, other in readings):
                raise InputError(message, name)


def _readings(cell: str) -> tuple[Value, Value]:
    return read_cell(cell, convention=USUAL) or cell, read_cell(cell, convention=_OTHER) or cell


def _said_of(table: Table, block: Block, key: str, texts: Sequence[str], cells: set[str]) -> Iterator[Value]:
    """In "Quay sold 120 in March", the month is not the day on which Quay opened."""
    stems, dates_rows = _stems(key), _dates_rows(table, block, key)
    for sentence in (sentence for text in texts for sentence in _SENTENCE_END.split(text)):
        is_about = dates_rows or not stems.isdisjoint(_stems(sentence))
        for words, value in _values_in(sentence):
            if words not in cells and (is_about or not isinstance(value, Period) or value.day):
                yield value


def _stems(text: str) -> set[str]:
    return set(_STEM.findall(text.replace("_", " ").casefold()))


def _dates_rows(table: Table, block: Block, key: str) -> bool:
    """Whether rows are told apart by this column, as the days of a series are."""
    grid = grids(Table(table.entities, blocks=[block]))[0]
    is_dated = any(column.key == key and column.role == "period" for column in grid.columns)
    return is_dated and (not grid.naming or len({row.labels for row in grid.rows}) < len(grid.rows))


def _values_in(text: str) -> list[tuple[str, Value]]:
    periods = [(text[start:end], period) for start, end, period in find_periods(text)]
    return [*periods, *((text[found.start : found.end], found.quantity) for found in find_quantities(text))]
