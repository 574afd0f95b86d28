"""The arguments of every command that reads whole corpora, each with its splits."""

import argparse
from typing import Any

from slotscribe.files.errors import InputError

from .grammar_options import SOURCE_HELP


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help=f"one corpus each: {SOURCE_HELP}")
    for part in ("test", "dev"):
        described = f"the {part} set, once for each SOURCE (default: the source's own split)"
        parser.add_argument(f"--{part}", action="append", metavar="SOURCE", help=described)


def held_out(args: argparse.Namespace) -> dict[str, Any]:
    """`--test` and `--dev` as the Python calls take them."""
    given = {part: sources for part in ("test", "dev") if (sources := getattr(args, part))}
    for part, sources in given.items():
        if len(sources) != len(args.sources):
            raise InputError(f"give --{part} once for each SOURCE, in the same order, or not at all")
    return {part: sources if len(sources) > 1 else sources[0] for part, sources in given.items()}
