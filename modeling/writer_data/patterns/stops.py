"""Which stops end a sentence. A wrong cut would leave a fragment, while a missed one only joins two sentences."""

from collections.abc import Sequence
from itertools import pairwise

from .units import NUMBER, Unit

_STOPS = frozenset(".!?。！？।")
_ABBREVIATIONS = frozenset(["mr", "mrs", "ms", "dr", "st", "mt", "vs", "approx", "ca", "bzw", "nr", "no"])
_GERMAN_ARTICLES = frozenset(["am", "im", "dem", "den", "der", "des", "das", "die", "zum", "vom", "beim"])
_LONGEST_ABBREVIATION = 4


def is_german(words: Sequence[str]) -> bool:
    return sum(word in _GERMAN_ARTICLES or word in ("und", "mit", "bei", "auf") for word in words) > 0.04 * len(words)


class Stops:
    def __init__(self, texts: Sequence[list[Unit]]) -> None:
        symbols = [[unit.symbol for unit in units] for units in texts]
        self.is_german = is_german([word for words in symbols for word in words])
        pairs = {pair for words in symbols for pair in pairwise(words)}
        # "Mio." has its stop wherever it stands, and ends a sentence only before a word that opens others.
        self.short = {word for word, _ in pairs if word.isalpha() and len(word) <= _LONGEST_ABBREVIATION}
        self.short -= {word for word, after in pairs if after != "."}
        self.openers = {words[0] for words in symbols if words} | {
            after
            for words in symbols
            for word, stop, after in zip(words, words[1:], words[2:], strict=False)
            if stop in _STOPS and word not in self.short
        }

    def ends_sentence(self, text: str, units: list[Unit], at: int) -> bool:
        before, stop, after = units[at - 1 : at + 2]
        if stop.symbol not in _STOPS or after.symbol in _STOPS or after.symbol in ",;:)":
            return False
        is_set_off = after.start > stop.end or not stop.symbol.isascii()
        if not is_set_off or (text[after.start].islower() and not text.islower() and not after.holders):
            return False
        is_ordinal = self.is_german and before.symbol == NUMBER and at > 1 and units[at - 2].symbol in _GERMAN_ARTICLES
        is_short = before.symbol in _ABBREVIATIONS or (before.symbol in self.short and after.symbol not in self.openers)
        return stop.symbol != "." or not (is_ordinal or is_short)
