"""A yes-or-no column is stated by its name: "in stock", "not in stock"."""

from collections.abc import Sequence
from dataclasses import replace

from slotscribe.slots.grammar.syntax import escape
from slotscribe.tables.schema import Schema, key_words
from slotscribe.tables.table import Table

_ANSWERS = ({"yes": True, "no": False}, {"true": True, "false": False})


def with_answers(schema: Schema, tables: Sequence[Table]) -> Schema:
    """Add `values` for each such column that has none."""
    columns: dict[str, set[str]] = {}
    for key, value in {record for table in tables for entity in table.entities for record in entity.items()}:
        if value not in schema.missing and key not in schema.unstated:
            columns.setdefault(key, set()).add(value.lower())
    phrases = {}
    for key, values in sorted(columns.items()):
        name = escape(" ".join(key_words(key)).removeprefix("is ").removeprefix("has "))
        for answers in _ANSWERS:
            if name and values <= answers.keys():
                phrases[key] = {word: [name if so else f"(not|n't|no|non) {name}"] for word, so in answers.items()}
    return replace(schema, values=phrases | schema.values)
