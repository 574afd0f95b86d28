"""A corpus as the vocabulary and the training rows of a writer with patterns."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table

from ...writer.features import EncodedTable
from ...writer.stack import Stack
from ...writer.vocabulary import Vocabulary
from .alignment import align
from .doubts import unaligned
from .labels import labels, token_ids, with_tokens
from .learning import Learner
from .outlining import outline_of
from .reading import read_sentences
from .units import Sentence, Unit

type Rows = list[dict[str, Any]]


def learn_patterns(
    tables: Sequence[Table], encoded: list[EncodedTable], vocabulary: Vocabulary, most_words: int
) -> tuple[Vocabulary, Rows, list[list[str]]]:
    """Also gives, for each sentence, the words in it that no cell holds."""
    schema = Schema.from_dict(vocabulary.schema)
    given = dict.fromkeys(key for table in tables for entity in table.entities for key in entity)
    keys = [key for key in (*given, *schema.derived) if key not in schema.unstated]
    stack = Stack(outline_of(tables, encoded, keys), encoded)
    texts = _aligned(stack, tables)
    sentences = [sentence for text in texts for sentence in text]
    learner = Learner(stack, texts, schema, keys)
    _doubt_unaligned([sentence for sentence in sentences if sentence not in learner.usage.gaps], schema, keys)
    vocabulary, slots = with_tokens(vocabulary, sentences, most_words)
    tokens = token_ids(vocabulary, sentences, slots)
    vocabulary = replace(vocabulary, patterns=learner.patterns(slots, tokens))
    return vocabulary, _rows(stack, tables, encoded, texts, tokens, vocabulary), [each.doubts for each in sentences]


def pattern_rows(tables: Sequence[Table], encoded: list[EncodedTable], vocabulary: Vocabulary) -> Rows:
    """For a writer that has its patterns. Each row keeps its table, so that a trainer can have it write."""
    assert vocabulary.patterns, "it was trained with them"
    stack = Stack(vocabulary.patterns.outline, encoded)
    texts = _aligned(stack, tables)
    sentences = [sentence for text in texts for sentence in text]
    _doubt_unaligned(sentences, Schema.from_dict(vocabulary.schema), vocabulary.keys)
    rows = _rows(stack, tables, encoded, texts, token_ids(vocabulary, sentences, vocabulary.patterns.slots), vocabulary)
    sources = (json.dumps({"entities": table.entities}) for table in tables for _ in table.references)
    return [row | {"truths": source} for row, source in zip(rows, sources, strict=True)]


def _aligned(stack: Stack, tables: Sequence[Table]) -> list[list[Sentence]]:
    texts = read_sentences(stack, [(at, text) for at, table in enumerate(tables) for text in table.references])
    align(stack, [sentence for text in texts for sentence in text])
    return texts


def _doubt_unaligned(sentences: list[Sentence], schema: Schema, keys: Sequence[str]) -> None:
    unknown = unaligned(sentences, schema, keys)
    for sentence in sentences:
        sentence.doubts += [unknown[unit] for unit in sentence.units if unit in unknown]


def _rows(
    stack: Stack,
    tables: Sequence[Table],
    encoded: list[EncodedTable],
    texts: list[list[Sentence]],
    tokens: dict[Unit, int],
    vocabulary: Vocabulary,
) -> Rows:
    inputs = (own.input_ids for table, own in zip(tables, encoded, strict=True) for _ in table.references)
    return [
        {"input_ids": input_ids, "labels": np.array(labels(stack, text, tokens, len(vocabulary)))}
        for input_ids, text in zip(inputs, texts, strict=True)
    ]
