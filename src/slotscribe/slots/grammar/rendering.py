"""Turns sampled paths into Arrow columns. Spans come from the lengths of the pieces; nothing is searched for."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from .. import arrow
from ..arrow import Layout
from .automaton import Automaton
from .grammar import Mention
from .sampler import Paths, Sampler


class _Pieces:
    """Literals and mentions as columns, so that a sentence is a run of indices."""

    def __init__(self, texts: pa.Array, lengths: np.ndarray, words: pa.Array, counts: np.ndarray, ids: np.ndarray):
        self.texts, self.lengths, self.words, self.counts, self.ids = texts, lengths, words, counts, ids
        self.first_token = (counts.cumsum() - counts).astype(np.int32)

    @classmethod
    def of(cls, pieces: Sequence[tuple[str, tuple[str, ...]] | Mention]) -> _Pieces:
        words: dict[str, int] = {}
        ids = [words.setdefault(token, len(words)) for piece in pieces for token in piece[1]]
        lengths = np.array([len(piece[0]) for piece in pieces], np.int32)
        counts = np.array([len(piece[1]) for piece in pieces], np.int32)
        texts = arrow.strings([piece[0] for piece in pieces])
        return cls(texts, lengths, arrow.strings(list(words)), counts, np.array(ids, np.int32))

    def __add__(self, other: _Pieces) -> _Pieces:
        return _Pieces(
            pa.concat_arrays([self.texts, other.texts]),
            np.concatenate([self.lengths, other.lengths]),
            pa.concat_arrays([self.words, other.words]),
            np.concatenate([self.counts, other.counts]),
            np.concatenate([self.ids, other.ids + len(self.words)]),
        )


class Renderer:
    def __init__(self, automaton: Automaton, sampler: Sampler, layout: Layout) -> None:
        self.layout, self.sampler = layout, sampler
        mentions: list[Mention] = []
        shifts = {}
        for pool, order in sampler.order.items():
            for number, column in enumerate(pool.columns):
                shifts[pool, number] = len(automaton.literals) + len(mentions) - sampler.first_entry[pool]
                mentions += [column[index] for index in order.tolist()]
        self.pieces = _Pieces.of([*automaton.literals, *mentions])
        self.mention_length = max((len(mention.text) for mention in mentions), default=0) + 20
        labels = {label: number for number, label in enumerate(sorted(layout.labels), 1)}
        fills = [state.fill for state in automaton.states]
        self.label = np.array([labels[fill.label] if fill else 0 for fill in fills], np.int32)
        self.shift = np.array([shifts.get((fill.pool, fill.column), 0) if fill else 0 for fill in fills])
        self.label_names = arrow.strings(list(labels))
        self.values = _Coded([None] * len(automaton.literals) + [mention.value for mention in mentions])
        self.intents = _Coded([template.intent for template in automaton.templates])

    def render(self, paths: Paths) -> pa.RecordBatch:
        slots = np.flatnonzero(self.label[paths.states] > 0)
        states = paths.states[slots]
        labels = self.label[states]
        mentions = self.shift[states] + paths.entries[slots]
        table, valued = self.pieces, mentions
        if paths.numbers is not None:
            table, mentions = self._with_numbers(paths.entries[slots], paths.numbers[slots], mentions)
            valued = mentions * (mentions < len(self.pieces.counts))

        # Each mention goes in before the literal of its step.
        span_offsets = np.searchsorted(slots, paths.offsets)
        row_offsets = paths.offsets + span_offsets
        at = slots + np.arange(len(slots))
        is_literal = np.ones(row_offsets[-1], bool)
        is_literal[at] = False
        pieces = np.empty(row_offsets[-1], np.int64)
        pieces[is_literal], pieces[at] = paths.literals, mentions

        joined = table.texts.take(arrow.numbers(pieces))
        _, piece_bytes, data = joined.buffers()
        text_offsets = np.frombuffer(piece_bytes, np.int32)[row_offsets]
        text = pa.Array.from_buffers(pa.string(), len(row_offsets) - 1, [None, pa.py_buffer(text_offsets), data])

        characters = _running(table.lengths[pieces])
        starts = characters[at] - np.repeat(characters[row_offsets[:-1]], np.diff(span_offsets))
        spans = [arrow.numbers(starts), arrow.numbers(starts + table.lengths[mentions])]
        spans.append(_encoded(labels - 1, self.label_names))
        spans += [self.values.take(valued)] if self.layout.values else []
        spans += [arrow.numbers(np.zeros(len(at)), np.zeros(len(at), bool))] if self.layout.scores else []

        counts = table.counts[pieces]
        token_at = _running(counts)
        piece_of = np.repeat(np.arange(len(pieces)), counts)
        ids = table.ids[(table.first_token[pieces] - token_at[:-1])[piece_of] + np.arange(token_at[-1])]
        inside = np.zeros(len(pieces), np.int64)
        inside[at] = 2 * labels
        tags = inside[piece_of]
        tags[token_at[at]] -= 1
        token_offsets = token_at[row_offsets]
        return arrow.record_batch(
            text=text,
            tokens=arrow.lists(token_offsets, _encoded(ids, table.words)),
            ner_tags=arrow.lists(token_offsets, arrow.numbers(tags)),
            spans=arrow.lists(span_offsets, arrow.structs(spans, self.layout.span_fields())),
            intent=self.intents.take(paths.templates),
        )

    def _with_numbers(
        self, entries: np.ndarray, numbers: np.ndarray, mentions: np.ndarray
    ) -> tuple[_Pieces, np.ndarray]:
        """Spell the numbers that this batch drew from long ranges."""
        table = self.pieces
        for pool, entry in self.sampler.first_entry.items():
            if pool.numbers and len(drawn := np.flatnonzero(entries == entry)):
                mentions[drawn] = len(table.counts) + np.arange(len(drawn))
                table += _spelled(pool.numbers.start + pool.numbers.step * numbers[drawn])
        return table, mentions


class _Coded:
    """A column of repeated strings, some of which may be missing."""

    def __init__(self, values: Sequence[str | None]) -> None:
        codes: dict[str, int] = {}
        self.codes = np.array([-1 if v is None else codes.setdefault(v, len(codes)) for v in values], np.int32)
        self.names = arrow.strings(list(codes))

    def take(self, indices: np.ndarray) -> pa.Array:
        codes = self.codes[indices]
        return _encoded(np.maximum(codes, 0), self.names, valid=codes >= 0)


def _spelled(numbers: np.ndarray) -> _Pieces:
    texts = arrow.numbers(numbers).cast(pa.string())
    words = pa.concat_arrays([arrow.strings(["-"]), arrow.numbers(np.abs(numbers)).cast(pa.string())])
    counts = (numbers < 0).astype(np.int32) + 1
    ids = np.zeros(counts.sum(), np.int32)
    ids[counts.cumsum() - 1] = np.arange(1, len(numbers) + 1)
    return _Pieces(texts, np.diff(np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1)), words, counts, ids)


def _running(counts: np.ndarray) -> np.ndarray:
    totals = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=totals[1:])
    return totals


def _encoded(codes: np.ndarray, names: pa.Array, valid: np.ndarray | None = None) -> pa.Array:
    return pa.DictionaryArray.from_arrays(arrow.numbers(codes, valid), names, safe=False)
