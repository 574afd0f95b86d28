"""Snips JSON: a dataset with `intents` and `entities`, or a benchmark file of one intent."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError

from ..grammar.grammar import Grammar, Mention
from ..grammar.lists import spellings, unique
from ..utterance import Span, Utterance
from .contents import Contents, Reading, as_label, as_text, record, records, texts
from .json_places import line_finder
from .synonyms import add_values, values_by_spelling


def matches(document: dict[str, Any]) -> bool:
    return isinstance(document.get("intents"), dict) or any(
        isinstance(rows, list) and rows and isinstance(rows[0], dict) and isinstance(rows[0].get("data"), list)
        for rows in document.values()
    )


def read(document: dict[str, Any], path: Path, pretokenized: bool = False) -> Contents:
    """With `pretokenized`, each chunk is split at white space alone, as the benchmark's users do."""
    utterances: list[Utterance] = []
    entities_of: dict[str, dict[str, None]] = {}
    with Reading(path) as reading:
        for intent, keys, row in _rows(document):
            reading.line = line_finder(path, *keys)
            text, spans, tokens = "", [], []
            for chunk in records(row.get("data"), "data"):
                if not isinstance(piece := chunk.get("text"), str):
                    raise InputError("each part of an utterance needs a text")
                if name := chunk.get("slot_name") or chunk.get("entity"):
                    spans.append(Span(len(text), len(text) + len(piece), as_label(name)))
                    entities_of.setdefault(spans[-1].label, {})[str(chunk.get("entity"))] = None
                text += piece
                tokens += piece.split()
            utterances.append(reading.from_spans(text, spans, intent, tokens if pretokenized else None))
        reading.line = line_finder(path, "entities")
        declared = record(document.get("entities"), "entities") if "intents" in document else {}
        entities = {name: _mentions(record(entity, name)) for name, entity in declared.items()}
    lists = {label: unique(m for name in names for m in entities.get(name, [])) for label, names in entities_of.items()}
    values = {label: values_by_spelling(mentions) for label, mentions in lists.items()}
    grammar = Grammar(lists={label: mentions for label, mentions in lists.items() if mentions})
    return Contents([add_values(utterance, values) for utterance in utterances], grammar)


def _rows(document: dict[str, Any]) -> Iterator[tuple[str, tuple[str | int, ...], dict[str, Any]]]:
    if isinstance(document.get("intents"), dict):
        for intent, body in document["intents"].items():
            for index, row in enumerate(records(record(body, intent).get("utterances"), "utterances")):
                yield intent, ("intents", intent, "utterances", index), row
    else:
        for intent, rows in document.items():
            for index, row in enumerate(records(rows, intent)):
                yield intent, (intent, index), row


def _mentions(entity: dict[str, Any]) -> list[Mention]:
    mentions = []
    for entry in records(entity.get("data"), "data"):
        synonyms = texts(entry.get("synonyms"), "synonyms") if entity.get("use_synonyms", True) else []
        mentions += spellings(as_text(entry.get("value"), "a value"), synonyms)
    return mentions
