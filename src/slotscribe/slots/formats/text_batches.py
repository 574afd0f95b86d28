"""The bytes that `jsonl.write` and `conll.write` give, made from whole columns for generated data."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .. import arrow
from ..arrow import Layout
from . import conll
from .jsonl import LINE_BREAKS, one_line

_ESCAPED = ["\\", '"', *map(chr, range(32)), *LINE_BREAKS]  # The backslash first, as the others add some.


def write_jsonl(batches: Iterable[pa.RecordBatch], layout: Layout, path: Path) -> None:
    tags = arrow.strings([one_line(tag) for tag in layout.tags])
    with path.open("wb") as file:
        for batch in batches:
            if layout.scores:  # Arrow spells floats in its own way.
                file.writelines(f"{one_line(row.to_row())}\n".encode() for row in arrow.to_utterances(batch, layout))
                continue
            spans = batch["spans"].values
            start, end = (spans.field(name).cast(pa.string()) for name in ("start", "end"))
            value = _or(_joined(', "value": ', _quoted(spans.field("value"))), "") if layout.values else ""
            objects = _joined(
                '{"start": ', start, ', "end": ', end, ', "label": ', _quoted(spans.field("label")), value, "}"
            )
            lines = _joined(
                *('{"text": ', _quoted(batch["text"])),
                *(', "tokens": [', _per_row(batch["tokens"], _quoted(batch["tokens"].values), ", ")),
                *('], "ner_tags": [', _per_row(batch["ner_tags"], tags.take(batch["ner_tags"].values), ", ")),
                *('], "spans": [', _per_row(batch["spans"], objects, ", ")),
                *('], "intent": ', _or(_quoted(batch["intent"]), "null"), "}\n"),
            )
            file.write(_bytes(lines))


def write_conll(batches: Iterable[pa.RecordBatch], layout: Layout, path: Path) -> None:
    tags = arrow.strings([f"\t{tag}\n" for tag in layout.tags])
    with path.open("wb") as file:
        for batch in batches:
            text, intent = batch["text"], batch["intent"].cast(pa.string())
            if layout.values or layout.scores or not (_is_plain(text) and _is_plain(intent)):
                file.write("".join(map(conll.block, arrow.to_utterances(batch, layout))).encode())
                continue
            tokens = batch["tokens"].values.cast(pa.string())
            is_spaced = pc.equal(text, _per_row(batch["tokens"], tokens, " "))
            blocks = _joined(
                pc.if_else(is_spaced, _scalar(""), _joined("# text = ", text, "\n")),
                _or(_joined("# intent = ", intent, "\n"), ""),
                _per_row(batch["tokens"], _joined(tokens, tags.take(batch["ner_tags"].values)), ""),
                "\n",
            )
            file.write(_bytes(blocks))


def _is_plain(texts: pa.Array) -> bool:
    faults = pc.or_(pc.match_substring_regex(texts, "^ | $|^$|-DOCSTART-"), pc.invert(pc.utf8_is_printable(texts)))
    return not faults.true_count


def _quoted(strings: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(strings.type) and len(strings.dictionary) < len(strings):
        return _quoted(strings.dictionary).take(strings.indices)
    strings = strings.cast(pa.string())
    present = np.zeros(256, bool)
    present[np.frombuffer(_bytes(strings), np.uint8)] = True
    for character in _ESCAPED:
        if present[character.encode()[-1]]:
            strings = pc.replace_substring(strings, character, one_line(character)[1:-1])
    return _joined('"', strings, '"')


def _joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*(_scalar(part) if isinstance(part, str) else part for part in (*parts, "")))


def _per_row(lists: pa.Array, items: pa.Array, separator: str) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(lists.offsets, items), _scalar(separator))


def _or(strings: pa.Array, default: str) -> pa.Array:
    return pc.coalesce(strings, _scalar(default))


def _scalar(text: str) -> pa.Scalar:
    return arrow.strings([text])[0]


def _bytes(strings: pa.Array) -> bytes | pa.Buffer:
    _, offsets, data = strings.buffers()
    if not len(strings) or data is None:
        return b""
    first, last = np.frombuffer(offsets, np.int32, len(strings) + 1, 4 * strings.offset)[[0, -1]].tolist()
    return data[first:last]
