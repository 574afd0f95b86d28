"""Utterances as Arrow columns, in the layout that `datasets` reads with `ner_tags` as a `ClassLabel`."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from .tags import tag_names
from .utterance import Span, Utterance

BATCH_ROWS = 20_000


@dataclass(frozen=True)
class Layout:
    """What must be known of all rows before the first is stored."""

    labels: frozenset[str] = frozenset()
    values: bool = False
    scores: bool = False

    @classmethod
    def of(cls, utterances: Iterable[Utterance]) -> Layout:
        kinds = {(span[2], span[3] is not None, span[4] is not None) for row in utterances for span in row.spans}
        return cls(frozenset(kind[0] for kind in kinds), any(k[1] for k in kinds), any(k[2] for k in kinds))

    def __or__(self, other: Layout) -> Layout:
        return Layout(self.labels | other.labels, self.values or other.values, self.scores or other.scores)

    @property
    def tags(self) -> list[str]:
        return tag_names(self.labels)

    def span_fields(self) -> dict[str, str]:
        optional = {"value": "string"} if self.values else {}
        optional |= {"score": "float64"} if self.scores else {}
        return {"start": "int32", "end": "int32", "label": "string", **optional}

    def features(self) -> dict[str, Any]:
        """For `datasets.Features.from_dict`. Written by hand, as importing `datasets` takes longer than most jobs."""

        def value(kind: str) -> dict[str, str]:
            return {"dtype": kind, "_type": "Value"}

        def listing(feature: dict[str, Any]) -> dict[str, Any]:
            return {"feature": feature, "_type": "List"}

        return {
            "text": value("string"),
            "tokens": listing(value("string")),
            "ner_tags": listing({"names": self.tags, "_type": "ClassLabel"}),
            "spans": listing({name: value(kind) for name, kind in self.span_fields().items()}),
            "intent": value("string"),
        }

    def schema(self, encoded: bool = False) -> pa.Schema:
        """If `encoded`, strings that repeat have a dictionary."""
        word = pa.dictionary(pa.int32(), pa.string()) if encoded else pa.string()
        fields = self.span_fields().items()
        span = pa.struct([(name, word if kind == "string" else pa.type_for_alias(kind)) for name, kind in fields])
        columns = {
            "text": pa.string(),
            "tokens": pa.list_(word),
            "ner_tags": pa.list_(pa.int64()),
            "spans": pa.list_(span),
            "intent": word,
        }
        return pa.schema(columns, metadata={"huggingface": json.dumps({"info": {"features": self.features()}})})


def to_batches(utterances: Iterable[Utterance], layout: Layout) -> Iterator[pa.RecordBatch]:
    ids = {tag: number for number, tag in enumerate(layout.tags)}
    fields = layout.span_fields()
    rows = iter(utterances)
    while batch := list(islice(rows, BATCH_ROWS)):
        spans = [span for row in batch for span in row.spans]
        columns = [
            strings(cells) if kind == "string" else optional_numbers(cells, kind)
            for name, kind in fields.items()
            for cells in [[getattr(span, name) for span in spans]]
        ]
        token_offsets = np.cumsum([0, *(len(row.tokens) for row in batch)])
        tags = np.array([ids[tag] for row in batch for tag in row.ner_tags], np.int64)
        yield record_batch(
            text=strings([row.text for row in batch]),
            tokens=lists(token_offsets, strings([token for row in batch for token in row.tokens])),
            ner_tags=lists(token_offsets, numbers(tags)),
            spans=lists(np.cumsum([0, *(len(row.spans) for row in batch)]), structs(columns, fields)),
            intent=strings([row.intent for row in batch]),
        )


def widened(batch: pa.RecordBatch, layout: Layout, wider: Layout) -> pa.RecordBatch:
    """Return a batch of `layout` as one of `wider`."""
    ids = {tag: number for number, tag in enumerate(wider.tags)}
    tags, spans = batch["ner_tags"], batch["spans"]
    renumbered = np.array([ids[tag] for tag in layout.tags])[view(tags.values)]
    columns = [
        spans.values.field(name) if name in layout.span_fields() else pa.nulls(len(spans.values), kind)
        for name, kind in wider.span_fields().items()
    ]
    batch = batch.set_column(2, "ner_tags", lists(view(tags.offsets), numbers(renumbered)))
    return batch.set_column(3, "spans", lists(view(spans.offsets), structs(columns, wider.span_fields())))


def encoded(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Return the batch with a dictionary for each column of strings that repeat."""

    def column(array: pa.Array) -> pa.Array:
        if pa.types.is_list(array.type):
            return pa.ListArray.from_arrays(array.offsets, column(array.values))
        if pa.types.is_struct(array.type):
            return structs([column(array.field(each.name)) for each in array.type], array.type.names)
        if pa.types.is_dictionary(array.type) and len(array.dictionary) > len(array) // 8:
            array = array.dictionary_decode()  # Parquet would store the unused entries too, again for each batch.
        return array.dictionary_encode() if pa.types.is_string(array.type) else array

    return record_batch(**{name: batch[name] if name == "text" else column(batch[name]) for name in batch.column_names})


