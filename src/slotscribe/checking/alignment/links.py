"""Ties the words of a corpus's texts to the cells that they state. This reads the cells, so it must never score."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity, Table

from ..text.document import Document
from ..text.reading import Reader
from ..text.text_values import build_lexicon, own_values, unspoken_keys
from .matching import Cell, match_figures


class Link(NamedTuple):
    start: int
    end: int
    entity: int
    key: str


@dataclass(slots=True)
class Alignment:
    """Character spans in `text`, in order. Links do not overlap; their keys are those of `Schema.derive`."""

    table: int
    text: str
    links: list[Link] = field(default_factory=list)
    sentences: list[tuple[int, int]] = field(default_factory=list)
    unsupported: list[tuple[int, int]] = field(default_factory=list)


class Example(NamedTuple):
    """A text as read, with its derived table and the cell, if any, of each of its figures."""

    table: int
    entities: list[Entity]
    document: Document
    cells: list[Cell | None]
    is_claim: list[bool]


def align(tables: Sequence[Table], schema: Schema) -> list[list[Alignment]]:
    """For each table, an alignment of each of its references. The larger the corpus, the surer the links."""
    aligned: list[list[Alignment]] = [[] for _ in tables]
    for example in label(tables, schema):
        aligned[example.table].append(_alignment(example))
    return aligned


def label(tables: Sequence[Table], schema: Schema) -> list[Example]:
    reader = Reader(schema, build_lexicon(tables, schema, min_count=2))
    skipped = unspoken_keys(schema)
    texts = []
    for index, table in enumerate(tables):
        if table.references:
            entities = schema.derive(table.entities)
            names = reader.index(entities, own_values(entities, skipped))
            texts += [(index, entities, reader.read(text, names)) for text in table.references]
    matched = match_figures([(entities, document) for _, entities, document in texts], schema)
    return [Example(*text, *match) for text, match in zip(texts, matched, strict=True)]


def _alignment(example: Example) -> Alignment:
    document = example.document
    result = Alignment(example.table, document.text)
    for sentence in document.sentences:
        result.sentences.append(document.span(sentence.start, sentence.stop))
    unsupported = [document.span(cue.at, cue.end) for cue in document.cues]
    unsupported += [document.span(at) for at in document.muddled.values()]
    for mention in document.mentions:
        if mention.is_guess or (mention.entity is None and not mention.is_pronoun):
            unsupported.append(document.span(mention.at))
        elif mention.entity is not None:
            result.links += [Link(start, end, mention.entity, key) for start, end, key in mention.parts]
    for figure, cell, is_claim in zip(document.figures, example.cells, example.is_claim, strict=True):
        if cell:
            result.links.append(Link(*document.span(figure.at), *cell))
        elif is_claim:
            unsupported.append(document.span(figure.at))
    named = {mention.at for mention in document.mentions if not mention.is_pronoun}
    for at, end, entity, key, value, is_implied in document.statements:
        # What only implies a fact, as an arena implies the home team, is itself in no cell.
        if entity is None or is_implied or at in document.topics or example.entities[entity].get(key) != value:
            unsupported.append(document.span(at, end))
        elif named.isdisjoint(range(at, end)):
            result.links.append(Link(*document.span(at, end), entity, key))
    result.links.sort()
    result.unsupported = sorted(set(unsupported))
    return result
