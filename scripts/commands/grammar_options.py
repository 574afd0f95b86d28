"""The options of every command that reads grammars."""

import argparse

from slotscribe.files.errors import InputError

SOURCE_HELP = "a file of utterances, a folder, a Hub dataset id, or a benchmark (snips:train)"
SOURCES_HELP = "grammars and labelled utterances: files, folders, Hub dataset ids or benchmarks (snips:train)"


def add_grammar_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--list",
        dest="lists",
        action="append",
        default=[],
        metavar="NAME=FILE[:COLUMN]",
        help="add the values in a TXT, CSV or Excel file to a list; may be repeated",
    )


def given_lists(args: argparse.Namespace) -> dict[str, str]:
    """The `--list` options as the `lists` argument of `generate`."""
    lists: dict[str, str] = {}
    for option in args.lists:
        name, _, file = option.partition("=")
        if not name or not file:
            raise InputError(f"write --list as NAME=FILE or NAME=FILE:COLUMN, not {option!r}")
        if name in lists:
            raise InputError(f"--list names {name!r} twice; put the values in one file")
        lists[name] = file
    return lists
