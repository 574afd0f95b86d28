"""A schema's derived records for a table whose file says how its cells read."""

from slotscribe.values.conventions import Convention

from .derivation import Entities, derive
from .grid_reading import grids
from .schema import Schema
from .table import Table


def derived(table: Table, schema: Schema) -> Entities:
    """Like `schema.derive(table.entities)`, which cannot see the file's separator, locale or layout."""
    if not table.blocks or not (schema.derived or schema.facts):
        return schema.derive(table.entities)
    totals = {row.entity for grid in grids(table) for row in grid.rows if row.is_total and row.parts}
    return derive(table.entities, vars(schema), stated_conventions(table), totals)


def stated_conventions(table: Table) -> dict[int, dict[str, Convention]]:
    """By entity and key."""
    return {entity: block.conventions for block in table.blocks for entity in block.rows}
