import argparse

from slotscribe import hf_datasets

from .grammar_options import SOURCES_HELP, add_grammar_options, given_lists
from .table_options import add_table_options, table_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=f"{SOURCES_HELP}; or tables")
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder to write")
    parser.add_argument("--dev", metavar="SOURCE", help="the rows of the dev split")
    parser.add_argument("--test", metavar="SOURCE", help="the rows of the test split")
    parser.add_argument("-n", type=int, default=20_000, help="generated rows in each config (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--license", metavar="ID", help="the Hub's id for your data's licence, such as cc-by-4.0")
    add_grammar_options(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    options = {name: getattr(args, name) for name in ("output", "dev", "test", "n", "seed", "license")}
    hf_datasets.export_dataset(*args.sources, lists=given_lists(args), **options, **table_options(args))
