import argparse

from slotscribe.scripts.studies.curve import study_curve
from slotscribe.scripts.studies.plans import SIZES
from slotscribe.slots.grammar.distributions import CONDITIONS

from .study_options import add_study_arguments, amounts, names, run_study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    described = f"numbers of real utterances (default: {','.join(map(str, SIZES))})"
    parser.add_argument("--sizes", type=amounts, default=SIZES, metavar="N,N,...", help=described)
    described = f"some of {', '.join(CONDITIONS)} (default: all seven), length_zipf and recipe"
    parser.add_argument("--conditions", type=names, default=CONDITIONS, metavar="NAME,...", help=described)
    add_study_arguments(parser)


def run(args: argparse.Namespace) -> None:
    run_study(study_curve, args, sizes=args.sizes, conditions=args.conditions)
