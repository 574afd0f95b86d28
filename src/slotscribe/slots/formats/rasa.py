"""Rasa's NLU data, in YAML or in its older JSON."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import line_of

from ..grammar.grammar import Grammar, Mention
from ..grammar.lists import spellings, unique
from ..utterance import Utterance
from . import rasa_markup
from .contents import Contents, Reading, as_label, as_text, record, records, texts
from .json_places import line_finder
from .jsonl import one_line
from .synonyms import add_values, values_by_spelling
from .utterance_rows import read_row
from .yaml_text import scalar

NO_INTENT = "no_intent"


@dataclass
class Project:
    """Gathers files, because a lookup or a synonym in one applies to the examples of another."""

    utterances: list[Utterance] = field(default_factory=list)
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    lookups: dict[str, list[str]] = field(default_factory=dict)

    def add_yaml(self, document: dict[str, Any], path: Path) -> None:
        with Reading(path) as reading:
            reading.line = line_of(document["nlu"])
            for block in records(document["nlu"], "nlu"):
                reading.line = line_of(block)
                kind = next((key for key in ("intent", "synonym", "lookup", "regex") if key in block), None)
                if kind is None or "examples" not in block:
                    raise InputError("expected an intent, synonym, lookup or regex, with its examples")
                name = as_text(block[kind], f"the name of the {kind}")
                for reading.line, example, metadata in _examples(block["examples"], path):
                    if kind == "intent":
                        self.utterances.append(_utterance(example, name, metadata, reading))
                    elif kind != "regex":
                        (self.synonyms if kind == "synonym" else self.lookups).setdefault(name, []).append(example)

    def add_json(self, document: dict[str, Any], path: Path) -> None:
        with Reading(path) as reading:
            data = record(document["rasa_nlu_data"], "rasa_nlu_data")
            for key in ("common_examples", "intent_examples", "entity_examples"):
                for index, row in enumerate(records(data.get(key), key)):
                    reading.line = line_finder(path, "rasa_nlu_data", key, index)
                    self.utterances += filter(None, [read_row(row, reading)])
            reading.line = line_finder(path, "rasa_nlu_data", "entity_synonyms")
            for entry in records(data.get("entity_synonyms"), "entity_synonyms"):
                value = as_text(entry.get("value"), "a value")
                self.synonyms.setdefault(value, []).extend(texts(entry.get("synonyms"), "synonyms"))
            reading.line = line_finder(path, "rasa_nlu_data", "lookup_tables")
            for table in records(data.get("lookup_tables"), "lookup_tables"):
                name, elements = as_label(table.get("name")), table.get("elements")
                if isinstance(elements, str):
                    reading.notes["lookup tables kept in other files, which `lists=` can supply"] += 1
                else:
                    self.lookups.setdefault(name, []).extend(texts(elements, "elements"))

    def contents(self) -> Contents:
        synonyms = {value: spellings(value, others) for value, others in self.synonyms.items()}
        values = values_by_spelling([mention for mentions in synonyms.values() for mention in mentions])
        seen: dict[str, list[str]] = {}
        for utterance in self.utterances:
            add_values(utterance, {span.label: values for span in utterance.spans})
            for span in utterance.spans:
                seen.setdefault(span.label, []).append(span.value or utterance.text[span.start : span.end])
        entities = {label.partition(":")[0] for label in seen}
        lists: dict[str, Any] = {}
        for label in [*seen, *(name for name in self.lookups if name not in entities)]:
            looked_up = self.lookups.get(label) or self.lookups.get(label.partition(":")[0], [])
            mentions = [Mention.of(text, value=values.get(text.casefold())) for text in looked_up]
            for text in dict.fromkeys(seen.get(label, []) + looked_up):
                mentions += synonyms.get(values.get(text.casefold(), ""), [])
            if mentions:
                lists[label] = unique(mentions)
        return Contents(self.utterances, Grammar(lists=lists))


def _examples(examples: Any, path: Path) -> Iterator[tuple[int | None, str, Any]]:
    if isinstance(examples, str):
        if getattr(examples, "style", "") != "|" and examples.strip():
            raise InputError("write the examples after `examples: |`, one a line", path, line_of(examples))
        for number, line in enumerate(examples.split("\n"), line_of(examples) or 1):
            if (line := line.strip()).startswith("-"):
                if example := line[1:].strip():
                    yield number, example, None
            elif line and not line.startswith("#"):
                raise InputError("an example must start with '- '", path, number)
        return
    for example in examples if isinstance(examples, list) else [] if examples is None else [examples]:
        fields = example if isinstance(example, dict) else {"text": example}
        if not isinstance(fields.get("text"), str):
            raise InputError("write the examples after `examples: |`, one a line", path, line_of(example))
        yield line_of(example), fields["text"].strip(), fields.get("metadata")


def _utterance(example: str, intent: str, metadata: Any, reading: Reading) -> Utterance:
    name = None if intent == NO_INTENT else intent
    stored = metadata.get("slotscribe") if isinstance(metadata, dict) else None
    if isinstance(stored, str):
        try:
            exact = read_row(json.loads(stored), reading)
        except ValueError, RecursionError:
            exact = None
        # If the two differ, someone has edited the example, and the edit stands.
        if exact and rasa_markup.annotate(exact) == example:
            exact.intent = intent if exact.intent == NO_INTENT else name
            return exact
    return reading.from_spans(*rasa_markup.parse(example), name)


def write(utterances: Iterable[Utterance], path: Path) -> None:
    """Keep the order of the rows, so an intent may have several blocks. What markup cannot hold goes in metadata."""
    marked = ((utterance, rasa_markup.annotate(utterance)) for utterance in utterances)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write('version: "3.1"\nnlu:\n')
        for (intent, plain), group in groupby(marked, key=lambda pair: (pair[0].intent, _reads_back(*pair))):
            file.write(f"- intent: {scalar(intent or NO_INTENT)}\n  examples:{' |' * plain}\n")
            for utterance, example in group:
                if plain:
                    file.write(f"    - {example}\n")
                else:
                    row = {key: cell for key, cell in utterance.to_row().items() if key != "ner_tags"}
                    file.write(f"  - text: {scalar(example)}\n    metadata: {{slotscribe: {scalar(one_line(row))}}}\n")


def _reads_back(utterance: Utterance, example: str) -> bool:
    try:
        text, spans = rasa_markup.parse(example)
    except InputError:
        return False
    if not text or (text, spans) != (utterance.text, utterance.spans) or utterance.intent == NO_INTENT:
        return False
    return Utterance.from_spans(text, spans).tokens == utterance.tokens
