"""The rows of many tables, one below another, so that a question about a row is answered for all of them at once."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from slotscribe.facts.evaluation import order_key
from slotscribe.facts.expressions import Cell
from slotscribe.tables.rule_cells import RuleCells
from slotscribe.values.calendar_words import WEEKDAYS
from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.conventions import Convention
from slotscribe.values.periods import read_periods
from slotscribe.values.value import Duration, Quantity, Time, Value

type Keys = tuple[str, ...]

LOCALES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "fi", "pl", "cs", "ru", "uk", "tr", "ja", "zh")
_CYCLES = {"quarter": 4, "month": 12, "week": 52, "weekday": 7}


@dataclass
class Outline:
    """What the tables of a corpus have in common."""

    measures: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # those of them that are only ever copied
    labels: list[str] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)  # keys whose cell all the rows of a table repeat
    period: str = ""  # the label that puts rows in order of time
    series: list[str] = field(default_factory=list)  # the labels that tell the rows of one period apart
    groups: list[str] = field(default_factory=list)  # labels that several rows share, but not all
    fixed: dict[str, list[str]] = field(default_factory=dict)  # labels of rows that nearly every table has
    categories: dict[str, list[str]] = field(default_factory=dict)  # each label's commonest values
    totals: list[str] = field(default_factory=list)  # labels of rows that add up the others
    conventions: dict[str, dict[str, bool]] = field(default_factory=dict)

    def convention(self, key: str) -> Convention:
        return Convention(**self.conventions.get(key, {}))


class Standing(NamedTuple):
    """For each row, how many of its peers are above, level with and below it, and which rows those are, or -1."""

    higher: np.ndarray
    level: np.ndarray
    lower: np.ndarray
    rows: dict[str, np.ndarray]  # "top", "above", "below" and "bottom"


class Stack:
    """Each array has one more place than there are rows, with no value, so that the index -1 means no row."""

    def __init__(self, outline: Outline, tables: Sequence[Any]) -> None:
        """`tables` are encoded."""
        self.outline = outline
        self.entities: list[Mapping[str, str]] = [*(entity for table in tables for entity in table.entities), {}]
        self.indices: list[int] = [*(index for table in tables for index in table.indices), -1]
        self.starts: list[int] = np.cumsum([0, *(len(table.entities) for table in tables)]).tolist()
        self.tables = np.repeat(np.arange(len(tables) + 1), [*np.diff(self.starts), 1])
        self.all = np.arange(len(self.entities))
        self.has_rows = any(len(table.entities) > 1 for table in tables)
        self.is_part = np.array([*(is_part for table in tables for is_part in self._parts(table.entities)), False])
        self._known: dict[Hashable, Any] = {}
        self.series = self.groups(tuple(outline.series)) if outline.period else self.all
        """The same for rows that differ only in their period."""

    def _parts(self, entities: list[dict[str, str]]) -> list[bool]:
        """Which rows are no totals, and so may be ranked and added up."""
        totals = [at for at, row in enumerate(entities) if any(cell in self.outline.totals for cell in row.values())]
        parts = set(RuleCells(entities, entities, {}, totals).parts)
        return [at in parts for at in range(len(entities))]

    def cached[T](self, question: Hashable, answer: Callable[[], T]) -> T:
        if question not in self._known:
            self._known[question] = answer()
        return self._known[question]

    def rows_of(self, table: int) -> range:
        return range(self.starts[table], self.starts[table + 1])

    def beside(self, row: int) -> range:
        """The rows of its table."""
        return self.rows_of(int(self.tables[row]))

    def place(self, cell: Cell) -> tuple[int, int]:
        """Its entity and record in its encoded table."""
        return cell.entity - self.starts[self.tables[cell.entity]], list(self.entities[cell.entity]).index(cell.key)

    def value(self, cell: Cell) -> Value | None:
        """Here a cell's entity is its row of the stack."""
        text = self.entities[cell.entity].get(cell.key)
        return None if text is None else read_cell(text, NO_UNIT, self.outline.convention(cell.key))

    def numbers(self, key: str) -> np.ndarray:
        """Of the period, each row's place in time within its table."""

        def read() -> np.ndarray:
            if key == self.outline.period:
                return np.array([*(at for table in range(len(self.starts) - 1) for at in self._times(table)), np.nan])
            values = (self.value(Cell(row, key)) for row in self.all.tolist())
            return np.array(
                [order_key(v) if isinstance(v, Quantity | Duration | Time) else np.nan for v in values], float
            )

        return self.cached(("numbers", key), read)

    def texts(self, key: str) -> np.ndarray:
        return self.cached(
            ("texts", key), lambda: np.array([row.get(key, "").strip() for row in self.entities], object)
        )

    def groups(self, by: Keys) -> np.ndarray:
        """A number that the rows of a table share if they have the same labels `by`."""

        def number() -> np.ndarray:
            ids: dict[tuple[Any, ...], int] = {}
            labels = zip(self.tables.tolist(), *map(self.texts, by), strict=True)
            return np.array([ids.setdefault(label, len(ids)) for label in labels])

        return self.cached(("groups", by), number)

    def linked(self, key: str, target: str) -> np.ndarray:
        """For each row, the one other row of its table whose `target` is its `key`, or -1."""

        def find() -> np.ndarray:
            holders: dict[tuple[int, str], int] = {}
            for row, name in enumerate(zip(self.tables.tolist(), self.texts(target), strict=True)):
                holders[name] = -1 if name in holders or not name[1] else row
            return np.array([holders.get(name, -1) for name in zip(self.tables.tolist(), self.texts(key), strict=True)])

        return self.cached(("linked", key, target), find)

    def standing(self, values: np.ndarray, by: Keys, units: np.ndarray | None = None) -> Standing:
        """Among the rows with the same labels `by`. Rows of the same one of `units` count as one."""
        known = ~np.isnan(values) & self.is_part
        peers = np.flatnonzero(known)
        if units is not None:
            peers = peers[np.unique(units[peers], return_index=True)[1]]
        size = len(values) + 1
        floor = self.groups(by) * size
        codes = floor + np.unique(values, return_inverse=True)[1]
        order = peers[np.argsort(codes[peers], kind="stable")]
        first, left, right, end = (np.searchsorted(codes[order], at) for at in (floor, codes, codes + 1, floor + size))
        order, is_alone = np.append(order, -1), right - left == 1
        places = {
            "top": (end - 1, end > right),
            "above": (right, (end > right) & is_alone),
            "below": (left - 1, (left > first) & is_alone),
            "bottom": (first, left > first),
        }
        rows = {name: np.where(known & exists, order[at], -1) for name, (at, exists) in places.items()}
        level = (right - left - 1).clip(0)
        higher, level, lower = (np.where(known, n, np.nan) for n in (end - right, level, left - first))
        return Standing(higher, level, lower, rows)

    def _times(self, table: int) -> list[float]:
        key = self.outline.period
        rows = sorted(self.rows_of(table), key=self.indices.__getitem__)
        labels = list(dict.fromkeys(label for row in rows if self.is_part[row] and (label := self.texts(key)[row])))
        order = {label: at for at, label in enumerate(in_time_order(labels, self.outline.convention(key)))}
        return [order.get(self.texts(key)[row], np.nan) for row in self.rows_of(table)]


