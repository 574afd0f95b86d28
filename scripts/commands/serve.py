import argparse
from importlib.util import find_spec

from slotscribe import space
from slotscribe.files.errors import InputError
from slotscribe.space.limits import TRAINING_MINUTES

from ..recipes.write import SHIPPED_WRITER
from .table_options import TABLES_HELP, add_table_options, read_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: GRADIO_SERVER_NAME, or else 127.0.0.1)")
    parser.add_argument("--port", type=int, help="default: GRADIO_SERVER_PORT, or else the first free one from 7860")
    writer = "a folder, a Hub id, or none for sentence templates alone (default: %(default)s)"
    parser.add_argument("--writer", metavar="MODEL", default=SHIPPED_WRITER, help=writer)
    parser.add_argument("--tables", metavar="TABLES", help=f"tables to show every visitor: {TABLES_HELP}")
    minutes = "the longest that a visitor's training may run (default: %(default)g)"
    parser.add_argument("--minutes", type=float, default=TRAINING_MINUTES, metavar="M", help=minutes)
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    if find_spec("gradio") is None:
        raise InputError("serve needs Gradio; in slotscribe's folder, run: pip install '.[space]'")
    if args.port is not None and not 0 < args.port < 2**16:
        raise InputError(f"a port is a number from 1 to 65535, not {args.port}")
    if not args.tables and (args.schema or args.group or args.table_per_file or args.text_files or args.sheet):
        raise InputError("the options for reading tables need --tables")
    tables = read_corpus(args.tables, args) if args.tables else None
    writer = None if args.writer == "none" else args.writer
    space.serve(host=args.host, port=args.port, writer=writer, tables=tables, minutes=args.minutes)
