"""The one table type."""

from dataclasses import dataclass, field

Entity = dict[str, str]


@dataclass(slots=True)
class Table:
    """An unordered set of entities, each an unordered set of key-value records, and the texts that describe it."""

    entities: list[Entity]
    references: list[str] = field(default_factory=list)

    @property
    def text(self) -> str | None:
        return self.references[0] if self.references else None
