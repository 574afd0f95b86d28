import argparse
import logging

from slotscribe import scripts

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("metric", metavar="NAME", help="conlleval, bleu, rg, cs or co")
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to write")


def run(args: argparse.Namespace) -> None:
    logger.info("Wrote the metric to %s.", scripts.export_metric(args.metric, args.output))
