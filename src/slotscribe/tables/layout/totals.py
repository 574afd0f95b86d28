"""The rows of totals that would pass for a table of their own when rows are read one by one or in groups."""

from dataclasses import replace

from slotscribe.tables.grid_reading import grids
from slotscribe.tables.grid_totals import is_total_word
from slotscribe.tables.table import Table

from .kinds import cell_at, kind_of
from .rectangle import Rectangle

_COLUMNS_TESTED = 3


def total_rows(rectangle: Rectangle) -> set[int]:
    """Leaving a row out loses it, so it must both call itself a total and hold a sum."""
    rows, keys = rectangle.rows, list(rectangle.block.headers)
    named = {at for at, row in enumerate(rows) if _calls_itself_total(row.cells)}
    if not named or len(rows) < 3:
        return set()
    sums = [at for at in range(len(keys)) if any(_is_amount(cell_at(rows[row].cells, at)) for row in named)]
    labels = [at for at in range(len(keys)) if at not in sums][:2]
    columns = {keys[at]: at for at in sorted([*labels, *sums[:_COLUMNS_TESTED], *sums[-1:]])}
    entities = [{key: text for key, at in columns.items() if (text := cell_at(row.cells, at))} for row in rows]
    headers = {key: rectangle.block.headers[key] for key in columns}
    block = replace(rectangle.block, rows=list(range(len(rows))), headers=headers)
    return {row.entity for row in grids(Table(entities, blocks=[block]))[0].rows if row.parts and row.entity in named}


def _calls_itself_total(cells: list[str]) -> bool:
    return any(is_total_word(cell) for cell in cells[:2] if len(cell) < 60 and not cell[:1].isdecimal())


def _is_amount(cell: str) -> bool:
    return kind_of(cell) in ("number", "year", "measured")
