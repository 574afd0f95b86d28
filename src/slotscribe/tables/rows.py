"""Tables as rows: a whole table a row or flat rows with one entity each."""

import datetime as dt
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import whole_characters
from slotscribe.files.sheets import find_column

from .table import Entity, Table

MAX_ENTITIES = 5_000
MAX_RECORDS = 100_000
TEXT_COLUMNS = ("text", "references")
_TOO_LARGE = f"has more than the {MAX_ENTITIES:,} rows or {MAX_RECORDS:,} cells allowed; split it with `group=`"

NumberedRows = Iterable[tuple[int | None, Any]]
"""Rows with their line numbers, where the format has lines."""


@dataclass(frozen=True, slots=True)
class Layout:
    """How flat rows become tables."""

    group: str | None = None
    text_column: str | None = None
    table_per_file: bool = False
    sheet: str | None = None

    @property
    def columns(self) -> list[str]:
        return [column for column in (self.group, self.text_column) if column]


def table_row(table: Table, arrow: bool = False) -> dict[str, Any]:
    """For Arrow, where every row needs one shape, entities are lists of records and no field is left out."""
    if arrow:
        entities = [[{"key": key, "value": value} for key, value in entity.items()] for entity in table.entities]
        return {"entities": entities, "text": table.text, "references": table.references}
    row: dict[str, Any] = {"entities": table.entities}
    if table.references:
        row["text"] = table.text
    if len(table.references) > 1:
        row["references"] = table.references
    return row


def tables_from_rows(rows: NumberedRows, layout: Layout, file: str) -> tuple[list[Table], list[str]]:
    """Return the tables and the columns of flat rows, even those that are empty throughout."""
    reader = _RowReader(layout)
    for count, (line, row) in enumerate(rows, 1):
        try:
            reader.add(row)
        except InputError as error:
            raise InputError(error.cause if line else f"row {count}: {error.cause}", file, line) from None
        except RecursionError:
            raise InputError("a cell's lists are nested too deeply", file, line) from None
    if reader.columns and layout.text_column and not find_column(layout.text_column, reader.columns):
        raise InputError(_no_column(layout.text_column, reader.columns), file)
    for number, table in enumerate(reader.tables, 1):
        records = sum(map(len, table.entities))
        if not records:
            raise InputError(f"table {number} has no cells", file)
        if len(table.entities) > MAX_ENTITIES or records > MAX_RECORDS:
            raise InputError(f"table {number} {_TOO_LARGE}", file)
    return reader.tables, [column for column, holds_texts in reader.columns.items() if not holds_texts]


def cell_text(value: Any, key: str) -> str:
    """A value as it would stand in a CSV file; "" if it is missing."""
    if isinstance(value, str):
        return value.strip() if value.isascii() else whole_characters(value).strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # A column of whole numbers becomes floats as soon as one is missing.
        return "" if math.isnan(value) else format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, list | tuple):
        return ", ".join(text for item in value if (text := cell_text(item, key)))
    if isinstance(value, Mapping | bytes):
        raise InputError(f"{key!r} holds nested or binary data; a cell must be text, a number or a date")
    return str(value)


def texts_in(value: Any, key: str) -> list[str]:
    return [text for item in (value if isinstance(value, list | tuple) else [value]) if (text := cell_text(item, key))]


def _no_column(name: str, columns: Iterable[str]) -> str:
    return f"no column {name!r}; the columns are {', '.join(columns)}"


def _entity(records: Any) -> Entity:
    if isinstance(records, list) and all(isinstance(r, Mapping) and {"key", "value"} <= r.keys() for r in records):
        pairs = [(record["key"], record["value"]) for record in records]
    elif isinstance(records, Mapping):
        pairs = list(records.items())
    else:
        raise InputError('each entity must be an object, such as {"name": "Blue Door"}')
    entity = {str(key).strip(): text for key, value in pairs if (text := cell_text(value, key))}
    if len({key for key, _ in pairs}) < len(pairs):
        raise InputError("an entity has the same key twice")
    return entity


class _RowReader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.tables: list[Table] = []
        self.groups: dict[str, Table] = {}
        self.columns: dict[str, bool] = {}
        """The columns of flat rows, and whether each holds texts."""
        self.text_names = [*filter(None, [layout.text_column]), *TEXT_COLUMNS]

    def add(self, row: Any) -> None:
        if isinstance(row, Table):
            self.tables.append(Table(row.entities, list(row.references)))
        elif not isinstance(row, Mapping):
            raise InputError('each row must be an object, such as {"name": "Blue Door", "text": "..."}')
        elif "entities" in row:
            self.tables.append(self.whole_table(row))
        else:
            self.add_flat(row)

    def whole_table(self, row: Mapping[str, Any]) -> Table:
        if not isinstance(row["entities"], list):
            raise InputError('"entities" must be a list of objects')
        texts = texts_in(row.get(self.layout.text_column or "text") or row.get("text"), "text")
        references = texts_in(row.get("references"), "references")
        return Table([_entity(e) for e in row["entities"]], [t for t in texts if t not in references] + references)

    def add_flat(self, row: Mapping[Any, Any]) -> None:
        cells, texts = {}, []
        for key, value in row.items():
            name = str(key).strip()
            if name not in self.columns:
                self.columns[name] = any(find_column(text_name, [name]) for text_name in self.text_names)
            if self.columns[name]:
                texts += texts_in(value, name)
            elif text := cell_text(value, name):
                cells[name] = text
        if not cells and not texts:
            return
        table = self.table_for(cells)
        # Beside its text, a row of a group may hold nothing but the group's name.
        if len(cells) > bool(self.layout.group):
            table.entities.append(cells)
            if len(table.entities) > MAX_ENTITIES:
                raise InputError(f"this row's table {_TOO_LARGE}")
        table.references += [text for text in dict.fromkeys(texts) if text not in table.references]

    def table_for(self, cells: Entity) -> Table:
        group = "" if self.layout.table_per_file else None
        if name := self.layout.group:
            if not (column := name if name in cells else find_column(name, cells)):
                known = find_column(name, self.columns)
                cause = f"{known!r} is empty, so the row is in no table" if known else _no_column(name, self.columns)
                raise InputError(cause)
            group = cells[column]
        if group is None or group not in self.groups:
            self.tables.append(Table([]))
            if group is None:
                return self.tables[-1]
            self.groups[group] = self.tables[-1]
        return self.groups[group]
