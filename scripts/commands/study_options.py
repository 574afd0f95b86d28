"""What the `study` commands share."""

import argparse
import logging
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.scripts.studies.runs import Training
from slotscribe.scripts.studies.study import REPORT, SEEDS, Study

from .corpus_options import add_corpus_arguments, held_out

logger = logging.getLogger(__name__)


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def amounts(text: str) -> list[int | str]:
    return [int(word) if word.isdecimal() else word for word in names(text)]


def add_study_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="for the results; run again to resume")
    parser.add_argument("--seeds", type=int, default=SEEDS, metavar="K", help="runs a point (default: %(default)s)")
    parser.add_argument("--recipe", choices=("default", "paper"), default="paper")
    parser.add_argument("--cell", choices=("lstm", "gru"), default="lstm")
    parser.add_argument("--crf", action=argparse.BooleanOptionalAction, help="use a CRF layer (default: the recipe's)")
    parser.add_argument("--steps", type=int, help="training steps of every run (default: 3000)")
    parser.add_argument("--learning-rate", type=float, metavar="RATE", help="for the paper recipe (default: 0.001)")
    parser.add_argument("-n", type=int, help="utterances to generate (default: as many as the steps read, up to 20000)")
    parser.add_argument("--encoder", metavar="NAME", help="for the default recipe, as in `train tagger`")
    parser.add_argument("--generated-dev", action="store_true", help="pick checkpoints on generated utterances")
    parser.add_argument("--workers", type=int, metavar="N", help="local processes (default: one a core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument("--stored-only", action="store_true", help="train nothing; report the runs finished so far")


def run_study(call: Callable[..., Study], args: argparse.Namespace, **own: Any) -> None:
    shared = ["output", "seeds", "workers", "scheduler", "stored_only", *(field.name for field in fields(Training))]
    study = call(*args.sources, **held_out(args), **{name: getattr(args, name) for name in shared}, **own)
    print(study)
    logger.info("Wrote %s.", study.folder / REPORT)
    if study.failures:
        raise InputError(f"{len(study.failures)} runs failed, and the same command retries them: {study.failures[0]}")
