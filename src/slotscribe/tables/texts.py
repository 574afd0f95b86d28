"""Texts that are kept apart from their tables."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_lines

from .cells import cell_text, texts_in
from .files import SUFFIXES, file_rows
from .joining import TEXT_COLUMNS, Layout
from .table import Table

type _Row = tuple[int | None, Mapping[str, Any]]


class TextCountError(InputError):
    def __init__(self, count: int, tables: int, advice: str, file: Path | None) -> None:
        super().__init__(f"there are {count:,} texts for {tables:,} tables; {advice}", file)
        self.count = count


def read_texts(path: str | os.PathLike[str], expected: int | None = None, hidden: bool = False) -> list[str]:
    """Read one text a line, what `write` wrote, or a file's `text` column.

    An empty text keeps its place, unless there are more texts than `expected` and it is plainly a spacer.
    """
    rows, column = _read(path if isinstance(path, Path) else Path(path), Layout(hidden=hidden))
    rows = rows if expected is None else _without_spacers(rows, column, expected)
    return [text if isinstance(text := row.get(column), str) else cell_text(text, column) for _, row in rows]


def attach_texts(parts: Sequence[list[Table]], path: Path, layout: Layout) -> None:
    """Add a file's texts to the references of the tables, which come in one part for each source."""
    rows, column = _read(path, layout)
    tables = [table for part in parts for table in part]
    columns = list(dict.fromkeys(key for _, row in rows for key in row if key != column))
    if "cells" in columns and "table" in columns:
        owners = [_numbered(tables, row.get("table"), path, line) for line, row in rows]
    elif "cells" not in columns and (key := _shared_key(columns, tables, layout, path)):
        owners = _keyed(tables, rows, key, path)
    else:
        rows = _without_spacers(rows, column, len(tables))
        if len(rows) not in (len(tables), len(parts[0])):
            advice = "give one text a table, a column that names each text's table, or the .jsonl that `write` wrote"
            raise TextCountError(len(rows), len(tables), advice, path)
        owners = tables[: len(rows)]
    for table, (_, row) in zip(owners, rows, strict=True):
        table.references += [text for text in texts_in(row.get(column), column) if text not in table.references]


def _read(path: Path, layout: Layout) -> tuple[list[_Row], str]:
    if path.suffix.lower() not in SUFFIXES:
        return [(line, {"text": text}) for line, text in read_lines(path)], "text"
    name = layout.text_column or "text"
    rows = [
        (line, {name: row} if isinstance(row, str) else row) for line, row in file_rows(path, [name], layout.hidden)
    ]
    for line, row in rows:
        if not isinstance(row, Mapping):
            raise InputError('each row must be an object, such as {"text": "..."}', path, line)
    columns = list(dict.fromkeys(key for _, row in rows for key in row))
    column = next(
        filter(None, (find_column(wanted, columns) for wanted in (name, *TEXT_COLUMNS, "output", "prediction"))), None
    )
    if column is None and rows:
        raise InputError(f"no column {name!r}; the columns are {', '.join(columns)}", path)
    return rows, column or name


def _without_spacers(rows: list[_Row], column: str, expected: int) -> list[_Row]:
    filled = [index for index, (_, row) in enumerate(rows) if cell_text(row.get(column), column)]
    if len(filled) == expected:
        return [rows[index] for index in filled]
    return rows[:expected] if max(filled, default=0) < expected else rows


def _numbered(tables: list[Table], index: Any, path: Path, line: int | None) -> Table:
    if not isinstance(index, int) or not 0 <= index < len(tables):
        raise InputError(f"the text is for table {index}, and the tables are 0 to {len(tables) - 1}", path, line)
    return tables[index]


def _shared_key(columns: list[str], tables: list[Table], layout: Layout, path: Path) -> str | None:
    """The column that says which table a text is for: the group, or else one that the tables have too."""
    if layout.group and (column := find_column(layout.group, columns)):
        return column
    keys = {key for table in tables for entity in table.entities for key in entity}
    shared = [column for column in columns if find_column(column, keys)]
    if columns and (not shared or layout.group):
        wanted = repr(layout.group) if layout.group else "that the tables have too"
        raise InputError(f"no column {wanted}, to say which table a text is for; there are {', '.join(columns)}", path)
    if len(shared) > 1:
        raise InputError(f"name the column that ties texts to tables with `group=`: {' or '.join(shared)}", path)
    return shared[0] if shared else None


def _keyed(tables: list[Table], rows: list[_Row], column: str, path: Path) -> list[Table]:
    key = find_column(column, {key for table in tables for entity in table.entities for key in entity})
    named: dict[str, list[Table]] = {}
    for table in tables:
        for name in {entity[key] for entity in table.entities if key in entity}:
            named.setdefault(name, []).append(table)
    owners = []
    for line, row in rows:
        name = cell_text(row.get(column), column)
        if name not in named:  # pandas saves 31 as 31.0 once its column has a gap.
            name = next((other for other in (name.removesuffix(".0"), f"{name}.0") if other in named), name)
        if name not in named:
            raise InputError(f"no table has the {column} {name!r}", path, line)
        if len(named[name]) > 1:
            cause = f"{len(named[name])} tables have the {column} {name!r}; if rows share a table, give `group={key!r}`"
            raise InputError(cause, path, line)
        owners.append(named[name][0])
    return owners
