"""Joins flat rows, and the rows of rectangles, into tables as the options say."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError
from slotscribe.files.pages import RichCell

from .cells import cell_text, texts_in
from .corpus import LeftOut
from .grid_totals import is_total_word
from .layout.kinds import cell_at
from .layout.rectangle import Rectangle
from .layout.stored import stored_value
from .layout.totals import total_rows
from .table import Block, Entity, Table

MAX_ENTITIES = 5_000
MAX_RECORDS = 100_000
TEXT_COLUMNS = ("text", "references")
TOO_LARGE = f"has more than the {MAX_ENTITIES:,} rows or {MAX_RECORDS:,} cells allowed; split it with `group=`"


@dataclass(frozen=True, slots=True)
class Layout:
    """How a file is read, and how its flat rows become tables."""

    group: str | None = None
    text_column: str | None = None
    table_per_file: bool = False
    sheet: str | None = None
    locale: str | None = None
    hidden: bool = False
    lenient: bool = False
    """For a job that needs only some of a file: every sheet is read, and a cell that cannot be is no reason to stop."""

    @property
    def columns(self) -> list[str]:
        return [column for column in (self.group, self.text_column) if column]


def no_column(name: str, columns: Iterable[str]) -> str:
    return f"no column {name!r}; the columns are {', '.join(columns)}"


def is_too_large(table: Table) -> bool:
    return len(table.entities) > MAX_ENTITIES or sum(map(len, table.entities)) > MAX_RECORDS


class Joiner:
    def __init__(self, layout: Layout, file: str) -> None:
        self.layout, self.file = layout, file
        self.tables: list[Table] = []
        self.totals: list[LeftOut] = []
        self.groups: dict[str | int, Table] = {}
        """By the group's name, or by the number of a nested record."""
        self.columns: dict[str, bool] = {}
        """The columns of flat rows, and whether each holds texts."""
        self.text_names = [*filter(None, [layout.text_column]), *TEXT_COLUMNS]

    def add_flat(self, row: Mapping[Any, Any]) -> None:
        cells, texts = {}, []
        for key, value in row.items():
            name = str(key).strip()
            if self.columns[name] if name in self.columns else self._holds_texts(name):
                texts += texts_in(value, name)
            elif text := cell_text(value, name):
                cells[name] = text
        if cells or texts:
            self._place(self._table_for(cells), cells, texts)

    def add_rectangle(self, rectangle: Rectangle) -> None:
        source, keys = rectangle.block, list(rectangle.block.headers)
        text_keys = [key for key in keys if self._holds_texts(key)]
        # The blocks of all the tables that come from one rectangle share these.
        headers = {key: levels for key, levels in source.headers.items() if key not in text_keys}
        group = find_column(self.layout.group, keys) if self.layout.group else None
        totals = self._totals(rectangle, keys.index(group) if group else None)
        blocks: dict[int, Block] = {}
        last: Entity | None = None
        for at, (line, row, section, record) in enumerate(rectangle.rows):
            cells = {key: text for key, text in zip(keys, row, strict=False) if text}
            texts = [str(cells.pop(key)) for key in text_keys if key in cells] if text_keys else ()
            if not cells and not texts:
                continue
            try:
                if at in totals:
                    self.totals.append(LeftOut(table := Table([cells]), last, self.file, line))
                elif (found := self._table_of_record(record, cells, bool(group))) and self._place(found, cells, texts):
                    table, last = found, cells
                else:
                    continue
            except InputError as error:
                raise InputError(error.cause, line=line) from None
            if not table.blocks or (block := blocks.get(id(table))) is None:
                block = Block([], headers, source.title, source.notes, {}, source.conventions, {}, {}, source.unsettled)
                table.blocks.append(block)
                blocks[id(table)] = block
            block.rows.append(entity := len(table.entities) - 1)
            if section:
                block.sections[entity] = section
            if rectangle.is_rich:
                _unpack(cells, entity, block)

    def _holds_texts(self, name: str) -> bool:
        return self.columns.setdefault(name, any(find_column(text_name, [name]) for text_name in self.text_names))

    def _totals(self, rectangle: Rectangle, group: int | None) -> set[int]:
        """The rows that would pass for a table of their own. A subtotal stays in its group."""
        if self.layout.table_per_file or not rectangle.rows or rectangle.rows[0].record is not None:
            return set()
        totals = total_rows(rectangle)
        if group is None:
            return totals
        return {at for at in totals if not (name := cell_at(rectangle.rows[at].cells, group)) or is_total_word(name)}

    def _table_of_record(self, record: int | None, cells: Entity, has_group: bool) -> Table | None:
        """What is nested in a record goes where the record went."""
        if record is None or self.layout.table_per_file:
            return self._table_for(cells)
        if self.layout.group and not has_group:
            return self.groups.get(record)
        if has_group or record not in self.groups:
            self.groups.setdefault(record, table := self._table_for(cells))
            return table
        return self.groups[record]

    def _place(self, table: Table, cells: Entity, texts: Sequence[str]) -> bool:
        """Return whether the row became an entity. Beside its text, it may hold nothing but its group's name."""
        if texts:
            table.references += [text for text in dict.fromkeys(texts) if text not in table.references]
        if len(cells) <= bool(self.layout.group):
            return False
        table.entities.append(cells)
        if len(table.entities) > MAX_ENTITIES:
            raise InputError(f"this row's table {TOO_LARGE}")
        return True

    def _table_for(self, cells: Entity) -> Table:
        group = "" if self.layout.table_per_file else None
        if name := self.layout.group:
            if not (column := name if name in cells else find_column(name, cells)):
                known = find_column(name, self.columns)
                cause = f"{known!r} is empty, so the row is in no table" if known else no_column(name, self.columns)
                raise InputError(cause)
            group = cells[column]
        if group is None or group not in self.groups:
            self.tables.append(Table([]))
            if group is None:
                return self.tables[-1]
            self.groups[group] = self.tables[-1]
        return self.groups[group]


def _unpack(cells: Entity, entity: int, block: Block) -> None:
    """Leave plain text in the entity, and the rest in its block."""
    for key, cell in cells.items():
        if isinstance(cell, RichCell):
            cells[key] = str(cell)
            if cell.stored is not None and (value := stored_value(cell)) is not None:
                block.stored[entity, key] = value
            if cell.signed and cell.signed != cell:
                block.signed[entity, key] = cell.signed
