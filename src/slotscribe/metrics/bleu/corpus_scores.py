"""Corpus BLEU by sacrebleu, with any number of references a text."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from sacrebleu.metrics import BLEU

from slotscribe.files.errors import InputError


def corpus_bleu(
    texts: Sequence[str], references: Sequence[str | Sequence[str]], *, lowercase: bool = False, tokenize: str = "13a"
) -> dict[str, Any]:
    """Return `bleu` (0 to 100), its parts, and the `signature` that says which scores it can be compared with."""
    if len(texts) != len(references):
        raise InputError(f"there are {len(texts):,} texts and references for {len(references):,}")
    if not len(texts):
        raise InputError("there are no texts to score")
    groups = [
        [reference for reference in ([group] if isinstance(group, str) else group) if reference and reference.strip()]
        for group in references
    ]
    if [] in groups:
        raise InputError(f"text {groups.index([]) + 1} has no reference to be scored against")
    # `force` only silences a warning about tokenized text, which is how RotoWire is scored.
    metric = BLEU(lowercase=lowercase, tokenize=tokenize, force=True)
    score = metric.corpus_score(list(texts), list(zip_longest(*groups)))
    return {
        "bleu": min(score.score, 100.0),
        "precisions": score.precisions,
        "brevity_penalty": score.bp,
        "text_length": score.sys_len,
        "reference_length": score.ref_len,
        "signature": str(metric.get_signature()),
    }
