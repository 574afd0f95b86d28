"""A corpus as training rows, and the vocabulary that a new writer takes from it."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from slotscribe.checking.alignment.answers import with_answers
from slotscribe.checking.alignment.links import align
from slotscribe.checking.alignment.superlatives import with_superlatives
from slotscribe.tables.for_writers import for_writers
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table
from slotscribe.values.cells import bare_number

from ..writer.features import EncodedTable, TableError, encode_table, name_keys
from ..writer.layout import END, MAGNITUDES, SPECIAL_TOKENS, SUPPORTED, UNK, UNSUPPORTED, Column, pack
from ..writer.spelling import detokenize
from ..writer.vocabulary import Vocabulary
from .patterns.training import learn_patterns, pattern_rows
from .pieces import Piece, aligned_sentences, matched_pieces
from .support import Labelled, guarded_phrases, label
from .tokens import choose_copies, typed_labels

logger = logging.getLogger(__name__)

MAX_TOKENS = 3000  # in one training text
_CATEGORIES = 16  # a key with more text values than this holds names of some sort, which mean nothing in themselves
_MAX_VALUES = {True: 2000, False: 20_000}
_MAX_WORDS = {True: 3000, False: 20_000}

Row = dict[str, Any]
Text = tuple[EncodedTable, Any]


def declares_wording(schema: Schema) -> bool:
    """Whether the schema says what its texts' words mean. If not, patterns learn that from the texts."""
    return bool(schema.facts or schema.values or schema.off_table or schema.tokenized)


def prepare(tables: Sequence[Table], schema: Schema, typed: bool, ordered: bool) -> tuple[Vocabulary, list[Row]]:
    """Learn a vocabulary from `tables`, and encode them with it."""
    if typed and not declares_wording(schema):
        vocabulary = _table_vocabulary(tables, schema, typed, ordered)
        vocabulary, rows, doubts = learn_patterns(tables, _encoded(tables, vocabulary), vocabulary, _MAX_WORDS[typed])
    else:
        tables = [for_writers(table)[0] for table in tables]
        schema = with_superlatives(with_answers(schema, tables), tables) if typed else schema
        # Two players who tie may each have "led the team", but a text that says so twice reads as wrong.
        facts = {key: rule | {"ties": False} for key, rule in schema.facts.items()}
        schema = replace(schema, facts=facts) if typed else replace(schema, derived={}, facts={})
        vocabulary = _table_vocabulary(tables, schema, typed, ordered)
        texts = _read_texts(tables, vocabulary)
        vocabulary = _with_tokens(vocabulary, texts)
        rows, doubts = _rows(texts, vocabulary), [sentence.doubts for _, text in texts for sentence in text if typed]
    if typed:
        _report_support(np.concatenate([row["labels"] for row in rows]), doubts)
    readable = (detokenize(text)[0] if schema.tokenized else text for table in tables for text in table.references)
    ratio = sum(len(text.split()) for text in readable) / sum(len(row["labels"]) for row in rows)
    return replace(vocabulary, words_per_token=round(ratio, 4)), rows


def training_rows(tables: Sequence[Table], tokenizer: Any) -> list[Row]:
    """A row of `input_ids` and `labels` for each text, to evaluate or fine-tune the writer that owns `tokenizer`."""
    vocabulary = tokenizer.vocabulary
    if vocabulary.patterns:
        return pattern_rows(tables, _encoded(tables, vocabulary), vocabulary)
    return _rows(_read_texts([for_writers(table)[0] for table in tables], vocabulary), vocabulary)


def _report_support(labels: np.ndarray, by_sentence: list[list[str]]) -> None:
    supported, others = (int((labels == opening).sum()) for opening in (SUPPORTED, UNSUPPORTED))
    doubts = Counter(doubt for own in by_sentence for doubt in dict.fromkeys(own) if doubt)
    commonest = ", ".join(f"{doubt[:40]!r} ({count:,})" for doubt, count in doubts.most_common(5))
    advice = f" Most often, no cell holds {commonest}; list fixed wording under `ignore` in a schema." * bool(doubts)
    if not supported:
        cause = "no sentence states a cell of its table and nothing else, so a faithful writer has nothing to learn."
        raise TableError(f"{cause}{advice} `slotscribe check` shows how the texts are read")
    logger.info("The tables support %s of %s sentences.%s", f"{supported:,}", f"{supported + others:,}", advice)


