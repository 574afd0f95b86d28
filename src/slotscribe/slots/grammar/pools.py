"""What a slot draws from: a list, or the columns of a table that one template uses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb, factorial

from .grammar import Mention, Rows, Values, listed

MAX_SPELLED_RANGE = 10_000


@dataclass(frozen=True, eq=False)
class Pool:
    name: str
    columns: list[list[Mention]]
    """A plain list is one column. Weights and canonical values are those of the first."""
    numbers: range | None = None
    """A range too long to spell out, in place of the columns."""

    @classmethod
    def of(cls, name: str, values: Values, columns: Sequence[str] = ()) -> Pool:
        if isinstance(values, Rows):
            rows: dict[tuple[str, ...], float] = {}
            weighted = len(set(values.weights)) > 1
            for cells, weight in zip(values.cells, values.weights, strict=True):
                if all(column in cells for column in columns):
                    row = tuple(cells[column] for column in columns)
                    rows[row] = rows.get(row, 0) + weight if weighted else 1
            table = [[Mention.of(row[at], weight) for row, weight in rows.items()] for at in range(len(columns))]
            return cls(f"{name}.{'+'.join(columns)}", table)
        if isinstance(values, range) and len(values) > MAX_SPELLED_RANGE:
            return cls(name, [[]], values)
        return cls(name, [listed(values)])

    def __len__(self) -> int:
        return len(self.numbers or self.columns[0])

    @cached_property
    def groups(self) -> list[int]:
        """Number the entries so that the spellings of one value share a number."""
        if len(self.columns) > 1:
            return list(range(len(self)))
        numbers: dict[str, int] = {}
        keys = ((mention.value or mention.text).casefold() for mention in self.columns[0])
        return [numbers.setdefault(key, len(numbers)) for key in keys]

    @cached_property
    def value_count(self) -> int:
        return len(self.numbers) if self.numbers else max(self.groups, default=-1) + 1

    def arrangements(self, draws: int) -> int:
        """Count the ways to fill `draws` slots with different values, in any of their spellings."""
        if draws < 2:
            return len(self) ** draws
        sizes = {1: len(self)} if self.numbers else Counter(Counter(self.groups).values())
        ways = [1] + [0] * draws
        for size, count in sizes.items():
            ways = [sum(ways[k - j] * comb(count, j) * size**j for j in range(k + 1)) for k in range(draws + 1)]
        return ways[draws] * factorial(draws)
