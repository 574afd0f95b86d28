"""Tables from wherever a user keeps them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import hub
from ..corpora.table_benchmarks import BENCHMARKS, holds_games, read_benchmark
from ..errors import InputError
from .files import file_rows, folder_files, object_rows, write_tables
from .rows import Layout, NumberedRows, tables_from_rows
from .schema import Schema
from .table import Table
from .texts import attach_texts, read_texts

__all__ = ["Corpus", "read_tables", "read_texts", "write_tables"]

File = str | os.PathLike[str]


@dataclass(slots=True)
class Corpus:
    tables: list[Table]
    schema: Schema
    name: str
    columns: list[str] = field(default_factory=list)
    """The headers that flat rows came with; no entity has the key of an empty column."""

    def with_texts(self) -> list[Table]:
        """The tables that can be learned from; there must be one."""
        if tables := [table for table in self.tables if table.references]:
            return tables
        raise InputError("no table has a text; add a column named text, or give --text-column or --texts", self.name)


def read_tables(
    source: Any,
    schema: Schema | File | None = None,
    *,
    group: str | None = None,
    table_per_file: bool = False,
    text_column: str | None = None,
    texts: File | Sequence[File] | None = None,
    sheet: str | None = None,
) -> Corpus:
    """Read a file, folder, benchmark, Hub id, DataFrame, Dataset, Corpus or list of rows, or a list of such sources.

    Each flat row is an entity, and is a table of its own unless `group` or `table_per_file` joins rows.
    The texts in the `texts` files are added to those that the tables have.
    """
    layout = Layout(group, text_column, table_per_file, sheet)
    text_files = [Path(file) for file in ([texts] if isinstance(texts, str | os.PathLike) else texts or ())]
    several = isinstance(source, list | tuple) and bool(source) and not isinstance(source[0], Table | dict)
    sources = list(source) if several else [source]
    parts, headers = zip(*(_read(each, layout, text_files) for each in sources), strict=True)
    for each, part in zip(sources, parts, strict=True):
        if not part:
            raise InputError("there are no tables", _name(each))
    for file in text_files:
        attach_texts(parts, file, layout)
    if schema is None:
        brought = [found for each, part in zip(sources, parts, strict=True) if (found := _own_schema(each, part))]
        if any(other != brought[0] for other in brought):
            raise InputError("these sources bring different schemas; choose one with --schema")
        schema = brought[0] if brought else Schema()
    elif not isinstance(schema, Schema):
        schema = (
            Schema.built_in(str(schema)) if isinstance(schema, str) and schema in BENCHMARKS else Schema.read(schema)
        )
    tables = [table for part in parts for table in part]
    columns = list(dict.fromkeys(column for header in headers for column in header))
    return Corpus(tables, schema.completed(tables), " + ".join(map(_name, sources)), columns)


def _name(source: Any) -> str:
    if isinstance(source, Corpus):
        return source.name
    return os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__


def _benchmark(source: Any) -> str | None:
    if isinstance(source, str) and source.partition(":")[0] in BENCHMARKS and not Path(source).exists():
        return source.partition(":")[0]
    return None


def _own_schema(source: Any, tables: list[Table]) -> Schema | None:
    if isinstance(source, Corpus):
        return source.schema
    name = _benchmark(source) or ("rotowire" if holds_games(tables) else None)
    return Schema.built_in(name) if name else None


def _read(source: Any, layout: Layout, text_files: list[Path]) -> tuple[list[Table], list[str]]:
    if isinstance(source, Corpus):
        return [Table(table.entities, list(table.references)) for table in source.tables], source.columns
    if benchmark := _benchmark(source):
        return read_benchmark(benchmark, source.partition(":")[2] or None), []
    parts = [tables_from_rows(rows, layout, name) for name, rows in _row_sets(source, layout, text_files)]
    return [table for tables, _ in parts for table in tables], [column for _, columns in parts for column in columns]


def _row_sets(source: Any, layout: Layout, text_files: list[Path]) -> Iterator[tuple[str, NumberedRows]]:
    """Each file's or split's rows, with a name for messages."""
    name = _name(source)
    if isinstance(source, dict) and all(hasattr(split, "num_rows") for split in source.values()):
        return ((split, object_rows(rows)) for split, rows in source.items())
    if not isinstance(source, str | os.PathLike):
        return iter([(name, object_rows([source] if isinstance(source, Table | dict) else source))])
    folder, _, split = (name, "", "") if Path(name).is_dir() else name.rpartition(":")
    if Path(name).exists() and not Path(name).is_dir():
        files = [Path(name)]
    elif hub.is_dataset_folder(name) or hub.is_hub_id(name):
        return ((name, object_rows(rows)) for rows in hub.load_splits(name).values())
    elif folder and Path(folder).is_dir():
        taken = {file.resolve() for file in text_files}
        files = [file for file in folder_files(Path(folder), split or None) if file.resolve() not in taken]
    else:
        raise InputError(f"no such file or folder, and not a benchmark ({', '.join(BENCHMARKS)})", name)
    return ((str(file), file_rows(file, layout.columns, layout.sheet)) for file in files)
