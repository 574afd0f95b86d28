"""A training text as a run of words and copied cells."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import regex

from slotscribe.checking.alignment.links import Alignment, Link
from slotscribe.slots.words import WORD_PATTERN
from slotscribe.tables.table import Entity

from ..writer.features import EncodedTable
from ..writer.forms import forms

_WORDS = {True: regex.compile(r"\S+"), False: regex.compile(WORD_PATTERN)}


class Piece(NamedTuple):
    """A word, or with an `entity` and a `key`, the words that state a cell."""

    text: str
    spaced: bool
    entity: int = -1
    key: str = ""

    @property
    def word(self) -> str:
        return " " * self.spaced + self.text


class Sentence(NamedTuple):
    pieces: list[Piece]
    doubts: list[str]  # what the alignment found in it that the table does not support


def words(text: str, start: int, end: int, tokenized: bool) -> list[Piece]:
    return [Piece(text[first:last], _is_spaced(text, first)) for first, last in word_spans(text, start, end, tokenized)]


def word_spans(text: str, start: int, end: int, tokenized: bool = False) -> list[tuple[int, int]]:
    return [match.span() for match in _WORDS[tokenized].finditer(text, start, end)]


def aligned_sentences(alignment: Alignment, table: EncodedTable, tokenized: bool) -> list[Sentence]:
    text, sentences, entities = alignment.text, [], dict(zip(table.indices, table.entities, strict=True))
    links = [_whole(link, text, entities.get(link.entity, {}).get(link.key, "")) for link in alignment.links]
    for start, end in alignment.sentences:
        pieces, at = [], start
        for link in links:
            if at <= link.start and link.end <= end:
                pieces += words(text, at, link.start, tokenized)
                pieces.append(Piece(text[link.start : link.end], _is_spaced(text, link.start), link.entity, link.key))
                at = link.end
        pieces += words(text, at, end, tokenized)
        doubts = [text[first:stop] for first, stop in alignment.unsupported if start < stop and first < end]
        sentences.append(Sentence(pieces, doubts))
    return sentences


def _whole(link: Link, text: str, value: str) -> Link:
    """The link with the signs around its number, where the cell has them too: "$" and "%"."""
    stated = text[link.start : link.end]
    for spelling in forms(value).values() if stated != value else ():
        start = link.start - spelling.find(stated)
        if stated in spelling and not spelling.replace(stated, "").strip("$€£¥% ") and text.startswith(spelling, start):
            return link._replace(start=start, end=start + len(spelling))
    return link


def matched_pieces(text: str, entities: list[Entity], tokenized: bool) -> Iterator[Piece]:
    """The paper's view: any words that equal a value may have been copied, from any cell that holds it."""
    cells: dict[str, dict[str, tuple[int, str]]] = defaultdict(dict)
    for index, entity in enumerate(entities):
        for key, value in entity.items():
            if first := _WORDS[tokenized].match(value):
                cells[first[0]].setdefault(value, (index, key))
    matches, at = list(_WORDS[tokenized].finditer(text)), 0
    ends = {match.end() for match in matches}
    for match in matches:
        if (start := match.start()) >= at:
            values = [v for v in cells.get(match[0], ()) if text.startswith(v, start) and start + len(v) in ends]
            value = max(values, key=len, default="")
            yield Piece(value, True, *cells[match[0]][value]) if value else Piece(match[0], _is_spaced(text, start))
            at = start + len(value or match[0])


def _is_spaced(text: str, start: int) -> bool:
    return start == 0 or text[start - 1].isspace()
