"""Walks an automaton for a whole batch of rows at once.

Each row gets a template and an index k: it is that template's k-th filling. At every decision, Euclidean division
splits a digit off k, as in the paper. The digit is shifted by a hash of the earlier decisions, which keeps the map from
indices to fillings one-to-one and makes it random. So fillings come without replacement and repeat only when a
template runs out, with no memory of what was drawn and no number as large as the product of the list sizes.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .automaton import END, Automaton, Edge
from .distributions import Distribution
from .pools import Pool

_FIRST_BATCH_ROWS = 1 << 8
_MAX_BATCH_ROWS = 1 << 15
_BATCH_CHARACTERS = 1 << 24
_MAX_TABLE = 1 << 22
_STRIDE = 2_654_435_761  # A prime above any total weight, so multiplying by it permutes the digits.
MIXER = 0x2545F4914F6CDD1D


class Paths(NamedTuple):
    """A batch of sentences. Row i is made of steps `offsets[i]` to `offsets[i + 1]`, each a mention and a literal."""

    templates: np.ndarray
    hashes: np.ndarray
    offsets: np.ndarray
    states: np.ndarray
    entries: np.ndarray
    """The entry that each step drew: an alternative or a mention, numbered over the whole automaton."""
    numbers: np.ndarray | None
    """The index drawn, for steps on a range that is not spelled out."""
    literals: np.ndarray


class Sampler:
    def __init__(self, automaton: Automaton, distribution: Distribution, seed: int) -> None:
        self.seed = seed
        self.template_weights = np.array(distribution.template_weights(automaton.templates), float)
        self.first_entry: dict[Pool, int] = {}
        self.order: dict[Pool, np.ndarray] = {}
        """For each of a pool's entries, its index in the pool's columns."""
        self._lay_out_entries(automaton, distribution)
        self._lay_out_states(automaton)

    def _lay_out_entries(self, automaton: Automaton, distribution: Distribution) -> None:
        """Give every mention and alternative a stretch, as long as its weight, of one number line."""
        random = np.random.default_rng([self.seed, 0])
        weights, group_starts, is_range = [np.ones(1, np.int64)], [np.ones(1, bool)], [0]
        count = 1
        for pool in dict.fromkeys(fill.pool for fill in automaton.fills()):
            self.first_entry[pool] = count
            if pool.numbers:
                is_range.append(count)
                weights.append(np.array([len(pool)]))
                group_starts.append(np.ones(1, bool))
            else:
                groups = random.permutation(pool.value_count)[pool.groups]
                order = self.order[pool] = np.argsort(groups, kind="stable")
                weights.append(_whole_numbers(distribution.mention_weights(pool.columns[0]))[order])
                group_starts.append(np.diff(groups[order], prepend=-1) > 0)
            count += len(weights[-1])
        self.mention_entries = count
        known: dict[tuple[float, ...], np.ndarray] = {}
        for state in automaton.states:
            if key := tuple(state.weights):
                weights.append(known[key] if key in known else known.setdefault(key, _whole_numbers(key)))
        self.weight = np.concatenate(weights)
        self.bounds = np.concatenate([[0], self.weight.cumsum()])
        self.entry_at = np.repeat(np.arange(len(self.weight)), self.weight) if self.bounds[-1] <= _MAX_TABLE else None
        self.is_range = np.isin(np.arange(len(self.weight)), is_range[1:]) if is_range[1:] else None
        starts = np.concatenate(group_starts)
        group, group_bounds = starts.cumsum() - 1, self.bounds[np.append(np.flatnonzero(starts), count)]
        self.group_start, self.group_size = group_bounds[group], np.diff(group_bounds)[group]

    def _lay_out_states(self, automaton: Automaton) -> None:
        edges: list[Edge] = list(automaton.starts)
        rows = [(0, 1, 0, 0, -1, 0, 0)]
        entry = self.mention_entries
        for state in automaton.states[1:]:
            if fill := state.fill:
                first = self.first_entry[fill.pool]
                size = 1 if fill.pool.numbers else len(fill.pool)
                rows.append((first, first + size, len(edges), 0, fill.register, fill.avoid, fill.linked))
            else:
                rows.append((entry, entry + len(state.edges), len(edges) - entry, 1, -1, 0, 0))
                entry += len(state.edges)
            edges += state.edges
        first, after, self.edge_shift, self.is_choice, self.register, self.avoid, linked = np.array(rows).T.copy()
        self.linked = linked.astype(bool)
        self.low = self.bounds[first]
        self.total = np.where(self.linked, 1, self.bounds[after] - self.low)
        self.literal, self.next = np.array(edges).T.copy()
        self.registers = int(self.register.max()) + 1

    def sample(self, n: int, piece_length: np.ndarray, mention_length: int) -> Iterator[Paths]:
        """Yield `n` rows, in batches that shrink for long sentences, as judged from the lengths given."""
        random = np.random.default_rng([self.seed, 1])
        order = random.permutation(len(self.template_weights))
        shares = self.template_weights[order].cumsum()
        # Systematic sampling: each template gets its share of n, rounded up or down.
        bounds = np.concatenate([[0], np.minimum(shares[:-1] * n / shares[-1] + random.random(), n), [n]]).astype(int)
        hashes = random.integers(-(1 << 63), 1 << 63, len(order))
        stride, start = _golden_stride(n), int(random.integers(max(n, 1)))
        done, size = 0, _FIRST_BATCH_ROWS
        while done < n:
            size = min(size, n - done)
            places = (random.permutation(size) * stride + (start + done * stride) % n) % n
            rank = np.searchsorted(bounds, places, side="right") - 1
            paths = self._walk(order[rank], places - bounds[rank], hashes[rank])
            yield paths
            done += size
            per_row = (piece_length[paths.literals].sum() + len(paths.literals) * mention_length) / size
            size = int(np.clip(_BATCH_CHARACTERS // (per_row + 8 * self.registers + 1), 1, _MAX_BATCH_ROWS))

    def _walk(self, templates: np.ndarray, index: np.ndarray, hashes: np.ndarray) -> Paths:
        size = len(templates)
        memory = np.zeros((3, self.registers, size), np.int64)
        final, lengths = hashes.copy(), np.ones(size, np.int64)
        rows, state = np.arange(size), self.next[templates]
        steps: list[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray | None]] = []
        while True:
            if not (going := state != END).all():
                ended = rows[~going]
                final[ended], lengths[ended] = hashes[~going], len(steps) + 1
                rows, state, index, hashes = (column[going] for column in (rows, state, index, hashes))
                if not len(rows):
                    break
            entry, number, index = self._draw(rows, state, index, hashes, memory)
            hashes = (hashes + entry + (0 if number is None else number * _STRIDE)) * MIXER
            hashes ^= hashes >> 29
            hashes *= MIXER
            edge = self.edge_shift[state] + self.is_choice[state] * entry
            steps.append((rows, state, entry, self.literal[edge], number))
            state = self.next[edge]
        offsets = np.concatenate([[0], lengths.cumsum()])
        states, entries, literals, numbers = np.zeros((4, offsets[-1]), np.int64)
        literals[offsets[:-1]] = self.literal[templates]
        for step, (rows, state, entry, literal, number) in enumerate(steps, 1):
            at = offsets[rows] + step
            states[at], entries[at], literals[at] = state, entry, literal
            if number is not None:
                numbers[at] = number
        return Paths(templates, final, offsets, states, entries, None if self.is_range is None else numbers, literals)

    def _draw(
        self, rows: np.ndarray, state: np.ndarray, index: np.ndarray, hashes: np.ndarray, memory: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray | None, np.ndarray]:
        """Take one decision in each row. Return the entries, the numbers from ranges, and what is left of the index."""
        total = self.total[state]
        starts, sizes, drawn = memory
        taken = []
        if self.registers and len(picky := np.flatnonzero(self.avoid[state])):
            back = np.arange(1, self.avoid[state[picky]].max() + 1)[:, None]
            counts = back <= self.avoid[state[picky]]
            cells = (self.register[state[picky]] - back) * counts * len(starts[0]) + rows[picky]
            taken_starts, taken_sizes = starts.take(cells), sizes.take(cells) * counts
            total[picky] -= taken_sizes.sum(axis=0)
            if len(back) > 1:
                ascending = np.argsort(taken_starts, axis=0)
                taken_starts, taken_sizes = (np.take_along_axis(a, ascending, 0) for a in (taken_starts, taken_sizes))
            taken = list(zip(taken_starts, taken_sizes, strict=True))
        rest, digit = np.divmod(index, total)
        point = (digit * _STRIDE + (hashes >> 20)) % total + self.low[state]
        for start, size in taken:
            point[picky] += size * (point[picky] >= start)
        entry = np.searchsorted(self.bounds, point, side="right") - 1 if self.entry_at is None else self.entry_at[point]
        within = point - self.bounds[entry]
        # An entry of weight w stands for w copies, and which copy was hit still tells rows apart.
        left = rest * self.weight[entry] + within
        number = None
        if self.is_range is not None:
            number, left = within * self.is_range[entry], np.where(self.is_range[entry], rest, left)
        if self.registers and len(kept := np.flatnonzero(self.register[state] >= 0)):
            cells = self.register[state[kept]] * len(starts[0]) + rows[kept]
            if (linked := self.linked[state[kept]]).any():
                entry[kept[linked]], left[kept[linked]] = drawn.take(cells[linked]), index[kept[linked]]
            mention = entry[kept]
            start, size = self.group_start[mention], self.group_size[mention]
            if self.is_range is not None:
                start, size = np.where(self.is_range[mention], [point[kept], np.ones_like(size)], [start, size])
            starts.put(cells, start), sizes.put(cells, size), drawn.put(cells, mention)
        return entry, number, left


def _whole_numbers(weights: Sequence[float]) -> np.ndarray:
    """Return small whole numbers in the same proportions, or very nearly."""
    given = np.array(weights, float)
    given /= given.min()
    for factor in (1, 2, 3, 4, 5, 6, 10, 12, 20, 60, 100):
        scaled = given * factor
        if scaled.sum() < 1 << 30 and np.allclose(scaled, scaled.round(), rtol=1e-9, atol=0):
            return scaled.round().astype(np.int64)
    return np.maximum(given * min(100, (1 << 30) / given.sum()), 1).round().astype(np.int64)


def _golden_stride(n: int) -> int:
    """A step that visits each of 0 to n - 1 once, and spreads every run of visits evenly."""
    stride = max(1, int(n * 0.6180339887))
    while np.gcd(stride, n) > 1 and n:
        stride += 1
    return stride
