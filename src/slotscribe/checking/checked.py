"""Texts with the verdicts on their claims."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from slotscribe.tables.derived_tables import derived
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Block, Entity, Table
from slotscribe.values.prose import find_quantities

from .columns.extractor import ColumnExtractor
from .extractor.claims import Extractor
from .extractor.mix_ups import merge_mix_ups
from .extractor.verdicts import judge
from .rows import UNVERIFIABLE, VERDICTS, Row


@dataclass(slots=True)
class Checked:
    """A text with its claims. `table` is its table's index, and `entities` that table with its derived records."""

    text: str
    claims: list[Row]
    table: int
    extractor: str
    entities: list[Entity] = field(repr=False)
    schema: Schema = field(repr=False)
    blocks: list[Block] = field(repr=False)

    def to_dict(self) -> Row:
        return {"text": self.text, "claims": self.claims, "table": self.table, "extractor": self.extractor}

    def words(self, claim: Row) -> str:
        return self.text[claim["start"] : claim["end"]]

    def pieces(self) -> Iterator[tuple[str, Row | None]]:
        """The whole text in order, cut at its claims."""
        done = 0
        for claim in self.claims:
            if claim["start"] >= done:
                yield self.text[done : claim["start"]], None
                yield self.words(claim), claim
                done = claim["end"]
        yield self.text[done:], None


def check_texts(tables: Sequence[Table], texts: Sequence[Sequence[str]], extractor: Extractor) -> list[Checked]:
    """`texts` holds each table's own."""
    pairs = [(index, text) for index, own in enumerate(texts) for text in own or [""]]
    jobs = [tables[index] for index, _ in pairs], [text for _, text in pairs]
    schema = extractor.schema
    entities = [derived(table, schema) for table in tables]
    if isinstance(extractor, ColumnExtractor):
        rows = extractor.check(*jobs)
    else:
        contexts = ((text, entities[index], schema) for index, text in pairs)
        found = zip(extractor.extract(*jobs), contexts, strict=True)
        rows = (merge_mix_ups(claims, judge(claims, *context), *context) for claims, context in found)
    return [
        Checked(text, claims, index, extractor.signature, entities[index], schema, tables[index].blocks)
        for (index, text), claims in zip(pairs, rows, strict=True)
    ]


def tally(results: Sequence[Checked]) -> str:
    counts = Counter(claim["verdict"] for result in results for claim in result.claims)
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS)


def coverage(results: Sequence[Checked]) -> str:
    """So that silence is not taken for approval."""
    verdicts = [claim["verdict"] for each in results for claim in each.claims if find_quantities(each.words(claim))]
    return f"{verdicts.count(UNVERIFIABLE):,} of {len(verdicts):,} number{'s' * (len(verdicts) != 1)} not checked"
