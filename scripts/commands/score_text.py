import argparse
import json

from slotscribe.scripts.recipes.score_text import score_text

from .table_options import read_corpus
from .text_options import add_text_arguments

_LABELS = {
    "bleu": "BLEU",
    "rg_count": "RG count",
    "rg_precision": "RG precision",
    "cs_precision": "CS precision",
    "cs_recall": "CS recall",
    "cs_f1": "CS F1",
    "co": "CO",
    "derived_count": "Derived facts a text",
    "derived_precision": "Derived precision",
    "unverifiable_count": "Unverifiable a text",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_text_arguments(parser)
    parser.add_argument("--lowercase", action="store_true", help="ignore case in BLEU, as the E2E challenge did")
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 100")


def run(args: argparse.Namespace) -> None:
    corpus = read_corpus(args.tables, args)
    scores = score_text(corpus, args.text_source, extractor=args.extractor, group=args.group, lowercase=args.lowercase)
    if args.json:
        print(json.dumps(scores))
        return
    print(f"{'':<21}{'score':>7}  95% interval")
    for key, label in _LABELS.items():
        if scores[key] is not None:
            interval = f"  {scores[f'{key}_low']:.2f} to {scores[f'{key}_high']:.2f}" if f"{key}_low" in scores else ""
            print(f"{label:<21}{scores[key]:>7.2f}{interval}")
    print(scores["signature"])
