"""Words whose use goes with some amount, even among rows that all known conditions treat alike."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ...writer.probes import AMOUNTS, answers
from .evidence import FIRST
from .units import Sentence
from .wordings import BETWEEN, Gap, Usage

_LEAST_USES = 10
_LEANS = 4.5  # standard deviations
_LEANS_WITH_BOUND = 3.6  # its bound may be only the shadow of an amount that no question asks for


class _Use(NamedTuple):
    sentence: Sentence
    row: int
    gaps: list[Gap]  # those that are about this row


def leaning(usage: Usage, sentences: Sequence[Sentence]) -> set[tuple[Sentence, str]]:
    """Sentences are compared with those that state the same formula."""
    populations: dict[object, list[_Use]] = defaultdict(list)
    for sentence in sentences:
        rows: dict[object, int] = {unit.slot.formula: unit.row for unit in sentence.units if unit.slot}
        for formula, row in (rows or {None: sentence.rows[0]}).items():
            gaps = [gap for gap in usage.gaps[sentence] if gap.place[0] == row and gap.run.reach != BETWEEN]
            populations[formula].append(_Use(sentence, row, gaps))
    return {pair for uses in populations.values() for pair in _leaning_among(usage, uses)}


def _leaning_among(usage: Usage, uses: list[_Use]) -> list[tuple[Sentence, str]]:
    evidence = usage.evidence[False]
    words = [{word for gap in use.gaps for word in gap.run.words} for use in uses]
    counts = Counter(word for own in words for word in own)
    tested = [word for word, count in counts.items() if _LEAST_USES <= count <= len(uses) - _LEAST_USES]
    if not tested or not evidence.measured:
        return []
    strata = _strata(usage, uses)
    amounts = evidence.amounts[[evidence.index[use.row, use.row] for use in uses]]
    ranks = _centred(np.nan_to_num(rankdata(amounts, axis=0, nan_policy="omit"), nan=len(uses) / 2), strata)
    used = _centred(np.array([[word in own for word in tested] for own in words], float), strata)
    leans = abs(used.T @ ranks) / np.sqrt((used**2).T @ ranks**2 + 1e-9)
    bounded = {
        word
        for gap in {gap.run: gap for use in uses for gap in use.gaps}.values()
        for word in gap.run.words
        if any(claim.condition.probe.question in AMOUNTS for claim in usage.own_explanations(gap, word))
    }
    limits = [_LEANS_WITH_BOUND if word in bounded else _LEANS for word in tested]
    found = {word for word, leans_so in zip(tested, leans.max(1) > limits, strict=True) if leans_so}
    return [(use.sentence, word) for use, own in zip(uses, words, strict=True) for word in own & found]


def _strata(usage: Usage, uses: list[_Use]) -> np.ndarray:
    """A number that uses share if every condition that explains any of them treats them alike."""
    rows = np.array([use.row for use in uses])
    claims = {claim for use in uses for gap in use.gaps for claim in usage.explanations(gap)}
    truths = [c.holds(answers(usage.stack, c.probe, rows, rows)).tolist() for c, side in claims if side == FIRST]
    paired = [
        frozenset(c for gap in usage.gaps[use.sentence] for c in usage.explanations(gap) if c.side != FIRST)
        for use in uses
    ]
    ids: dict[object, int] = {}
    kinds = zip(paired, usage.stack.is_part[rows], *truths, strict=True)
    return np.array([ids.setdefault(kind, len(ids)) for kind in kinds])


def _centred(values: np.ndarray, strata: np.ndarray) -> np.ndarray:
    totals = np.zeros((strata.max() + 1, values.shape[1]))
    np.add.at(totals, strata, values)
    return values - (totals / np.bincount(strata)[:, None])[strata]
