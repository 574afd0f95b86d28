"""Writes the grammar file, one template or entry a line."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

from ..formats.yaml_text import scalar
from ..words import split_words
from .grammar import Grammar, Mention, Rows, Template, Values, sum_templates
from .yaml_reader import FORMAT_VERSION


def write_grammar(grammar: Grammar, path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> None:
    if Path(path).suffix.lower() not in (".yaml", ".yml"):
        raise InputError("a grammar is a YAML file; end its name with .yaml", path)
    with output_file(path, inputs) as partial:
        partial.write_text("\n".join(_lines(grammar)) + "\n", encoding="utf-8", newline="\n")


def _lines(grammar: Grammar) -> Iterator[str]:
    templates = sum_templates(grammar.templates)
    distinct = 2 * sum(template.distinct for template in templates) >= len(templates)
    pretokenized = 2 * sum(template.pretokenized for template in templates) > len(templates)
    yield f"format_version: {FORMAT_VERSION}"
    if not distinct:
        yield "distinct: false  # two slots on one list may get the same value"
    if pretokenized:
        yield "pretokenized: true  # words end at spaces and at ¦, not at punctuation"
    yield "templates:"
    named = any(template.intent for template in templates)
    for intent, group in groupby(templates, key=lambda template: template.intent):
        if named:
            yield f"  {scalar(intent or '')}:"
        yield from (f"{'  ' * named}  - {_template(template, distinct, pretokenized)}" for template in group)
    if grammar.rules:
        yield "rules:"
        yield from (f"  {scalar(name)}: {scalar(rule)}" for name, rule in grammar.rules.items())
    yield "lists:"
    for name, values in grammar.lists.items():
        yield from _list(scalar(name), values, pretokenized)


def _template(template: Template, distinct: bool, pretokenized: bool) -> str:
    fields = {"template": scalar(template.text)} | _weight(template.weight)
    if template.distinct != distinct:
        fields["distinct"] = str(template.distinct).lower()
    if template.pretokenized != pretokenized:
        fields["pretokenized"] = str(template.pretokenized).lower()
    return _shortest(fields)


def _list(name: str, values: Values, pretokenized: bool) -> Iterator[str]:
    if not values:
        yield f"  {name}: {'{rows: []}' if isinstance(values, Rows) else '[]'}"
    elif isinstance(values, range):
        yield f"  {name}: {{range: [{values[0]}, {values[-1]}]{f', step: {values.step}' * (values.step != 1)}}}"
    elif isinstance(values, Rows):
        yield f"  {name}:\n    rows:"
        for cells, weight in zip(values.cells, values.weights, strict=True):
            row = {scalar(column): scalar(cell) for column, cell in cells.items()} | _weight(weight, "row_weight")
            yield f"      - {_mapping(row)}"
    else:
        yield f"  {name}:"
        yield from (f"    - {_mention(mention, pretokenized)}" for mention in values)


def _mention(mention: Mention, pretokenized: bool) -> str:
    text = scalar(mention.text)
    fields = {"value": text} if mention.value is None else {"text": text, "value": scalar(mention.value)}
    if list(mention.tokens) != (mention.text.split() if pretokenized else split_words(mention.text)):
        fields["tokens"] = f"[{', '.join(map(scalar, mention.tokens))}]"
    return _shortest(fields | _weight(mention.weight))


def _weight(weight: float, key: str = "weight") -> dict[str, str]:
    return {} if weight == 1 else {key: repr(weight)}


def _shortest(fields: dict[str, str]) -> str:
    return next(iter(fields.values())) if len(fields) == 1 else _mapping(fields)


def _mapping(fields: dict[str, str]) -> str:
    return "{" + ", ".join(f"{key}: {value}" for key, value in fields.items()) + "}"
