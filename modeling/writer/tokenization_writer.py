"""Tables in, and texts with their cells out."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from transformers import BatchEncoding, PreTrainedTokenizer

from .features import EncodedTable, encode_table
from .forms import forms
from .gathering import complete
from .layout import END, IGNORED, PAD, SPECIAL_TOKENS, STOP, UNK, unpack
from .pipeline_writer import TableToTextPipeline
from .spelling import detokenize, english_article, english_singular
from .vocabulary import Vocabulary


class WriterTokenizer(PreTrainedTokenizer):
    vocab_files_names = {"vocab_file": "vocabulary.json"}  # noqa: RUF012
    model_input_names = ["input_ids"]  # noqa: RUF012
    pipeline_class = TableToTextPipeline  # saving copies the files that this one imports

    def __init__(self, vocab_file: str | None = None, vocabulary: Vocabulary | None = None, **kwargs: Any) -> None:
        if vocabulary is None:
            if vocab_file is None:
                raise FileNotFoundError("vocabulary.json is missing")
            vocabulary = Vocabulary(**json.loads(Path(vocab_file).read_text(encoding="utf-8")))
        self.vocabulary = vocabulary
        self._names = [*vocabulary.words, *("<{}>".format("|".join(map(str, copy))) for copy in vocabulary.copies)]
        special = {"pad_token": SPECIAL_TOKENS[PAD], "unk_token": SPECIAL_TOKENS[UNK], "eos_token": SPECIAL_TOKENS[END]}
        super().__init__(**special | kwargs)

    def __call__(self, tables: Sequence[Any], return_tensors: str | None = "pt") -> BatchEncoding:
        """Encode a list of tables as a batch."""
        rows = [{"input_ids": self.encode_table(table).input_ids} for table in tables]
        return self.pad(rows, return_tensors=return_tensors)

    def encode_table(self, table: Any) -> EncodedTable:
        """`table` has `entities`, as a key or an attribute: mappings, or lists of `{key, value}` as in Arrow."""
        entities = table["entities"] if isinstance(table, Mapping) else table.entities
        records = [
            entity.items() if isinstance(entity, Mapping) else [(cell["key"], cell["value"]) for cell in entity]
            for entity in entities
        ]
        given = [{key: str(value) for key, value in entity if value is not None} for entity in records]
        return encode_table(given, self.vocabulary)

    def pad(self, rows: Sequence[Mapping[str, Any]], return_tensors: str | None = "pt", **_: Any) -> BatchEncoding:
        """Collate rows of `input_ids`, with or without `labels`."""
        batch = {}
        for name, filler in (("input_ids", 0), ("labels", IGNORED)):
            if name in rows[0]:
                arrays = [np.asarray(row[name]) for row in rows]
                shape = map(_round_up, np.max([array.shape for array in arrays], 0).tolist())
                batch[name] = np.full((len(rows), *shape), filler, np.int64)
                for padded, array in zip(batch[name], arrays, strict=True):
                    padded[tuple(map(slice, array.shape))] = array
        return BatchEncoding(batch, tensor_type=return_tensors)

    def render(self, ids: Iterable[int], table: Any, tokenized: bool = False) -> dict[str, Any]:
        """The `text` of ids that `generate` gave for `table`, its `cells`, and the offsets of each id's `steps`."""
        encoded = table if isinstance(table, EncodedTable) else self.encode_table(table)
        spelled = [self._spell(max(int(packed), PAD), encoded) for packed in ids]
        text, spans, sources = "", [], [source for _, source in spelled]
        is_english = " the" in self.vocabulary.words[:50]
        for (piece, source), (following, copied) in pairwise([*spelled, ("", None)]):
            if is_english and not source and text.endswith(" 1"):
                piece = english_singular(piece, self.vocabulary.token_ids)
            if is_english and copied and not source and piece in (" a", " an", " A", " An"):
                piece = " " + english_article(piece.strip(), following.strip())
            text += piece if text else piece.lstrip()
            spans.append((len(text) - len(piece.lstrip()), len(text)))
        if self.vocabulary.schema["tokenized"] and not tokenized:
            text, moved = detokenize(text)
            spans = [(moved(start), moved(end)) for start, end in spans]
        cells: list[dict[str, Any]] = [
            {"start": start, "end": end, "entity": source[0], "key": source[1], "operation": None, "operands": []}
            for (start, end), source in zip(spans, sources, strict=True)
            if source
        ]
        return {"text": text, "cells": cells, "steps": spans}

    def _spell(self, packed: int, table: EncodedTable) -> tuple[str, tuple[int, str] | None]:
        words = self.vocabulary.words
        token, entity, record = unpack(packed, len(self.vocabulary))
        if entity < 0:
            return ("" if token <= STOP else words[token]), None
        key, value = list(table.entities[entity].items())[record]
        copy = self.vocabulary.copies[token - len(words)] if token >= len(words) else None
        if copy is None:
            return " " + value, (table.indices[entity], key)
        spelling = copy.spelling or forms(value).get(copy.form, value.strip())
        return " " * copy.spaced + spelling, (table.indices[entity], key)

    def save_vocabulary(self, save_directory: str, filename_prefix: str | None = None) -> tuple[str]:
        path = Path(save_directory, "-".join(filter(None, [filename_prefix, self.vocab_files_names["vocab_file"]])))
        path.write_text(json.dumps(asdict(self.vocabulary), ensure_ascii=False) + "\n", encoding="utf-8")
        complete(save_directory)
        return (str(path),)

    @property
    def vocab_size(self) -> int:
        return len(self.vocabulary)

    def get_vocab(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self._names)}

    def _convert_token_to_id(self, token: str) -> int:
        return self.vocabulary.token_ids.get(token, UNK)

    def _convert_id_to_token(self, index: int) -> str:
        return self._names[index % len(self._names)]

    def convert_tokens_to_string(self, tokens: list[str]) -> str:
        return "".join(tokens).strip()


def _round_up(size: int) -> int:
    """Keep four binary digits. On a CPU, each new shape costs a compiled kernel and memory that is never freed."""
    unit = 1 << max(0, size.bit_length() - 4)
    return -(-size // unit) * unit
