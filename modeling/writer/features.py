"""A table as the numbers that the encoder reads."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from slotscribe.tables.derivation import derive
from slotscribe.values.cells import bare_number

from .layout import MAX_RECORDS, RANKS, UNKNOWN_VALUE, Column, Use
from .vocabulary import Vocabulary

MAX_CELLS = 20_000  # entities times the records of the largest

Entity = dict[str, str]


class TableError(ValueError):
    """The model cannot write about this table."""


class EncodedTable(NamedTuple):
    input_ids: np.ndarray  # [entity, record, column]
    entities: list[Entity]  # what the rows hold, derived records included, in the same order
    indices: list[int]  # of each, its place in the table as given
    unknown_keys: set[str]


def name_keys(schema: Mapping[str, Any]) -> set[str]:
    return {key for kind in schema["entities"].values() for key in (kind["name"], *kind.get("short_names", ()))}


def encode_table(given: Sequence[Mapping[str, str]], vocabulary: Vocabulary) -> EncodedTable:
    derived, known = derive(given, vocabulary.schema, bare=vocabulary.bare_cells), vocabulary.key_ids
    keys = {key for entity in derived for key in entity}
    unknown = keys - known.keys()
    rows = [
        ([record for record in entity.items() if record[0] in known], index) for index, entity in enumerate(derived)
    ]
    if not vocabulary.ordered:
        # The network ignores order; sorting also keeps rounding and ties from depending on it.
        rows = sorted((sorted(records), index) for records, index in rows)
    entities, indices = [dict(row[0]) for row in rows if row[0]], [row[1] for row in rows if row[0]]
    if not keys:
        raise TableError("the table has no values")
    if len(unknown) > len(keys) / 2:
        raise TableError(f"the model has never seen the keys {listed(unknown)}; it knows {listed(set(known))}")
    width = max(map(len, entities))
    if width > MAX_RECORDS or width * len(entities) > MAX_CELLS:
        limits = f"a writer reads up to {MAX_CELLS:,} cells, and {MAX_RECORDS:,} for one entity"
        raise TableError(f"the table has {len(entities):,} entities of up to {width:,} cells; {limits}")
    input_ids = np.zeros((len(entities), width, len(Column)), np.int32)
    for row, cells in zip(input_ids, (_typed if vocabulary.typed else _plain)(entities, vocabulary), strict=True):
        row[: len(cells)] = cells
    return EncodedTable(input_ids, entities, indices, unknown)


def listed(keys: set[str]) -> str:
    return ", ".join(sorted(keys)[:20]) + (f" and {len(keys) - 20} more" if len(keys) > 20 else "")


def _plain(entities: list[Entity], vocabulary: Vocabulary) -> list[list[tuple[int, ...]]]:
    keys, values = vocabulary.key_ids, vocabulary.value_ids
    twins: dict[str, int] = {}
    return [
        [
            (keys[key], values.get(value, UNKNOWN_VALUE), 0, 0, 0, vocabulary.match(key, value),
             twins.setdefault(value, row * MAX_RECORDS + record), 0, 0, 0, 0, 0)
            for record, (key, value) in enumerate(entity.items())
        ]
        for row, entity in enumerate(entities)
    ]  # fmt: skip


def _typed(entities: list[Entity], vocabulary: Vocabulary) -> list[list[tuple[int, ...]]]:
    keys, values = vocabulary.key_ids, vocabulary.value_ids
    kinds, parents = _relations(entities, vocabulary.schema)
    numbers = [
        {key: float(n) for key, value in entity.items() if (n := bare_number(value)) is not None} for entity in entities
    ]
    columns: dict[tuple[str, int | None], list[float]] = defaultdict(list)
    for own, parent in zip(numbers, parents, strict=True):
        for key, amount in own.items():
            columns[key, None].append(-amount)
            columns[key, parent].append(-amount)
    for column in columns.values():
        column.sort()
    facts = vocabulary.schema["facts"]
    relative = {key for key, rule in facts.items() if "within" in rule}
    premises = {key: premise for key, rule in facts.items() for premise in rule.get("has", ()) if premise in facts}
    table = []
    for entity, own, uses, kind, parent in zip(
        entities, numbers, _uses(entities, name_keys(vocabulary.schema)), kinds, parents, strict=True
    ):
        cells = []
        for key, value in entity.items():
            rank = sibling_rank = magnitude = 0
            if key in own:
                rank = min(1 + bisect_left(columns[key, None], -own[key]), RANKS - 1)
                sibling_rank = min(1 + bisect_left(columns[key, parent], -own[key]), RANKS - 1)
                magnitude = 1 + bisect_right(vocabulary.magnitudes.get(key, ()), own[key])
            embedded = UNKNOWN_VALUE if key in uses else values.get(value, UNKNOWN_VALUE)
            match, use = vocabulary.match(key, value), uses.get(key, Use.FACT)
            premise = 1 + list(entity).index(premises[key]) if premises.get(key) in entity else 0
            ranks = rank, sibling_rank, magnitude
            cells.append((keys[key], embedded, *ranks, match, 0, use, kind, parent + 1, key in relative, premise))
        table.append(cells)
    return table  # type: ignore[return-value]


def _relations(entities: list[Entity], schema: Mapping[str, Any]) -> tuple[list[int], list[int]]:
    """Each entity's kind, and the entity that its first link names, or -1."""
    specs, names = list(schema["entities"].values()), list(schema["entities"])
    kinds = [next((i for i, spec in enumerate(specs) if spec["name"] in entity), len(specs)) for entity in entities]
    named = [(row, kind) for row, kind in enumerate(kinds) if kind < len(specs)]
    rows = {(names[kind], entities[row][specs[kind]["name"]]): row for row, kind in named}
    parents = [-1] * len(entities)
    for row, kind in named:
        targets = [(link["to"], entities[row].get(key, "")) for key, link in specs[kind].get("links", {}).items()]
        parents[row] = next((rows[target] for target in targets if target in rows), -1)
    return kinds, parents


def _uses(entities: list[Entity], keys: set[str]) -> list[dict[str, Use]]:
    names = [{key: entity[key] for key in keys if key in entity} for entity in entities]
    bearers = Counter(name for own in names for name in set(own.values()))
    uses = [{key: Use.NAME if bearers[name] == 1 else Use.SHARED_NAME for key, name in own.items()} for own in names]
    # Rows that no name tells apart (one shop on several days) still have to be written about.
    return [own if Use.NAME in own.values() else dict.fromkeys(own, Use.NAME) for own in uses]
