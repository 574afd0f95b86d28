"""The texts in a table's cells, and finding them in a sentence, whole or in part."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from slotscribe.facts.lexicon import NEGATIONS
from slotscribe.values.footnotes import without_marks
from slotscribe.values.prose import NUMBER_WORDS

from .sentence import Sentence
from .words import GENERIC, PLAIN, stem, stems_of, word_set, words_of

_LONGEST_LABEL = 300
_MOST_CANDIDATES = 60  # A word that more labels share names none of them.
_BRACKETS = re.compile(r"\([^()]*\)")
_JOINERS = frozenset([",", "and", "&", "or", ";", "/"])
_CROSSABLE = word_set("- – ' ’ 's . ( ) + : @ of the in for to on from by at a an with per")


@dataclass(frozen=True, slots=True, eq=False)
class Label:
    key: str
    text: str
    stems: tuple[str, ...]
    core: frozenset[str]
    """Its stems outside brackets."""
    words: frozenset[str]


class Match(NamedTuple):
    at: int
    end: int
    labels: list[Label]
    doubt: float


class Labels:
    def __init__(self) -> None:
        self._known: dict[tuple[str, str, str], Label] = {}
        self._whole: dict[frozenset[str], list[Label]] = {}
        self._initials: dict[str, list[Label]] = {}
        self._capitals: dict[str, list[Label]] = {}
        """Such as US and A, which in small letters are words of grammar."""
        self._pairs: dict[tuple[str, ...], list[Label]] = {}
        """By initials such as R&D."""
        self.by_stem: dict[str, set[Label]] = {}

    def add(self, key: str, text: str, wording: str | None = None) -> None:
        """`wording` is how a text may say it, if not as it stands."""
        wording = wording or text
        if (key, text, wording) in self._known or len(wording) > _LONGEST_LABEL or "://" in wording:
            return
        bare = without_marks(wording) or wording
        words = words_of(bare)
        stems = tuple(filter(None, map(stem, words)))
        core = frozenset((stems_of(_BRACKETS.sub(" ", bare)) if "(" in bare else ()) or stems)
        label = self._known[key, text, wording] = Label(key, text, stems, core, frozenset(words))
        for whole in {frozenset(stems), core}:
            self._whole.setdefault(whole, []).append(label)
        for each in stems:
            self.by_stem.setdefault(each, set()).add(label)
        if len(words) > 2 and words[1] in ("and", "&"):
            self._pairs.setdefault((words[0][0], "&", words[2][0]), []).append(label)
        if not stems and bare.isupper():
            self._capitals.setdefault(bare, []).append(label)
        if 1 < len(stems) < 4 and bare.istitle():
            self._initials.setdefault("".join(each[0] for each in stems), []).append(label)

    def find(self, sentence: Sentence, elsewhere: Container[str]) -> Iterator[Match]:
        """From left to right. A stem that the table has `elsewhere`, as in its title, names no row by itself."""
        at, stems = 0, sentence.stems
        while at < len(stems):
            match = None
            if self._pairs and (labels := self._pairs.get(tuple(sentence.words[at : at + 3]), [])):
                match = Match(at, at + 3, labels, 0.1 * len(labels))
            elif stems[at] in self.by_stem:
                match = self._match(sentence, at, elsewhere)
                # "Five states" are not State 5.
                if match and sentence.words[at] in NUMBER_WORDS and sentence.words[at] not in match.labels[0].words:
                    match = None
            elif not stems[at] and self._capitals:
                written = sentence.text[slice(*sentence.span(at, at + 1))]
                labels = self._capitals.get(written, []) if at or len(written) > 1 else []
                match = Match(at, at + 1, labels, 0.0) if labels else None
            elif stems[at] in self._initials and sentence.text[slice(*sentence.span(at, at + 1))].isupper():
                labels = self._initials[stems[at]]
                match = Match(at, at + 1, labels, 0.3) if len(labels) == 1 else None
            if match:
                yield _with_its_negation(match, sentence)
            at = match.end if match else at + 1

    def _match(self, sentence: Sentence, at: int, elsewhere: Container[str]) -> Match | None:
        """Takes words for as long as some label has them all."""
        candidates, run, end = self.by_stem[sentence.stems[at]], [sentence.stems[at]], at + 1
        whole = self._whole_match(sentence, at, end, run)
        joined = False
        for following in range(at + 1, len(sentence)):
            word, own = sentence.words[following], sentence.stems[following]
            if not own:
                joined = joined or word in _JOINERS
                if following - end > 2 or not (word in _JOINERS or word in _CROSSABLE or len(candidates) == 1):
                    break
                continue
            fitting = candidates & self.by_stem.get(own, set())
            if joined and not (own[0].isdecimal() and run[-1][0].isdecimal() and word != ","):
                fitting = {label for label in fitting if not _JOINERS.isdisjoint(label.words)}
            if own in run:
                fitting = {label for label in fitting if label.stems.count(own) > run.count(own)}
            if not fitting:
                break
            candidates, end, joined = fitting, following + 1, False
            run.append(own)
            whole = self._whole_match(sentence, at, end, run) or whole
        if (whole and whole.end == end) or len(candidates) > _MOST_CANDIDATES:
            return whole
        part = self._partial_match(sentence, at, end, run, candidates, elsewhere)
        return part if part and (not whole or part.doubt < 0.4) else whole

    def _whole_match(self, sentence: Sentence, at: int, end: int, run: list[str]) -> Match | None:
        labels = self._whole.get(frozenset(run), [])
        labels = [label for label in labels if _has_digits_in_order(label, run)]
        labels = [label for label in labels if len(label.stems) == len(run)] or labels
        around = set(sentence.words[max(0, at - 1) : end + 1])
        labels = [label for label in labels if label.words <= around] or labels
        if labels and len(run) == 1 and not _stands_out(sentence, at, labels[0]):
            return None
        return Match(at, end, labels, 0.0) if labels else None

    def _partial_match(
        self, sentence: Sentence, at: int, end: int, run: list[str], candidates: set[Label], elsewhere: Container[str]
    ) -> Match | None:
        telling = [each for each in run if each not in elsewhere and each not in PLAIN and each not in GENERIC]
        has_word = any(len(each) > 2 and not each[0].isdecimal() for each in telling)
        if not has_word and (len(run) < 2 or not all(each[0].isdecimal() for each in run[:2])):
            return None
        places = range(max(0, at - 8), min(end + 8, len(sentence)))
        near = {sentence.stems[p] for p in places if at <= p < end or sentence.words[p] not in NUMBER_WORDS}
        shares = {label: self._share(label, near) for label in candidates if _has_digits_in_order(label, run)}
        best = max(shares.values(), default=0)
        labels = sorted(
            (label for label in shares if shares[label] > best - 0.08), key=lambda label: (label.text, label.key)
        )
        is_name = len(telling) > 1 or (sentence.is_capital(at) if sentence.is_cased else len(run[0]) > 3)
        if not labels or best < (0.2 if is_name else 0.45):
            return None
        doubt = 0.9 * (1 - best) * (0.6 if is_name else 1) + 0.3 * (len({label.text for label in labels}) > 1)
        return Match(at, end, labels, doubt + 0.01 + 0.3 * (best < 0.5 and len(labels[0].stems) > 5))

    def _share(self, label: Label, present: set[str]) -> float:
        """How much of a label is there. A stem counts for less the more labels have it."""
        weights = {
            each: (0.3 if each in GENERIC or each not in label.core else 1) / (1 + log(len(self.by_stem[each])) / 2)
            for each in label.stems
        }
        return sum(weight for each, weight in weights.items() if each in present) / sum(weights.values())


def _with_its_negation(match: Match, sentence: Sentence) -> Match:
    """The "not" of "Not at all sure" denies nothing."""
    at = match.at
    while at and not sentence.stems[at - 1] and sentence.words[at - 1] in match.labels[0].words:
        at -= 1
    return match if NEGATIONS.isdisjoint(sentence.words[at : match.at]) else match._replace(at=at)


def _has_digits_in_order(label: Label, run: list[str]) -> bool:
    """3-1 is not 1-3, nor 3-3."""
    digits = [each for each in run if each[0].isdecimal()]
    if len(digits) < len(run):
        return True
    own = [each for each in label.stems if each[0].isdecimal()]
    is_within = any(own[start : start + len(run)] == run for start in range(len(own)))
    return is_within and (len(run) > 1 or len(label.stems) == 1)


def _stands_out(sentence: Sentence, at: int, label: Label) -> bool:
    """A label of one common word, such as Other or Change, is named only by a capital, or in a text that has none."""
    if sentence.stems[at] not in PLAIN and len(sentence.stems[at]) > 1:
        return True
    return (sentence.is_capital(at) and label.text[0].isupper()) or not sentence.is_cased or label.text[0].islower()
