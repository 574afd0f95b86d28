"""Training texts made from a schema's `examples`, for wordings that the corpus lacks."""

import random
import re
from collections.abc import Iterator, Sequence

from slotscribe.tables.phrase_syntax import expand
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity, Table

_USES = 60
_SENTENCES = 6
_CELL = re.compile(r"\{([^{}]*?)(:rival)?\}")


def example_tables(tables: Sequence[Table], schema: Schema, rng: random.Random) -> Iterator[Table]:
    """Tables drawn from the corpus, each with a text of a few examples that are true of it."""
    examples = [(key, expand(text, schema.rules, None)) for key, texts in schema.examples.items() for text in texts]
    queue = rng.sample(examples * _USES, len(examples) * _USES)
    for start in range(0, len(queue), _SENTENCES):
        table = rng.choice(tables)
        entities = schema.derive(table.entities)
        sentences = [
            _fill(rng.choice(wordings), rng.choice(holders), entities, schema)
            for key, wordings in queue[start : start + _SENTENCES]
            if (holders := [entity for entity in entities if key in entity])
        ]
        yield Table(table.entities, [" ".join(sentences)])


def _fill(wording: str, entity: Entity, entities: list[Entity], schema: Schema) -> str:
    """The sentence, or nothing if a cell is missing."""
    rival = next((e for e in entities if e is not entity and schema.kind_of(e) == schema.kind_of(entity)), {})
    try:
        return _CELL.sub(lambda match: (rival if match[2] else entity)[match[1]], wording)
    except KeyError:
        return ""
