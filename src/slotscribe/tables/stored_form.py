"""A whole table as one row of JSON Lines, Parquet or a dataset, and back."""

import datetime as dt
import json
from collections.abc import Mapping
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.values.conventions import USUAL, Convention
from slotscribe.values.value import Duration, Period, Quantity, Value

from .cells import NestedData, cell_text, texts_in
from .table import Block, Entity, Table


def table_row(table: Table, arrow: bool = False) -> dict[str, Any]:
    """For Arrow, where every row needs one shape, entities are lists of records and no field is left out."""
    if arrow:
        entities = [[{"key": key, "value": value} for key, value in entity.items()] for entity in table.entities]
        return {"entities": entities, "text": table.text, "references": table.references}
    row: dict[str, Any] = {"entities": table.entities}
    if table.references:
        row["text"] = table.text
    if len(table.references) > 1:
        row["references"] = table.references
    return row | {"blocks": blocks} if (blocks := block_rows(table)) else row


def block_rows(table: Table) -> list[dict[str, Any]]:
    """None are stored for a table that its entities alone tell in full."""
    return [_block_row(block) for block in table.blocks] if not _is_plain(table.blocks) else []


def is_whole_table(row: Any) -> bool:
    return isinstance(row, Mapping) and isinstance(row.get("entities"), list)


def whole_table(row: Mapping[str, Any], text_column: str | None = None) -> Table:
    try:
        texts = texts_in(row.get(text_column or "text") or row.get("text"), "text")
        references = texts_in(row.get("references"), "references")
        entities = [_entity(records) for records in row["entities"]]
    except NestedData as error:
        raise InputError(error.cause) from None
    references = [text for text in texts if text not in references] + references
    return Table(entities, references, _blocks(row.get("blocks"), len(entities)))


def _entity(records: Any) -> Entity:
    if isinstance(records, list) and all(isinstance(r, Mapping) and {"key", "value"} <= r.keys() for r in records):
        pairs = [(record["key"], record["value"]) for record in records]
    elif isinstance(records, Mapping):
        pairs = list(records.items())
    else:
        raise InputError('each entity must be an object, such as {"name": "Blue Door"}')
    entity = {str(key).strip(): text for key, value in pairs if (text := cell_text(value, key))}
    if len({key for key, _ in pairs}) < len(pairs):
        raise InputError("an entity has the same key twice")
    return entity


def _is_plain(blocks: list[Block]) -> bool:
    return len(blocks) < 2 and not any(
        any((block.title, block.notes, block.sections, block.stored, block.signed, block.unsettled))
        or any(levels != (key,) for key, levels in block.headers.items())
        or any(convention != USUAL for convention in block.conventions.values())
        for block in blocks
    )


def _block_row(block: Block) -> dict[str, Any]:
    parts = {
        "title": block.title,
        "notes": block.notes,
        "sections": list(block.sections.items()),
        "conventions": {key: asdict(each) for key, each in block.conventions.items() if each != USUAL},
        "stored": [[*cell, _value_row(value)] for cell, value in block.stored.items()],
        "signed": [[*cell, text] for cell, text in block.signed.items()],
        "unsettled": block.unsettled,
    }
    return {"rows": block.rows, "headers": block.headers} | {name: part for name, part in parts.items() if part}


def _value_row(value: Value) -> dict[str, Any]:
    match value:
        case Quantity(amount, precision, scale, unit):
            return {"amount": str(amount), "precision": str(precision), "scale": scale, "unit": unit}
        case Duration(seconds):
            return {"seconds": str(seconds)}
    return {"date": str(value.date) if isinstance(value, Period) else None}


def _blocks(stored: Any, count: int) -> list[Block]:
    """A user's own field of this name is none of ours."""
    try:
        rows = json.loads(stored) if isinstance(stored, str) and stored.startswith('[{"rows"') else stored
        if not isinstance(rows, list) or not all(isinstance(row, Mapping) and "headers" in row for row in rows):
            return []
        blocks = [_block(row) for row in rows]
        placed = [entity for block in blocks for entity in block.rows]
        if len(set(placed)) == len(placed) and all(0 <= entity < count for entity in placed):
            return blocks
    except AttributeError, ArithmeticError, LookupError, TypeError, ValueError:
        pass
    raise InputError('"blocks" does not fit the entities; if you have edited them, remove it')


def _block(row: Mapping[str, Any]) -> Block:
    return Block(
        [int(entity) for entity in row["rows"]],
        {key: tuple(map(str, levels)) for key, levels in row["headers"].items()},
        str(row.get("title", "")),
        [str(note) for note in row.get("notes", ())],
        {int(entity): str(heading) for entity, heading in row.get("sections", ())},
        {key: Convention(**each) for key, each in row.get("conventions", {}).items()},
        {(int(entity), key): _value(value) for entity, key, value in row.get("stored", ())},
        {(int(entity), key): str(text) for entity, key, text in row.get("signed", ())},
        {key: str(message) for key, message in row.get("unsettled", {}).items()},
    )


def _value(row: Mapping[str, Any]) -> Value:
    if "amount" in row:
        return Quantity(_number(row["amount"]), _number(row["precision"]), int(row["scale"]) or 1, row["unit"])
    if "seconds" in row:
        return Duration(_number(row["seconds"]))
    day = dt.date.fromisoformat(row["date"])
    return Period("day", day.year, month=day.month, day=day.day)


def _number(text: str) -> Decimal:
    if not (number := Decimal(text)).is_finite() or abs(number.adjusted()) > 400:
        raise ValueError(text)
    return number
