import argparse

from ..recipes.describe import describe
from .table_options import TABLES_HELP, add_table_options, read_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", metavar="TABLES", help=TABLES_HELP)
    parser.add_argument("--words", type=int, metavar="N", help="the most words for each table")
    kinds = ".txt, .md, .html, or .jsonl with each text's cells (default: print the texts)"
    parser.add_argument("-o", "--output", metavar="OUT", help=kinds)
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    texts = describe(read_corpus(args.tables, args, table_per_file=not args.group), args.output, words=args.words)
    if args.output is None:
        print("\n\n".join(written.text for written in texts))
