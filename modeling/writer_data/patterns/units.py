"""A training text is sentences of units: words, numbers and the labels of its table."""

from dataclasses import dataclass, field

from ...writer.patterns import Slot
from ...writer.probes import Condition

NUMBER = "#"


@dataclass(slots=True, eq=False)
class Unit:
    """A word, a number or a label. Alignment gives a number or a label its `slot`, and rows of the stack."""

    start: int
    end: int
    symbol: str
    holders: dict[str, list[int]] = field(default_factory=dict)  # of a label: for each key, the rows that have it
    forms: dict[str, list[str]] = field(default_factory=dict)
    is_foreign: bool = False  # a word that is a label of other tables
    slot: Slot | None = None
    row: int = -1
    other: int = -1
    needs: list[tuple[Condition, int, int]] = field(default_factory=list)  # for the slot to be what was meant


@dataclass(slots=True, eq=False)
class Sentence:
    table: int
    text: str  # all of it
    units: list[Unit]
    previous: Sentence | None
    rows: list[int] = field(default_factory=list)
    named: set[int] = field(default_factory=set)  # those of its rows that it names
    doubts: list[str] = field(default_factory=list)

    def words(self, unit: Unit) -> str:
        return self.text[unit.start : unit.end]
