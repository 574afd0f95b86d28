"""Grammars from any mix of grammar files, labelled utterances and lists."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..slots.sources import open_source
from ..slots.utterance import Utterance
from .extraction import extract_grammar
from .lists import given_list
from .model import Grammar
from .syntax import Choice, Node, Slot, parse


@dataclass
class Sources:
    utterances: list[Utterance]
    """The labelled utterances."""
    grammar: Grammar
    """All else: written templates, rules, lists, lookups and synonyms."""
    files: list[object]
    """What was read, which no output may replace."""

    def combined(self) -> Grammar:
        """Return the grammar with the templates and mentions of the utterances added."""
        return extract_grammar(self.utterances) + self.grammar

    def real_rows(self) -> list[Utterance]:
        if not self.utterances:
            raise InputError("augmenting adds the labelled utterances, and the sources hold only templates and lists")
        return self.utterances


def read_sources(*sources: Any, lists: Mapping[str, Any] | None = None) -> Sources:
    """Read sources of any kind; a `Grammar`, a `datasets.Dataset` and a list of utterances are sources too."""
    read = Sources([], Grammar(), [])
    for source in sources:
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
        from .yaml_writer import write_grammar

        write_grammar(grammar, output, read.files)
    return grammar


def _check_wanted(lists: Mapping[str, Any], read: Sources) -> None:
    """A list that fills no slot is a mistyped name, and would leave the data as it was without a word."""
    texts = [*(template.text for template in read.grammar.templates), *read.grammar.rules.values()]
    names = {span.label for utterance in read.utterances for span in utterance.spans}
    names.update(name for text in texts for name in _slot_names(parse(text)))
    for name in lists:
        if name not in names and not any(known.startswith(f"{name}.") for known in names):
            raise InputError(f"no slot is filled from a list {name!r}; the lists are {', '.join(sorted(names))}")


def _slot_names(nodes: tuple[Node, ...]) -> set[str]:
    inner = (_slot_names(option) for node in nodes if isinstance(node, Choice) for option in node.options)
    return {node.name for node in nodes if isinstance(node, Slot)}.union(*inner)
