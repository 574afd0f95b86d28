import argparse
import logging

from slotscribe import scripts
from slotscribe.slots.grammar.distributions import CONDITIONS

from .grammar_options import SOURCES_HELP, add_grammar_options, given_lists

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCES_HELP)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="the folder to save the model in")
    parser.add_argument("--dev", metavar="SOURCE", help="labelled utterances that pick the best checkpoint")
    parser.add_argument("--recipe", choices=("default", "paper"), default="default")
    parser.add_argument(
        "--encoder",
        metavar="NAME",
        help="a Hub id or folder to fine-tune, or `none` to download nothing (default: MiniLM's word-piece table)",
    )
    add_grammar_options(parser)
    parser.add_argument(
        "--distribution",
        metavar="NAME",
        help=f"turn the recipe's own generation off and train on one of: {', '.join(CONDITIONS)}",
    )
    parser.add_argument("-n", type=int, default=20_000, help="utterances to generate (default: %(default)s)")
    parser.add_argument("--steps", type=int, help="training steps (default: set by the recipe)")
    parser.add_argument("--cell", choices=("lstm", "gru"), default="lstm")
    parser.add_argument(
        "--crf", action=argparse.BooleanOptionalAction, help="use a CRF layer (default: yes, but not in `paper`)"
    )
    parser.add_argument("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> None:
    names = ("output", "dev", "recipe", "encoder", "distribution", "n", "steps", "cell", "crf", "seed")
    lists = given_lists(args)
    scripts.train_tagger(*args.sources, lists=lists, **{name: getattr(args, name) for name in names})
    logger.info("Saved the tagger in %s.", args.output)
