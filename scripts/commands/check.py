import argparse
import os
import sys

from slotscribe.checking.checked import coverage, tally
from slotscribe.checking.rows import CONTRADICTED
from slotscribe.checking.terminal_report import terminal_report
from slotscribe.scripts.recipes.check import check

from .text_options import add_text_arguments, check_options

ERROR_STATUS = 2  # 1 is for a contradicted claim.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help="a .jsonl or .html file; without it, the terminal")
    parser.add_argument("--strict", action="store_true", help="exit with status 1 if a claim is contradicted")


def run(args: argparse.Namespace) -> int:
    results = check(args.tables, args.text_source, args.output, extractor=args.extractor, **check_options(args))
    colour = not os.environ.get("NO_COLOR") and (sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR")))
    for result in () if args.output else results:
        print(terminal_report(result, colour), end="\n\n")
    print(coverage(results), tally(results), sep="\n")
    return int(args.strict and any(claim["verdict"] == CONTRADICTED for each in results for claim in each.claims))
