"""Rows into tables: a whole table a row, or flat rows and rectangles with one entity a row."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.sheets import find_column

from .cells import NestedData, cell_text, texts_in
from .grid_totals import is_total_word
from .layout.conventions import settle_conventions
from .layout.kinds import cell_at
from .layout.nested import nested_rectangles
from .layout.rectangle import Placed, Rectangle
from .layout.totals import total_rows
from .table import Block, Entity, Table

MAX_ENTITIES = 5_000
MAX_RECORDS = 100_000
TEXT_COLUMNS = ("text", "references")
_TOO_LARGE = f"has more than the {MAX_ENTITIES:,} rows or {MAX_RECORDS:,} cells allowed; split it with `group=`"

logger = logging.getLogger(__name__)

type NumberedRows = Iterable[tuple[int | None, Any]]
"""Rows with their line numbers, where the format has lines. A `Rectangle` stands for all its rows."""


@dataclass(frozen=True, slots=True)
class Layout:
    """How a file is read, and how its flat rows become tables."""

    group: str | None = None
    text_column: str | None = None
    table_per_file: bool = False
    sheet: str | None = None
    locale: str | None = None
    hidden: bool = False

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
    reader = _RowReader(layout, file)
    rest, seen = iter(rows), []
    for count, (line, row) in enumerate(rest, 1):
        seen.append((line, row))
        try:
            reader.add(row)
        except NestedData:
            return tables_from_rows(_unnested([*seen, *rest], reader), layout, file)
        except InputError as error:
            if (line := error.line or line) or isinstance(row, Rectangle):
                raise InputError(error.cause, file, line) from None
            raise InputError(f"row {count}: {error.cause}", file) from None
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


def _unnested(rows: list[tuple[int | None, Any]], reader: _RowReader) -> NumberedRows:
    whole = [(line, row) for line, row in rows if _is_whole(row)]
    try:
        rectangles = nested_rectangles([(line, row) for line, row in rows if not _is_whole(row)], reader.text_names)
        settle_conventions(rectangles, None, reader.layout.locale)
    except InputError as error:
        raise InputError(error.cause, reader.file, error.line) from None
    except RecursionError:
        raise InputError("the data is nested too deeply", reader.file) from None
    if (group := reader.layout.group) and not any(find_column(group, each.block.headers) for each in rectangles):
        columns = dict.fromkeys(key for each in rectangles for key in each.block.headers)
        raise InputError(_no_column(group, columns), reader.file)
    return chain(whole, ((None, rectangle) for rectangle in rectangles))


def _is_whole(row: Any) -> bool:
    return isinstance(row, Table) or (isinstance(row, Mapping) and isinstance(row.get("entities"), list))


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
    def __init__(self, layout: Layout, file: str) -> None:
        self.layout, self.file = layout, file
        self.tables: list[Table] = []
        self.groups: dict[str | int, Table] = {}
        """By the group's name, or by the number of a nested record."""
        self.columns: dict[str, bool] = {}
        """The columns of flat rows, and whether each holds texts."""
        self.text_names = [*filter(None, [layout.text_column]), *TEXT_COLUMNS]

    def add(self, row: Any) -> None:
        if isinstance(row, Table):
            self.tables.append(Table(row.entities, list(row.references), row.blocks))
        elif isinstance(row, Rectangle):
            self.add_rectangle(row)
        elif isinstance(row, list):
            raise NestedData("a row is a list")
        elif not isinstance(row, Mapping):
            raise InputError('each row must be an object, such as {"name": "Blue Door", "text": "..."}')
        elif "entities" in row and isinstance(row["entities"], list):
            try:
                self.tables.append(self.whole_table(row))
            except NestedData as error:
                raise InputError(error.cause) from None
        else:
            self.add_flat(row)

    def whole_table(self, row: Mapping[str, Any]) -> Table:
        texts = texts_in(row.get(self.layout.text_column or "text") or row.get("text"), "text")
        references = texts_in(row.get("references"), "references")
        return Table([_entity(e) for e in row["entities"]], [t for t in texts if t not in references] + references)

    def holds_texts(self, name: str) -> bool:
        if name not in self.columns:
            self.columns[name] = any(find_column(text_name, [name]) for text_name in self.text_names)
        return self.columns[name]

    def add_flat(self, row: Mapping[Any, Any]) -> None:
        cells, texts = {}, []
        for key, value in row.items():
            name = str(key).strip()
            if self.holds_texts(name):
                texts += texts_in(value, name)
            elif text := cell_text(value, name):
                cells[name] = text
        if cells or texts:
            self.place(self.table_for(cells), cells, texts)

    def add_rectangle(self, rectangle: Rectangle) -> None:
        source, keys = rectangle.block, list(rectangle.block.headers)
        text_keys = [key for key in keys if self.holds_texts(key)]
        headers = {key: levels for key, levels in source.headers.items() if key not in text_keys}
        group = self.layout.group and find_column(self.layout.group, keys)
        left_out = self.totals_left_out(rectangle, keys.index(group) if group else None)
        blocks: dict[int, Block] = {}
        for at, row in enumerate(rectangle.rows):
            cells = {key: text for key, text in zip(keys, row.cells, strict=False) if text}
            texts = [cells.pop(key) for key in text_keys if key in cells]
            if at in left_out or not (cells or texts):
                continue
            try:
                table = self.table_of_row(row, cells, has_group=bool(group))
                if table is None or not self.place(table, cells, texts):
                    continue
            except InputError as error:
                raise InputError(error.cause, line=row.line) from None
            if (block := blocks.get(id(table))) is None:
                block = Block([], headers, source.title, source.notes, {}, source.conventions, {}, {}, source.unsettled)
                table.blocks.append(blocks.setdefault(id(table), block))
            block.rows.append(entity := len(table.entities) - 1)
            if row.section:
                block.sections[entity] = row.section

    def totals_left_out(self, rectangle: Rectangle, group: int | None) -> set[int]:
        """A subtotal stays in its group."""
        if self.layout.table_per_file or not rectangle.rows or rectangle.rows[0].record is not None:
            return set()
        totals = total_rows(rectangle)
        if group is not None:
            names = {at: cell_at(rectangle.rows[at].cells, group) for at in totals}
            totals = {at for at, name in names.items() if not name or is_total_word(name)}
        if totals:
            lines = ", ".join(str(rectangle.rows[at].line) for at in sorted(totals)[:10])
            several = "lines %s: left out, as they are rows" if len(totals) > 1 else "line %s: left out, as it is a row"
            logger.warning(f"%s, {several} of totals", self.file, lines + " and more" * (len(totals) > 10))
        return totals

    def table_of_row(self, row: Placed, cells: Entity, has_group: bool) -> Table | None:
        """What is nested in a record goes where the record went."""
        if row.record is None or self.layout.table_per_file:
            return self.table_for(cells)
        if self.layout.group and not has_group:
            return self.groups.get(row.record)
        if has_group or row.record not in self.groups:
            table = self.table_for(cells)
            self.groups.setdefault(row.record, table)
            return table
        return self.groups[row.record]

    def place(self, table: Table, cells: Entity, texts: Sequence[str]) -> bool:
        """Return whether the row became an entity. Beside its text, it may hold nothing but its group's name."""
        if texts:
            table.references += [text for text in dict.fromkeys(texts) if text not in table.references]
        if len(cells) <= bool(self.layout.group):
            return False
        table.entities.append(cells)
        if len(table.entities) > MAX_ENTITIES:
            raise InputError(f"this row's table {_TOO_LARGE}")
        return True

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
