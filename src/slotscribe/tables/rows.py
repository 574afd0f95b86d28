"""Rows into tables: a whole table a row, flat rows, rectangles, or nested records."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError

from .cells import NestedData
from .corpus import Corpus
from .joining import TOO_LARGE, Joiner, Layout, is_too_large, no_column
from .layout.conventions import block_of_records, settle_conventions
from .layout.nested import nested_rectangles
from .layout.rectangle import Rectangle
from .layout.shapes import holds_rows
from .schema import Schema
from .stored_form import is_whole_table, whole_table
from .table import Block, Table

type NumberedRows = Iterable[tuple[int | None, Any]]
"""Rows with their line numbers, where the format has lines. A `Rectangle` stands for all its rows."""


def corpus_of_rows(rows: NumberedRows, layout: Layout, file: str) -> Corpus:
    """Its columns are those of flat rows, even if they are empty throughout. It has no schema yet."""
    joiner = Joiner(layout, file)
    rest, seen = iter(rows), []
    for count, (line, row) in enumerate(rest, 1):
        seen.append((line, row))
        try:
            _add(row, joiner)
        except NestedData:
            return corpus_of_rows(_as_rectangles([*seen, *rest], joiner), layout, file)
        except InputError as error:
            if (line := error.line or line) or isinstance(row, Rectangle):
                raise InputError(error.cause, file, line) from None
            raise InputError(f"row {count}: {error.cause}", file) from None
        except RecursionError:
            raise InputError("a cell's lists are nested too deeply", file, line) from None
    flat = [row for _, row in seen[:2] if isinstance(row, Mapping) and not is_whole_table(row)]
    if flat and len(seen) == 1 and holds_rows(flat[0]):
        return corpus_of_rows(_as_rectangles(seen, joiner), layout, file)
    if flat:
        _give_conventions([row for _, row in seen], joiner)
    if joiner.columns and layout.text_column and not find_column(layout.text_column, joiner.columns):
        raise InputError(no_column(layout.text_column, joiner.columns), file)
    for number, table in enumerate(joiner.tables, 1):
        if not any(table.entities):
            raise InputError(f"table {number} has no cells", file)
        if is_too_large(table):
            raise InputError(f"table {number} {TOO_LARGE}", file)
    columns = [column for column, holds_texts in joiner.columns.items() if not holds_texts]
    return Corpus(joiner.tables, Schema(), file, columns, totals=joiner.totals)


def _give_conventions(rows: list[Any], joiner: Joiner) -> None:
    """One record may show how all the others write their dates."""
    keys = [column for column, holds_texts in joiner.columns.items() if not holds_texts]
    are_flat = all(isinstance(row, Mapping) and ("entities" not in row or not is_whole_table(row)) for row in rows)
    if are_flat and (block := block_of_records(rows, keys, joiner.layout.locale)):
        for table in joiner.tables:
            places = list(range(len(table.entities)))
            table.blocks.append(Block(places, block.headers, conventions=block.conventions, unsettled=block.unsettled))


def _add(row: Any, joiner: Joiner) -> None:
    if isinstance(row, Table):
        joiner.tables.append(Table(row.entities, list(row.references), row.blocks))
    elif isinstance(row, Rectangle):
        joiner.add_rectangle(row)
    elif isinstance(row, list):
        raise NestedData("a row is a list")
    elif not isinstance(row, Mapping):
        raise InputError('each row must be an object, such as {"name": "Blue Door", "text": "..."}')
    elif "entities" in row and is_whole_table(row):
        joiner.tables.append(whole_table(row, joiner.layout.text_column))
    else:
        joiner.add_flat(row)


def _as_rectangles(rows: list[tuple[int | None, Any]], joiner: Joiner) -> NumberedRows:
    are_whole = [isinstance(row, Table) or is_whole_table(row) for _, row in rows]
    records = [row for row, is_whole in zip(rows, are_whole, strict=True) if not is_whole]
    try:
        rectangles = nested_rectangles(records, joiner.text_names)
        settle_conventions(rectangles, None, joiner.layout.locale)
    except InputError as error:
        raise InputError(error.cause, joiner.file, error.line) from None
    except RecursionError:
        raise InputError("the data is nested too deeply", joiner.file) from None
    if (group := joiner.layout.group) and not any(find_column(group, each.block.headers) for each in rectangles):
        columns = dict.fromkeys(key for each in rectangles for key in each.block.headers)
        raise InputError(no_column(group, columns), joiner.file)
    whole = (row for row, is_whole in zip(rows, are_whole, strict=True) if is_whole)
    return chain(whole, ((None, rectangle) for rectangle in rectangles))
