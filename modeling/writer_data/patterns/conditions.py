"""The conditions of one training sentence: all that must be true of another table for its words to be true of it.

What explains a wording is a need. So is all that happened to hold wherever it was used, if the wording could well mean
it. What it could hardly mean is a wish, which only ranks the ways of saying a thing.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from ...writer.formulas import Formula, Term, amounts_at
from ...writer.probes import AMOUNTS, NO_ANSWER, Condition, Probe, answers, between
from ...writer.styles import EXACT
from .cues import COMPARING
from .evidence import BOTH, EXPLAINS, UNLIKELY, Claim
from .questions import is_margin, is_plain, linked_labels
from .units import Sentence, Unit
from .wordings import ANYWHERE, PAIR, RUN, SENSE, WORD, Gap, Usage, Wording

_OF_STATED = ("sign", "top", "bottom", "tied", "one", "rounding", "same")
_SUSPECT = -1.5  # the log of a chance, for a bound on an amount that other words are known to depend on
_MANY_USES = 30  # so many would have shown what a wording depends on
_FEW_USES = 10
_ENOUGH = {WORD: 25, ANYWHERE: 25, PAIR: 12, RUN: 12, SENSE: 12}
_FEW_LABELS = 6


class Bound(NamedTuple):
    """A condition on rows of the stack."""

    condition: Condition
    row: int
    other: int


class _Held(NamedTuple):
    """What held wherever a wording was used."""

    needs: list[Claim]
    suspects: list[Claim]  # needs, in a sentence that could mean them
    wishes: list[Claim]


def topic_of(sentence: Sentence) -> frozenset[Formula]:
    return frozenset(unit.slot.formula for unit in sentence.units if unit.slot)


def placed(claim: Claim, gap: Gap) -> Bound:
    return Bound(claim.condition, *(gap.place if claim.side == BOTH else (gap.place[claim.side],) * 2))


class Conditions:
    def __init__(self, usage: Usage) -> None:
        self.usage, self.stack = usage, usage.stack
        self.by_topic: dict[tuple[frozenset[Formula], int], dict[Probe, None]] = defaultdict(dict)
        for sentence, gaps in usage.gaps.items():
            if sentence not in usage.slips:
                found = (claim.condition.probe for gap in gaps for claim in usage.explanations(gap))
                self.by_topic[topic_of(sentence), len(sentence.rows)] |= dict.fromkeys(found)
        self.relevant = {probe: None for probes in self.by_topic.values() for probe in probes}
        self._known: dict[Wording, _Held] = {}

    def of(self, sentence: Sentence) -> tuple[list[Bound], list[Bound]]:
        """What it needs, and what it had better have."""
        needs, wishes, topic = [*self._identities(sentence)], list[Bound](), topic_of(sentence)
        keys = {key for formula in topic for key in formula.keys}
        for gap in self.usage.gaps[sentence]:
            for wording in gap.wordings():
                if wording not in self._known:
                    self._known[wording] = self._held(wording)
                held = self._known[wording]
                needs += (placed(claim, gap) for claim in held.needs)
                wishes += (placed(claim, gap) for claim in held.wishes)
                needs += (placed(c, gap) for c in held.suspects if self._could_mean(c.condition.probe, topic, keys))
        # Other wordings of this topic show which questions matter, so a rare one keeps the answers that it had.
        uses = (
            len(self.usage.uses[each]) / _ENOUGH[each.kind]
            for gap in self.usage.gaps[sentence]
            for each in gap.wordings()
        )
        is_rare = min(uses) < 1
        for probe in self.relevant:
            is_own = bool(topic) and probe in self.by_topic[topic, len(sentence.rows)]
            if probe.question not in (*AMOUNTS, "position") and (is_own or keys.issuperset(probe.formula.keys)):
                places = pairwise(sentence.rows) if probe.is_of_pair else zip(sentence.rows, sentence.rows, strict=True)
                kept = (self._kept(probe, *place) for place in places)
                is_needed = is_own and is_rare and not self._has_many_answers(probe)
                (needs if is_needed else wishes).extend(each for each in kept if each.condition.codes != 1 << NO_ANSWER)
        needs += self._whole_lists(sentence)
        for unit in sentence.units:
            needs += map(Bound._make, unit.needs)
            if unit.slot and unit.slot.formula.keys[0] in self.stack.outline.measures:
                for found, own in zip((needs, wishes), self._of_number(unit), strict=True):
                    found += own
        return _merged(needs), list(dict.fromkeys(wishes))

    def _whole_lists(self, sentence: Sentence) -> Iterator[Bound]:
        """If it names all the rows that rose, and not one alone, it may say that no other did."""
        rows = np.array(sorted(sentence.named), np.int64)
        claims = (claim for gap in self.usage.gaps[sentence] for claim in self.usage.explanations(gap))
        for probe in dict.fromkeys(claim.condition.probe for claim in claims if len(rows) > 1):
            is_kind = probe.question == ("label" if probe.formula.is_cell else "sign") and not probe.is_of_pair
            if is_kind and probe.formula.scope is None:
                own, alike = answers(self.stack, probe, rows, rows), Probe("alike", probe.formula)
                for row, code, count in zip(rows.tolist(), own, answers(self.stack, alike, rows, rows), strict=True):
                    if (own == code).sum() == count > 1:
                        yield self._kept(alike, row, row)

    def _could_mean(self, probe: Probe, topic: frozenset[Formula], keys: set[str]) -> bool:
        if probe.question in ("one", "rounding"):
            return probe.formula in topic
        if probe.question in AMOUNTS:
            stated = [key in keys for key in probe.formula.keys]
            return any(stated) if probe in self.relevant else all(stated)
        is_near = probe.formula in topic or (probe.formula.is_cell and probe.formula.keys[0] in keys)
        return is_near or probe in self.relevant or is_plain(probe)

    def _has_many_answers(self, probe: Probe) -> bool:
        if probe.question == "label":
            return len(self.stack.outline.categories[probe.formula.keys[0]]) > _FEW_LABELS
        return probe.question in ("month", "weekday", "one", "alike", "rounding")

    def _kept(self, probe: Probe, row: int, other: int) -> Bound:
        [code] = answers(self.stack, probe, np.array([row]), np.array([other])).tolist()
        return Bound(Condition(probe, 1 << code), row, other)

    def _identities(self, sentence: Sentence) -> Iterator[Bound]:
        """How its rows are related, and which they are where no slot says so."""
        outline, rows, links = self.stack.outline, sentence.rows, linked_labels(self.stack)
        named = {(unit.row, unit.slot.formula.keys[0]) for unit in sentence.units if unit.slot and unit.holders}
        measured = {u.row for u in sentence.units if u.slot and u.slot.formula.scope is None and not u.holders}
        for row in rows:
            probes = [Probe("same", Formula("", Term((a,)), Term((b,)))) for a, b in links if (row, a) in named]
            probes += [Probe("total", Formula.of(""))] * self.stack.has_rows
            if outline.period and not any(key == outline.period for _, key in named):
                probes.append(Probe("age", Formula.of(outline.period)))
            for key in outline.fixed if row in measured else ():
                labels = self.stack.texts(key)
                is_said = any(labels[row] == labels[at] for at, own in named if own == key)
                if not is_said and not any((row, each) in named for each in {*outline.series} - {*outline.groups}):
                    probes.append(Probe("label", Formula.of(key)))
            yield from (self._kept(probe, row, row) for probe in probes)
        related = [between("same", key) for key in dict.fromkeys([*outline.series, *outline.groups])]
        related += [between("same", *keys) for keys in links]
        related += [between("distance", outline.period)] * bool(outline.period)
        yield from (self._kept(probe, *pair) for pair in combinations(rows, 2) for probe in related)

    def _of_number(self, unit: Unit) -> tuple[list[Bound], list[Bound]]:
        assert unit.slot, "it is aligned"
        (formula, style), place = unit.slot, (unit.row, unit.other)

        def sized(low: float = -np.inf, high: float = np.inf) -> Bound:
            return Bound(Condition(Probe("size", formula), 0, low, high), *place)

        needs, wishes = list[Bound](), [self._kept(Probe("one", formula), *place)]
        (wishes if isinstance(style, str) or style.minus else needs).append(self._kept(Probe("sign", formula), *place))
        if isinstance(style, str):
            return needs, wishes
        [size] = abs(amounts_at(self.stack, formula, np.array(place[:1]), np.array(place[1:])))
        # Neither "rose 0.0%" nor "$0.0M".
        if style.most != EXACT and not style.significant and size >= (half := 10.0 ** (style.power - style.most) / 2):
            (needs if style.power or not style.minus else wishes).append(sized(half))
        if style.power > 0 and 1 <= size / 10**style.power < 1000:
            wishes.append(sized(10.0**style.power, 999.5 * 10**style.power))
        if style.names:
            wishes.append(sized(high=len(style.names) - 1))
        return needs, wishes

    def _held(self, wording: Wording) -> _Held:
        finding = self.usage.finding(wording)
        evidence, is_rare = finding.evidence, finding.count < _MANY_USES
        held = _Held([*finding.explanations, *finding.rivals], [], [])
        is_unlikely = (finding.code_chances if is_rare else finding.chances_left) < UNLIKELY
        held.suspects.extend(map(finding.coded, np.flatnonzero(is_unlikely & ~evidence.is_position)))
        if wording.kind == RUN and wording.before:
            return held
        columns = np.flatnonzero(~is_unlikely)
        concerned = (column for column in columns if self._concerns(wording, evidence.coded[column][0], is_rare))
        held.needs.extend(finding.coded(column, 1 << NO_ANSWER) for column in concerned)
        for end, column in np.argwhere(np.isfinite(finding.bounds)) if wording.kind in (WORD, ANYWHERE) else ():
            probe, chance = evidence.measured[column][0], finding.bound_chances[end, column]
            bound = finding.bound(end, column, is_lenient=True)
            if finding.count < _FEW_USES and wording.kind == ANYWHERE and (probe in self.relevant or is_margin(probe)):
                # As "edged" does, it may mean an amount, and its few uses could not show that.
                held.suspects.append(bound)
            elif probe in self.relevant and chance < 0:
                is_suspect = chance < (_SUSPECT if is_rare else EXPLAINS) and finding.count > 2
                (held.needs if is_suspect else held.wishes).append(bound)
        return held

    def _concerns(self, wording: Wording, probe: Probe, is_rare: bool) -> bool:
        """Whether its answers count even where chance could give them, as it is about what the wording states."""
        formulas = wording.before, wording.after
        if probe.question == "label" and probe.formula in formulas:
            # "The home crowd" may have been read as a slot.
            return len(self.stack.outline.categories[probe.formula.keys[0]]) <= _FEW_LABELS
        if probe.question not in _OF_STATED or wording.kind == ANYWHERE:
            return False
        if probe.question in ("one", "rounding"):
            return probe.formula in formulas and (probe.question == "one" or (is_rare and wording.kind == WORD))
        is_shared = any(key in formula.keys for formula in formulas if formula for key in probe.formula.keys)
        if not is_rare:
            # Where all the training tables rose, nothing else would hold "rose" to a rise.
            compares = wording.kind == WORD and wording.words[0] in COMPARING and is_shared and is_plain(probe)
            return probe.question == "sign" and (probe.formula in formulas or compares)
        if probe.question == "sign":
            return probe.formula in formulas or (is_plain(probe) and (is_shared or probe in self.relevant))
        return is_shared and (probe in self.relevant or (probe.formula.is_cell and probe.question != "tied"))


def _merged(needs: list[Bound]) -> list[Bound]:
    """One condition for each question and its rows."""
    merged: dict[tuple[Probe, int, int], Condition] = {}
    for new, row, other in dict.fromkeys(needs):
        old = merged.get((new.probe, row, other), new)
        merged[new.probe, row, other] = Condition(
            new.probe, old.codes & new.codes, max(old.low, new.low), min(old.high, new.high)
        )
    return [Bound(condition, row, other) for (_, row, other), condition in merged.items()]
