"""What a column's name, unit and schema entry say about the words that a text uses for it."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from slotscribe.tables.schema import Schema, key_words

from ..text.tokens import FUNCTION_WORDS, quantity, split

UNITS = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen", "%": "percent"}
_KINDRED = {
    "price": "cost",
    "cost": "price",
    "age": "old aged",
    "sold": "sell",
    "salary": "earn paid",
    "rating": "stars",
}
_KINDRED |= {"weight": "weigh", "height": "tall", "population": "people inhabitants residents"}
_KINDRED |= dict.fromkeys(["city", "town", "country"], "lives based located")
_MONEY = frozenset(split("price cost revenue salary profit budget fee rent wage income spend"))
_UNIT_STRENGTH = 0.6


class ColumnWords:
    """`columns` holds the distinct values of each key."""

    def __init__(self, columns: Mapping[str, Collection[str]], schema: Schema) -> None:
        self.numeric: set[str] = set()
        self.percentages: set[str] = set()
        # For each stem, the wordings that hold it: the key, all of the wording's stems, and its strength.
        self._wordings: dict[str, list[tuple[str, frozenset[str], float]]] = {}
        for key, values in columns.items():
            amounts = [amount for value in values if (amount := quantity(value))]
            units = {unit for _, unit in amounts if unit} | (set(key) & UNITS.keys())
            if 2 * len(amounts) >= len(values):
                self.numeric.add(key)
                if "%" in units or (not units and all(abs(value) <= 100 for value, _ in amounts)):
                    self.percentages.add(key)
            name = split(key) if " " in key else key_words(key)
            for words in [name, *map(split, schema.words.get(key, ()))]:
                self._add(key, [word for word in words if word.isalnum() or len(words) == 1], 1.0)
            for word in split(" ".join(_KINDRED.get(word, "") for word in name)):
                self._add(key, [word], 1.0)
            if not units and not _MONEY.isdisjoint(name):
                units = UNITS.keys() - {"%"}
            for word in split(" ".join(f"{unit} {UNITS.get(unit, '')}" for unit in units)):
                self._add(key, [word], _UNIT_STRENGTH)

    def _add(self, key: str, words: list[str], strength: float) -> None:
        stems = frozenset(_stem(word) for word in words if word not in FUNCTION_WORDS)
        for stem in stems:
            self._wordings.setdefault(stem, []).append((key, stems, strength))

    def __contains__(self, word: str) -> bool:
        return _stem(word) in self._wordings

    def votes(self, weighted: list[tuple[str, float]], present: Collection[str]) -> dict[str, float]:
        """Each key's support from some words. A word counts for less if the rest of its wording is not `present`."""
        stems, best = set(map(_stem, present)), dict[tuple[str, str], float]()
        for word, weight in weighted:
            for key, wording, strength in self._wordings.get(stem := _stem(word), ()):
                vote = weight * strength * (len(wording & stems) / len(wording)) ** 2
                best[key, stem] = max(vote, best.get((key, stem), 0))
        votes: dict[str, float] = {}
        for (key, _), vote in best.items():
            votes[key] = votes.get(key, 0) + vote
        return votes


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    for suffix in ("s", "ing", "ed", "e"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3:
            word = word.removesuffix(suffix)
    return word
