import argparse
import gc

from slotscribe import scripts

from .grammar_options import SOURCE_HELP


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a tagger's folder or Hub id")
    parser.add_argument("source", metavar="SOURCE", help=f"a .txt file with one utterance a line, or {SOURCE_HELP}")
    parser.add_argument("-o", "--output", required=True, help="a .jsonl, .conll, .parquet or .yml (Rasa) file")


def run(args: argparse.Namespace) -> None:
    # By default the collector walks all of torch's and transformers' objects again and again: a fifth of the time.
    gc.set_threshold(200_000, 20, 100)
    scripts.tag(args.model, args.source, output=args.output)
