"""Picks the writer that an output's extension names."""

import os
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

from ..utterance import Utterance

if TYPE_CHECKING:
    import pyarrow as pa

    from ..arrow import Layout

# By name, so that writing text does not import pyarrow.
_WRITERS = {
    ".jsonl": "jsonl.write",
    ".ndjson": "jsonl.write",
    ".json": "jsonl.write_array",
    ".conll": "conll.write",
    ".bio": "conll.write",
    ".iob": "conll.write",
    ".tsv": "conll.write",
    ".txt": "conll.write",
    ".parquet": "parquet.write",
    ".yml": "rasa.write",
    ".yaml": "rasa.write",
}
_BATCH_WRITERS = {
    "parquet.write": "parquet.write_batches",
    "jsonl.write": "text_batches.write_jsonl",
    "conll.write": "text_batches.write_conll",
}


def check_output(path: str | os.PathLike[str]) -> str:
    if (suffix := Path(path).suffix.lower()) not in _WRITERS:
        raise InputError("the extension picks the format: end the name with .jsonl, .conll, .parquet or .yml", path)
    return _WRITERS[suffix]


def write_utterances(
    utterances: Iterable[Utterance], path: str | os.PathLike[str], inputs: Iterable[object] = ()
) -> None:
    """Write as the rows come. The file appears whole or not at all, and never in place of one of `inputs`."""
    write = _function(check_output(path))
    with output_file(path, inputs) as partial:
        write(utterances, partial)


def write_batches(
    batches: Iterable[pa.RecordBatch], layout: Layout, path: str | os.PathLike[str], inputs: Iterable[object] = ()
) -> None:
    from ..arrow import to_utterances

    if name := _BATCH_WRITERS.get(check_output(path)):
        with output_file(path, inputs) as partial:
            _function(name)(batches, layout, partial)
    else:
        write_utterances((row for batch in batches for row in to_utterances(batch, layout)), path, inputs)


def _function(name: str) -> Callable[..., None]:
    module, function = name.split(".")
    return getattr(import_module(f".{module}", __package__), function)
