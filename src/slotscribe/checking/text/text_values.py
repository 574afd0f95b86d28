"""The text values of a corpus, and the ways in which a text spells them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity, Table
from slotscribe.values.cells import bare_number

from .phrases import Trie, Wording
from .tokens import FUNCTION_WORDS, as_digits, canonical, is_date, split

_MAX_VALUE_LENGTH = 200
_BARE_ANSWERS = frozenset(["yes", "no", "true", "false", "none"])

Lexicon = Mapping[str, Sequence[str]]


class Value(NamedTuple):
    key: str
    value: str
    needs_capital: bool


def unspoken_keys(schema: Schema) -> set[str]:
    """Keys whose values are not looked for in a text, or are found as names."""
    return {*schema.unstated, *schema.name_keys, *schema.facts}


def build_lexicon(
    tables: Sequence[Table], schema: Schema, min_count: int = 1, limit: int | None = None, also: Collection[str] = ()
) -> dict[str, list[str]]:
    """The text values of each key, commonest first. `also` lists keys to include although they are names."""
    skipped = unspoken_keys(schema).difference(also)
    records = Counter(record for table in tables for entity in table.entities for record in entity.items())
    lexicon: dict[str, list[str]] = {}
    for (key, value), count in sorted(records.items(), key=lambda item: (-item[1], item[0])):
        if count >= min_count and key not in skipped and value.strip() not in schema.missing and _is_text(value):
            lexicon.setdefault(key, []).append(value)
    return {key: values[:limit] for key, values in lexicon.items()}


def own_values(entities: Sequence[Entity], skipped: Collection[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for key, value in sorted({(k, v) for entity in entities for k, v in entity.items() if _is_text(v)}):
        if key not in skipped:
            values.setdefault(key, []).append(value)
    return values


def date_keys(lexicon: Lexicon) -> list[str]:
    return [key for key, values in lexicon.items() if any(map(is_date, values[:20]))]


def index_values(lexicon: Lexicon) -> Trie[Value]:
    trie: Trie[Value] = Trie()
    for key, values in lexicon.items():
        for value in values:
            if not is_date(value) and (words := _spelling(value)):
                # A lone capitalised word such as May or Will is a value only where the text capitalises it too.
                is_common = len(words) == 1 and (words[0] in FUNCTION_WORDS or words[0] in ("may", "will", "march"))
                if not is_common or value[0].isupper():
                    trie.add(words, Value(key, canonical(value), is_common))
    return trie


@lru_cache(maxsize=65536)
def _is_text(value: str) -> bool:
    return len(value) <= _MAX_VALUE_LENGTH and bare_number(value) is None


@lru_cache(maxsize=65536)
def _spelling(value: str) -> Wording:
    words = as_digits(split(value))
    while words[-1:] == ["."]:
        words.pop()
    if not words or (len(words) == 1 and (len(words[0]) == 1 or words[0] in _BARE_ANSWERS)):
        return ()
    return tuple(words)
