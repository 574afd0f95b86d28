"""The ways in which a text can name the entities of one table."""

from collections.abc import Container, Sequence
from copy import copy
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity

from .document import Mention, NamePart
from .phrases import Trie, Wording
from .text_values import Value
from .tokens import FUNCTION_WORDS, Tokens, as_digits, split

FULL, SHORT, OTHER, PARTIAL = range(4)
_MAX_NAME_WORDS = 6
SUFFIXES = ("jr", "sr", "ii", "iii", "iv")


class Name(NamedTuple):
    """A lower rank wins, so that a city beats a first name that is spelled the same."""

    rank: int
    entity: int | None
    kind: str
    key: str
    needs_capital: bool


@lru_cache(maxsize=16384)
def spellings(name: str) -> tuple[Wording, ...]:
    """With and without the dots of initials, and without Jr. or III."""
    words = as_digits(split(name))
    while words and words[-1] in (".", ","):
        words.pop()
    found = [words]
    if len(words) > 2 and words[-1] in SUFFIXES:
        bare = [word for word in words[:-1] if word != ","]
        found += [bare, [*bare, words[-1]], [*bare, ",", words[-1]]]
    for words in list(found):
        if len(words) > 4 and words[1] == words[3] == ".":
            found += [[words[0] + words[2], *words[4:]], [*words[:3], *words[4:]]]
        elif len(words) > 1 and len(words[0]) == 2 and name[:2].isupper():
            found.append([words[0][0], ".", words[0][1], ".", *words[1:]])
    return tuple(dict.fromkeys(tuple(words) for words in found if words))


def other_names(schema: Schema) -> Trie[Name]:
    """The names that the schema knows, for when a table lacks them."""
    others: Trie[Name] = Trie()
    for kind, spec in schema.entities.items():
        for name in spec.get("others", ()):
            for words in (words for text in (name, *schema.aliases.get(name, ())) for words in spellings(text)):
                others.add(words, Name(OTHER, None, kind, spec["name"], name[0].isupper()))
    return others


