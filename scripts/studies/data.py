"""The three splits that runs use, kept apart from each other and packed for the trip to a worker."""

import hashlib
import json
import logging
import zlib
from dataclasses import dataclass
from functools import lru_cache

from slotscribe.files.errors import InputError
from slotscribe.slots.labelled_corpus import LabelledCorpus, set_aside, wording
from slotscribe.slots.utterance import Span, Utterance

TEST_SHARE, DEV_SHARE = 0.2, 0.1
MOST_DEV = 500

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Packed:
    name: str
    digest: str
    """Changes with any utterance of any split, and not with the name or format of a file."""
    payload: bytes


def with_all_splits(corpus: LabelledCorpus) -> LabelledCorpus:
    """Set aside what is missing from the training data, the same for every seed. No dev text is a test text."""
    if corpus.grammar.templates:
        raise InputError("a study draws its templates from real labelled utterances, not from a grammar", corpus.name)
    train, test = corpus.train, corpus.test
    if not test:
        train, test = set_aside(train, round(TEST_SHARE * len(train)))
        logger.info("%s has no test split, so %s utterances are set aside as one.", corpus.name, f"{len(test):,}")
    tested = set(map(wording, test))
    if tested.issubset(map(wording, train)):
        cause = "every test utterance is also in the training data; name the training split alone, or another test set"
        raise InputError(
            cause if test else "there are too few different utterances to set a test set aside", corpus.name
        )
    dev = [row for row in corpus.dev if wording(row) not in tested]
    if not any(row.spans for row in dev):
        train, dev = set_aside(train, min(max(round(DEV_SHARE * len(train)), 1), MOST_DEV), tested)
        reason = "no dev utterances outside its test set" if corpus.dev else "no dev split"
        logger.info("%s has %s, so %d training utterances are set aside as one.", corpus.name, reason, len(dev))
    if not all(any(row.spans for row in rows) for rows in (train, dev, test)):
        raise InputError("there are too few labelled utterances to make train, dev and test sets", corpus.name)
    return LabelledCorpus(corpus.name, train, set_aside(dev, MOST_DEV)[1], test, corpus.files)


def pack(corpus: LabelledCorpus) -> Packed:
    splits = [
        [(row.text, row.tokens, row.ner_tags, [span[:4] for span in row.spans], row.intent) for row in rows]
        for rows in (corpus.train, corpus.dev, corpus.test)
    ]
    text = json.dumps(splits).encode()
    return Packed(corpus.name, hashlib.sha256(text).hexdigest()[:16], zlib.compress(text))


@lru_cache(maxsize=8)
def unpack(packed: Packed) -> LabelledCorpus:
    train, dev, test = (
        [
            Utterance(text, tokens, tags, [Span(*each) for each in spans], intent)
            for text, tokens, tags, spans, intent in rows
        ]
        for rows in json.loads(zlib.decompress(packed.payload))
    )
    return LabelledCorpus(packed.name, train, dev, test)
