"""Utterances from wherever a user keeps them."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from slotscribe.corpora.slot_benchmarks import BENCHMARKS, read_benchmark
from slotscribe.files.errors import InputError
from slotscribe.slots.formats.contents import Contents, Reading
from slotscribe.slots.formats.utterance_files import read_file, read_folder, utterance_files
from slotscribe.slots.formats.utterance_rows import read_row
from slotscribe.slots.grammar.grammar import Grammar
from slotscribe.slots.utterance import Utterance

from .location import Location, locate, source_name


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


def open_source(source: Any) -> Contents:
    location = locate(source, BENCHMARKS)
    name, place = location.name, location.place
    match location.kind:
        case "benchmark":
            return Contents(read_benchmark(place, location.split))
        case "file":
            return read_file(place)
        case "folder":
            return read_folder(place, location.split)
        case "dataset":
            splits = location.datasets().items()
            rows = (_dataset(dataset, location.with_split(split).name) for split, dataset in splits)
            return Contents(chain.from_iterable(rows), files=[*location.dataset_folders])
    if isinstance(place, Grammar):
        return Contents(grammar=place)
    if hasattr(place, "features"):
        return Contents(_dataset(place, name))
    return Contents(_rows([place] if isinstance(place, Utterance | dict) else place, name))


def utterance_splits(location: Location, whole: bool = False) -> dict[str, Any]:
    return location.own_splits(lambda folder: list(utterance_files(folder.place)), whole)


def _dataset(dataset: Any, name: str) -> Iterable[Utterance]:
    from slotscribe.slots.formats.parquet import read_dataset

    return read_dataset(dataset, name)


def _rows(rows: Iterable[Any], name: str) -> Iterator[Utterance]:
    with Reading(name) as reading:
        for reading.row, row in enumerate(rows, 1):
            if utterance := row if isinstance(row, Utterance) else read_row(row, reading):
                yield utterance
