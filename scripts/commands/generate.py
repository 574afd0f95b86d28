import argparse
import logging

from slotscribe.files.errors import InputError
from slotscribe.slots.grammar.distributions import DEFAULT_DISTRIBUTION, DISTRIBUTIONS
from slotscribe.slots.grammar.generated import write_splits
from slotscribe.slots.grammar.report import spell_count
from slotscribe.sources.generation import generate, generate_splits
from slotscribe.sources.grammars import read_grammar

from .grammar_options import SOURCES_HELP, add_grammar_options, given_lists

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=SOURCES_HELP)
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("-o", "--output", help="a .jsonl, .conll, .parquet or .yml (Rasa) file")
    goal.add_argument("--count", action="store_true", help="only print the number of possible sentences")
    parser.add_argument("-n", type=int, default=20_000, help="the number of utterances (default: %(default)s)")
    parser.add_argument(
        "--distribution",
        default=DEFAULT_DISTRIBUTION,
        metavar="NAME",
        help=f"{', '.join(DISTRIBUTIONS)} (default: %(default)s)",
    )
    parser.add_argument("--augment", action="store_true", help="also write each labelled utterance once")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--splits",
        metavar="TRAIN,DEV,TEST",
        help="shares such as 80,10,10: write NAME.train.EXT and so on, with no template or mention in common",
    )
    add_grammar_options(parser)


def run(args: argparse.Namespace) -> None:
    lists = given_lists(args)
    options = {"n": args.n, "distribution": args.distribution, "augment": args.augment, "seed": args.seed}
    if args.count:
        print(spell_count(read_grammar(*args.sources, lists=lists).count()))
    elif args.splits:
        dev, test = _held_out_shares(args.splits)
        splits = generate_splits(*args.sources, dev=dev, test=test, lists=lists, **options)
        for path, report in write_splits(splits, args.output).items():
            logger.info("%s: %s", path, report)
    else:
        logger.info("%s", generate(*args.sources, lists=lists, **options).write(args.output))


def _held_out_shares(written: str) -> tuple[float, float]:
    try:
        train, dev, test = map(float, written.split(","))
        return dev / (train + dev + test), test / (train + dev + test)
    except ValueError, ZeroDivisionError:
        raise InputError(f"write --splits as three numbers, such as 80,10,10 or 90,0,10, not {written!r}") from None
