"""Recognises a file's format from its name and its contents."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_json, read_json_lines, read_lines
from slotscribe.files.splits import folder_files
from slotscribe.files.yaml_files import read_yaml

from ..grammar.grammar import Grammar
from ..grammar.yaml_reader import KEYS, GrammarReader
from ..utterance import Utterance
from . import alexa, conll, label_studio, media_xml, rasa, seq_files, snips
from .contents import Contents, Reading
from .json_places import line_finder
from .utterance_rows import TEXT_KEYS, TOKEN_KEYS, read_row

_JSON = (".json", ".jsonl", ".ndjson")
_YAML = (".yaml", ".yml")


def read_file(path: Path) -> Contents:
    contents = _read_file(path)
    contents.files.append(path)
    return contents


def utterance_files(folder: Path, split: str | None = None) -> dict[Path, Any]:
    """The files at any depth that hold utterances or a grammar. A YAML file comes with its document."""
    files = folder_files(folder, split)
    if parallel := [file for file in files if file.name == seq_files.NAMES[0]]:
        return dict.fromkeys(parallel)
    documents = {file: read_yaml(file) if file.suffix.lower() in _YAML else None for file in files}
    return {file: document for file, document in documents.items() if _holds_utterances(file, document)}


def read_folder(folder: Path, split: str | None = None) -> Contents:
    project, parts = rasa.Project(), []
    for file, document in utterance_files(folder, split).items():
        if document and "nlu" in document:
            project.add_yaml(document, file)
            parts.append(Contents(files=[file]))
        else:
            parts.append(read_file(file))
    if not parts:
        raise InputError(f"the folder holds no {f'{split} split' if split else 'grammar and no utterances'}", folder)
    return _joined([project.contents(), *parts])


def _holds_utterances(file: Path, document: Any) -> bool:
    if isinstance(document, dict):
        return not {"nlu", "templates", "lists"}.isdisjoint(document)
    if (suffix := file.suffix.lower()) in (".txt", *conll.SUFFIXES):
        return bool(conll.find_columns(file, certain=suffix not in (".txt", ".tsv")))
    return suffix in (*_JSON, ".parquet", ".xml")


def _joined(parts: Iterable[Contents]) -> Contents:
    listed = list(parts)
    return Contents(
        chain.from_iterable(part.utterances for part in listed),
        sum((part.grammar for part in listed), Grammar()),
        [file for part in listed for file in part.files],
    )


def _read_file(path: Path) -> Contents:
    suffix = path.suffix.lower()
    if path.name in seq_files.NAMES[:2]:
        words, tags, intents = (path.with_name(name) for name in seq_files.NAMES)
        return Contents(seq_files.read(words, tags, intents), files=[words, tags, intents])
    if suffix == ".parquet":
        from . import parquet

        return Contents(parquet.read(path))
    if suffix == ".xml":
        return Contents(media_xml.read(path))
    if suffix in _YAML:
        return _read_yaml(path)
    if suffix in (".csv", ".xlsx", ".xlsm", ".xls", ".ods"):
        lists = {"NAME": f"{path}:COLUMN"}
        raise InputError(f"a spreadsheet holds no utterances; to fill a slot from it, give `lists={lists}`")
    first = next((line.strip() for _, line in read_lines(path) if line.strip()), "")
    if suffix in _JSON or re.match(r'\[?\s*\{\s*"', first):
        return _read_json(path, first)
    if columns := conll.find_columns(path, certain=suffix in conll.SUFFIXES):
        return Contents(conll.read(path, columns))
    return Contents(Utterance.from_spans(line) for _, line in read_lines(path) if line.strip())


def _read_yaml(path: Path) -> Contents:
    document = read_yaml(path)
    if isinstance(document, dict) and "nlu" in document:
        project = rasa.Project()
        project.add_yaml(document, path)
        return project.contents()
    if isinstance(document, dict) and "version" in document and not set(KEYS) - {"rules"} & set(document):
        raise InputError("expected a grammar with `templates`, or Rasa data with `nlu`", path)
    reader = GrammarReader(path, path.parent)
    return Contents(grammar=reader.read(document), files=reader.files)


def _read_json(path: Path, first_line: str) -> Contents:
    try:
        first = json.loads(first_line) if first_line else {"text": ""}
    except ValueError, RecursionError:
        first = None
    # Tools save JSON Lines as .json and arrays as .jsonl, so the first line decides.
    is_pair = (
        isinstance(first, list) and len(first) == 2 and isinstance(first[0], str) and not isinstance(first[1], str)
    )
    broken_row = first is None and path.suffix.lower() != ".json" and first_line.startswith('{"')
    if is_pair or broken_row or _is_row(first):
        return Contents(_rows(lambda: read_json_lines(path), path))
    document = read_json(path) if first is None or path.suffix.lower() == ".json" else _only_line(path)
    keys: tuple[str, ...] = ()
    if isinstance(document, dict):
        if "rasa_nlu_data" in document:
            project = rasa.Project()
            project.add_json(document, path)
            return project.contents()
        if alexa.matches(document):
            return alexa.read(document, path)
        if snips.matches(document):
            return snips.read(document, path)
        if _is_row(document):
            return Contents(_rows(lambda: [(1, document)], path))
        keys = tuple(k for k, rows in document.items() if isinstance(rows, list) and any(map(_is_row, rows[:9])))
        if len(keys) != 1:
            raise InputError(f"found no utterances under the keys {', '.join(document)}", path, 1)
        document = document[keys[0]]
    if not isinstance(document, list):
        raise InputError("expected a list of utterances", path, 1)
    return Contents(_rows(lambda: ((line_finder(path, *keys, at), row) for at, row in enumerate(document)), path))


def _only_line(path: Path) -> Any:
    rows = [row for _, row in read_json_lines(path)]
    return rows[0] if len(rows) == 1 else rows


def _is_row(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) == 2 and isinstance(value[0], str)
    return isinstance(value, dict) and (
        label_studio.is_task(value)
        or any(isinstance(value.get(key), str) for key in TEXT_KEYS)
        or any(isinstance(value.get(key), list) for key in TOKEN_KEYS)
    )


def _rows(numbered: Any, path: Path) -> Iterator[Utterance]:
    annotated = None
    with Reading(path) as reading:
        for reading.line, row in numbered():
            if label_studio.is_task(row):
                if annotated is None:
                    annotated = any(label_studio.is_task(t) and label_studio.is_annotated(t) for _, t in numbered())
                utterance = label_studio.read_task(row, reading, need_annotation=annotated)
            else:
                utterance = None if row is None else read_row(row, reading)
            if utterance:
                yield utterance
