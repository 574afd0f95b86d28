"""A corpus as train, dev and test, from a source that may bring its own splits."""

import os
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

from slotscribe.corpora.slot_benchmarks import BENCHMARKS
from slotscribe.files.errors import InputError
from slotscribe.files.splits import canonical_split
from slotscribe.slots.grammar.grammar import Grammar
from slotscribe.slots.utterance import Utterance

from .grammars import read_sources
from .location import locate, source_name
from .utterances import stream_utterances, utterance_splits


@dataclass
class Corpus:
    """`dev` and `test` may be empty."""

    name: str
    train: list[Utterance]
    dev: list[Utterance]
    test: list[Utterance]
    files: list[object] = field(default_factory=list)
    """What was read, which no output may replace."""
    grammar: Grammar = field(default_factory=Grammar)
    """Written templates and lists that came with the training data."""


def read_corpus(source: Any, test: Any = None, dev: Any = None, lists: Mapping[str, Any] | None = None) -> Corpus:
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
    return Corpus(name, train, held_out["dev"], held_out["test"], read.files, read.grammar)


def read_corpora(
    sources: Sequence[Any], test: Any = None, dev: Any = None, lists: Mapping[str, Any] | None = None
) -> list[Corpus]:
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


def wording(row: Utterance) -> str:
    """Equal for utterances that differ only in case and spacing."""
    return "".join(row.text.split()).casefold()


def set_aside(
    rows: Sequence[Utterance], count: int, barred: Container[str] = ()
) -> tuple[list[Utterance], list[Utterance]]:
    """Return the rest and about `count` rows. Copies of one text stay on one side."""
    copies: dict[str, list[Utterance]] = {}
    for row in rows:
        copies.setdefault(wording(row), []).append(row)
    # `random()` alone is promised to give the same numbers in every Python.
    random = Random(0)
    aside: list[Utterance] = []
    for text in sorted(copies, key=lambda _: random.random()):
        if text not in barred and len(aside) + len(copies[text]) <= count:
            aside += copies.pop(text)
    return [row for row in rows if wording(row) in copies], aside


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