@cache
def _weekdays() -> dict[str, str]:
    from babel.dates import get_day_names

    return {name.lower(): WEEKDAYS[day] for each in LOCALES for day, name in get_day_names(locale=each).items()}


def _english_weekdays(labels: list[str]) -> list[str]:
    return [_weekdays().get(label.lower(), label) for label in labels]


def in_time_order(labels: list[str], convention: Convention) -> list[str]:
    """Nothing if the labels have no order. With no year, they begin after their longest gap: November, January."""
    periods = [period for period in read_periods(_english_weekdays(labels), convention) if period]
    if len(periods) < len(labels) or not labels:
        numbers = ["".join(filter(str.isdecimal, label)) for label in labels]
        return sorted(labels, key=lambda label: int(numbers[labels.index(label)][:18])) if all(numbers) else []
    dated = sorted(zip(periods, labels, strict=True), key=lambda pair: pair[0].sort_key)
    ordered, grain = [label for _, label in dated], periods[0].grain
    if grain not in _CYCLES or any(period.year or period.grain != grain for period in periods):
        return ordered
    places = [getattr(period, grain) for period, _ in dated]
    gaps = [(after - before) % _CYCLES[grain] for before, after in pairwise([places[-1], *places])]
    starts = [ordered[at:] + ordered[:at] for at, gap in enumerate(gaps) if gap == max(gaps)]
    return labels if labels in starts else starts[0]
