"""What the readers of layouts give."""

from dataclasses import dataclass, field
from typing import NamedTuple

from slotscribe.tables.table import Block


class Placed(NamedTuple):
    line: int | None
    cells: list[str]
    """In the order of the keys. Empty cells at the end may be left out."""
    section: str = ""
    record: int | None = None
    """Among nested records, the one that it comes from."""


@dataclass(slots=True)
class Rectangle:
    block: Block
    """With no rows yet: they depend on how rows are joined into tables."""
    rows: list[Placed]
    sheet: str = ""
    is_rich: bool = False
    typed: dict[str, dict[str, bool]] = field(default_factory=dict)
    """For a column that the file held as numbers or dates, the parts of its convention on which no locale bears."""
    warnings: list[str] = field(default_factory=list)
    """Said only if the rectangle is used."""


def unique_keys(wanted: list[str]) -> list[str]:
    """The second `Score` is `Score 2`."""
    keys: dict[str, None] = {}
    taken, counts = set(wanted), dict.fromkeys(wanted, 1)
    for name in wanted:
        key = name
        while key in keys or (key != name and key in taken):
            counts[name] += 1
            key = f"{name} {counts[name]}"
        keys[key] = None
    return list(keys)
