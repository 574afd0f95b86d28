"""What every benchmark has: three splits, a description and terms."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from slotscribe.files.errors import InputError
from slotscribe.files.splits import SPLITS, canonical_split

NOT_FOR_REPUBLISHING = "NOT_FOR_REPUBLISHING.txt"
"""The file that marks an export of a corpus whose terms forbid it."""


@dataclass(frozen=True)
class Benchmark[Row]:
    read_split: Callable[[str], Iterable[Row]]
    description: str
    homepage: str
    terms: str
    may_republish: bool
    license: str = "other"
    """As the Hub spells it."""

    def read(self, name: str, split: str | None) -> list[Row]:
        """One split, or all of them."""
        if split is not None and canonical_split(split) not in SPLITS:
            raise InputError(f"no split {split!r}; the splits are {', '.join(SPLITS)}", name)
        return [
            row for part in (SPLITS if split is None else [canonical_split(split)]) for row in self.read_split(part)
        ]
