"""The wordings of a corpus: each word, pair of words and run of words, between the slots that it stands between."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...writer.formulas import Formula
from ...writer.probes import Probe, answers
from ...writer.stack import Stack
from .cues import COMPARING, SENSES
from .evidence import SECOND, Claim, Evidence, Finding, Place
from .units import NUMBER, Sentence, Unit

WORD, PAIR, RUN, ANYWHERE, SENSE = range(5)
ALONE, BETWEEN, BACK, AHEAD = range(4)
"""Where the second row of a place comes from: it has none, the slot after the words, or one further off."""


class Wording(NamedTuple):
    kind: int
    words: tuple[str, ...]
    before: Formula | None
    after: Formula | None
    reach: int

    @property
    def of_pair(self) -> bool:
        return self.reach != ALONE

    @property
    def keys(self) -> tuple[str, str]:
        """That its first and its second row must have."""
        before, after = (each.keys[0] if each and each.scope is None else "" for each in (self.before, self.after))
        return (before, after) if self.reach in (ALONE, BETWEEN) else (before or after, "")


class Gap(NamedTuple):
    """The words between two slots, or between a slot and an end of the sentence, and the rows of those slots."""

    sentence: Sentence
    units: list[Unit]
    run: Wording
    place: Place

    def wordings(self) -> Iterator[Wording]:
        words = self.run.words
        yield self.run
        for at, word in enumerate(words):
            yield self.word(word)
            yield Wording(ANYWHERE, (word,), None, None, self.run.reach)
            # Known synonyms pool their evidence.
            if word in COMPARING:
                yield self.run._replace(kind=SENSE, words=(SENSES[word],))
            if at:
                yield self.run._replace(kind=PAIR, words=words[at - 1 : at + 1])
        yield self.frame

    @property
    def frame(self) -> Wording:
        """The slots alone: their order may say who won."""
        return self.run._replace(kind=PAIR, words=())

    def word(self, word: str) -> Wording:
        return self.run._replace(kind=WORD, words=(word,))


def gaps_of(sentence: Sentence) -> Iterator[Gap]:
    before: Unit | None = None
    units: list[Unit] = []
    for unit in (*sentence.units, None):
        if unit and not unit.slot:
            units.append(unit)
            continue
        rows = [each.row for each in (before, unit) if each] or sentence.rows[:1]
        # "Oak led Elm by 20" ends in a slot that is about both.
        pair = next(((each.row, each.other) for each in (unit, before) if each and each.row != each.other), None)
        place = pair or (rows[0], rows[-1])
        reach = BETWEEN if place[0] != place[1] else ALONE
        if reach == ALONE and len(sentence.rows) > 1:
            # In "It rose from 3 to 5", the verb is about a row that comes later.
            at = (unit or before or sentence.units[0]).start
            offsets = [(each.start - at, each.row) for each in sentence.units if each.slot and each.row != place[0]]
            hidden = next(row for row in sentence.rows if row != place[0])
            offset, partner = min(offsets, key=lambda each: abs(each[0]), default=(1, hidden))
            place, reach = (place[0], partner), AHEAD if offset > 0 else BACK
        left, right = (each.slot.formula if each and each.slot else None for each in (before, unit))
        words = tuple(sentence.words(each).lower() if each.symbol == NUMBER else each.symbol for each in units)
        yield Gap(sentence, units, Wording(RUN, words, left, right, reach), place)
        before, units = unit, []


class Usage:
    """Where a corpus uses each wording, and what those places have in common."""

    def __init__(self, stack: Stack, sentences: Sequence[Sentence], probes: Mapping[Probe, float]) -> None:
        self.stack = stack
        self.gaps = {sentence: list(gaps_of(sentence)) for sentence in sentences}
        places = [gap.place for gaps in self.gaps.values() for gap in gaps]
        rows = [(row, row) for sentence in sentences for row in sentence.rows]
        self.evidence = {False: Evidence(stack, probes, rows, False)}
        if pairs := [place for place in places if place[0] != place[1]]:
            self.evidence[True] = Evidence(stack, probes, pairs, True)
        self._count(sentences)
        self.slips: set[Sentence] = set()

    def leave_out(self, slips: set[Sentence]) -> None:
        if slips:
            self.slips |= slips
            self._count([sentence for sentence in self.gaps if sentence not in self.slips])

    def _count(self, sentences: Sequence[Sentence]) -> None:
        self.uses: dict[Wording, list[Gap]] = defaultdict(list)
        self.counts = Counter[str]()
        self._findings: dict[Wording, Finding] = {}
        for sentence in sentences:
            self.counts.update({word for gap in self.gaps[sentence] for word in gap.run.words})
            for gap in self.gaps[sentence]:
                for wording in dict.fromkeys(gap.wordings()):
                    self.uses[wording].append(gap)

    def finding(self, wording: Wording) -> Finding:
        if wording not in self._findings:
            places = [gap.place for gap in self.uses[wording]]
            self._findings[wording] = self.evidence[wording.of_pair].find(places, wording.keys)
        return self._findings[wording]

    def explanations(self, gap: Gap) -> list[Claim]:
        return list(dict.fromkeys(claim for each in gap.wordings() for claim in self.finding(each).explanations))

    def holds(self, claim: Claim, places: Sequence[Place]) -> np.ndarray:
        rows, others = np.array(places).T
        condition = claim.condition
        return condition.holds(answers(self.stack, condition.probe, others if claim.side == SECOND else rows, others))

    def own_explanations(self, gap: Gap, word: str) -> list[Claim]:
        """Those that the word adds to its slots'."""
        shared = self.finding(gap.frame).explanations
        return [claim for claim in self.finding(gap.word(word)).explanations if claim not in shared]
