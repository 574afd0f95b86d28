"""The words that are known to need a fact behind them, whatever a corpus shows."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from text_to_num import text2num

from slotscribe.facts import lexicon
from slotscribe.slots.words import split_words

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl")

type Phrase = tuple[str, ...]

SENSES = lexicon.EXTREMES | lexicon.COMPARISONS | lexicon.DIRECTIONS | lexicon.OUTCOMES
SENSES |= dict.fromkeys(lexicon.MULTIPLES, "multiple")
COMPARING = frozenset([*lexicon.COMPARISONS, *lexicon.DIRECTIONS, *lexicon.OUTCOMES])
JUDGEMENTS, COPULAS, NEGATIONS, NEGATIVE_PREFIXES = (
    frozenset(_DATA[name].split()) for name in ("judgements", "copulas", "negations", "negative_prefixes")
)
HISTORY, BEYOND = ({tuple(split_words(each)) for each in _DATA[name].split(",")} for name in ("history", "beyond"))


def find(phrases: set[Phrase], words: Sequence[str]) -> list[tuple[int, int]]:
    """Where each of them starts and ends."""
    spans = ((start, start + size) for start in range(len(words)) for size in range(1, 5))
    return [(start, end) for start, end in spans if end <= len(words) and tuple(words[start:end]) in phrases]


@cache
def is_foreign_number(word: str) -> bool:
    """Not 1, whose word is also an article, nor a scale."""
    for language in _LANGUAGES:
        try:
            return 1 < text2num(word, language) < 100
        except ValueError:
            continue
    return False
