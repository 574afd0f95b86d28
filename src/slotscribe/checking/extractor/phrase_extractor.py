"""Reads the names, figures and schema phrases of texts. A trained extractor adds which cell each figure states."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from slotscribe.tables.table import Entity, Table

from ..rows import NO_CELL
from ..text.document import Cue, Document, Figure
from ..text.reading import Reader
from .claims import DOUBTFUL, Claim, Extractor

UNKNOWN_NAME = "a name that is not in the table"
MUDDLED = "the sentence names this entity on both sides"
_BATCH = 250


class Reading(NamedTuple):
    entity: int
    key: str
    confidence: float


class PhraseExtractor(Extractor):
    """Every cell but the names is blanked before a text is read."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.schema = reader, reader.schema

    def extract(self, tables: Sequence[Table], texts: Sequence[str]) -> Iterator[list[Claim]]:
        documents = self._documents(tables, texts)
        for _ in range(0, len(texts), _BATCH):
            with _collector_paused():
                claims = self._extract_batch(list(islice(documents, _BATCH)))
            yield from claims

    def _documents(self, tables: Sequence[Table], texts: Sequence[str]) -> Iterator[Document]:
        name_keys, indexed = set(self.schema.name_keys), None
        for table, text in zip(tables, texts, strict=True):
            if table is not indexed:
                indexed, names = table, self.reader.index([self._blinded(e, name_keys) for e in table.entities])
            yield self.reader.read(text, names)

    def _extract_batch(self, documents: list[Document]) -> list[list[Claim]]:
        return list(map(self._claims, documents, self._read_figures(documents), strict=False))

    def _read_figures(self, documents: Sequence[Document]) -> list[dict[int, Reading]]:
        """For each document, the cell that a figure states, by the figure's position."""
        return [{} for _ in documents]

    def _blinded(self, entity: Entity, name_keys: set[str]) -> Entity:
        names = {key: entity[key] for key in name_keys if entity.get(key, "").strip() not in ("", *self.schema.missing)}
        return dict.fromkeys(entity.keys() - name_keys, "") | names

    def _claims(self, document: Document, readings: dict[int, Reading]) -> list[Claim]:
        # A number or name inside a cue, as in "four straight", is part of the cue's claim.
        cues = [cue for cue in document.cues if self.schema.off_table[cue.topic].get("report", True)]
        inside = {at for cue in cues for at in range(cue.at, cue.end)}
        claims = [Claim(*document.span(at), note=MUDDLED) for at in document.muddled.values()]
        for figure in document.figures:
            span, topic = document.span(figure.at), document.topics.get(figure.at)
            if (reading := readings.get(figure.at)) and not topic:
                claims.append(_cell_claim(document, figure, reading))
            elif _is_specific(document, figure) and figure.at not in inside:
                claims.append(Claim(*span, note=topic or (UNKNOWN_NAME if figure.is_unknown_name else NO_CELL)))
        for mention in document.mentions:
            if mention.entity is None and not (mention.is_pronoun or mention.at in readings or mention.at in inside):
                claims.append(Claim(*document.span(mention.at), note=document.topics.get(mention.at, UNKNOWN_NAME)))
        for at, end, entity, key, value, _ in document.statements:
            if entity is None or at in document.topics:
                claims.append(Claim(*document.span(at, end), note=document.topics.get(at, NO_CELL)))
            else:
                confidence = DOUBTFUL if document.sentence_of[at] in document.muddled else 1
                # In "Smith led the bench" the name is as open to doubt as the verb.
                subjects = [m.at for m in document.around(at)[0][:1] if m.at == at - 1 and m.entity == entity]
                at = subjects[0] if subjects and key in self.schema.facts else at
                claims.append(Claim(*document.span(at, end), entity, key, value, confidence=confidence))
        doubted = {claim.start for claim in claims if claim.key is None}
        for cue in sorted(cues, key=self._frames):
            sentence = document.sentences[document.sentence_of[cue.at]]
            near = document.starts[max(sentence.start, cue.at - 100) : min(sentence.stop, cue.end + 100)]
            if not self._frames(cue) or doubted.isdisjoint(near):
                doubted.add(document.starts[cue.at])
                claims.append(Claim(*document.span(cue.at, cue.end), note=cue.topic))
        return sorted(claims, key=lambda claim: claim.start)

    def _frames(self, cue: Cue) -> bool:
        """A cue such as "averaging" frames other claims, and is one itself only where its sentence has none."""
        return bool(self.schema.off_table[cue.topic].get("scope", "phrase") != "phrase")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch makes many small objects and no cycles; looking for cycles among them took a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _cell_claim(document: Document, figure: Figure, reading: Reading) -> Claim:
    claim = Claim(*document.span(figure.at), reading.entity, reading.key, figure.under(reading.key))
    is_muddled = document.sentence_of[figure.at] in document.muddled and document.kinds[reading.entity] is not None
    claim.confidence = min(reading.confidence, DOUBTFUL if is_muddled else 1)
    names = (m for m in document.around(figure.at)[0] if m.entity == reading.entity and not m.is_pronoun)
    claim.name_span = next((document.span(mention.at) for mention in names), None)
    return claim


def _is_specific(document: Document, figure: Figure) -> bool:
    """A lower-case word that states no cell is just a word."""
    return figure.options is None or not document.text[document.starts[figure.at]].islower()
