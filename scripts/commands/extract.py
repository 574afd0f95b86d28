import argparse
import logging

from slotscribe.sources.grammars import extract

from .grammar_options import SOURCES_HELP, add_grammar_options, given_lists

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCES_HELP)
    parser.add_argument("-o", "--output", required=True, help="the grammar to write, a .yaml file")
    add_grammar_options(parser)


def run(args: argparse.Namespace) -> None:
    grammar = extract(*args.sources, output=args.output, lists=given_lists(args))
    logger.info("wrote %s templates and %d lists to %s", f"{len(grammar.templates):,}", len(grammar.lists), args.output)
