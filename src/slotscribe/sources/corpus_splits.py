"""A corpus as train, dev and test, from a source that may bring its own splits."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from slotscribe.corpora.slot_benchmarks import BENCHMARKS
from slotscribe.files.errors import InputError
from slotscribe.files.splits import canonical_split
from slotscribe.slots.labelled_corpus import LabelledCorpus

from .grammars import read_sources
from .location import locate, source_name
from .utterances import stream_utterances, utterance_splits


def read_corpus(
    source: Any, test: Any = None, dev: Any = None, lists: Mapping[str, Any] | None = None
) -> LabelledCorpus:
    """A source with a train split, bare or as `NAME:train`, brings its other splits. `test` and `dev` replace them."""
    name, splits = _own_splits(source)
    read = read_sources(splits["train"], lists=lists)
    train = [row for row in read.utterances if row.tokens]
    if not read.grammar.templates and not any(row.spans for row in train):
        raise InputError("there are no labelled slots here", source_name(source))
    held_out = {}
    for part, given in (("dev", dev), ("test", test)):
        # A bare `snips` as test data would hold the training split too.
        others = splits if given is None else _own_splits(given, from_train=False)[1]
        chosen = others.get(part, given)
        rows = [] if chosen is None else [row for row in stream_utterances(chosen, read.files) if row.tokens]
        labelled = any(row.spans for row in rows)
        if given is not None and not labelled:
            raise InputError(f"the {part} data has no labelled slots", source_name(given))
        held_out[part] = rows if labelled else []  # Some datasets hide their test labels.
    return LabelledCorpus(name, train, held_out["dev"], held_out["test"], read.files, read.grammar)


def read_corpora(
    sources: Sequence[Any], test: Any = None, dev: Any = None, lists: Mapping[str, Any] | None = None
) -> list[LabelledCorpus]:
    """Read each source as a corpus with a name of its own. For several, `test` and `dev` list one source each."""
    if not sources:
        raise InputError("name at least one corpus")
    others = [[given] if len(sources) == 1 else given or [None] * len(sources) for given in (test, dev)]
    if any(not isinstance(given, list | tuple) or len(given) != len(sources) for given in others):
        raise InputError(f"there are {len(sources)} corpora, so give as many test or dev sources, in the same order")
    corpora = [read_corpus(*each, lists) for each in zip(sources, others[0], others[1], strict=True)]
    names = [corpus.name for corpus in corpora]
    for number, corpus in enumerate(corpora, 1):
        if names.count(corpus.name) > 1:
            corpus.name += f" ({number})"
    return corpora


def _own_splits(source: Any, from_train: bool = True) -> tuple[str, dict[str, Any]]:
    """Return a short name, and a source for each split. With `from_train`, `NAME:train` brings the others."""
    if isinstance(source, dict) and "train" in source:
        return "corpus", {canonical_split(str(part)): rows for part, rows in source.items()}
    location = locate(source, BENCHMARKS)
    if from_train and location.split == "train":
        location = location.with_split(None)
    found = utterance_splits(location)
    if not isinstance(source, str | os.PathLike):
        name = "corpus"
    elif isinstance(location.place, Path) and not location.split:
        name = (location.place if location.kind == "file" else location.place.resolve()).name
    else:
        name = location.name
    return name, found if "train" in found else {"train": source}
