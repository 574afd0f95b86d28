"""Grammars from any mix of grammar files, labelled utterances and lists."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.slots.grammar.extraction import with_extracted
from slotscribe.slots.grammar.grammar import Grammar
from slotscribe.slots.grammar.lists import given_list
from slotscribe.slots.utterance import Utterance

from .utterances import open_source

logger = logging.getLogger(__name__)


@dataclass
class Sources:
    utterances: list[Utterance]
    """The labelled utterances."""
    grammar: Grammar
    """All else: written templates, rules, lists, lookups and synonyms."""
    files: list[object]
    """What was read, which no output may replace."""

    def combined(self) -> Grammar:
        return with_extracted(self.grammar, self.utterances)

    def real_rows(self) -> list[Utterance]:
        if not self.utterances:
            raise InputError("augmenting adds the labelled utterances, and the sources hold only templates and lists")
        return self.utterances


def read_sources(*sources: Any, lists: Mapping[str, Any] | None = None) -> Sources:
    """Read sources of any kind; a `Grammar`, a `datasets.Dataset` and a list of utterances are sources too."""
    read = Sources([], Grammar(), [])
    for source in (each for given in sources for each in (given if _are_paths(given) else [given])):
        contents = open_source(source)
        read.utterances += contents.utterances
        read.grammar += contents.grammar
        read.files += contents.files
    if lists:
        _check_wanted(lists, read)
        read.grammar += Grammar(lists={name: given_list(name, given, read.files) for name, given in lists.items()})
    return read


def read_grammar(*sources: Any, lists: Mapping[str, Any] | None = None) -> Grammar:
    return read_sources(*sources, lists=lists).combined()


def extract(
    *sources: Any, output: str | os.PathLike[str] | None = None, lists: Mapping[str, Any] | None = None
) -> Grammar:
    """Return the templates and mention lists of labelled utterances, and write them to `output` if it is given."""
    read = read_sources(*sources, lists=lists)
    grammar = read.combined()
    if output is not None:
        from slotscribe.slots.grammar.yaml_writer import write_grammar

        write_grammar(grammar, output, read.files)
    return grammar


def _are_paths(given: Any) -> bool:
    return isinstance(given, list | tuple) and all(isinstance(each, str | os.PathLike) for each in given)


def _check_wanted(lists: Mapping[str, Any], read: Sources) -> None:
    """A mistyped name would leave the data as it was. But a few utterances may lack labels of a catalogue."""
    names = {span.label for utterance in read.utterances for span in utterance.spans}
    names.update(slot.name for slot in read.grammar.slots())
    unused = [
        name
        for name in lists
        if not any(known == name or known.startswith((f"{name}.", f"{name}:")) for known in names)
    ]
    for name in unused:
        if len(unused) == len(lists) or get_close_matches(name, names - lists.keys(), cutoff=0.8):
            raise InputError(f"no slot is filled from a list {name!r}; the lists are {', '.join(sorted(names))}")
    if unused:
        logger.warning("No slot is filled from these lists: %s.", ", ".join(unused))
