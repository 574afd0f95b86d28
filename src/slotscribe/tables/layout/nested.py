"""The rectangles of nested records, such as an API's reply: one for each list or map, whatever its depth."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from slotscribe.files.errors import InputError
from slotscribe.tables.cells import cell_text
from slotscribe.tables.table import Block

from .rectangle import Placed, Rectangle, unique_keys
from .shapes import Keys, Record, is_cell, keyed_alike, listed_rows, name_of, parallel_lists, rows_in, turned, with_unit

MAX_DEPTH = 40
_MOST_JOINED = 100
_LABEL: Keys = ()


class _Item(NamedTuple):
    """A record that will be a row."""

    fields: Record
    line: int | None
    record: int
    section: str = ""
    label: str = ""


@dataclass(slots=True)
class _Row:
    item: _Item
    cells: dict[Keys, Any] = field(default_factory=dict)
    lists: dict[Keys, list[tuple[str, Record]]] = field(default_factory=dict)
    """The rows that are nested in it, each with its label if it has one."""


def nested_rectangles(records: Sequence[tuple[int | None, Any]], text_names: Sequence[str] = ()) -> list[Rectangle]:
    """The first holds the records' own cells. Only there do `text_names` mean the texts of a table."""
    parts = [record for _, record in records]
    if len(parts) == 2 and isinstance(parts[0], Mapping) and not is_cell(parts[1]) and isinstance(parts[1], list):
        records = [(None, {**parts[0], "rows": parts[1]})]  # Some APIs send the paging first, then the rows.
    if all(isinstance(record, list) for _, record in records):
        rows, _ = listed_rows([record for _, record in records], {})
        records = list(zip([line for line, _ in records][-len(rows) :], rows, strict=True))
    for line, record in records:
        if not isinstance(record, Mapping):
            raise InputError('each row must be an object, such as {"name": "Blue Door", "text": "..."}', None, line)
    items = [_Item(record, line, number) for number, (line, record) in enumerate(records)]
    if len(items) == 1 and not all(map(is_cell, items[0].fields.values())):
        items = _document_rows(items[0])
    return list(_rectangles((), items, text_names))


def _document_rows(document: _Item) -> list[_Item]:
    """A document that is nothing but a map keyed by name stands for its rows."""
    if not (named := rows_in(document.fields, is_repeated=False)):
        return [document]
    rows = [("", row) for row in turned(named) or ()] or named
    if all(label == str(number) for number, (label, _) in enumerate(rows)):  # The row numbers of pandas.
        rows = [("", row) for _, row in rows]
    return [_Item(row, document.line, number, "", label) for number, (label, row) in enumerate(rows)]


def _rectangles(path: Keys, items: list[_Item], text_names: Sequence[str]) -> Iterator[Rectangle]:
    rows = [_Row(item, {_LABEL: item.label} if item.label else {}) for item in items]
    for row in rows:
        _flatten(row.item.fields, (), row, len(items) > 1, len(path), set())
    nested = list(dict.fromkeys(keys for row in rows for keys in row.lists))
    # A list that never holds more than one object is only more columns.
    while len(rows) > 1 and (single := [keys for keys in nested if _holds_one(rows, keys)]):
        for row in rows:
            for keys in single:
                for _, only in row.lists.pop(keys, ()):
                    _flatten(only, keys, row, True, len(path), set())
        nested = list(dict.fromkeys(keys for row in rows for keys in row.lists))
    yield _rectangle(path, rows, text_names)
    children: dict[Keys, list[_Item]] = {keys: [] for keys in nested}
    for row in rows:
        _, line, record, section, label = row.item
        if row.lists and len(rows) > 1:
            section = ": ".join(filter(None, (section, label or name_of(row.item.fields))))
        for keys, own in row.lists.items():
            children[keys] += [_Item(fields, line, record, section, name) for name, fields in own]
    for keys, own_items in children.items():
        yield from _rectangles((*path, *keys), own_items, text_names)


def _holds_one(rows: list[_Row], keys: Keys) -> bool:
    return all(len(own) == 1 and not own[0][0] for row in rows if (own := row.lists.get(keys)))


