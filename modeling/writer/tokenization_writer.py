"""Tables in, and texts with their cells out."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from transformers import BatchEncoding, PreTrainedTokenizer

from .features import EncodedTable, encode_table
from .gathering import complete
from .layout import END, IGNORED, PAD, SPECIAL_TOKENS, UNK
from .pipeline_writer import TableToTextPipeline
from .rendering import render
from .truths import Truths
from .vocabulary import Vocabulary


class WriterTokenizer(PreTrainedTokenizer):
    vocab_files_names = {"vocab_file": "vocabulary.json"}  # noqa: RUF012
    model_input_names = ["input_ids"]  # noqa: RUF012
    pipeline_class = TableToTextPipeline  # saving copies the files that this one imports

    def __init__(self, vocab_file: str | None = None, vocabulary: Vocabulary | None = None, **kwargs: Any) -> None:
        if vocabulary is None:
            if vocab_file is None:
                raise FileNotFoundError("vocabulary.json is missing")
            vocabulary = Vocabulary.read(json.loads(Path(vocab_file).read_text(encoding="utf-8")))
        self.vocabulary = vocabulary
        self._names = [*vocabulary.words, *("<{}>".format("|".join(map(str, copy))) for copy in vocabulary.copies)]
        special = {"pad_token": SPECIAL_TOKENS[PAD], "unk_token": SPECIAL_TOKENS[UNK], "eos_token": SPECIAL_TOKENS[END]}
        super().__init__(**special | kwargs)

    def __call__(self, tables: Sequence[Any], return_tensors: str | None = "pt") -> BatchEncoding:
        """Encode a list of tables as a batch."""
        rows = [{"input_ids": table.input_ids, "truths": table} for table in map(self.encode_table, tables)]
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
        """Collate rows of `input_ids`, with or without `labels`.

        A row's `truths` is its table, encoded or in JSON. The batch then has what patterns can say of each.
        """
        batch = {}
        for name, filler in (("input_ids", 0), ("labels", IGNORED)):
            if name in rows[0]:
                arrays = [np.asarray(row[name]) for row in rows]
                shape = map(_round_up, np.max([array.shape for array in arrays], 0).tolist())
                batch[name] = np.full((len(rows), *shape), filler, np.int64)
                for padded, array in zip(batch[name], arrays, strict=True):
                    padded[tuple(map(slice, array.shape))] = array
        encoding = BatchEncoding(batch, tensor_type=return_tensors)
        if self.vocabulary.patterns and "truths" in rows[0]:
            tables = [row["truths"] for row in rows]
            tables = [self.encode_table(json.loads(each)) if isinstance(each, str) else each for each in tables]
            encoding["truths"] = Truths.of(self.vocabulary, tables)
        return encoding

    def render(
        self, ids: Iterable[int], table: Any, tokenized: bool = False, truths: Truths | None = None
    ) -> dict[str, Any]:
        """The `text` of ids that `generate` gave for `table`, its `cells`, and the offsets of each id's `steps`."""
        encoded = table if isinstance(table, EncodedTable) else self.encode_table(table)
        truths = truths or next(iter(Truths.of(self.vocabulary, [encoded])), None)
        return render(ids, encoded, self.vocabulary, truths, tokenized)

    def save_vocabulary(self, save_directory: str, filename_prefix: str | None = None) -> tuple[str]:
        path = Path(save_directory, "-".join(filter(None, [filename_prefix, self.vocab_files_names["vocab_file"]])))
        path.write_text(json.dumps(self.vocabulary.stored(), ensure_ascii=False) + "\n", encoding="utf-8")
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
