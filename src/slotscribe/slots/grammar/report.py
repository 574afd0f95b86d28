"""What a run of the sampler gave: how many rows repeat, and how much of each list they use."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from .. import arrow
from .sampler import MIXER, Paths, Sampler

_EXACT_ROWS = 200_000


@dataclass(frozen=True)
class Report:
    rows: int
    possible: int
    """The number of ways that the grammar has to make a sentence."""
    duplicates: int
    """Rows whose text an earlier row has; estimated from a sample unless `exact`."""
    exact: bool
    lists: dict[str, tuple[int, int]]
    """For each list, the number of entries that were used and the number that it has."""

    def __str__(self) -> str:
        share = self.duplicates / max(self.rows, 1)
        repeats = f"{self.duplicates:,} duplicates ({share:.1%})" if self.exact else f"about {share:.0%} duplicates"
        lines = [f"{self.rows:,} utterances generated from {spell_count(self.possible)} possible; {repeats}"]
        width = max(map(len, self.lists), default=0)
        for name, (used, size) in self.lists.items():
            lines.append(f"  {name:<{width}}  {used:,} of {size:,} values used ({used / max(size, 1):.0%})")
        return "\n".join(lines)


def spell_count(count: int) -> str:
    from decimal import Decimal

    return f"{count:,}" if count < 10**40 else f"{Decimal(count):.2e}"


class Tally:
    """Watches the batches go by, in memory that does not grow with their number."""

    def __init__(self, sampler: Sampler, rows: int) -> None:
        self.sampler, self.rows = sampler, rows
        self.share = 1 if rows <= _EXACT_ROWS else _EXACT_ROWS / 2 / rows
        self.texts = _Different(self.share, pa.string())
        self.used = np.zeros(len(sampler.weight), bool)
        self.numbers = {pool: _Different(self.share, pa.int64()) for pool in sampler.first_entry if pool.numbers}

    def add(self, paths: Paths, texts: pa.Array) -> None:
        self.used[paths.entries] = True
        self.texts.add(texts, paths.hashes)
        for pool, numbers in self.numbers.items():
            assert paths.numbers is not None
            drawn = paths.numbers[paths.entries == self.sampler.first_entry[pool]]
            numbers.add(arrow.numbers(drawn), drawn * MIXER)

    def report(self, possible: int, unused: dict[str, int]) -> Report:
        lists = {name: (0, size) for name, size in unused.items()}
        for pool, first in self.sampler.first_entry.items():
            used = self.numbers[pool].count() if pool.numbers else int(self.used[first : first + len(pool)].sum())
            lists[pool.name] = min(used, len(pool)), len(pool)
        different = min(self.texts.count(), self.rows, possible)
        return Report(self.rows, possible, self.rows - different, self.share == 1, dict(sorted(lists.items())))


class _Different:
    """Counts different values in a `share` of them, picked by hash so that a value comes with all its repeats."""

    def __init__(self, share: float, kind: pa.DataType) -> None:
        self.share, self.kind = share, kind
        self.seen: list[pa.Array] = []

    def add(self, values: pa.Array, hashes: np.ndarray) -> None:
        self.seen.append(values.take(arrow.numbers(np.flatnonzero(hashes / 2**64 + 0.5 <= self.share))))
        if sum(map(len, self.seen[1:])) > _EXACT_ROWS:
            self.count()

    def count(self) -> int:
        self.seen = [pa.chunked_array(self.seen, self.kind).unique()]
        return round(len(self.seen[0]) / self.share)
