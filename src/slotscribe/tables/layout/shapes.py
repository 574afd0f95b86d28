"""Which parts of a JSON document are rows, though they are not lists of objects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .kinds import is_unit

type Record = Mapping[Any, Any]
type Keys = tuple[str, ...]

_FIELD = re.compile(r"[_@$]?[a-z][\w.-]*|\d+[a-z]+")
_NAMING = re.compile(r"(.*[_ ])?(name|title|label)|.*[a-z](Name|Title)|category|day|date", re.I)
_MOST_FIELDS = 200


def is_scalar(value: Any) -> bool:
    return not isinstance(value, Mapping | list | tuple)


def is_cell(value: Any) -> bool:
    return is_scalar(value) or (not isinstance(value, Mapping) and all(map(is_scalar, value)))


def rows_in(record: Record, is_repeated: bool) -> list[tuple[str, Record]] | None:
    """The named rows of a map keyed by name. `is_repeated` says that it is one field of many records."""
    values = [value for value in record.values() if value is not None]
    if not values:
        return None
    are_names = not any(_FIELD.fullmatch(str(key)) for key in record) or len(record) > _MOST_FIELDS
    if all(isinstance(value, Mapping) for value in values):
        if (
            _are_alike(values)
            and not any(map(parallel_lists, values[:9]))
            and (len(values) > 1 or is_repeated)
            and (are_names or not is_repeated)
        ):
            return [(str(name), value) for name, value in record.items() if value is not None]
    elif are_names and all(isinstance(value, list) and all(isinstance(v, Mapping) for v in value) for value in values):
        rows = [(str(name), row) for name, value in record.items() for row in value or ()]
        if len(values) > 1 and rows and _are_alike([row for _, row in rows]):
            return rows
    elif are_names and not is_repeated and len(values) > 1 and all(map(_is_number, values)):
        return [(str(name), {"": value}) for name, value in record.items()]
    return None


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _are_alike(records: Sequence[Record]) -> bool:
    def fields(record: Record) -> set[tuple[Any, bool]]:
        return {(key, isinstance(value, Mapping)) for key, value in record.items()}

    first = fields(records[0])
    return all(2 * len(first & fields(other)) > max(len(first), len(other)) for other in records)


def holds_rows(record: Record) -> bool:
    """Whether a record with no object in it is a table all the same."""
    return _has_listed_rows(record) or bool(parallel_lists(record))


def _has_listed_rows(record: Record) -> bool:
    return any(isinstance(value, list) and value and isinstance(value[0], list) for value in record.values())


def parallel_lists(record: Record) -> list[Any]:
    """The keys of lists that are the columns of one table, as in {"day": [...], "rain": [...]}."""
    if _has_listed_rows(record):
        return []
    lists = {key: value for key, value in record.items() if isinstance(value, list) and len(value) > 1}
    length = max(map(len, lists.values()), default=0)
    keys = [key for key, value in lists.items() if len(value) == length and is_cell(value)]
    return keys if len(keys) > 1 and any(_is_number(item) for key in keys for item in lists[key][:9]) else []


def listed_rows(rows: Sequence[Sequence[Any]], beside: Record) -> tuple[list[Record], Any]:
    """Lists of cells as records, and the key of the list beside them that names their columns, if one does."""
    width = max(map(len, rows))
    for key, value in beside.items():
        if isinstance(value, list) and len(value) == width and re.search("col|head|field|name", str(key), re.I):
            names = [name_of(name) if isinstance(name, Mapping) else name for name in value]
            if all(map(is_scalar, names)) and len(set(names)) == width:
                return [dict(zip(names, row, strict=False)) for row in rows], key
    if len(rows) > 1 and all(isinstance(name, str) for name in rows[0]) and len(set(rows[0])) == width:
        return [dict(zip(rows[0], row, strict=False)) for row in rows[1:]], None
    return [{f"column {at}": cell for at, cell in enumerate(row, 1)} for row in rows], None


def turned(rows: list[tuple[str, Record]]) -> list[Record] | None:
    """pandas writes a map of columns, each keyed by the numbers of the rows."""
    numbers = list(rows[0][1])
    if not numbers or numbers != [str(number) for number in range(len(numbers))]:
        return None
    return [{name: column.get(number) for name, column in rows} for number in numbers]


def keyed_alike(record: Record, names: set[str], keys: Keys = ()) -> Iterator[tuple[Keys, Record]]:
    """The objects in a record whose keys are these names: `goals` beside `teams`, each with `home` and `away`."""
    for key, value in record.items():
        if isinstance(value, Mapping):
            if value.keys() == names:
                yield (*keys, str(key)), value
            else:
                yield from keyed_alike(value, names, (*keys, str(key)))


def with_unit(name: Any, unit: Any) -> Any:
    return f"{name} ({unit})" if isinstance(unit, str) and is_unit(unit) else name


def name_of(record: Record) -> str:
    """What tells a record from its siblings, for the rows that are nested in it."""
    texts = {str(key): value for key, value in record.items() if isinstance(value, str) and 0 < len(value) < 80}
    for key, text in texts.items():
        if _NAMING.fullmatch(key):
            return text
    ids = (str(value) for key, value in record.items() if str(key).lower().endswith("id") and _is_number(value))
    inner = (name_of(value) for value in record.values() if isinstance(value, Mapping))
    return next(iter(texts.values()), "") or next(filter(None, inner), "") or next(ids, "")
