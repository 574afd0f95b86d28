"""`convert`, for utterances and for tables."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from slotscribe.corpora.rotowire import is_game
from slotscribe.corpora.table_benchmarks import BENCHMARKS
from slotscribe.files import hub, sheets
from slotscribe.files.errors import InputError
from slotscribe.slots.formats import conll
from slotscribe.slots.formats.rows import SPAN_KEYS, TAG_KEYS, TOKEN_KEYS
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.tables import read_tables
from slotscribe.sources.utterances import check_output, source_name, stream_utterances, write_utterances
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.files import file_rows, folder_files, object_rows, write_tables
from slotscribe.tables.table import Table

_UTTERANCE_FIELDS = {"text", "utterance", "sentence", "intent", "id", "meta", "answer", "_input_hash", "_task_hash"}


def convert(source: Any, output: str | os.PathLike[str], **table_options: Any) -> int:
    """Rewrite utterances or tables in the format that `output` names, and return their number.

    `table_options` are those of `read_tables`; giving any says that the source holds tables.
    """
    if any(table_options.values()) or holds_tables(source):
        corpus = read_tables(source, **table_options)
        write_tables(corpus.tables, output, corpus.files)
        return len(corpus.tables)
    check_output(output)
    files: list[object] = []
    utterances, count = stream_utterances(source, files), 0

    def counted() -> Iterator[Utterance]:
        nonlocal count
        for count, utterance in enumerate(utterances, 1):  # noqa: B007
            yield utterance
        if not count:
            raise InputError("there are no utterances", source_name(source))

    write_utterances(counted(), output, files)
    return count


def holds_tables(source: Any) -> bool:
    if isinstance(source, Corpus) or hasattr(source, "itertuples"):
        return True
    if not isinstance(source, str | os.PathLike):
        return hasattr(source, "__getitem__") and not isinstance(source, dict) and _are_tables(object_rows(source))
    name, path = os.fspath(source), Path(source)
    if not path.exists() and name.partition(":")[0] in BENCHMARKS:
        return True
    if not path.is_file() and (hub.is_dataset_folder(name) or hub.is_hub_id(name)):
        return _are_tables(object_rows(next(iter(hub.load_splits(name).values()))))
    try:
        if not path.is_file():
            folder, _, split = (name, "", "") if path.is_dir() else name.rpartition(":")
            if not folder or any(file.suffix in (".yml", ".yaml", ".conll", ".in") for file in Path(folder).rglob("*")):
                return False
            path = folder_files(Path(folder), split or None)[0]
        if path.suffix.lower() == ".tsv":
            return conll.find_columns(path, certain=False) is None
        return path.suffix.lower() in sheets.SUFFIXES or _are_tables(file_rows(path))
    except InputError, OSError:
        return False  # The reader of utterances will say what is wrong.


def _are_tables(numbered: Iterable[tuple[Any, Any]]) -> bool:
    rows = [row for _, row in islice(numbered, 200)]
    if not all(isinstance(row, dict) for row in rows):
        return isinstance(rows[0], Table)
    if any(is_game(row) or _holds_records(row.get("entities")) for row in rows):
        return True
    labelled = any(isinstance(row.get(key), list) for row in rows for key in (*TOKEN_KEYS, *TAG_KEYS, *SPAN_KEYS))
    others = [value for row in rows for key, value in row.items() if key not in _UTTERANCE_FIELDS]
    nested = any(isinstance(value, dict | list) and value and _is_nested(value) for value in others)
    return bool(others) and not labelled and not nested


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict) or isinstance(value[0], dict | list)


def _holds_records(entities: Any) -> bool:
    """doccano, spaCy and Rasa also write `entities`, and mean spans."""
    if not isinstance(entities, list) or not entities:
        return False
    if isinstance(first := entities[0], dict):
        return not any(isinstance(first.get(key), int) for key in ("start", "start_offset", "begin"))
    return isinstance(first, list) and all(isinstance(record, dict) for record in first)
