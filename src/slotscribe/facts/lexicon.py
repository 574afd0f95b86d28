"""The English words for operations and directions, which lexicon.toml lists."""

import tomllib
from decimal import Decimal
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _senses(heading: str, separator: str | None = None) -> dict[str, str]:
    return {word.strip(): sense for sense, words in _DATA[heading].items() for word in words.split(separator)}


DIRECTIONS = _senses("direction")
PROGRESS = _senses("progress")
COMPARISONS = _senses("comparison")
EXTREMES = _senses("extreme")
ENDS = _senses("end")
OUTCOMES = _senses("outcome")
OPERATIONS = _senses("operation")
QUANTIFIERS = _senses("quantifier")
HEDGES = _senses("hedge", ",")
MULTIPLES = {word: Decimal(str(factor)) for word, factor in _DATA["multiple"].items()}
LOWER_IS_BETTER, NEGATIVE, INTENSIVE = (
    frozenset(_DATA["measure"][name].split()) for name in ("lower_is_better", "negative", "intensive")
)
SYNONYMS: list[list[str]] = [line.split() for line in _DATA["measure"]["synonyms"]]
MEASURE_NOUNS, OUTGOING = (frozenset(_DATA["measure"][name].split()) for name in ("nouns", "outgoing"))
TIME_UNITS, EARLIER, CHANGE_NOUNS = (
    frozenset(_DATA["grammar"][name].split()) for name in ("time_units", "earlier", "change_nouns")
)
FUNCTION_WORDS, NEGATIONS, HYPOTHETICAL, COMPARING_VERBS, KINDS, GENERIC, _REPORTING = (
    frozenset(_DATA["grammar"][name].split())
    for name in ("function", "negation", "hypothetical", "comparing_verbs", "kinds", "generic", "reporting")
)
EVERY_WORD = _REPORTING.union(
    DIRECTIONS,
    PROGRESS,
    COMPARISONS,
    EXTREMES,
    OUTCOMES,
    OPERATIONS,
    QUANTIFIERS,
    MULTIPLES,
    KINDS,
    ENDS,
    *map(str.split, HEDGES),
)
RANKING_COMPARISONS = frozenset(_DATA["grammar"]["ranking_comparisons"].split())
FIRST_SIDE, SECOND_SIDE, SCORES = (frozenset(words.split()) for words in _DATA["contest"].values())


def words_for(*operations: str) -> frozenset[str]:
    return frozenset(word for word, sense in OPERATIONS.items() if sense in operations)
