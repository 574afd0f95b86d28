"""The token sequences that phrases allow, and finding them in a text."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from slotscribe.tables.phrase_syntax import STAR, expand

from .tokens import split

_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")

Wording = tuple[str, ...]


def wordings(phrase: str, rules: Mapping[str, str], kinds: Collection[str]) -> list[Wording]:
    """Every sequence of tokens, placeholders and stars that a phrase allows."""
    found = (
        tuple(
            token for at, part in enumerate(_PLACEHOLDER.split(text)) for token in ([part] if at % 2 else split(part))
        )
        for text in expand(phrase, rules, kinds)
    )
    return [wording for wording in found if set(wording) - {STAR}]


class Trie[T]:
    """Token sequences, each with its meanings."""

    _MEANINGS = ""

    def __init__(self) -> None:
        self.root: dict[str, Any] = {}

    def add(self, tokens: Sequence[str], meaning: T) -> None:
        node = self.root
        for token in tokens:
            node = node.setdefault(token, {})
        node.setdefault(self._MEANINGS, []).append(meaning)

    def longest(self, tokens: Sequence[str], at: int) -> tuple[int, list[T]]:
        """Where the longest sequence from `at` ends, and its meanings."""
        node, end, meanings = self.root, at, []
        while at < len(tokens) and (child := node.get(tokens[at])) is not None:
            node, at = child, at + 1
            if self._MEANINGS in node:
                end, meanings = at, node[self._MEANINGS]
        return end, meanings

    def matches(self, readings: Sequence[Sequence[str]]) -> Iterator[tuple[int, int, T]]:
        """Every match in a text whose tokens can each be read in several ways."""
        root, active = self.root, []
        for at, options in enumerate(readings):
            active.append((at, root))
            active = [(start, node[option]) for start, node in active for option in options if option in node]
            for start, node in active:
                for meaning in node.get(self._MEANINGS, ()):
                    yield start, at + 1, meaning
