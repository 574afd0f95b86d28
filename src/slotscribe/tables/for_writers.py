"""A table as templates and trained writers take it."""

import re
from dataclasses import replace

from .grid_reading import grids
from .layout.totals import calling_themselves_totals, holds_sum
from .table import Table

_AVERAGE = re.compile(r"\b(average|avg|mean|median|overall)\b", re.IGNORECASE)


def for_writers(table: Table) -> tuple[Table, list[int]]:
    """The table without its totals and with a minus sign on each negative, and where each entity stood in `table`.

    A writer would rank a total among the rows, and it has learned its numbers as -1,200, not as (1,200).
    """
    table, totals = with_signs(table), _totals(table)
    kept = [entity for entity in range(len(table.entities)) if entity not in totals]
    if not totals:
        return table, kept
    entities = [table.entities[at] for at in kept]
    places = {entity: place for place, entity in enumerate(kept)}
    return Table(entities, table.references, [block.moved(places) for block in table.blocks]), kept


def with_signs(table: Table) -> Table:
    """With -1,200 and 0 where a workbook shows (1,200) and a dash."""
    if not (signed := {cell: text for block in table.blocks for cell, text in block.signed.items()}):
        return table
    entities = [
        {key: signed.get((at, key), text) for key, text in row.items()} for at, row in enumerate(table.entities)
    ]
    return replace(table, entities=entities)


def _totals(table: Table) -> set[int]:
    if len(table.entities) < 3:
        return set()
    named = set(calling_themselves_totals([entity.values() for entity in table.entities]))
    return {
        row.entity
        for grid in (grids(table) if named else ())
        if len(grid.rows) > 2
        for row in grid.rows
        if row.entity in named and row.is_total and (holds_sum(row, grid) or _AVERAGE.search(row.name))
    }
