"""Utterances from wherever a user keeps them."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from slotscribe.corpora.slot_benchmarks import BENCHMARKS, read_benchmark
from slotscribe.files import hub
from slotscribe.files.errors import InputError
from slotscribe.slots.formats.contents import Contents, Reading
from slotscribe.slots.formats.reading import read_file, read_folder
from slotscribe.slots.formats.rows import read_row
from slotscribe.slots.formats.writing import check_output, write_utterances
from slotscribe.slots.grammar.grammar import Grammar
from slotscribe.slots.utterance import Utterance

__all__ = ["check_output", "dev_source", "open_source", "read_utterances", "stream_utterances", "write_utterances"]


def read_utterances(source: Any) -> list[Utterance]:
    """Read a file, folder, benchmark (`snips:train`), Hub id, `datasets.Dataset`, or list of rows or texts."""
    return list(stream_utterances(source))


def stream_utterances(source: Any, files: list[object] | None = None) -> Iterator[Utterance]:
    """Read line formats as they are consumed. The files that are read are added to `files`."""
    contents = open_source(source)
    if contents.grammar.templates:
        raise InputError("this holds templates, not utterances; `slotscribe generate` fills them", source_name(source))
    if files is not None:
        files += contents.files
    return iter(contents.utterances)


def dev_source(source: Any) -> str | None:
    """Return the dev split of the benchmark whose training split `source` is, as `snips:dev` for `snips:train`."""
    name = _benchmark(source)
    return f"{name}:dev" if name and source == f"{name}:train" else None


def source_name(source: Any) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__


def open_source(source: Any) -> Contents:
    if isinstance(source, Grammar):
        return Contents(grammar=source)
    name = source_name(source)
    if not isinstance(source, str | os.PathLike):
        return Contents(_objects(source, name))
    if benchmark := _benchmark(source):
        return Contents(read_benchmark(benchmark, name.partition(":")[2] or None))
    if os.path.isfile(name):  # noqa: PTH113 (Path raises on long text)
        return read_file(Path(name))
    if len(name) < 4096 and "\n" not in name:
        if hub.is_dataset_folder(name) or hub.is_hub_id(name):
            return Contents(_objects(hub.load_splits(name), name), files=[*hub.local_folders(name)])
        folder, _, split = (name, "", "") if Path(name).is_dir() else name.rpartition(":")
        if folder and Path(folder).is_dir():
            return read_folder(Path(folder), split or None)
    raise InputError(f"no such file or folder, and not a benchmark ({', '.join(BENCHMARKS)})", name[:200])


def _benchmark(source: Any) -> str | None:
    name = source.partition(":")[0] if isinstance(source, str) else None
    return name if name in BENCHMARKS and not Path(source).exists() else None


def _objects(source: Any, name: str) -> Iterable[Utterance]:
    if isinstance(source, dict) and source and all(hasattr(split, "features") for split in source.values()):
        return chain.from_iterable(_objects(split, f"{name}:{key}") for key, split in source.items())
    if hasattr(source, "features"):
        from slotscribe.slots.formats.parquet import read_dataset

        return read_dataset(source, name)
    return _rows([source] if isinstance(source, Utterance | dict) else source, name)


def _rows(rows: Iterable[Any], name: str) -> Iterator[Utterance]:
    with Reading(name) as reading:
        for reading.row, row in enumerate(rows, 1):
            if utterance := row if isinstance(row, Utterance) else read_row(row, reading):
                yield utterance
