import argparse

from slotscribe.scripts.recipes.train_extractor import train_extractor

from .table_options import TABLES_HELP, add_table_options, read_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", metavar="TABLES", nargs="+", help=f"{TABLES_HELP}, with texts")
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to write")
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    train_extractor(read_corpus(args.tables, args), args.output, seed=args.seed)
