"""Trains a fact extractor on tables with texts, and saves it with its card."""

import logging
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotscribe.checking.alignment.answers import with_answers
from slotscribe.checking.alignment.superlatives import with_superlatives
from slotscribe.files.outputs import output_folder
from slotscribe.model_cards.card_templates import write_card
from slotscribe.model_cards.provenance import origins
from slotscribe.sources.tables import read_tables

logger = logging.getLogger(__name__)


def train_extractor(tables: Any, output: str | os.PathLike[str], *, seed: int = 0) -> Path:
    """`tables` is anything that `read_tables` takes or returns. The texts need no labels."""
    corpus = read_tables(tables)
    described = corpus.with_texts()
    with output_folder(output, corpus.files) as folder:
        from slotscribe.scripts.recipes.extractor_training import train

        texts = sum(len(table.references) for table in described)
        logger.info("Aligning %s texts with their tables.", f"{texts:,}")
        schema = with_superlatives(with_answers(replace(corpus.schema, extractor=None), described), described)
        extractor, aligned = train(described, schema, Path(output).resolve().name, seed)
        extractor.save(folder)
        about = {"name": extractor.name, "keys": extractor.labels.kinds, "data": origins([corpus])}
        write_card(folder, "extractor", texts=texts, aligned=aligned, seed=seed, **about)
    logger.info("Learned from %s stated cells. Use it with `extractor=%r`", f"{aligned:,}", os.fspath(output))
    return Path(output)