def to_utterances(batch: pa.RecordBatch, layout: Layout) -> Iterator[Utterance]:
    """Read back a batch made here; rows from elsewhere go through `utterance_rows`, which checks them."""
    tokens, spans = batch["tokens"], batch["spans"]
    words = _cells(tokens.values)
    tags = np.array(layout.tags, object)[view(batch["ner_tags"].values)].tolist()
    fields = layout.span_fields()
    cells = (
        _cells(spans.values.field(name)) if name in fields else [None] * len(spans.values) for name in Span._fields
    )
    mentions = list(map(Span._make, zip(*cells, strict=True)))
    word_at, span_at = view(tokens.offsets).tolist(), view(spans.offsets).tolist()
    for row, (text, intent) in enumerate(zip(_cells(batch["text"]), _cells(batch["intent"]), strict=True)):
        first, after = word_at[row], word_at[row + 1]
        yield Utterance(text, words[first:after], tags[first:after], mentions[span_at[row] : span_at[row + 1]], intent)


def to_dataset(batches: Iterable[pa.RecordBatch], layout: Layout) -> Any:
    import datasets

    schema = layout.schema()
    return datasets.Dataset(pa.Table.from_batches([batch.cast(schema) for batch in batches], schema))


def to_iterable_dataset(batches: Callable[[], Iterable[pa.RecordBatch]], layout: Layout) -> Any:
    import datasets
    from datasets.iterable_dataset import ArrowExamplesIterable

    info = datasets.DatasetInfo(features=datasets.Features.from_dict(layout.features()))
    return datasets.IterableDataset(ArrowExamplesIterable(_stream, {"batches": batches}), info)


def keyed_tables(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[Any, pa.Table]]:
    """As the builders and streams of `datasets` take them."""
    from datasets.builder import Key

    return ((Key(0, number), pa.Table.from_batches([batch])) for number, batch in enumerate(batches))


def _stream(batches: Callable[[], Iterable[pa.RecordBatch]]) -> Iterator[tuple[Any, pa.Table]]:
    """Not a closure, which a `DataLoader` could not send to its workers."""
    return keyed_tables(batches())


def _cells(array: pa.Array) -> list[Any]:
    if pa.types.is_dictionary(array.type) and not array.null_count and len(array.dictionary) < len(array):
        return np.array(array.dictionary.to_pylist(), object)[view(array.indices)].tolist()
    return view(array).tolist() if pa.types.is_integer(array.type) else array.to_pylist()


# Arrays are built from buffers, because `pyarrow.array` and `to_numpy` import pandas, which takes half a second.


def numbers(values: np.ndarray, valid: np.ndarray | None = None) -> pa.Array:
    buffers = [_bitmap(valid), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def optional_numbers(values: Sequence[float | None], kind: str) -> pa.Array:
    valid = np.array([value is not None for value in values], bool)
    return numbers(np.array([value or 0 for value in values], kind), valid)


def strings(values: Sequence[str | None]) -> pa.Array:
    encoded = [value.encode() if value else b"" for value in values]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    valid = np.array([value is not None for value in values], bool) if None in values else None
    buffers = [_bitmap(valid), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(values), buffers)


def lists(offsets: np.ndarray, values: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(numbers(offsets.astype(np.int32, copy=False)), values)


def structs(columns: list[pa.Array], names: Iterable[str]) -> pa.Array:
    return pa.StructArray.from_arrays(columns, list(names))


def record_batch(**columns: pa.Array) -> pa.RecordBatch:
    return pa.RecordBatch.from_arrays(list(columns.values()), list(columns))


def view(array: pa.Array) -> np.ndarray:
    """The whole numbers in `array`, without a copy."""
    kind = np.dtype(str(array.type))
    return np.frombuffer(array.buffers()[1] or b"", kind, len(array), array.offset * kind.itemsize)


def _bitmap(valid: np.ndarray | None) -> pa.Buffer | None:
    return None if valid is None or valid.all() else pa.py_buffer(np.packbits(valid, bitorder="little"))
