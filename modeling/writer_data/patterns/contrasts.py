"""Two words that take each other's place. They are synonyms, or opposites that only a fact may choose between."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import combinations

import numpy as np

from ...writer.probes import AMOUNTS
from .cues import COPULAS, NEGATIONS, NEGATIVE_PREFIXES
from .evidence import Claim
from .wordings import RUN, Gap, Usage, Wording

_MOST_ALTERNATIVES = 12
_FEW_USES = 5
_SOME = 0.15


def open_contrasts(usage: Usage, leaning: Container[str]) -> set[tuple[Wording, str]]:
    """Runs, each with a word that seems to be the opposite of another while nothing in the table decides."""
    alternatives: dict[tuple[Wording, int], list[Gap]] = defaultdict(list)
    for run, gaps in usage.uses.items():
        for at, word in enumerate(run.words if run.kind == RUN else ()):
            if word.isalpha():
                alternatives[run._replace(words=run.words[:at] + run.words[at + 1 :]), at].append(gaps[0])
    found = set()
    for (rest, at), gaps in alternatives.items():
        for gap in _undecided(usage, gaps[:_MOST_ALTERNATIVES], at, leaning):
            found.add((gap.run, gap.run.words[at]))
        for gap in gaps if rest in usage.uses else ():
            if gap.run.words[at] in NEGATIONS and not usage.own_explanations(gap, gap.run.words[at]):
                found |= {(gap.run, gap.run.words[at]), *((rest, word) for word in rest.words[at : at + 1])}
    return found


def _undecided(usage: Usage, gaps: list[Gap], at: int, leaning: Container[str]) -> Iterator[Gap]:
    claims = {gap.run: usage.own_explanations(gap, gap.run.words[at]) for gap in gaps}
    words = gaps[0].run.words
    if len(gaps) > 1 and at and words[at - 1] in COPULAS and words[at + 1 : at + 2] in ((".",), (",",)):
        # In "the farm is crowded" the word is all that is said, so its conditions must rule out some other wording.
        others = {each.run: each for each in usage.uses[gaps[0].frame] if len(usage.uses[each.run]) >= _FEW_USES}
        for gap in gaps:
            if not any(_allowed(usage, other, claims[gap.run]) < _SOME for other in others.values()):
                yield gap
    for pair in combinations(gaps, 2):
        short, long = sorted((gap.run.words[at] for gap in pair), key=len)
        if long.endswith(short) and long.removesuffix(short) in NEGATIVE_PREFIXES:
            yield from (gap for gap in pair if not claims[gap.run])
        # Ranges that overlap in part are the shadow of an amount that no question asks for.
        if all(any(claim.condition.probe.question in AMOUNTS for claim in claims[gap.run]) for gap in pair):
            shares = (_allowed(usage, one, claims[other.run]) for one, other in (pair, pair[::-1]))
            if short in leaning or long in leaning or all(_SOME < share < 1 - _SOME for share in shares):
                yield from pair


def _allowed(usage: Usage, gap: Gap, claims: list[Claim]) -> float:
    """The share of the uses of its run in which `claims` hold."""
    places = [each.place for each in usage.uses[gap.run]]
    return float(np.all([usage.holds(claim, places) for claim in claims], 0).mean())
