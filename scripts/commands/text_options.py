"""The arguments of the commands that read texts against tables."""

import argparse

from .table_options import TABLES_HELP, add_table_options


def add_text_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", metavar="TABLES", help=TABLES_HELP)
    parser.add_argument("text_source", metavar="TEXTS", help="one text a line, what `write` wrote, or a text column")
    parser.add_argument(
        "--extractor",
        metavar="MODEL",
        help="a folder, a Hub id, rotowire, or columns for no model (default: the schema's, or else columns)",
    )
    add_table_options(parser)
