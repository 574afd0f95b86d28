import argparse
import json

from slotscribe.scripts.recipes.score_tags import score_tags

from .grammar_options import SOURCE_HELP


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help=SOURCE_HELP)
    parser.add_argument("predicted", metavar="PREDICTED", help="the same texts in the same order, in any format")
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")


def run(args: argparse.Namespace) -> None:
    scores = score_tags(args.gold, args.predicted)
    print(json.dumps(scores.to_dict(), ensure_ascii=False) if args.json else scores)
