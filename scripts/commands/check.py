import argparse
import os
import sys

from slotscribe.checking.reports import tally, terminal_report
from slotscribe.scripts.recipes.check import check

from .text_options import add_text_arguments, check_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help="a .jsonl or .html file; without it, the terminal")


def run(args: argparse.Namespace) -> None:
    results = check(args.tables, args.text_source, args.output, extractor=args.extractor, **check_options(args))
    colour = not os.environ.get("NO_COLOR") and (sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR")))
    for result in () if args.output else results:
        print(terminal_report(result, colour), end="\n\n")
    print(tally(results))
