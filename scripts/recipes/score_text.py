"""BLEU, RG, CS and CO for one text a table."""

import logging
from typing import Any

from slotscribe.checking.loading import ExtractorSource
from slotscribe.files.errors import InputError
from slotscribe.metrics.bleu.corpus_scores import corpus_bleu
from slotscribe.metrics.content_scores import COMPARED, fact_scores, relation_generation
from slotscribe.sources.tables import read_tables

from .table_texts import Texts, texts_by_table

logger = logging.getLogger(__name__)


def score_text(
    tables: Any, texts: Texts, *, extractor: ExtractorSource = None, group: str | None = None, lowercase: bool = False
) -> dict[str, Any]:
    """`tables` is anything that `read_tables` takes or returns, and `texts` a list or a file.

    The scores that need references are None if the tables have none. `lowercase` is BLEU's.
    """
    corpus = read_tables(tables, group=group)
    groups = texts_by_table(corpus, texts, group)
    if crowded := next((number for number, given in enumerate(groups, 1) if len(given) > 1), None):
        raise InputError(f"table {crowded} has {len(groups[crowded - 1]):,} texts to score; give one text a table")
    given = ["".join(own) for own in groups]
    if not any(table.references for table in corpus.tables):
        logger.warning("The tables have no reference texts, so there is no BLEU, CS or CO.")
        return dict.fromkeys(["bleu", *COMPARED]) | relation_generation(given, corpus, extractor=extractor)
    bleu = corpus_bleu(given, [table.references for table in corpus.tables], lowercase=lowercase)
    scores = fact_scores(given, corpus, extractor=extractor)
    return {"bleu": bleu["bleu"], **scores, "signature": f"{scores['signature']}|bleu:{bleu['signature']}"}
