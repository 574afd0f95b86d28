"""Recognises, under any name and in any format, the benchmarks whose terms forbid republishing.

`fingerprints.json` is what `stored_form` gives for each of them. It holds hashes, and no text.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path

from ..slots.utterance import Utterance
from ..tables.table import Table

FINGERPRINTS = Path(__file__).with_name("fingerprints.json")

_WIDTH = 8
_STOCK_PHRASE_LETTERS = 25  # Anyone may write a shorter text.
_ARTICLE_LETTERS = 400  # Nobody writes a longer one by chance.
# MEDIA cannot be had without a licence, so it is known by its labels.
_MEDIA_LABELS = {"command-tache", "lienRef-coRef", "localisation-ville", "sejour-nbNuit", "chambre-type", "connectProp"}


def recognised(rows: Sequence[Utterance | Table]) -> list[str]:
    """The benchmarks that these rows were taken or generated from."""
    sentences, articles = _fingerprints(rows)
    found = []
    for name, stored in json.loads(FINGERPRINTS.read_bytes()).items():
        known = {stored[at : at + _WIDTH] for at in range(0, len(stored), _WIDTH)}
        # A few sentences of a large corpus on the same subject may be equal by chance.
        if len(sentences & known) >= min(max(2, len(sentences) / 50), 50) or articles & known:
            found.append(name)
    labels = {span.label for row in rows if isinstance(row, Utterance) for span in row.spans}
    return found + ["media"] * (len(labels & _MEDIA_LABELS) >= 3)


def stored_form(rows: Iterable[Utterance | Table]) -> str:
    return "".join(sorted(set.union(*_fingerprints(rows))))


def _fingerprints(rows: Iterable[Utterance | Table]) -> tuple[set[str], set[str]]:
    """Of a quarter of the sentences, picked by their hash, and of every article."""
    sentences, articles = set(), set()
    for text in {text for row in rows for text in _texts(row)}:
        letters = re.sub(r"[\W_]+", "", text.lower())
        digest = blake2b(letters.encode(), digest_size=7).digest()
        if len(letters) >= _ARTICLE_LETTERS:
            articles.add(b64encode(digest[1:]).decode())
        elif len(letters) >= _STOCK_PHRASE_LETTERS and digest[0] < 64:
            sentences.add(b64encode(digest[1:]).decode())
    return sentences, articles


def _texts(row: Utterance | Table) -> Iterator[str]:
    if isinstance(row, Table):
        yield from row.references
        return
    yield row.text
    # The words around the mentions survive generation.
    edges = [0, *(edge for span in row.spans for edge in span[:2]), None]
    yield "".join(row.text[start:end] for start, end in list(pairwise(edges))[::2])
