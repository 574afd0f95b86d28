"""Labelled utterances as train, dev and test."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from random import Random

from .grammar.grammar import Grammar
from .utterance import Utterance


@dataclass
class LabelledCorpus:
    """`dev` and `test` may be empty."""

    name: str
    train: list[Utterance]
    dev: list[Utterance]
    test: list[Utterance]
    files: list[object] = field(default_factory=list)
    """What was read, which no output may replace."""
    grammar: Grammar = field(default_factory=Grammar)
    """Written templates and lists that came with the training data."""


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
