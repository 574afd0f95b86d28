import argparse
import logging

from slotscribe.scripts.recipes.convert import convert

from .grammar_options import SOURCE_HELP
from .table_options import add_table_options, table_options

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help=f"{SOURCE_HELP}; or tables")
    parser.add_argument("-o", "--output", required=True, help="a .jsonl, .conll, .parquet or .yml (Rasa) file")
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    count = convert(args.source, args.output, **table_options(args))
    logger.info("wrote %s rows to %s", f"{count:,}", args.output)
