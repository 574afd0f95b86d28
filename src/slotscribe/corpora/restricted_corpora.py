"""Recognises, under any name and in any format, the benchmarks whose terms forbid republishing.

`fingerprints.json` is what `stored_form` gives for each of them. It holds hashes, and no text.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path

from slotscribe.slots.utterance import Utterance
from slotscribe.tables.table import Table

FINGERPRINTS = Path(__file__).with_name("fingerprints.json")

_WIDTH = 8
_STOCK_PHRASE_LETTERS = 25  # Anyone may write a shorter text.
_ARTICLE_LETTERS = 400  # Nobody writes a longer one by chance.
# MEDIA cannot be had without a licence, so it is known by its labels.
_MEDIA_LABELS = {"command-tache", "lienRef-coRef", "localisation-ville", "sejour-nbNuit", "chambre-type", "connectProp"}


def recognised(rows: Sequence[Utterance | Table]) -> list[str]:
    """The benchmarks that these rows were taken or generated from."""
    texts, templates, articles = _fingerprints(rows)
    found = []
    for name, stored in json.loads(FINGERPRINTS.read_bytes()).items():
        known = {stored[at : at + _WIDTH] for at in range(0, len(stored), _WIDTH)}
        # People who write on the same subject do hit on a few of the same sentences.
        if articles & known or any(len(own & known) >= min(max(2, len(own) / 5), 25) for own in (texts, templates)):
            found.append(name)
    labels = {span.label for row in rows if isinstance(row, Utterance) for span in row.spans}
    return found + ["media"] * (len(labels & _MEDIA_LABELS) >= 3)


def stored_form(rows: Sequence[Utterance | Table]) -> str:
    return "".join(sorted(set.union(*_fingerprints(rows))))


def _fingerprints(rows: Sequence[Utterance | Table]) -> tuple[set[str], set[str], set[str]]:
    """Of a quarter of the texts and of the templates, picked by their hash, and of every article."""
    texts = _letters(text for row in rows for text in (row.references if isinstance(row, Table) else [row.text]))
    templates = _letters(_template(row) for row in rows if isinstance(row, Utterance))
    articles = {text for text in texts if len(text) >= _ARTICLE_LETTERS}
    return _hashes(texts, share=0.25), _hashes(templates, share=0.25), _hashes(articles, share=1)


def _template(row: Utterance) -> str:
    """The words around the mentions, which survive generation."""
    edges = [0, *(edge for span in row.spans for edge in span[:2]), len(row.text)]
    return "".join(row.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def _letters(texts: Iterable[str]) -> set[str]:
    return {re.sub(r"[\W_]+", "", text.lower()) for text in set(texts)}


def _hashes(texts: set[str], share: float) -> set[str]:
    digests = (blake2b(text.encode(), digest_size=7).digest() for text in texts if len(text) >= _STOCK_PHRASE_LETTERS)
    return {b64encode(digest[1:]).decode() for digest in digests if digest[0] < 256 * share}
