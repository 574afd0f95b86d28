"""Words as the same stems, whether they stand in a cell, a header or a sentence."""

import re
from functools import lru_cache

from slotscribe.facts import lexicon
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.prose import NUMBER_WORDS

from ..text.tokens import fold

TOKEN = re.compile(
    r"(?:[^\W\d_]\.){2,}|[^\W\d_]+?(?=n['’]t\b)|n['’]t\b|['’]s\b|[^\W\d_](?:[^\W_]|[\u0300-\u036f])*"
    r"|\d+(?:,\d{3})*(?:\.\d+)?(?:st\b|nd\b|rd\b|th\b)?|\S"
)
_PLURALS = (("ies", "y"), ("sses", "ss"), ("ss", "ss"), ("us", "us"), ("s", ""))
_TENSES = (("ied", "y"), ("eed", "eed"), ("ing", ""), ("ed", ""))


@lru_cache(maxsize=262144)
def stem(word: str) -> str:
    """Of a folded word. It is empty for punctuation and function words."""
    if word in NUMBER_WORDS:
        return str(NUMBER_WORDS[word])
    if word[0].isdecimal():
        digits = word.rstrip("stndrh").replace(",", "")
        return (digits.rstrip("0").rstrip(".") if "." in digits else digits.lstrip("0")) or "0"
    if word in lexicon.FUNCTION_WORDS or not word[0].isalpha():
        return ""
    word = word.replace(".", "")
    for endings in (_PLURALS, _TENSES):
        for ending, replacement in endings:
            if word.endswith(ending) and len(word) - len(ending) >= 3 - (ending == "eed"):
                word = word.removesuffix(ending) + replacement
                break
    if len(word) > 3 and (word[-1] == "e" or (word[-1] == word[-2] and word[-1] != "s")):
        word = word[:-1]
    return word


def words_of(text: str) -> list[str]:
    return [fold(token) for token in TOKEN.findall(text)]


@lru_cache(maxsize=65536)
def stems_of(text: str) -> tuple[str, ...]:
    return tuple(found for word in words_of(text) if (found := stem(word)))


def header_stems(header: str) -> tuple[str, ...]:
    return stems_of(header if " " in header else plain_words(header))


def _synonyms() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for group in lexicon.SYNONYMS:
        stems = frozenset(filter(None, map(stem, group)))
        found |= {each: found.get(each, frozenset()) | stems for each in stems}
    return found


SYNONYMS = _synonyms()
MEASURE_NOUNS = frozenset(map(stem, lexicon.MEASURE_NOUNS))
OUTGOING = frozenset(map(stem, lexicon.OUTGOING))
GENERIC = frozenset(map(stem, lexicon.GENERIC))
"""Words that add little to a name: "Ltd", "total"."""
PLAIN = frozenset(map(stem, lexicon.EVERY_WORD))
"""Words that any report uses, which say nothing of what it is about."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
