"""What a text claims of single cells."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table

DOUBTFUL = 0.6

type Bound = Literal["above", "at least", "below", "at most", "about"]


@dataclass(slots=True)
class Claim:
    """Characters `start` to `end` say that `entity` has `value` under `key`.

    A claim about something that no table holds has no key, and `note` says what it is about.
    """

    start: int
    end: int
    entity: int | None = None
    key: str | None = None
    value: str | None = None
    bound: Bound | None = None
    note: str | None = None
    confidence: float = 1.0
    name_span: tuple[int, int] | None = None


class Extractor(ABC):
    """Reads claims from a text, its table's keys and names, and the schema. What the other cells hold plays no part."""

    signature: str
    schema: Schema

    @abstractmethod
    def extract(self, tables: Sequence[Table], texts: Sequence[str]) -> Iterator[list[Claim]]:
        """The claims of each text, in the order of the text. Texts about one table are quickest side by side."""
