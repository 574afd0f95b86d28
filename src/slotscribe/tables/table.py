"""The one table type."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from slotscribe.values.conventions import Convention
from slotscribe.values.value import Value

type Entity = dict[str, str]


@dataclass(slots=True)
class Block:
    """How one rectangle of a table stood in its file: what its entities alone do not tell."""

    rows: list[int]
    """The indices of its entities, from top to bottom."""
    headers: dict[str, tuple[str, ...]]
    """For each key from left to right, its header cells from top to bottom, a row of units included."""
    title: str = ""
    notes: list[str] = field(default_factory=list)
    """The other lines above and below it, which may give its unit."""
    sections: dict[int, str] = field(default_factory=dict)
    """The heading that an entity stands under."""
    conventions: dict[str, Convention] = field(default_factory=dict)
    stored: dict[tuple[int, str], Value] = field(default_factory=dict)
    """The values of cells whose text rounds or hides them, by entity and key."""
    signed: dict[tuple[int, str], str] = field(default_factory=dict)
    """As writers take them, the cells that a workbook shows as (1,200) or as a dash: -1,200 and 0."""
    unsettled: dict[str, str] = field(default_factory=dict)
    """For a column that reads in two ways, such as 03/04/2021, what to tell a user whose job needs its values."""

    def moved(self, places: Mapping[int, int]) -> Block:
        """With the new indices of its entities. Those that have none are left out."""
        return replace(
            self,
            rows=[places[row] for row in self.rows if row in places],
            sections={places[row]: heading for row, heading in self.sections.items() if row in places},
            stored={(places[row], key): value for (row, key), value in self.stored.items() if row in places},
            signed={(places[row], key): text for (row, key), text in self.signed.items() if row in places},
        )


@dataclass(slots=True)
class Table:
    """An unordered set of entities, each an unordered set of key-value records, and the texts that describe it."""

    entities: list[Entity]
    references: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list, repr=False, compare=False)
    """Entities in no block are plain rows."""

    @property
    def text(self) -> str | None:
        return self.references[0] if self.references else None
