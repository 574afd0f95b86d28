import argparse
import json

from slotscribe.sources.analysis import analyze

from ..flags import with_flags
from .corpus_options import add_corpus_arguments, held_out
from .grammar_options import add_grammar_options, given_lists


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    add_grammar_options(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help="also write a report with plots (.html), or .json")
    parser.add_argument("--json", action="store_true", help="print JSON, with shares from 0 to 1")


def run(args: argparse.Namespace) -> None:
    analysis = analyze(*args.sources, **held_out(args), lists=given_lists(args), output=args.output)
    print(json.dumps(analysis.to_dict()) if args.json else with_flags(str(analysis)))
