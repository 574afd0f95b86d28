"""A table as templates and trained writers take it."""

import re

from .grid_reading import grids
from .layout.totals import calling_themselves_totals, holds_sum
from .table import Table

_AVERAGE = re.compile(r"\b(average|avg|mean|median|overall)\b", re.IGNORECASE)


def for_writers(table: Table) -> tuple[Table, list[int]]:
    """The table without its totals and with a minus sign on each negative, and where each entity stood in `table`.

    A writer would rank a total among the rows, and it has learned its numbers as -1,200, not as (1,200).
    """
    signed = {cell: text for block in table.blocks for cell, text in block.signed.items()}
    totals = _totals(table)
    kept = [entity for entity in range(len(table.entities)) if entity not in totals]
    if not signed and not totals:
        return table, kept
    entities = [{key: signed.get((at, key), text) for key, text in table.entities[at].items()} for at in kept]
    places = {entity: place for place, entity in enumerate(kept)}
    return Table(entities, table.references, [block.moved(places) for block in table.blocks]), kept


def _totals(table: Table) -> set[int]:
    placed = [entity for block in table.blocks if len(block.rows) > 2 for entity in block.rows]
    named = {placed[at] for at in calling_themselves_totals([table.entities[at].values() for at in placed])}
    return {
        row.entity
        for grid in (grids(table) if named else ())
        for row in grid.rows
        if row.entity in named and row.is_total and (holds_sum(row, grid) or _AVERAGE.search(row.name))
    }
