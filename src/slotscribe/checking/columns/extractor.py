"""The `columns` extractor, for `check` and, blind to the cells' values, for the scores."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from slotscribe.facts.expressions import Cell
from slotscribe.tables.derived_tables import derived
from slotscribe.tables.grid_reading import grids
from slotscribe.tables.phrase_syntax import expand
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity, Table
from slotscribe.values.spelling import plain, spell
from slotscribe.values.value import Period, Quantity

from ..extractor.claims import Bound, Claim, Extractor
from ..extractor.phrase_extractor import PhraseExtractor
from ..extractor.verdicts import judge
from ..rows import NO_CELL, Row
from ..text.reading import Reader
from .explanations import finding_row
from .findings import findings, read_text
from .index import GridIndex
from .labels import Labels
from .readings import SURE, Statement

_BOUNDS: dict[str | None, Bound] = {"above": "above", "below": "below", "at_least": "at least", "at_most": "at most"}


class ColumnExtractor(Extractor):
    signature = "columns"

    def __init__(self, tables: Sequence[Table], schema: Schema) -> None:
        self.schema, self._tables = schema, tables
        self._latest: tuple[Table, list[Entity], list[GridIndex]] | None = None

    def check(self, tables: Sequence[Table], texts: Sequence[str]) -> Iterator[list[Row]]:
        for table, text in zip(tables, texts, strict=True):
            entities, indices = self._indexed(table)
            phrases, is_free = self._phrases(table, text)
            found = (each for each in findings(text, indices) if is_free(each.statement))
            rows = [
                *judge(phrases, text, entities, self.schema),
                *(finding_row(each, text, entities) for each in found),
            ]
            yield sorted(rows, key=lambda row: row["start"])

    def extract(self, tables: Sequence[Table], texts: Sequence[str]) -> Iterator[list[Claim]]:
        for table, text in zip(tables, texts, strict=True):
            claims, is_free = self._phrases(table, text)
            for stated, is_heading, _ in read_text(text, self._indexed(table)[1]):
                own = [_blind_claim(*each) for each in stated if is_free(each[0]) and not is_heading]
                best = {claim.start: claim for claim in sorted(filter(None, own), key=lambda claim: claim.confidence)}
                claims += best.values()
            yield sorted(claims, key=lambda claim: claim.start)

    def _phrases(self, table: Table, text: str) -> tuple[list[Claim], Callable[[Statement], bool]]:
        """The claims of the schema's facts and off-table topics, and a test that a statement is none of its phrases."""
        schema = self.schema
        if not (
            schema.facts
            or schema.off_table
            or schema.ignore
            or any("links" in kind for kind in schema.entities.values())
        ):
            return [], lambda statement: True
        [claims] = self._phrase_extractor.extract([table], [text])
        phrases = [claim for claim in claims if claim.key is not None or claim.note in schema.off_table]

        def is_free(statement: Statement) -> bool:
            start, end = statement.span
            near = [claim for claim in claims if claim.start < end and start < claim.end]
            return not any(claim in phrases for claim in near) and bool(
                near or not (statement.is_number and schema.ignore)
            )

        return phrases, is_free

    @cached_property
    def _phrase_extractor(self) -> PhraseExtractor:
        return PhraseExtractor(Reader(self.schema))

    def _indexed(self, table: Table) -> tuple[list[Entity], list[GridIndex]]:
        if self._latest is None or self._latest[0] is not table:
            schema = self.schema
            entities = derived(table, schema)
            cells = (
                [{k: v for k, v in entity.items() if k not in schema.facts} for entity in entities]
                if schema.facts
                else entities
            )
            added = {key: (key,) for key in schema.derived}
            blocks = (
                [replace(block, headers=block.headers | added) for block in table.blocks] if added else table.blocks
            )
            found = grids(Table(cells, blocks=blocks))
            shared = self._shared_labels if len(entities) == 1 else None
            self._latest = table, entities, [GridIndex(grid, schema, shared or self._new_labels()) for grid in found]
        return self._latest[1:]

    def _new_labels(self) -> Labels:
        labels = Labels()
        for key, wordings in self.schema.values.items():
            for text, phrases in wordings.items():
                for wording in (each for phrase in phrases for each in expand(phrase, self.schema.rules, ())):
                    labels.add(key, text, wording)
        return labels

    @cached_property
    def _shared_labels(self) -> Labels:
        """Where each row is a table, the other rows' names and values must not be taken for its own."""
        labels = self._new_labels()
        rows = [table.entities[0] for table in self._tables if len(table.entities) == 1]
        for grid in grids(Table(derived(Table(rows), self.schema))) if len(rows) > 1 else ():
            GridIndex(grid, self.schema, labels)
        return labels


def _blind_claim(statement: Statement, index: GridIndex) -> Claim | None:
    """The cell that the words alone point to."""
    best = min((each for each in statement.readings if each.is_blind), key=lambda each: each.doubt, default=None)
    if best is None or best.doubt >= SURE or not isinstance(best.expression, Cell) or statement.is_silent:
        return Claim(*statement.span, note=NO_CELL, confidence=0) if statement.is_number else None
    cell, stated = best.expression, best.stated
    if isinstance(stated, Quantity):
        value = plain(stated.amount / index.columns[cell.key].unit.scale)
    else:
        value = spell(stated) if isinstance(stated, Period) else str(stated)
    bound = _BOUNDS.get(best.hedge, "about") if best.hedge else None
    return Claim(*statement.span, cell.entity, cell.key, value, bound)
