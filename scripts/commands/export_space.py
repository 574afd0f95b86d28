import argparse
import logging

from slotscribe import scripts

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="the folder to write")


def run(args: argparse.Namespace) -> None:
    logger.info("Wrote the Space to %s.", scripts.export_space(args.output))
