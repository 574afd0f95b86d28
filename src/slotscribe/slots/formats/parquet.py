"""Parquet files and `datasets` objects, whose tags may be numbers that a `ClassLabel` names."""

import json
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from slotscribe.files.errors import InputError

from .. import arrow
from ..arrow import Layout
from ..tags import is_unprefixed, with_prefix
from ..utterance import Utterance
from .contents import Reading
from .utterance_rows import TAG_KEYS, read_row


def read(path: Path) -> Iterator[Utterance]:
    try:
        with pq.ParquetFile(path) as file:
            stored = json.loads((file.metadata.metadata or {}).get(b"huggingface", "{}"))
            rows = (row for batch in file.iter_batches(arrow.BATCH_ROWS) for row in batch.to_pylist())
            yield from _utterances(rows, stored.get("info", {}).get("features", {}), str(path))
    except (pa.ArrowException, json.JSONDecodeError) as error:
        raise InputError(f"not a readable Parquet file: {error}", path) from None


def read_dataset(dataset: Any, name: str) -> Iterator[Utterance]:
    features = dataset.features.to_dict() if dataset.features else {}
    return _utterances(dataset.with_format(None), features, name)


def _utterances(rows: Iterable[dict[str, Any]], features: dict[str, Any], name: str) -> Iterator[Utterance]:
    names = {key: found for key in (*TAG_KEYS, "intent") if (found := _class_names(features.get(key)))}
    bare = {key: list(map(with_prefix, each)) for key, each in names.items() if key != "intent" and is_unprefixed(each)}
    with Reading(name) as reading:
        for reading.row, row in enumerate(rows, 1):
            for key, classes in names.items():
                if isinstance(row.get(key), list):
                    row[key] = [_named(number, bare.get(key, classes)) for number in row[key]]
                elif key == "intent" and row.get(key) is not None:
                    row[key] = None if row[key] == -1 else _named(row[key], classes)
            if utterance := read_row(row, reading):
                yield utterance


def _class_names(feature: Any) -> list[str] | None:
    if isinstance(feature, list) and feature:
        return _class_names(feature[0])
    return feature.get("names") or _class_names(feature.get("feature")) if isinstance(feature, dict) else None


def _named(number: Any, names: list[str]) -> str:
    if not isinstance(number, int) or not 0 <= number < len(names):
        raise InputError(f"the class number {number} has no name")
    return names[number]


def write(utterances: Iterable[Utterance], path: Path) -> None:
    """Tags are numbered in the sorted order of all labels, so the rows wait on disk until the last is known."""
    rows, whole = iter(utterances), Layout()
    waiting: list[tuple[int, Layout]] = []
    with TemporaryFile(dir=path.parent) as spool:
        while chunk := list(islice(rows, arrow.BATCH_ROWS)):
            layout = Layout.of(chunk)
            waiting.append((spool.write(next(arrow.to_batches(chunk, layout)).serialize()), layout))
            whole |= layout
        spool.seek(0)
        batches = (
            arrow.widened(pa.ipc.read_record_batch(pa.py_buffer(spool.read(size)), layout.schema()), layout, whole)
            for size, layout in waiting
        )
        write_batches(batches, whole, path)


def write_batches(batches: Iterable[pa.RecordBatch], layout: Layout, path: Path) -> None:
    """Encode each batch while the next is made. Strings go in dictionary-encoded, which saves hashing them."""
    schema = layout.schema(encoded=True)
    repeated = ["tokens.list.element", "ner_tags.list.element", "spans.list.element.label", "intent"]
    options = {"use_dictionary": [*repeated, "spans.list.element.value"], "write_statistics": False}
    # Without the Arrow schema, readers see plain strings.
    with pq.ParquetWriter(path, schema, store_schema=False, **options) as writer, ThreadPoolExecutor(1) as thread:
        writer.add_key_value_metadata(schema.metadata)
        writing: Future[None] | None = None
        for batch in batches:
            if writing:
                writing.result()
            writing = thread.submit(writer.write_batch, arrow.encoded(batch))
        if writing:
            writing.result()
