"""Means over seeds with their intervals, as tables and as plots."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple, Self

from slotscribe.slots.analysis.plots import Point

from .store import Record


class Estimate(NamedTuple):
    mean: float
    margin: float | None
    """Half the width of Student's 95% interval. One value has none."""

    @classmethod
    def of(cls, values: Iterable[float]) -> Self:
        from scipy.special import stdtrit

        listed = list(values)
        if len(listed) < 2:
            return cls(listed[0], None)
        return cls(fmean(listed), float(stdtrit(len(listed) - 1, 0.975)) * stdev(listed) / sqrt(len(listed)))

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.margin is not None and abs(self.mean) > self.margin

    def __format__(self, sign: str) -> str:
        return f"{self.mean:{sign}.1f}" + ("" if self.margin is None else f" ± {self.margin:.1f}")


type BySeed = dict[int, float]
type Series = dict[int, BySeed]
"""For each number of utterances or templates, each seed's score in percent."""


def series(rows: Iterable[Record], x: str, score: str = "f1") -> Series:
    found: Series = {}
    for row in rows:
        found.setdefault(row[x], {})[row["seed"]] = 100 * row[score]
    return dict(sorted(found.items()))


def grouped(rows: Iterable[Record], column: str) -> dict[str, list[Record]]:
    groups: dict[str, list[Record]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def gains(scores: Series, baseline: Series) -> Series:
    """Runs with one seed share their real utterances, so their difference varies less than either does."""
    paired = {
        x: {seed: score - baseline[x][seed] for seed, score in by_seed.items() if seed in baseline.get(x, ())}
        for x, by_seed in scores.items()
    }
    return {x: by_seed for x, by_seed in paired.items() if by_seed}


def points(scores: Series) -> list[Point]:
    return [Point(x, *Estimate.of(by_seed.values())) for x, by_seed in scores.items()]


def table(corner: str, named: dict[str, Series], sign: str = "") -> Sequence[Sequence[str]]:
    xs = sorted({x for scores in named.values() for x in scores})
    rows = [
        [name, *(format(Estimate.of(scores[x].values()), sign) if x in scores else "" for x in xs)]
        for name, scores in named.items()
    ]
    return [[corner, *(f"{x:,}" for x in xs)], *rows]
