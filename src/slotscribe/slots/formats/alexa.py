"""Alexa interaction models, which hold templates and lists but no utterances."""

import re
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError

from ..grammar.grammar import Grammar, Mention, Template, sum_templates
from ..grammar.lists import spellings, unique
from ..grammar.syntax import escape, slot_text
from .contents import Contents, Reading, as_label, as_text, record, records, texts
from .json_places import line_finder

NUMBERS = {
    "AMAZON.NUMBER": range(1, 101),
    "AMAZON.FOUR_DIGIT_NUMBER": range(1000, 10_000),
}


def matches(document: dict[str, Any]) -> bool:
    return "interactionModel" in document or "languageModel" in document


def read(document: dict[str, Any], path: Path) -> Contents:
    outer = ["interactionModel"] if "interactionModel" in document else []
    grammar = Grammar()
    with Reading(path) as reading:
        model = record(
            record(document.get("interactionModel", document), "the model").get("languageModel"), "the model"
        )
        types = {}
        for index, kind in enumerate(records(model.get("types"), "types")):
            reading.line = line_finder(path, *outer, "languageModel", "types", index)
            types[as_label(kind.get("name"))] = _mentions(kind)
        for index, intent in enumerate(records(model.get("intents"), "intents")):
            reading.line = line_finder(path, *outer, "languageModel", "intents", index)
            slots, samples = {}, texts(intent.get("samples"), "samples")
            for slot in records(intent.get("slots"), "slots"):
                name, kind_name = as_label(slot.get("name")), as_label(slot.get("type"))
                # Without values, the list takes the slot's name: one built-in type serves slots of many meanings.
                values = types.get(kind_name) or NUMBERS.get(kind_name)
                list_name = kind_name if types.get(kind_name) else name
                grammar.lists[list_name] = grammar.lists.get(list_name) or values or []
                slots[name] = slot_text(list_name, name)
                samples += texts(slot.get("samples"), "samples")
            name = as_text(intent.get("name"), "the intent's name")
            grammar.templates += [Template(_template(sample, slots), name, file=path) for sample in samples]
    grammar.templates = sum_templates(dict.fromkeys(grammar.templates))
    return Contents(grammar=grammar)


def _template(sample: str, slots: dict[str, str]) -> str:
    parts = re.split(r"\{([^{}]*)\}", sample.strip())
    for index, name in list(enumerate(parts))[1::2]:
        if (name := name.rpartition("|")[2].strip()) not in slots:
            raise InputError(f"the sample {sample!r} uses the slot {name!r}, which its intent does not declare")
        parts[index] = slots[name]
    parts[::2] = map(escape, parts[::2])
    return "".join(parts)


def _mentions(kind: dict[str, Any]) -> list[Mention]:
    mentions = []
    for entry in records(kind.get("values"), "values"):
        name = record(entry.get("name"), "name")
        identifier = as_text(entry["id"], "an id") if entry.get("id") else None
        mentions += spellings(
            as_text(name.get("value"), "a value"), texts(name.get("synonyms"), "synonyms"), 1, identifier
        )
    return unique(mentions)
