"""The arguments of the commands that read texts against tables."""

import argparse
from typing import Any

from .table_options import TABLES_HELP, add_table_options, table_options


def add_text_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", metavar="TABLES", help=TABLES_HELP)
    parser.add_argument(
        "text_source",
        metavar="TEXTS",
        help="a Markdown, HTML, Word or text report, one text a line, what `write` wrote, or a text column",
    )
    parser.add_argument(
        "--extractor",
        metavar="MODEL",
        help="a folder, a Hub id, rotowire, or columns for no model (default: the schema's, or else columns)",
    )
    add_table_options(parser)


def check_options(args: argparse.Namespace) -> dict[str, Any]:
    """The options as keyword arguments of `check`, whose own `texts` are the ones to be checked."""
    options = table_options(args)
    return {"references": options.pop("texts"), **options}