def _table_vocabulary(tables: Sequence[Table], schema: Schema, typed: bool, ordered: bool) -> Vocabulary:
    columns: dict[str, Counter[str]] = defaultdict(Counter)
    records = Counter(
        record for table in tables for entity in schema.derive(table.entities) for record in entity.items()
    )
    for (key, value), count in sorted(records.items()):
        columns[key][value] = count
    values: Counter[str] = Counter()
    magnitudes, names = {}, name_keys(schema.to_dict())
    for key, column in columns.items():
        numbers = {value: float(amount) for value in column if (amount := bare_number(value)) is not None}
        if typed and numbers:
            sample = np.repeat(list(numbers.values()), [column[value] for value in numbers])
            magnitudes[key] = np.quantile(sample, np.linspace(0, 1, MAGNITUDES)[1:-1], method="lower").tolist()
        if not typed or (key not in names and len(column) <= _CATEGORIES):
            values.update(column)
        elif key not in names:
            values.update({value: column[value] for value in numbers if column[value] >= 20})
    kept = [value for value, count in values.most_common(_MAX_VALUES[typed]) if count > 1]
    return Vocabulary(
        schema.to_dict(), typed, ordered, list(SPECIAL_TOKENS), [], list(columns), kept, magnitudes, bare_cells=False
    )


def _encoded(tables: Sequence[Table], vocabulary: Vocabulary) -> list[EncodedTable]:
    encoded = []
    for position, table in enumerate(tables, 1):
        try:
            encoded.append(encode_table(table.entities, vocabulary))
            if any(len(text.split()) > MAX_TOKENS or len(text) > 10 * MAX_TOKENS for text in table.references):
                raise TableError(f"a text is longer than {MAX_TOKENS:,} words or {10 * MAX_TOKENS:,} characters")
        except TableError as error:
            raise TableError(f"table {position}: {error}") from None
    return encoded


def _read_texts(tables: Sequence[Table], vocabulary: Vocabulary) -> list[Text]:
    schema, encoded = Schema.from_dict(vocabulary.schema), _encoded(tables, vocabulary)
    if not vocabulary.typed:
        return [
            (table, list(matched_pieces(text, table.entities, schema.tokenized)))
            for table, given in zip(encoded, tables, strict=True)
            for text in given.references
        ]
    texts = [
        (table, aligned_sentences(alignment, table, schema.tokenized))
        for table, alignments in zip(encoded, align(tables, schema), strict=True)
        for alignment in alignments
    ]
    guarded = guarded_phrases(texts, schema)
    return [(table, list(label(table, sentences, guarded, schema))) for table, sentences in texts]


def _with_tokens(vocabulary: Vocabulary, texts: list[Text]) -> Vocabulary:
    if vocabulary.typed:
        sentences: list[Labelled] = [sentence for _, text in texts for sentence in text]
        steps = [step for sentence in sentences for step in sentence.steps]
        floor = 1 + len(steps) // 250_000
        words = Counter(step.piece.word for step in steps if step.cell is None)
        copies = choose_copies(steps, floor)
    else:
        pieces: list[Piece] = [piece for _, text in texts for piece in text]
        # A value seen once must stay unknown, or nothing would teach the model to copy what it cannot spell.
        floor, copies = 1 + (len(pieces) > 250_000), []
        words = Counter(piece.word for piece in pieces)
        words -= Counter({piece.word: words[piece.word] for piece in pieces if piece.key and words[piece.word] < 3})
    ranked = [word for word, count in words.most_common(_MAX_WORDS[vocabulary.typed]) if count >= floor]
    return replace(vocabulary, words=list(dict.fromkeys([*SPECIAL_TOKENS, *ranked])), copies=copies)


def _rows(texts: list[Text], vocabulary: Vocabulary) -> list[Row]:
    for table in {id(table): table for table, _ in texts}.values():
        _fill_matches(table, vocabulary)
    return [
        {
            "input_ids": table.input_ids,
            "labels": np.array(
                typed_labels(text, vocabulary) if vocabulary.typed else _labels(table, text, vocabulary)
            ),
        }
        for table, text in texts
    ]


def _labels(table: EncodedTable, pieces: Iterable[Piece], vocabulary: Vocabulary) -> list[int]:
    labels = []
    for piece in pieces:
        token = vocabulary.token_ids.get(piece.word, UNK)
        if piece.key:
            token = pack(token, piece.entity, list(table.entities[piece.entity]).index(piece.key), len(vocabulary))
        labels.append(token)
    return [*labels, END]


def _fill_matches(table: EncodedTable, vocabulary: Vocabulary) -> None:
    # The tables were encoded before the vocabulary had its tokens.
    for row, entity in zip(table.input_ids, table.entities, strict=True):
        row[: len(entity), Column.MATCH] = [vocabulary.match(*record) for record in entity.items()]
