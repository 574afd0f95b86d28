import argparse

from ..recipes.writer_presets import PRESETS
from .table_options import TABLES_HELP, add_table_options, read_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tables", metavar="TABLES", nargs="+", help=TABLES_HELP)
    parser.add_argument("-o", "--output", metavar="DIR", required=True)
    parser.add_argument("--dev", metavar="TABLES", help="keep the weights with the least loss on these")
    parser.add_argument("--preset", choices=PRESETS, default="default")
    parser.add_argument("--minutes", type=float, metavar="M", help="fit the training into this time")
    parser.add_argument("--steps", type=int, metavar="N", help="the preset sets it from the size of the corpus")
    parser.add_argument("--width", type=int, metavar="N", help="the size of the hidden layers")
    parser.add_argument("--batch-size", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    corpus = read_corpus(args.tables, args)
    dev = args.dev and read_corpus(args.dev, args, texts=(), schema=corpus.schema)
    from ..recipes.train_writer import train_writer  # after reading, so that a fault in a file is reported at once

    options = ("preset", "minutes", "steps", "width", "batch_size", "seed")
    train_writer(corpus, args.output, dev=dev, **{name: getattr(args, name) for name in options})
