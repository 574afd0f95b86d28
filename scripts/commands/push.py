import argparse

from slotscribe import scripts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a folder that `export` or `train` wrote")
    parser.add_argument("repository", metavar="OWNER/NAME")
    parser.add_argument("--public", action="store_true", help="let anyone read it (default: private)")


def run(args: argparse.Namespace) -> None:
    print(scripts.push(args.folder, args.repository, public=args.public))
