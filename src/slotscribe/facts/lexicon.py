"""The English words for operations and directions, which lexicon.toml lists."""

import tomllib
from decimal import Decimal
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _senses(heading: str, separator: str | None = None) -> dict[str, str]:
    return {word.strip(): sense for sense, words in _DATA[heading].items() for word in words.split(separator)}


DIRECTIONS = _senses("direction")
COMPARISONS = _senses("comparison")
EXTREMES = _senses("extreme")
OUTCOMES = _senses("outcome")
OPERATIONS = _senses("operation")
QUANTIFIERS = _senses("quantifier")
HEDGES = _senses("hedge", ",")
MULTIPLES = {word: Decimal(str(factor)) for word, factor in _DATA["multiple"].items()}
LOWER_IS_BETTER, NEGATIVE, INTENSIVE = (
    frozenset(_DATA["measure"][name].split()) for name in ("lower_is_better", "negative", "intensive")
)
SYNONYMS: list[list[str]] = [line.split() for line in _DATA["measure"]["synonyms"]]
