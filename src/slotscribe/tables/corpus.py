"""Tables that were read together, with their schema."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from slotscribe.files.errors import InputError

from .schema import Schema
from .table import Entity, Table


class LeftOut(NamedTuple):
    """A row of totals that is in no table, and the entity that it stood under."""

    table: Table
    after: Entity | None
    file: str
    line: int | None


@dataclass(slots=True)
class Corpus:
    tables: list[Table]
    schema: Schema
    name: str
    columns: list[str] = field(default_factory=list)
    """The headers that flat rows came with; no entity has the key of an empty column."""
    files: list[Path] = field(default_factory=list)
    """What was read, which no output may replace."""
    ungrouped: bool = False
    """Whether each flat row became a table because no option said otherwise."""
    totals: list[LeftOut] = field(default_factory=list, repr=False, compare=False)

    def refuse_ungrouped(self, need: str) -> None:
        """With a forgotten `group`, every row would be the best, the worst and the only one."""
        if self.ungrouped and len(self.tables) > 1:
            raise InputError(f"{need}, but each row is a table; give `group=` or `table_per_file=True`", self.name)

    def with_texts(self) -> list[Table]:
        """The tables that can be learned from; there must be one."""
        if tables := [table for table in self.tables if table.references]:
            return tables
        raise InputError("no table has a text; add a column named text, or give `text_column=` or `texts=`", self.name)