def _flatten(record: Record, keys: Keys, row: _Row, is_repeated: bool, depth: int, taken: set[int]) -> None:
    """`taken` holds the ids of the objects that have become columns of a map's rows."""
    if depth + len(keys) > MAX_DEPTH:
        raise InputError(f"the data is nested too deeply: at most {MAX_DEPTH} levels are read", None, row.item.line)
    skipped = set() if is_repeated else _take_lists(record, keys, row)
    if not is_repeated and len(record) < _MOST_JOINED:
        _take_maps(record, keys, row, taken)
    for key, value in record.items():
        own = (*keys, str(key).strip())
        if key in skipped or (taken and _is_taken(value, taken)):
            continue
        if is_cell(value):
            if value != []:
                row.cells[own] = value
        elif isinstance(value, Mapping):
            if str(key).endswith("_units") and isinstance(record.get(key.removesuffix("_units")), Mapping):
                continue
            if isinstance(units := record.get(f"{key}_units"), Mapping):
                value = {with_unit(name, units.get(name)): cell for name, cell in value.items()}
            if named := rows_in(value, is_repeated):
                row.lists[own] = named
            else:
                _flatten(value, own, row, is_repeated, depth, taken)
        elif all(isinstance(item, list | tuple) for item in value):
            rows, names = listed_rows(value, record)
            row.lists[own] = [("", each) for each in rows]
            row.cells.pop((*keys, str(names)), None)
            row.lists.pop((*keys, str(names)), None)
            skipped.add(names)
        else:
            row.lists[own] = [("", item if isinstance(item, Mapping) else {"": item}) for item in value if item]


def _is_taken(value: Any, taken: set[int]) -> bool:
    is_object = isinstance(value, Mapping) and bool(value)
    return is_object and (id(value) in taken or all(_is_taken(part, taken) for part in value.values()))


def _take_lists(record: Record, keys: Keys, row: _Row) -> set[Any]:
    if columns := parallel_lists(record):
        cells = zip(*(record[key] for key in columns), strict=True)
        row.lists[keys] = [("", dict(zip(columns, each, strict=True))) for each in cells]
    return set(columns)


def _take_maps(record: Record, keys: Keys, row: _Row, taken: set[int]) -> None:
    """Join to a map's rows whatever else in the record is keyed by the same names."""
    for key, value in record.items():
        if isinstance(value, Mapping) and not _is_taken(value, taken) and (named := rows_in(value, False)):
            alike = keyed_alike(record, set(value))
            if others := [(path, other) for path, other in alike if other is not value and id(other) not in taken]:
                taken.update([id(value), *(id(other) for _, other in others)])
                row.lists[*keys, str(key)] = [(name, {**fields, **_fields_of(name, others)}) for name, fields in named]


def _fields_of(name: str, others: list[tuple[Keys, Record]]) -> dict[str, Any]:
    return {" ".join(path): other.get(name) for path, other in others}


def _rectangle(path: Keys, rows: list[_Row], text_names: Sequence[str]) -> Rectangle:
    columns = list(dict.fromkeys(keys for row in rows for keys in row.cells))
    own_name = path[-1] if path else "value"
    levels = [tuple(level or own_name for level in keys) for keys in columns]
    names = [" ".join(keys) or ("key" if ("name",) in columns else "name") for keys in levels]
    if path:
        reserved = {name.casefold() for name in text_names}
        names = [f"{own_name} {name}" if name.casefold() in reserved else name for name in names]
    keys = unique_keys(names)
    named = list(zip(columns, keys, strict=True))
    placed = [
        Placed(row.item.line, [cell_text(row.cells.get(at), key) for at, key in named], *_place(row.item))
        for row in rows
    ]
    typed = {
        key: {"decimal_comma": False} for at, key in named if any(isinstance(row.cells.get(at), float) for row in rows)
    }
    return Rectangle(Block([], dict(zip(keys, levels, strict=True)), " / ".join(path)), placed, typed=typed)


def _place(item: _Item) -> tuple[str, int]:
    return item.section, item.record
