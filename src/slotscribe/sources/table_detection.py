"""Whether a source holds tables or utterances, for the commands that take both."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from slotscribe.corpora import table_benchmarks
from slotscribe.corpora.benchmarks import BENCHMARKS
from slotscribe.corpora.rotowire import is_game
from slotscribe.files import markup, sheets
from slotscribe.files.errors import InputError
from slotscribe.files.splits import folder_files
from slotscribe.slots.formats import conll
from slotscribe.slots.formats.utterance_rows import SPAN_KEYS, TAG_KEYS, TOKEN_KEYS
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.files import file_rows, object_rows
from slotscribe.tables.table import Table

from .location import locate
from .tables import table_files

_UTTERANCE_FIELDS = {"text", "utterance", "sentence", "intent", "id", "meta", "answer", "_input_hash", "_task_hash"}


def holds_tables(source: Any) -> bool:
    location = locate(source, BENCHMARKS)
    place = location.place
    match location.kind:
        case "benchmark":
            return place in table_benchmarks.BENCHMARKS
        case "dataset":
            return _are_tables(object_rows(next(iter(location.datasets().values()))))
        case "object":
            if isinstance(place, Corpus) or hasattr(place, "itertuples"):
                return True
            return hasattr(place, "__getitem__") and not isinstance(place, dict) and _are_tables(object_rows(place))
        case "folder" if any(file.suffix in (".yml", ".yaml", ".conll", ".in") for file in folder_files(place)):
            return False
    try:
        return _is_table_file(table_files(location)[0] if location.kind == "folder" else place)
    except InputError, OSError:
        return False  # The reader of utterances will say what is wrong.


def _is_table_file(path: Path) -> bool:
    if path.suffix.lower() == ".tsv":
        return conll.find_columns(path, certain=False) is None
    return path.suffix.lower() in (*sheets.SUFFIXES, *markup.SUFFIXES) or _are_tables(file_rows(path))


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
