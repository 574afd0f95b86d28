"""From the ids that a writer gave to its text, and the cells behind each name and number."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from slotscribe.facts.evaluation import cells_of
from slotscribe.facts.expressions import Cell, Expression
from slotscribe.values.articles import article_for

from .features import EncodedTable
from .forms import forms
from .layout import PAD, STOP, unpack
from .spelling import detokenize, english_article, english_singular
from .truths import Truths
from .vocabulary import Vocabulary


class _Piece(NamedTuple):
    text: str
    stated: Expression | None = None
    is_copy: bool = False
    unlinked: tuple[int, int] = 0, 0  # characters at its ends


def render(
    ids: Iterable[int], table: EncodedTable, vocabulary: Vocabulary, truths: Truths | None, tokenized: bool
) -> dict[str, Any]:
    ids = [max(int(packed), PAD) for packed in ids]
    pieces = list(_with_patterns(ids, truths)) if truths else [_copied(packed, table, vocabulary) for packed in ids]
    is_english = " the" in vocabulary.words[:50] or (truths is not None and " the" in vocabulary.token_ids)
    text, spans = "", []
    for piece, following in pairwise([*pieces, _Piece("")]):
        words = piece.text
        if is_english and not piece.is_copy and text.endswith(" 1"):
            words = english_singular(words, vocabulary.token_ids)
        if is_english and following.is_copy and not piece.is_copy and words in (" a", " an", " A", " An"):
            value = following.text.strip()
            words = words[:2] + article_for(value)[1:] if truths else " " + english_article(words.strip(), value)
        text += words if text else words.lstrip()
        spans.append((len(text) - len(words.lstrip()), len(text)))
    if vocabulary.schema["tokenized"] and not tokenized:
        text, moved = detokenize(text)
        spans = [(moved(start), moved(end)) for start, end in spans]
    indices = truths.stack.indices if truths else table.indices
    links = [
        _link(start + piece.unlinked[0], end - piece.unlinked[1], piece.stated, indices)
        for (start, end), piece in zip(spans, pieces, strict=True)
        if piece.stated
    ]
    return {"text": text, "cells": links, "steps": spans}


def _link(start: int, end: int, stated: Expression, indices: Sequence[int]) -> dict[str, Any]:
    cells = [{"entity": indices[cell.entity], "key": cell.key} for cell in cells_of(stated)]
    own, operands = ({"entity": None, "key": None}, cells) if stated.operation else (cells[0], [])
    return {"start": start, "end": end, **own, "operation": stated.operation, "operands": operands}


def _copied(packed: int, table: EncodedTable, vocabulary: Vocabulary) -> _Piece:
    words = vocabulary.words
    token, entity, record = unpack(packed, len(vocabulary))
    if entity < 0:
        return _Piece("" if token <= STOP else words[token])
    key, value = list(table.entities[entity].items())[record]
    if token < len(words):
        return _Piece(" " + value, Cell(entity, key), True)
    copy = vocabulary.copies[token - len(words)]
    spelling = copy.spelling or forms(value).get(copy.form, value.strip())
    return _Piece(" " * copy.spaced + spelling, Cell(entity, key), True)


def _with_patterns(ids: list[int], truths: Truths) -> Iterator[_Piece]:
    vocabulary, known = truths.vocabulary, {sentence.ids: sentence for sentence in reversed(truths.sentences)}
    for is_mark, group in groupby(ids, lambda packed: packed <= STOP):
        run = tuple(group)
        sentence = truths.written.get(run) or known.get(run)
        claims = dict(truths.claims(sentence)) if sentence else {}
        parts = [unpack(packed, len(vocabulary))[:2] for packed in run]
        for at, (token, entity) in enumerate(parts):
            if entity < 0:
                yield _Piece("" if is_mark else vocabulary.words[token], claims.get(at))
                continue
            # A free text has no pattern, so there a formula's second row is the last other one that it has named.
            others = [other for _, other in (*parts[:at:-1], *parts[:at]) if other not in (-1, entity)] or [entity]
            filled = (
                sentence.filled[at] if sentence else truths.fill(token, truths.rows[entity], truths.rows[others[-1]])
            )
            space = " " * vocabulary.copies[token - len(vocabulary.words)].spaced
            yield _Piece(space + filled.text, filled.expression, True, filled.unlinked) if filled else _Piece("")
