import argparse

from slotscribe.scripts.studies.plans import TEMPLATE_COUNTS
from slotscribe.scripts.studies.templates import study_templates
from slotscribe.slots.grammar.distributions import DISTRIBUTIONS

from .study_options import add_study_arguments, amounts, run_study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    described = f"numbers of templates (default: {','.join(map(str, TEMPLATE_COUNTS))})"
    parser.add_argument("--sizes", type=amounts, default=TEMPLATE_COUNTS, metavar="N,N,...", help=described)
    parser.add_argument("--distribution", choices=DISTRIBUTIONS, default="uniform")
    add_study_arguments(parser)


def run(args: argparse.Namespace) -> None:
    run_study(study_templates, args, sizes=args.sizes, distribution=args.distribution)
