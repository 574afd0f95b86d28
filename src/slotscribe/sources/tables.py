"""Tables from wherever a user keeps them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotscribe.corpora.table_benchmarks import BENCHMARKS, holds_games, read_benchmark
from slotscribe.files import hub
from slotscribe.files.errors import InputError
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.files import file_rows, folder_files, object_rows
from slotscribe.tables.rows import Layout, NumberedRows, tables_from_rows
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table
from slotscribe.tables.texts import attach_texts

File = str | os.PathLike[str]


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
    corpora = [_read(each, layout, text_files) for each in sources]
    for file in text_files:
        attach_texts([corpus.tables for corpus in corpora], file, layout)
    tables = [table for corpus in corpora for table in corpus.tables]
    files = [*(file for corpus in corpora for file in corpus.files), *text_files]
    if schema is None:
        brought = [corpus.schema for corpus in corpora if corpus.schema != Schema()]
        if any(other != brought[0] for other in brought):
            raise InputError("these sources bring different schemas; choose one with `schema=`")
        schema = brought[0] if brought else Schema()
    elif isinstance(schema, str) and schema in BENCHMARKS:
        schema = Schema.built_in(schema)
    elif not isinstance(schema, Schema):
        files.append(Path(schema))
        schema = Schema.read(schema)
    columns = list(dict.fromkeys(column for corpus in corpora for column in corpus.columns))
    name, ungrouped = " + ".join(corpus.name for corpus in corpora), all(corpus.ungrouped for corpus in corpora)
    return Corpus(tables, schema.completed(tables), name, columns, files, ungrouped)


def _read(source: Any, layout: Layout, text_files: list[Path]) -> Corpus:
    if isinstance(source, Corpus):
        return replace(source, tables=[Table(table.entities, list(table.references)) for table in source.tables])
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__
    benchmark, _, split = name.partition(":")
    if isinstance(source, str) and benchmark in BENCHMARKS and not Path(name).exists():
        return Corpus(read_benchmark(benchmark, split or None), Schema.built_in(benchmark), name)
    corpus = Corpus([], Schema(), name, files=hub.local_folders(name) if isinstance(source, str | os.PathLike) else [])
    for part, rows in _row_sets(source, name, layout, text_files):
        tables, columns = tables_from_rows(rows, layout, str(part))
        corpus.tables += tables
        corpus.columns += columns
        corpus.files += [part] if isinstance(part, Path) else []
    if not corpus.tables:
        raise InputError("there are no tables", name)
    corpus.ungrouped = bool(corpus.columns) and not layout.group and not layout.table_per_file
    return replace(corpus, schema=Schema.built_in("rotowire")) if holds_games(corpus.tables) else corpus


def _row_sets(source: Any, name: str, layout: Layout, taken: list[Path]) -> Iterator[tuple[File, NumberedRows]]:
    """Each file's or split's rows, with its name. `taken` are files in a folder that hold texts, not tables."""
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
        files = [file for file in folder_files(Path(folder), split or None) if not any(map(file.samefile, taken))]
    else:
        raise InputError(f"no such file or folder, and not a benchmark ({', '.join(BENCHMARKS)})", name)
    return ((file, file_rows(file, layout.columns, layout.sheet)) for file in files)
