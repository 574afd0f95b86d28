import argparse

from slotscribe.writing.written import check_texts_output

from ..recipes.write import write
from .table_options import TABLES_HELP, add_table_options, read_corpus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a folder, a Hub id, rotowire, or a YAML file of templates")
    parser.add_argument("tables", metavar="TABLES", help=TABLES_HELP)
    parser.add_argument("-o", "--output", metavar="OUT", required=True, help=".txt, or .jsonl with each text's cells")
    model = parser.add_argument_group("with a model")
    model.add_argument("--free", action="store_true", help="let the text go beyond the table, as published systems do")
    model.add_argument("--tokenized", action="store_true", help="spell the text as the training corpus does")
    model.add_argument("--words", type=int, metavar="N", help="about how long each text should be")
    for option, verb in (("--include", "must"), ("--exclude", "must not")):
        wish = f"an entity that {verb} appear; may be repeated"
        model.add_argument(option, action="append", default=[], metavar="NAME", help=wish)
    templates = parser.add_argument_group("with templates")
    templates.add_argument("--per-table", type=int, default=1, metavar="N", help="texts for each table")
    templates.add_argument("--seed", type=int, default=0, metavar="S")
    add_table_options(parser)


def run(args: argparse.Namespace) -> None:
    check_texts_output(args.output)
    options = ("free", "tokenized", "words", "include", "exclude", "per_table", "seed")
    write(args.model, read_corpus(args.tables, args), args.output, **{name: getattr(args, name) for name in options})
