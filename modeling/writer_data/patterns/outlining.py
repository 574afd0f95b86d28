"""What the tables of a corpus have in common."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import combinations

import numpy as np

from slotscribe.tables.grid_reading import grids
from slotscribe.tables.grid_totals import is_total_word
from slotscribe.tables.table import Table
from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.conventions import USUAL, AmbiguousColumn, conventions_of
from slotscribe.values.value import Duration, Quantity, Time

from ...writer.features import EncodedTable
from ...writer.probes import MOST_CATEGORIES
from ...writer.stack import Outline, Stack, in_time_order

_USUALLY = 0.8
_SAMPLE = 30  # tables
_MOST_FIXED = 12

type Rows = list[dict[str, str]]


def outline_of(given: Sequence[Table], encoded: Sequence[EncodedTable], keys: list[str]) -> Outline:
    """`keys` are in the order of their columns."""
    tables = [table.entities for table in encoded]
    columns = {key: [row[key].strip() for rows in tables for row in rows if key in row] for key in keys}
    columns = {key: cells for key, cells in columns.items() if cells}
    outline = Outline(conventions=_conventions(columns))
    for key, cells in columns.items():
        values = [read_cell(cell, NO_UNIT, outline.convention(key)) for cell in cells]
        kinds = Counter(type(value) for value in values if value is not None)
        if kinds[Quantity] + kinds[Duration] + kinds[Time] >= _USUALLY * kinds.total() > 0:
            outline.measures.append(key)
        if kinds[Quantity] < _USUALLY * kinds.total() or not kinds:
            outline.labels.append(key)
    outline.period = next((key for key in columns if _is_period(key, tables, outline)), "")
    if outline.period in outline.measures:
        outline.measures.remove(outline.period)
        outline.labels = list(dict.fromkeys([*outline.labels, outline.period]))
    outline.ids = [key for key in outline.measures if _is_id(key, tables)]
    if any(len(rows) > 1 for rows in tables):
        outline.shared = [key for key in columns if all(len({row.get(key) for row in rows}) == 1 for rows in tables)]
    varied = [key for key in outline.labels if _share(tables, key, lambda cells: len(set(cells)) > 1) > 0.3]
    outline.series = _series(tables, [key for key in varied if key != outline.period], outline.period)
    outline.groups = [key for key in varied if _share(tables, key, lambda cells: len(set(cells)) < len(cells)) > 0.3]
    for key in outline.labels:
        spread = Counter(
            label for rows in tables for label in dict.fromkeys(row[key].strip() for row in rows if key in row)
        )
        outline.categories[key] = [label for label, _ in spread.most_common(MOST_CATEGORIES)]
        fixed = [label for label, count in spread.items() if count >= _USUALLY * len(tables)]
        if key in varied and key != outline.period and 0 < len(fixed) <= _MOST_FIXED:
            outline.fixed[key] = fixed
    totals = {*_named_totals(given, outline), *_sums(Stack(outline, encoded))}
    return replace(outline, totals=sorted(totals))


def _conventions(columns: dict[str, list[str]]) -> dict[str, dict[str, bool]]:
    try:
        found = conventions_of(list(columns.values()))
    except AmbiguousColumn as error:
        return _conventions({key: cells for at, (key, cells) in enumerate(columns.items()) if at != error.column})
    return {key: asdict(convention) for key, convention in zip(columns, found, strict=True) if convention != USUAL}


def _share(tables: list[Rows], key: str, test: Callable[[list[str]], bool]) -> float:
    columns = [cells for rows in tables if (cells := [row[key].strip() for row in rows if key in row])]
    return sum(map(test, columns)) / max(1, len(columns))


def _is_period(key: str, tables: list[Rows], outline: Outline) -> bool:
    def is_ordered(cells: list[str]) -> bool:
        labels = in_time_order(list(dict.fromkeys(cells)), outline.convention(key))
        numbers = [int(digits[:18]) for label in labels if (digits := "".join(filter(str.isdecimal, label)))]
        if key in outline.measures:
            return len(labels) > 1 and numbers == list(range(numbers[0], numbers[0] + len(labels)))
        return len(labels) > 1

    return _share(tables[:100], key, is_ordered) >= _USUALLY


def _is_id(key: str, tables: list[Rows]) -> bool:
    """Whether it numbers the tables."""
    cells = [{row[key] for row in rows if key in row} for rows in tables]
    numbers = [int(cell) for own in cells for cell in own if len(own) == 1 and cell.isdecimal() and len(cell) < 19]
    return len(set(numbers)) == len(tables) > 5 and max(numbers) - min(numbers) < 1.5 * len(tables)


def _series(tables: list[Rows], labels: list[str], period: str) -> list[str]:
    """The fewest labels that, with the period, tell rows apart."""
    for size in range(3):
        for keys in combinations(labels, size):
            clashes = sum(len({tuple(map(row.get, (*keys, period))) for row in rows}) < len(rows) for rows in tables)
            if clashes <= 0.05 * len(tables):
                return list(keys)
    return labels[:3]


def _named_totals(tables: Sequence[Table], outline: Outline) -> list[str]:
    """Labels such as "Total" and "Average"."""
    sample = tables[:_SAMPLE] if outline.fixed else ()
    rows = [each.entities[row.entity] for each in sample for grid in grids(each) for row in grid.rows if row.is_total]
    labels = Counter(label for row in rows for key, own in outline.fixed.items() if (label := row.get(key, "")) in own)
    return [label for label, count in labels.items() if is_total_word(label) and 2 * count > len(sample)]


def _sums(stack: Stack) -> list[str]:
    """Labels, in any language, of a row that adds up the others."""
    found = []
    for key, labels in stack.outline.fixed.items():
        groups = stack.groups((stack.outline.period,) if stack.outline.period != key else ())
        for label in labels:
            rows = stack.texts(key) == label
            for measure in stack.outline.measures:
                values = np.nan_to_num(stack.numbers(measure))
                adds_up = np.isclose(2 * values, np.bincount(groups, values)[groups], rtol=0.002) & (values != 0)
                if (adds_up & (np.bincount(groups)[groups] > 2))[rows].mean() >= _USUALLY:
                    found.append(label)
    return found
