"""A schema's phrases: `(a|b)`, `[optional]`, `<rule>`, `{placeholder}`, and `*stars*` round the words that count."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from ..errors import InputError
from .tokens import split

NUMBER, WORD, VALUE, SUBJECT, OBJECT, OTHER, START = (
    "{number}",
    "{word}",
    "{value}",
    "{subject}",
    "{object}",
    "{other}",
    "{start}",
)
STAR = "*"
MAX_WORDINGS = 20_000
_MAX_DEPTH = 20
_PART = re.compile(r"<[^<>]*>|\{[^{}]*\}|\\.|[()\[\]|*]|[^<{()\[\]|*\\]+|.", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]"}

Wording = tuple[str, ...]
T = TypeVar("T")


def expand(phrase: str, rules: Mapping[str, str], kinds: Collection[str]) -> list[Wording]:
    """Every sequence of tokens, placeholders and stars that a phrase allows."""
    placeholders = {NUMBER, WORD, VALUE, SUBJECT, OBJECT, OTHER, START, *(f"{{{kind}}}" for kind in kinds)}

    def refuse(cause: str) -> InputError:
        return InputError(f"the phrase {phrase!r} {cause}")

    def choices(parts: Iterator[str], closer: str | None, depth: int) -> list[Wording]:
        if depth > _MAX_DEPTH:
            raise refuse(f"nests more than {_MAX_DEPTH} deep, or uses a rule that refers to itself")
        finished: list[Wording] = []
        current: list[Wording] = [()]
        for part in parts:
            if part == closer:
                return finished + current
            if part == "|":
                finished, current = finished + current, [()]
                continue
            options = part_choices(part, parts, depth)
            if len(finished) + len(current) * len(options) > MAX_WORDINGS:
                raise refuse(f"allows more than {MAX_WORDINGS:,} wordings; split it")
            current = [head + tail for head in current for tail in options]
        if closer:
            raise refuse(f"lacks a closing {closer}")
        return finished + current

    def part_choices(part: str, parts: Iterator[str], depth: int) -> list[Wording]:
        if part in _CLOSERS:
            return choices(parts, _CLOSERS[part], depth + 1) + ([()] if part == "[" else [])
        if part in _CLOSERS.values():
            raise refuse(f"has a {part} that nothing opens")
        if part[0] == "<" and part[-1] == ">":
            if part[1:-1] not in rules:
                raise refuse(f"uses {part}, which is not under `rules`")
            return choices(iter(_PART.findall(rules[part[1:-1]])), None, depth + 1)
        if part[0] == "{" and part not in placeholders:
            raise refuse(f"uses {part}; the placeholders are {', '.join(sorted(placeholders))}")
        return [(part,) if part[0] in "{*" else tuple(split(part.removeprefix("\\")))]

    wordings = choices(iter(_PART.findall(phrase)), None, 0)
    if any(wording.count(STAR) not in (0, 2) for wording in wordings):
        raise refuse("needs its stars in one pair")
    return [wording for wording in wordings if set(wording) - {STAR}]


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