class Names:
    """Finds the names and values of one table in a text, remembering who was named last."""

    def __init__(
        self,
        schema: Schema,
        entities: Sequence[Entity],
        others: Trie[Name],
        values: Sequence[Trie[Value]],
        known_words: Container[str],
        date_keys: list[str],
    ) -> None:
        self.kinds = [schema.kind_of(entity) for entity in entities]
        self.full = [schema.name_of(entity) or "" for entity in entities]
        self.links: list[dict[str, int]] = [{} for _ in entities]
        self.members: dict[str | None, list[int]] = {}
        self.date_keys = date_keys
        self._schema, self._known = schema, known_words
        self._last_named: dict[int | None, int] = {}
        own: Trie[Name] = Trie()
        self._tries: list[Trie[Name] | Trie[Value]] = [own, others, *values]
        rows = {(kind, name): row for row, (kind, name) in enumerate(zip(self.kinds, self.full, strict=True))}
        for row, (entity, kind) in enumerate(zip(entities, self.kinds, strict=True)):
            self.members.setdefault(kind, []).append(row)
            if kind is not None:
                self._index(own, row, entity, kind)
                for key, link in schema.entities[kind].get("links", {}).items():
                    if (target := rows.get((link["to"], entity.get(key, "")))) is not None:
                        self.links[row][link["to"]] = target
        self.openers: set[str] = set().union(*(trie.root for trie in self._tries))

    def _index(self, trie: Trie[Name], row: int, entity: Entity, kind: str) -> None:
        spec = self._schema.entities[kind]
        for key in (spec["name"], *spec.get("short_names", ())):
            rank = FULL if key == spec["name"] else PARTIAL if spec.get("partial_names") else SHORT
            for text in (entity[key], *self._schema.aliases.get(entity[key], ())) if key in entity else ():
                for words in spellings(text):
                    trie.add(words, Name(rank, row, kind, key, len(words) == 1 and text[0].isupper()))
        for words in _parts(self.full[row]) if spec.get("partial_names") else ():
            trie.add(words, Name(PARTIAL, row, kind, spec["name"], True))

    def for_new_text(self) -> Names:
        fresh = copy(self)
        fresh._last_named = {}
        return fresh

    def longest(self, tokens: Tokens, at: int) -> tuple[int, list[Name | Value]]:
        """The longest name or value here. At equal length a value beats only a part of a name."""
        found: list[tuple[int, float, Name | Value]] = []
        for trie in self._tries if at < len(tokens.keys) else ():
            if tokens.keys[at] in trie.root:
                end, meanings = trie.longest(tokens.keys, at)
                for meaning in meanings:
                    if tokens.capitals[at] or not meaning.needs_capital or not tokens.is_cased:
                        found.append((-end, meaning.rank if isinstance(meaning, Name) else PARTIAL - 0.5, meaning))
        if not found:
            return at, []
        best = min(item[:2] for item in found)
        return -best[0], [item[2] for item in found if item[:2] == best]

    def read(self, tokens: Tokens, at: int, end: int, options: list[Name], unit: int) -> tuple[Mention, int] | None:
        """The mention that starts here, and its end. `options` are the meanings of the tokens up to `end`."""
        if options and options[0].rank != FULL and (pair := self._pair(tokens, at, end, options, unit)):
            return pair
        is_whole = bool(options) and options[0].rank != PARTIAL
        if not options:
            # A first name spelled otherwise than in the table, before a surname that the table has.
            end, found = self.longest(tokens, at + 1)
            options = [name for name in found if isinstance(name, Name) and name.rank == PARTIAL]
            if not self._is_namelike(tokens, at) or not (options := self._variants(tokens.words[at], options)):
                return None
        elif not is_whole and self._is_namelike(tokens, end) and not self._starts_whole(tokens, end):
            # Orlando Johnson is neither Orlando nor some other Johnson.
            options, end = self._variants(tokens.words[end], options), end + 1
            if not options:
                return None
        elif options[0].rank in (SHORT, OTHER) and self._is_surname(tokens, end):
            return None
        name = max(options, key=self._salience)
        if name.entity is None:
            return Mention(unit, name.kind, None), end
        for extra in (1, 2):
            tail = tokens.words[end : end + extra]
            if tail[:-1] in ([], [","]) and len(tail) == extra and tail[-1] in SUFFIXES:
                end += extra if tokens.capitals[end + extra - 1] else 0
        rivals = {option.entity for option in options}
        mention = Mention(unit, name.kind, name.entity, [NamePart(*tokens.span(at, end), name.key)])
        mention.is_guess = len(rivals) > 1 and name.entity not in self._last_named
        self._last_named[name.entity] = unit
        return mention, end

    def stranger(self, tokens: Tokens, at: int) -> int:
        """Where a name that the table lacks ends, if one starts at this capitalised word."""
        end = at + self._is_namelike(tokens, at)
        while at < end < min(len(tokens.words), at + _MAX_NAME_WORDS) and not self._starts_whole(tokens, end):
            if not tokens.capitals[end] or tokens.words[end] in FUNCTION_WORDS:
                break
            end += 1
        if not tokens.opens_sentence(at):
            return end
        # Any word is capitalised here, so it takes a second one to make a name.
        return at if end - at < 2 or tokens.words[at].endswith(("ly", "ing")) else end

    def _pair(self, tokens: Tokens, at: int, end: int, options: list[Name], unit: int) -> tuple[Mention, int] | None:
        """A city before its team."""
        stop, following = self.longest(tokens, end)
        for first, second in product(options, following):
            if isinstance(second, Name) and second.kind == first.kind:
                if second.entity is None:
                    return Mention(unit, first.kind, None), stop
                if second.entity == first.entity:
                    parts = [NamePart(*tokens.span(at, end), first.key), NamePart(*tokens.span(end, stop), second.key)]
                    self._last_named[first.entity] = unit
                    return Mention(unit, first.kind, first.entity, parts), stop
        return None

    def _variants(self, word: str, options: list[Name]) -> list[Name]:
        return [
            name._replace(key=self._schema.entities[name.kind]["name"])
            for name in options
            if name.entity is not None and _is_variant(word, self.full[name.entity])
        ]

    def _salience(self, name: Name) -> tuple[int, str]:
        # The name breaks ties, so that the order of rows does not.
        return self._last_named.get(name.entity, -1), "" if name.entity is None else self.full[name.entity]

    def _is_namelike(self, tokens: Tokens, at: int) -> bool:
        return at < len(tokens.words) and tokens.capitals[at] and tokens.words[at] not in self._known

    def _starts_whole(self, tokens: Tokens, at: int) -> bool:
        return any(getattr(found, "rank", FULL) != PARTIAL for found in self.longest(tokens, at)[1])

    def _is_surname(self, tokens: Tokens, at: int) -> bool:
        """A lone capitalised word that starts no name of its own, and is no surname heard before."""
        if not self._is_namelike(tokens, at) or self._starts_whole(tokens, at):
            return False
        return not any(getattr(name, "entity", -1) in self._last_named for name in self.longest(tokens, at)[1])


@lru_cache(maxsize=16384)
def _parts(name: str) -> tuple[Wording, ...]:
    """The first word, the last word, and all but the first."""
    words = [word for word in name.replace(",", " ").split() if word.lower().rstrip(".") not in SUFFIXES]
    parts = [words[0], words[-1], " ".join(words[1:])] if len(words) > 1 else []
    wanted = [part for part in dict.fromkeys(parts) if part[0].isupper() and part.lower() not in FUNCTION_WORDS]
    return tuple(words for part in wanted if len(part) > 1 for words in spellings(part))


@lru_cache(maxsize=16384)
def _is_variant(word: str, name: str) -> bool:
    """Whether a word is a clipped, lengthened or misspelt word of a name: Steph, Louis, Puchulia."""
    return any(
        (min(len(word), len(part)) >= 3 and (part.startswith(word) or word.startswith(part)))
        or SequenceMatcher(None, word, part).ratio() >= 0.8
        for part in split(name)
    )
