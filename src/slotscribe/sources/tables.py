"""Tables from wherever a user keeps them."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from slotscribe.corpora.rotowire import games_as_tables
from slotscribe.corpora.table_benchmarks import BENCHMARKS, holds_games, read_benchmark
from slotscribe.files.errors import InputError
from slotscribe.files.piped import STANDARD_INPUT, read_piped
from slotscribe.files.splits import folder_files
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.files import SUFFIXES, laid_out_rows, object_rows
from slotscribe.tables.joining import Layout
from slotscribe.tables.rows import NumberedRows, corpus_of_rows
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table
from slotscribe.tables.texts import attach_texts
from slotscribe.tables.unsettled import unsettled_columns

from .location import Location, locate

File = str | os.PathLike[str]

logger = logging.getLogger(__name__)


def read_tables(
    source: Any,
    schema: Schema | File | None = None,
    *,
    group: str | None = None,
    table_per_file: bool = False,
    text_column: str | None = None,
    texts: File | Sequence[File] | None = None,
    sheet: str | None = None,
    locale: str | None = None,
    hidden: bool = False,
) -> Corpus:
    """Read a file, folder, benchmark, Hub id, DataFrame, Dataset, Corpus or list of rows, or a list of such sources.

    Each flat row is an entity, and is a table of its own unless `group` or `table_per_file` joins rows.
    The texts in the `texts` files are added to those that the tables have.
    """
    corpus = read_quietly(source, schema, texts, Layout(group, text_column, table_per_file, sheet, locale, hidden))
    if not isinstance(source, Corpus):
        say_what_was_left_out(corpus)
        if open_columns := unsettled_columns(corpus.tables):
            logger.warning("%s: %s", corpus.name, next(iter(open_columns.values())))
    return corpus


def say_what_was_left_out(corpus: Corpus) -> None:
    for file, totals in groupby(corpus.totals, lambda total: total.file):
        lines = [str(total.line) for total in totals]
        several = "lines %s: left out, as they are rows" if len(lines) > 1 else "line %s: left out, as it is a row"
        logger.warning(f"%s, {several} of totals", file, ", ".join(lines[:10]) + " and more" * (len(lines) > 10))


def read_quietly(
    source: Any, schema: Schema | File | None, texts: File | Sequence[File] | None, layout: Layout
) -> Corpus:
    """For a caller that may yet join the rows, and so bring their totals back."""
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
    totals = [total for corpus in corpora for total in corpus.totals]
    return Corpus(tables, schema.completed(tables), name, columns, files, ungrouped, totals)


def _read(source: Any, layout: Layout, text_files: list[Path]) -> Corpus:
    if isinstance(source, Corpus):
        return replace(source, tables=[replace(table, references=list(table.references)) for table in source.tables])
    is_piped = isinstance(source, str) and source == STANDARD_INPUT
    location = Location("file", piped := read_piped(), str(piped)) if is_piped else locate(source, BENCHMARKS)
    name = location.name
    if location.kind == "benchmark":
        return Corpus(read_benchmark(location.place, location.split), Schema.built_in(location.place), name)
    corpus = Corpus([], Schema(), name, files=location.dataset_folders)
    for part, rows in _row_sets(location, layout, text_files):
        own = corpus_of_rows(games_as_tables(rows, str(part)), layout, str(part))
        corpus.tables += own.tables
        corpus.columns += own.columns
        corpus.totals += own.totals
        corpus.files += [part] if isinstance(part, Path) and not is_piped else []
    if not corpus.tables:
        raise InputError("there are no tables", name)
    corpus.ungrouped = bool(corpus.columns) and not layout.group and not layout.table_per_file
    return replace(corpus, schema=Schema.built_in("rotowire")) if holds_games(corpus.tables) else corpus


def table_files(folder: Location) -> list[Path]:
    """In name order, with `week2` before `week10`."""
    files = [f for f in folder_files(folder.place, folder.split, any_depth=False) if f.suffix.lower() in SUFFIXES]
    if not files:
        raise InputError(f"the folder holds no {folder.split or 'table'} file ({', '.join(SUFFIXES)})", folder.place)
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file)))


def _row_sets(location: Location, layout: Layout, taken: list[Path]) -> Iterator[tuple[File, NumberedRows]]:
    """Each file's or split's rows, with its name. `taken` are files in a folder that hold texts, not tables."""
    name, place = location.name, location.place
    match location.kind:
        case "dataset":
            return ((name, object_rows(rows)) for rows in location.datasets().values())
        case "object":
            return iter([(name, object_rows([place] if isinstance(place, Table | dict) else place))])
        case "folder":
            files = [file for file in table_files(location) if not any(map(file.samefile, taken))]
        case _:
            files = [place]
    return ((file, laid_out_rows(file, layout)) for file in files)
