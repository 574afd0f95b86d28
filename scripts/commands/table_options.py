"""The options of every command that reads tables."""

import argparse
from collections.abc import Sequence
from typing import Any

from slotscribe.sources.tables import read_tables
from slotscribe.tables.corpus import Corpus

TABLES_HELP = (
    "a CSV, Excel, OpenDocument, JSON, Parquet, Markdown, HTML or Word file, - for standard input, a folder,"
    " a Hub dataset id, or a benchmark (e2e:test)"
)


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Add the options; the command adds its own TABLES argument."""
    options = parser.add_argument_group("reading tables")
    options.add_argument("--schema", metavar="FILE", help="a schema file, or a benchmark's name for its schema")
    grouping = options.add_mutually_exclusive_group()
    grouping.add_argument("--group", metavar="COLUMN", help="rows with the same value here are one table")
    grouping.add_argument("--table-per-file", action="store_true", help="all rows of a file are one table")
    options.add_argument("--text-column", metavar="COLUMN", help="the column of texts, if it is not named text")
    options.add_argument(
        "--texts",
        dest="text_files",
        action="append",
        default=[],
        metavar="FILE",
        help="more texts for the tables: keyed by a column, one a line, or what `write` wrote; may be repeated",
    )
    options.add_argument("--sheet", metavar="NAME", help="the worksheet of a workbook that has several")
    options.add_argument("--hidden", action="store_true", help="also read a workbook's hidden rows, columns and sheets")
    options.add_argument(
        "--locale", help="how to read 03/04/2021 or 1.234 where the file does not show: en_US, en_GB, de"
    )


def table_options(args: argparse.Namespace) -> dict[str, Any]:
    """The options as keyword arguments of `read_tables`."""
    names = ("schema", "group", "table_per_file", "text_column", "sheet", "locale", "hidden")
    return {name: getattr(args, name) for name in names} | {"texts": args.text_files}


def read_corpus(source: str | Sequence[str], args: argparse.Namespace, **overrides: Any) -> Corpus:
    """Read TABLES as the options say. For a second source such as `--dev`, pass `texts=()`."""
    return read_tables(source, **table_options(args) | overrides)
