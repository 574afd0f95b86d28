"""The ways in which a text can name the entities of one table."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ..tables.schema import Schema
from ..tables.table import Entity
from .phrases import Trie, Wording
from .tokens import NUMBER_WORDS, split

FULL, SHORT, OTHER, PARTIAL = range(4)
SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_FUNCTION_WORDS = """a about according across after against all along also although among an and another any around as
at because before behind below besides between both but by despite down during each either even every except finally
first following for from furthermore given he her here his how however i if in including instead into it its just last
like meanwhile moreover most much near neither nevertheless next no none nor not now of off on once only or other
otherwise our out outside over overall perhaps plus second she since so some still such than that the their then there
these they third this those though through thus to today together too under unlike until up we what when where whereas
whether which while who why with without yet you your"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())


class Name(NamedTuple):
    """A lower rank wins, so that a city beats a first name that is spelled the same."""

    rank: int
    entity: int | None
    kind: str
    key: str
    needs_capital: bool


def as_digits(words: Sequence[str]) -> list[str]:
    """So that "five stars" matches the value "5 stars"."""
    return [str(NUMBER_WORDS[word]) if word in NUMBER_WORDS else word for word in words]


@lru_cache(maxsize=16384)
def spellings(name: str) -> tuple[Wording, ...]:
    """With and without the dots of initials, and without Jr. or III."""
    words = as_digits(split(name))
    while words and words[-1] in ".,":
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


def index_names(schema: Schema, entities: Sequence[Entity], kinds: Sequence[str | None]) -> Trie[Name]:
    names: Trie[Name] = Trie()
    for index, (entity, kind) in enumerate(zip(entities, kinds, strict=True)):
        if kind is None:
            continue
        spec = schema.entities[kind]
        for key in (spec["name"], *spec.get("short_names", ())):
            if key in entity:
                rank = FULL if key == spec["name"] else PARTIAL if spec.get("partial_names") else SHORT
                for text in (entity[key], *schema.aliases.get(entity[key], ())):
                    for words in spellings(text):
                        names.add(words, Name(rank, index, kind, key, len(words) == 1 and text[0].isupper()))
        if spec.get("partial_names"):
            for words in _parts(entity[spec["name"]]):
                names.add(words, Name(PARTIAL, index, kind, spec["name"], True))
    return names


@lru_cache(maxsize=16384)
def _parts(name: str) -> tuple[Wording, ...]:
    """The first word, the last word, and all but the first."""
    words = [word for word in name.replace(",", " ").split() if word.lower().rstrip(".") not in SUFFIXES]
    parts = [words[0], words[-1], " ".join(words[1:])] if len(words) > 1 else []
    wanted = [part for part in dict.fromkeys(parts) if part[0].isupper() and part.lower() not in FUNCTION_WORDS]
    return tuple(words for part in wanted if len(part) > 1 for words in spellings(part))


@lru_cache(maxsize=16384)
def is_variant(word: str, name: str) -> bool:
    """Whether a word is a clipped, lengthened or misspelt word of a name: Steph, Louis, Puchulia."""
    return any(
        (min(len(word), len(part)) >= 3 and (part.startswith(word) or word.startswith(part)))
        or SequenceMatcher(None, word, part).ratio() >= 0.8
        for part in split(name)
    )
