"""A schema's phrases: `(a|b)`, `[optional]`, `<rule>`, `{placeholder}`, and `*stars*` round the words that count."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ..errors import InputError
from ..grammar.syntax import Literal, Node, Rule, Slot, parse, slot_text
from .tokens import split

NUMBER, WORD, VALUE, NAME = "{number}", "{word}", "{value}", "{name}"
SUBJECT, OBJECT, OTHER, START = "{subject}", "{object}", "{other}", "{start}"
PLACEHOLDERS = (NUMBER, WORD, VALUE, NAME, SUBJECT, OBJECT, OTHER, START)
STAR = "*"
MAX_WORDINGS = 20_000
_MAX_DEPTH = 20
_PLACEHOLDER = re.compile(r"(\{[^{}]*\})")

Wording = tuple[str, ...]
T = TypeVar("T")


def expand(phrase: str, rules: Mapping[str, str], kinds: Collection[str] | None) -> list[str]:
    """Every string that a phrase allows. Without `kinds` it is an example, whose placeholders are keys."""
    placeholders = {*PLACEHOLDERS, *(f"{{{kind}}}" for kind in kinds or ())}

    def refuse(cause: str) -> InputError:
        return InputError(f"the phrase {phrase!r} {cause}")

    def limit(count: int) -> None:
        if count > MAX_WORDINGS:
            raise refuse(f"allows more than {MAX_WORDINGS:,} wordings; split it")

    def sequence(nodes: Sequence[Node], depth: int) -> list[str]:
        if depth > _MAX_DEPTH:
            raise refuse(f"nests more than {_MAX_DEPTH} deep, or uses a rule that refers to itself")
        heads = [""]
        for node in nodes:
            tails = choices(node, depth)
            limit(len(heads) * len(tails))
            heads = [head + tail for head in heads for tail in tails]
        return heads

    def choices(node: Node, depth: int) -> list[str]:
        if isinstance(node, Literal):
            return [" ".join(node.parts)]
        if isinstance(node, Slot):
            if kinds is None:
                return [slot_text(node.name, node.label)]
            if f"{{{node.name}}}" not in placeholders:
                raise refuse(f"uses {{{node.name}}}; the placeholders are {', '.join(sorted(placeholders))}")
            return [f"{{{node.name}}}"]
        if isinstance(node, Rule):
            if node.name not in rules:
                raise refuse(f"uses <{node.name}>, which is not under `rules`")
            return sequence(parse(rules[node.name]), depth + 1)
        found: list[str] = []
        for option in node.options:
            found += sequence(option, depth + 1)
            limit(len(found))
        return found

    texts = sequence(parse(phrase), 0)
    if any(text.count(STAR) not in (0, 2) for text in texts):
        raise refuse("needs its stars in one pair")
    return texts


def wordings(phrase: str, rules: Mapping[str, str], kinds: Collection[str]) -> list[Wording]:
    """Every sequence of tokens, placeholders and stars that a phrase allows."""
    found = (
        tuple(
            token for at, part in enumerate(_PLACEHOLDER.split(text)) for token in ([part] if at % 2 else split(part))
        )
        for text in expand(phrase, rules, kinds)
    )
    return [wording for wording in found if set(wording) - {STAR}]


class Trie(Generic[T]):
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
