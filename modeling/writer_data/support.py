"""Which training sentences a faithful writer may learn to say, and the role of each cell in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from slotscribe.slots.words import split_words
from slotscribe.tables.phrase_syntax import OBJECT
from slotscribe.tables.schema import Schema, key_words
from slotscribe.values.cells import bare_number

from ..writer.discourse import NAME_ROLES, Cell, Discourse, Scene
from ..writer.features import EncodedTable
from ..writer.layout import Role, Use
from .pieces import Piece, Sentence

_COMMON = 0.3  # a capitalised word in this share of the texts is part of the genre, not a name
_STATING = 0.2  # a word that states a cell this often, for each plain use, would be read as stating one
_LONGEST_GUARDED = 5  # words


class Step(NamedTuple):
    piece: Piece
    cell: Cell | None = None
    role: int = Role.WORD
    value: str = ""


class Labelled(NamedTuple):
    steps: list[Step]
    is_supported: bool
    doubts: list[str]  # its words that no cell vouches for


def guarded_phrases(texts: Sequence[tuple[EncodedTable, list[Sentence]]], schema: Schema) -> set[str]:
    """What only a cell can vouch for: digits, proper names, words that often state a cell, and the schema's `avoid`."""
    linked: Counter[str] = Counter()
    plain: Counter[str] = Counter()
    inner: Counter[str] = Counter()
    spread: Counter[str] = Counter()
    for table, sentences in texts:
        entities = dict(zip(table.indices, table.entities, strict=True))
        pieces = [piece for sentence in sentences for piece in sentence.pieces]
        plain.update(piece.text for piece in pieces if not piece.key)
        spread.update({piece.text for piece in pieces})
        inner.update(piece.text for sentence in sentences for piece in sentence.pieces[1:])
        # The alignment already tells "three rebounds" from "three-point".
        values = ((piece, entities.get(piece.entity, {}).get(piece.key, "")) for piece in pieces if piece.key)
        linked.update(_joined(piece.text) for piece, value in values if bare_number(value) is None)
    declared = {word.lower() for phrases in schema.words.values() for phrase in phrases for word in phrase.split()}
    declared |= {word.lower() for phrase in schema.ignore for word in split_words(phrase)}
    declared |= {word for key in {key for table, _ in texts for key in table.entities[0]} for word in key_words(key)}

    def is_name(word: str) -> bool:
        is_capitalised = len(word) > 1 and word[0].isupper() and inner[word] >= max(1, inner[word.lower()])
        return is_capitalised and spread[word] < _COMMON * len(texts)

    risky = {
        word for word in plain if (is_name(word) or any(map(str.isdecimal, word))) and word.lower() not in declared
    }
    # A capital after a word, where one is rarely seen, marks a lost full stop.
    risky |= {" " + word for word in inner if word[0].isupper() and inner[word] < inner[word.lower()]}
    risky |= set(map(_joined, schema.avoid))
    return risky | {phrase for phrase, count in linked.items() if count > _STATING * plain[phrase]}


def _joined(text: str) -> str:
    return "".join(text.lower().split())


def _guarded_in(pieces: list[Piece], guarded: set[str]) -> Iterator[str]:
    """The first word of each run of plain words that is one of `guarded`."""
    for start, first in enumerate(pieces):
        if start and not first.key and pieces[start - 1].text[-1:].isalnum() and " " + first.text in guarded:
            yield first.text
        phrase = ""
        for piece in takewhile(lambda piece: not piece.key, pieces[start : start + _LONGEST_GUARDED]):
            phrase += piece.text.lower()
            if phrase in guarded or first.text in guarded:
                yield first.text
                break


def label(table: EncodedTable, sentences: list[Sentence], guarded: set[str], schema: Schema) -> Iterator[Labelled]:
    """A sentence is supported if the alignment doubts none of it and the decoder's rules would let it be written."""
    scene = Scene(table.input_ids)
    rows = {index: row for row, index in enumerate(table.indices)}
    records = [{key: record for record, key in enumerate(entity)} for entity in table.entities]
    discourse = Discourse(scene)
    # Only where the schema has a contest ("*beat* {object}") are two rivals' numbers side by side a score.
    has_scores = any(OBJECT in phrase for fact in schema.facts.values() for phrase in fact.get("phrases", ()))
    for pieces, doubts in sentences:
        cells = [
            scene.cell(rows[p.entity], records[rows[p.entity]][p.key])
            if p.entity in rows and p.key in records[rows[p.entity]]
            else None
            for p in pieces
        ]
        doubts = doubts or list(_guarded_in(pieces, guarded))
        steps, is_supported = [], not (doubts or _repeats(pieces, cells, schema))
        for at, (piece, cell) in enumerate(zip(pieces, cells, strict=True)):
            if cell is None:
                is_supported &= not piece.key
                steps.append(Step(piece))
                continue
            role = _role(discourse, cell, cells[at + 1 :], has_scores)
            is_supported &= discourse.is_clear(role, cell)
            discourse = discourse.after(role, cell)
            steps.append(Step(piece, cell, role, table.entities[cell.entity][piece.key]))
        yield Labelled(steps, is_supported and discourse.is_complete(), doubts)
        discourse = discourse.next_sentence()


def _repeats(pieces: list[Piece], cells: list[Cell | None], schema: Schema) -> bool:
    """Whether a sentence states a fact twice, or beside one that rests on it: "a guest who led the guests"."""
    said = [(p.entity, p.key) for p, cell in zip(pieces, cells, strict=True) if cell and cell.use == Use.FACT]
    premises = {(entity, premise) for entity, key in said for premise in schema.facts.get(key, {}).get("has", ())}
    return len(set(said)) < len(said) or any(key in schema.facts for _, key in premises.intersection(said))


def _role(discourse: Discourse, cell: Cell, later: list[Cell | None], has_scores: bool) -> int:
    scene = discourse.scene
    if cell.use != Use.FACT:
        return next(role for role in NAME_ROLES if discourse.fits(role, cell))
    if discourse.fits(Role.BEHIND, cell):
        return Role.BEHIND
    counterpart = scene.rival(cell.entity), cell.key
    if has_scores and any(other and (other.entity, other.key) == counterpart for other in later[:2]):
        return Role.AHEAD if discourse.fits(Role.AHEAD, cell) else Role.ANY
    peers = (c.entity for c in later if c and c.use != Use.FACT and scene.kinds[c.entity] == scene.kinds[cell.entity])
    is_next = next(peers, None) == cell.entity or not scene.has_name[cell.entity]
    roles = (Role.CURRENT, Role.SUBJECT, Role.NEXT) if is_next else (Role.CURRENT, Role.SUBJECT)
    return next((role for role in roles if discourse.fits(role, cell)), Role.ANY)
