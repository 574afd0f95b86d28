"""The rows of totals that would pass for a table of their own when rows are read one by one or in groups."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from slotscribe.tables.grid import Grid, Row
from slotscribe.tables.grid_reading import grids
from slotscribe.tables.grid_totals import is_total_word
from slotscribe.tables.table import Table
from slotscribe.values.cells import NO_UNIT, read_amount
from slotscribe.values.conventions import USUAL
from slotscribe.values.value import Quantity

from .kinds import cell_at, kind_of
from .rectangle import Rectangle

_COLUMNS_TESTED = 3
_FEW_ROWS = 100
_ALSO_A_VALUE = re.compile(r"(all|average|avg|combined|mean|median|overall)\b", re.IGNORECASE)


def total_rows(rectangle: Rectangle) -> set[int]:
    """Leaving a row out loses it, so it must both call itself a total and hold a sum."""
    rows, keys = rectangle.rows, list(rectangle.block.headers)
    named = set(calling_themselves_totals([row.cells for row in rows]))
    if not named or len(rows) < 3:
        return set()
    sums = [at for at in range(len(keys)) if any(_is_amount(cell_at(rows[row].cells, at)) for row in named)]
    if named == {len(rows) - 1} and any(_ends_in_its_sum(rectangle, at) for at in sums[:_COLUMNS_TESTED]):
        return named  # The usual case, without the cost of a grid.
    labels = [at for at in range(len(keys)) if at not in sums][:2]
    columns = {keys[at]: at for at in sorted([*labels, *sums[:_COLUMNS_TESTED], *sums[-1:]])}
    entities = [{key: text for key, at in columns.items() if (text := cell_at(row.cells, at))} for row in rows]
    headers = {key: rectangle.block.headers[key] for key in columns}
    block = replace(rectangle.block, rows=list(range(len(rows))), headers=headers)
    [grid] = grids(Table(entities, blocks=[block]))
    return {row.entity for row in grid.rows if row.entity in named and row.is_total and holds_sum(row, grid)}


def _ends_in_its_sum(rectangle: Rectangle, column: int) -> bool:
    convention = rectangle.block.conventions.get(list(rectangle.block.headers)[column], USUAL)
    *above, total = (cell_at(row.cells, column) for row in rectangle.rows)
    amounts = (count * (read_amount(cell, NO_UNIT, convention) or 0) for cell, count in Counter(above).items())
    return len(above) > _FEW_ROWS and sum(amounts) == read_amount(total, NO_UNIT, convention) != 0


def calling_themselves_totals(rows: Sequence[Iterable[str]]) -> list[int]:
    """Past a row's name, "average" and "all" are ordinary values."""
    words = set(filter(_is_total_word, set(chain.from_iterable(rows))))
    sure = {word for word in words if not _ALSO_A_VALUE.match(word)}
    found = ((at, cells) for at, cells in enumerate(rows) if not words.isdisjoint(cells)) if words else ()
    return [at for at, cells in found if not sure.isdisjoint(cells) or _name_in(cells) in words]


def _name_in(cells: Iterable[str]) -> str:
    return next((cell for cell in cells if cell and kind_of(cell) == "text"), "")


def _is_total_word(cell: str) -> bool:
    return cell[:1].isalpha() and len(cell) < 60 and is_total_word(cell)


def holds_sum(row: Row, grid: Grid) -> bool:
    """Also if it totals more rows than are shown. A small Total is the company."""
    name = r"(grand )?totals?\W*" if grid.rows_are_measures else r"(grand )?totals?\b.*"
    if row.parts or not grid.measures or not re.fullmatch(name, row.name, re.IGNORECASE):
        return bool(row.parts)
    amounts = {at: value.amount for at, value in grid.measures[0].values.items() if isinstance(value, Quantity)}
    is_at_an_end = row is grid.rows[0] or row is grid.rows[-1]
    return is_at_an_end and row.entity in amounts and 2 * amounts[row.entity] >= sum(amounts.values())


def _is_amount(cell: str) -> bool:
    return kind_of(cell) in ("number", "year", "measured")
