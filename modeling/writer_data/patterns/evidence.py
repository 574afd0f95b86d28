"""What the places where a wording was used have in common, and whether chance would give as much.

A place is a row of the stack, or a pair of rows. Each is set against all that a text could have chosen.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import index
from typing import NamedTuple, SupportsIndex

import numpy as np

from ...writer.probes import AMOUNTS, MOST_CATEGORIES, NO_ANSWER, Condition, Probe, answers
from ...writer.stack import Stack

type Place = tuple[int, int]

FIRST, SECOND, BOTH = range(3)
EXPLAINS = -7.0  # the log of the chance that an explanation is a coincidence
_BOUND_EXPLAINS = -10.0  # there are many more bounds to coincide
UNLIKELY = -4.6
_NEARLY = 0.6
_BACKGROUND = 4000
_BOUND_SAMPLE = 600
_FEW_PEERS = 8  # could show nothing more
_FAINT, _FAINT_USES = 0.9, 30
_FEW_CODES = 12
_MANY_CODES = ("label", "month", "weekday", "spread", "alike")


class Claim(NamedTuple):
    """A condition on the first row of a place, on its second, or on both."""

    condition: Condition
    side: int


@dataclass(eq=False)
class Finding:
    """For each coded question, the answers seen; for each amount, its range; and the log of the chance of each."""

    evidence: Evidence
    count: int
    codes: np.ndarray
    code_chances: np.ndarray
    bounds: np.ndarray  # [2, amount]
    bound_chances: np.ndarray
    has_gaps: np.ndarray  # an amount had no answer
    chances_left: np.ndarray  # of the codes, once the explanations are given
    explanations: list[Claim] = field(default_factory=list)
    rivals: list[Claim] = field(default_factory=list)  # each explains it nearly as well, and may be the true one
    strength: float = 0

    def coded(self, column: SupportsIndex, extra: int = 0) -> Claim:
        probe, side = self.evidence.coded[column]
        return Claim(Condition(probe, int(self.codes[index(column)]) | extra), side)

    def bound(self, end: SupportsIndex, column: SupportsIndex, is_lenient: bool = False) -> Claim:
        probe, side = self.evidence.measured[column]
        limit = {"high" if end else "low": float(self.bounds[index(end), index(column)])}
        return Claim(Condition(probe, int(is_lenient or self.has_gaps[index(column)]) << NO_ANSWER, **limit), side)


class Evidence:
    def __init__(self, stack: Stack, probes: Mapping[Probe, float], places: Sequence[Place], of_pairs: bool) -> None:
        """Each probe has its cost: how much more evidence than usual, in nats, it takes to believe in it."""
        self.stack = stack
        sides = {True: [BOTH] * of_pairs, False: [FIRST, SECOND][: 1 + of_pairs]}
        columns = [(probe, side) for probe in probes for side in sides[probe.is_of_pair]]
        self.index = {place: at for at, place in enumerate(dict.fromkeys(places))}
        self.places = np.array([*self.index, *_background(stack, of_pairs)], np.int64).reshape(-1, 2)
        found = {column: self._answers(*column) for column in columns}
        self.coded = [c for c in columns if c[0].question not in AMOUNTS and (found[c] != NO_ANSWER).any()]
        self.measured = [c for c in columns if c[0].question in AMOUNTS and not np.isnan(found[c]).all()]
        self.codes = np.array([found[c] for c in self.coded], np.int8).reshape(-1, len(self.places)).T.copy()
        self.amounts = np.array([found[c] for c in self.measured]).reshape(-1, len(self.places)).T.copy()
        self.costs = np.array([probes[probe] for probe, _ in self.coded], float)
        self.bound_costs = np.array([probes[probe] for probe, _ in self.measured], float)
        self.has_many = np.array([probe.question in _MANY_CODES for probe, _ in self.coded], bool)
        self.is_position = np.array([probe.question == "position" for probe, _ in self.coded], bool)
        self._peers: dict[object, tuple[np.ndarray, np.ndarray]] = {}
        self._findings: dict[object, Finding] = {}

    def _answers(self, probe: Probe, side: int) -> np.ndarray:
        return answers(self.stack, probe, self.places[:, side % 2], self.places[:, 1])

    def peers(self, keys: tuple[str, str], place: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """The background places whose rows have `keys` and are totals as `place`'s are, and their answers' shares."""
        are_parts = self.stack.is_part[list(place)].tolist()
        if (name := (*keys, *are_parts)) not in self._peers:
            peers = np.arange(len(self.index), len(self.places))
            for side, key in enumerate(keys):
                having = peers[self.stack.texts(key)[self.places[peers, side]] != ""]
                peers = having if len(having) else peers
                alike = peers[self.stack.is_part[self.places[peers, side]] == are_parts[side]]
                peers = alike if len(alike) else peers
            self._peers[name] = peers, shares(self.codes[peers])
        return self._peers[name]

    def find(self, places: Sequence[Place], keys: tuple[str, str]) -> Finding:
        uses = sorted({self.index[place] for place in places})
        if (name := (tuple(uses), keys)) not in self._findings:
            self._findings[name] = self._find(uses, keys)
        return self._findings[name]

    def _find(self, uses: list[int], keys: tuple[str, str]) -> Finding:
        peers, frequencies = self.peers(keys, self.places[uses[0]].tolist())
        seen = np.bitwise_or.reduce(1 << self.codes[uses].astype(np.int64), 0)
        is_seen = seen[:, None] >> np.arange(NO_ANSWER + 1) & 1
        kinds, kept = (frequencies[:, :NO_ANSWER] > 0).sum(1), is_seen[:, :NO_ANSWER].sum(1)
        # A word may stand for some few labels. If it goes with most, or with rare ones, it only needs there to be one.
        is_open = (is_seen[:, MOST_CATEGORIES] > 0) | (kept >= np.where(kinds > _FEW_CODES, 0.6 * kinds, kinds.clip(2)))
        is_open &= self.has_many
        is_seen[is_open, :NO_ANSWER], seen[is_open] = 1, seen[is_open] | (1 << NO_ANSWER) - 1
        # Of many labels, some few will always be missing.
        luck = (self.has_many & ~is_open) * np.minimum(kept, (kinds - kept).clip(0)) * np.log(kinds.clip(1))
        luck += self.costs
        chances = len(uses) * np.log((is_seen * frequencies).sum(1).clip(1 / (len(peers) + 1), 1)) + luck
        amounts = self.amounts[uses]
        bounds = np.array([np.fmin.reduce(amounts), np.fmax.reduce(amounts)])
        finding = Finding(self, len(uses), seen, chances, bounds, bounds * 0, np.isnan(amounts).any(0), chances)
        self._explain_by_bounds(finding, self._explain_by_codes(finding, peers, luck))
        return finding

    def _explain_by_codes(self, finding: Finding, peers: np.ndarray, luck: np.ndarray) -> np.ndarray:
        """Takes the condition that rules out most, then most of the rest. Returns the peers that are left."""
        columns = np.flatnonzero(finding.code_chances < UNLIKELY)
        finding.chances_left = np.zeros(len(self.coded))
        holds = finding.codes[columns] >> self.codes[np.ix_(peers, columns)] & 1 > 0
        while len(columns):
            chances = _chances((holds.sum(0) + 1) / (len(holds) + 1), finding.count, luck[columns] > 0) + luck[columns]
            finding.chances_left[columns] = chances
            # The order of the rows explains only what nothing else does.
            is_other = ~self.is_position[columns] & (chances < EXPLAINS)
            best = int(np.where(is_other | ~is_other.any(), chances, 0).argmin())
            if chances[best] >= EXPLAINS:
                break
            finding.explanations.append(finding.coded(columns[best]))
            finding.rivals += map(finding.coded, columns[is_other & (chances < _NEARLY * chances[best])])
            finding.strength -= chances[best]
            if holds[:, best].sum() < _FEW_PEERS:
                break
            peers, holds = peers[holds[:, best]], holds[holds[:, best]]
        return peers

    def _explain_by_bounds(self, finding: Finding, peers: np.ndarray) -> None:
        amounts = self.amounts[peers[:: len(peers) // _BOUND_SAMPLE + 1]]
        holds = np.array([~(amounts < finding.bounds[0]), ~(amounts > finding.bounds[1])])
        for round in range(4 if holds.size else 0):
            chances = _chances((holds.sum(1) + 1) / (holds.shape[1] + 1), finding.count, True) + self.bound_costs
            if not round:
                finding.bound_chances = chances
            end, column = (int(at) for at in np.unravel_index(chances.argmin(), chances.shape))
            if chances[end, column] >= _BOUND_EXPLAINS:
                break
            finding.explanations.append(finding.bound(end, column))
            is_close = chances < min(_BOUND_EXPLAINS, _NEARLY * chances[end, column])
            finding.rivals += (finding.bound(side, at, is_lenient=True) for side, at in np.argwhere(is_close))
            finding.strength -= chances[end, column]
            holds = holds[:, holds[end, :, column]]


def _chances(held: np.ndarray, count: int, is_far_fetched: np.ndarray | bool) -> np.ndarray:
    """A common word shows even the faint traces of how texts choose their rows, and those are not what it means."""
    return np.where(is_far_fetched & (held > _FAINT), min(count, _FAINT_USES), count) * np.log(held)


def shares(codes: np.ndarray) -> np.ndarray:
    """For each column, the share of the rows with each code."""
    size = NO_ANSWER + 1
    counts = np.bincount((codes + size * np.arange(codes.shape[1])).ravel(), minlength=size * codes.shape[1])
    return counts.reshape(-1, size) / max(1, len(codes))


def _background(stack: Stack, of_pairs: bool) -> Iterator[Place]:
    draw, rows = np.random.default_rng(0), stack.all[:-1]
    if not of_pairs:
        yield from ((row, row) for row in draw.permutation(rows)[:_BACKGROUND].tolist())
        return
    rows = draw.choice(rows, _BACKGROUND)
    starts, sizes = np.array(stack.starts)[stack.tables[rows]], np.diff(stack.starts)[stack.tables[rows]]
    others = starts + draw.integers(sizes)
    yield from dict.fromkeys(
        (row, other) for row, other in zip(rows.tolist(), others.tolist(), strict=True) if row != other
    )
