import argparse

from ..recipes.demo import DEFAULT_FOLDER, demo


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = "the folder for its data and models (default: %(default)s)"
    parser.add_argument("-o", "--output", metavar="DIR", default=DEFAULT_FOLDER, help=where)


def run(args: argparse.Namespace) -> None:
    demo(args.output)
