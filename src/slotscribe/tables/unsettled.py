"""Whether a text depends on a column that reads in two ways."""

from collections.abc import Sequence

from slotscribe.files.errors import InputError
from slotscribe.values.cells import read_cell
from slotscribe.values.comparing import agrees
from slotscribe.values.conventions import USUAL, Convention
from slotscribe.values.periods import find_periods
from slotscribe.values.prose import find_quantities
from slotscribe.values.value import Value

from .table import Table

_OTHER = Convention(decimal_comma=True, day_first=True)


def refuse_unsettled(table: Table, texts: Sequence[str], name: str) -> None:
    """Stop if a text states what a cell means under one reading and not the other. Quoting the cell takes no side."""
    for block in table.blocks:
        for key, message in block.unsettled.items():
            cells = {cell for entity in block.rows if (cell := table.entities[entity].get(key))}
            readings = [pair for cell in cells if len(set(pair := _readings(cell))) == 2]
            stated = {value for text in texts for words, value in _values_in(text) if words not in cells}
            if any(agrees(value, one) != agrees(value, other) for value in stated for one, other in readings):
                raise InputError(message, name)


def _readings(cell: str) -> tuple[Value, Value]:
    return read_cell(cell, convention=USUAL) or cell, read_cell(cell, convention=_OTHER) or cell


def _values_in(text: str) -> list[tuple[str, Value]]:
    periods = [(text[start:end], period) for start, end, period in find_periods(text)]
    return [*periods, *((text[found.start : found.end], found.quantity) for found in find_quantities(text))]
