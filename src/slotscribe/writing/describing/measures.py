"""A grid as its measures, each with a point for every row and period, whatever the layout."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from itertools import compress

from slotscribe.facts.expressions import Cell, Count
from slotscribe.facts.lexicon import INTENSIVE
from slotscribe.files.errors import InputError
from slotscribe.tables.grid import Column, Grid, Row
from slotscribe.tables.grid_columns import plain_words
from slotscribe.tables.table import Block, Entity, Table
from slotscribe.values.value import Duration, Quantity, Value
from slotscribe.values.vocabulary import CURRENCIES, MEASURES

from .figures import Figures
from .headings import headings
from .labels import Labels
from .nouns import is_measure, measure_in, noun_for, quoted, spelled_together
from .phrases import Linked, Phrase
from .points import Measure, Point
from .summing import Summing, summing
from .timeline import YEAR, Timeline
from .words import WORDS, head_of, plural

_OF_SHARES = re.compile(r"\b(?:share|distribution|breakdown|composition|structure)\b", re.I)
_PAYERS = frozenset({"customer", "client", "supplier", "vendor", "account"})
_BYES = frozenset({"bye", "Bye", "BYE", "bye week", "Bye week"})


class Sheet:
    """One grid, with what it takes to speak of it."""

    def __init__(self, grid: Grid, table: Table) -> None:
        self.grid, self.entities = grid, table.entities
        block = next((block for block in table.blocks if block.rows[:1] == [grid.rows[0].entity]), Block([], {}))
        are_named = len({row.labels for row in grid.rows}) == len(grid.rows) and grid.columns[0].role != "period"
        for column in grid.columns:
            if column.key in block.unsettled and (column.role == "measure" or not are_named):
                raise InputError(block.unsettled[column.key])
        self.timeline = Timeline(grid, table.entities, block.notes)
        self.labels = Labels(self.timeline)
        self.rows = [row for row in grid.rows if not row.is_total and not _is_banner(table.entities[row.entity])]
        self.rows = self.rows or grid.rows
        self.columns = {column.key: column for column in grid.columns}
        self.plain = Figures(self.value)
        self.thing = self.labels.thing
        self.has_one_measure = False
        self.turn = 0
        """Counts the changes told, so that their wordings alternate."""
        self.is_past = any(each.period for each in grid.columns) or any(row.period for row in grid.rows[:50])
        self.is_past |= bool(self.labels.sides or YEAR.search(grid.title))

    def value(self, cell: Cell) -> Value | None:
        return self.columns[cell.key].values.get(cell.entity)

    def verb(self, past: str, present: str) -> str:
        return past if self.is_past else present

    def count(self, points: Iterable[Point]) -> Linked:
        return self.plain(Count(tuple(point.expression for point in points)))

    def count_rows(self, rows: Iterable[Row], *columns: Column) -> Linked:
        """Each row is counted by its first cell among the columns, or else among all."""
        among = (*columns, *self.grid.columns)
        cells = (next((Cell(r.entity, c.key) for c in among if r.entity in c.values), None) for r in rows)
        return self.plain(Count(tuple(filter(None, cells))))

    def across(self, points: list[Point], things: str, is_complete: bool = True) -> Phrase:
        """ "across the four regions, ", if it is known what the rows are."""
        if self.labels.naming and len(points) < len(self.rows) and not self.rows[0].period:
            return t"across the {self.count(points)} {things} with a figure, "
        if things == "responses" or (things in ("entries", "categories") and is_complete):
            return ""
        return t"across the {self.count(points)} {things}{' listed' * (not is_complete)}, "

    @cached_property
    def categories(self) -> list[tuple[Column, dict[object, list[Row]]]]:
        """The columns whose values recur, with the rows of each value."""
        columns = [c for c in self.grid.columns if c.role == "label" and c.name and c not in self.timeline.statuses]
        found = [(column, grouped(self.rows, column)) for column in columns[:30]]
        return [
            (column, groups) for column, groups in found if 0 < 3 * len(groups) <= 2 * sum(map(len, groups.values()))
        ]

    @property
    def has_places(self) -> bool:
        """Whether the first column ranks the rows."""
        return plain_words(self.grid.columns[0].name) in WORDS["places"]

    @property
    def things(self) -> str:
        return plural(self.thing)

    @cached_property
    def headings(self) -> dict[Column, str]:
        return headings(self.grid, self.timeline.is_schedule)

    def by_column(self, most: int = 40) -> list[Measure]:
        """Columns of one name are one measure, over their periods."""
        found: dict[str, Measure] = {}
        labels = self.labels
        # Among years, a row such as "Earlier" has only its words.
        names = {
            row.entity: labels.name(row)
            if labels.naming or (self.timeline.dated and not row.period and not self.timeline.when(row))
            else ""
            for row in self.grid.rows
        }
        seen = set()
        for column, heading in self.headings.items():
            if (heading, column.period) in seen or (heading not in found and len(found) >= most):
                continue
            seen.add((heading, column.period))
            measure = found.setdefault(heading, Measure(heading))
            measure.columns.append(column)
            for row in self.grid.rows:
                if point := self.point(row, column, names[row.entity]):
                    (measure.totals if row.is_total else measure.points).append(point)
        for heading, name in spelled_together(list(found)).items():
            found[heading].name = name
        if nameless := found.get(""):
            is_aside = len(found) > 1 and nameless.columns[0].unit.name == "%"
            nameless.name = "percentage" if is_aside else self.name_from_context(nameless.columns[0])
        elif (total := found.get("Total")) and (name := self.name_from_context(total.columns[0])):
            total.name = f"total {name}" if total.name == "Total" else total.name
        title = self.grid.title if len(found) == 1 else ""
        return [self.finished(measure, title) for measure in found.values() if measure.points]

    def name_from_context(self, column: Column) -> str:
        """Under columns of years, "Total revenue" or "Units sold by product" tells what is measured."""
        totals = [row.name[6:] for row in self.grid.rows[-1:] if row.name.lower().startswith("total ")]
        names = [*(name for name in totals if is_measure(name) and name.count(" ") < 5), measure_in(self.grid.title)]
        if any(isinstance(value, Quantity) and value.unit == "%" for value in column.values.values()):
            names = [name for name in names if head_of(name) in INTENSIVE]
            names += ["share"] * bool(_OF_SHARES.search(self.grid.title))
        return next(iter(names), "")

    def by_row(self, rows: list[Row], name: str, unit: str | None = None) -> Measure | None:
        """The rows of a statement that bear one name. Their columns are periods, or else things to compare."""
        measure = Measure(name)
        are_alike = len(set(self.headings.values())) == 1
        for row in rows:
            for column, heading in self.headings.items():
                others = self.labels.naming[1:]
                who = self.labels.name(row, others) if len(rows) > 1 and others else "" if are_alike else heading
                if point := self.point(row, column, who):
                    measure.points.append(point)
        return self.finished(measure, unit=unit, is_line=True) if measure.points else None

    def point(self, row: Row, column: Column, who: Phrase) -> Point | None:
        value = column.values.get(row.entity)
        if not isinstance(value, Quantity | Duration):
            return None
        amount = value.amount if isinstance(value, Quantity) else value.seconds
        return Point(Cell(row.entity, column.key), amount, who, self.timeline.when(row, column), row)

    def finished(self, measure: Measure, title: str = "", unit: str | None = None, is_line: bool = False) -> Measure:
        values = [self.value(point.expression) for point in measure.points if isinstance(point.expression, Cell)]
        if not is_line:
            kept = _in_the_usual_unit(values)
            measure.points, values = list(compress(measure.points, kept)), list(compress(values, kept))
        numbers = [value for value in values if isinstance(value, Quantity)]
        units = Counter(number.unit for number in numbers)
        named = [each for each in units if each]
        measure.is_mixed = len(named) > 1 or 0 < len(numbers) < len(values) or ("%" in units and None in units)
        unit = None if measure.is_mixed else named[0] if named else unit
        are_counts = bool(numbers) and not unit and all(n.amount >= 0 and n.amount % 1 == 0 for n in numbers)
        if unit in MEASURES and MEASURES[unit].dimension == "time" and head_of(measure.name) in WORDS["timed"]:
            measure.name += " time"
        measure.noun = noun_for(measure.name, are_counts, bool(unit), self.grid.title, is_line)
        if unit == "%" and measure.noun.counted:
            measure.noun = (
                noun_for(f"share of {measure.noun.counted}") if " of " in measure.name else quoted(measure.name)
            )
        measure.say = Figures.for_numbers(self.value, unit, numbers, is_line)
        is_shown = any(point.row and point.row.parts and _is_sum(point, measure) for point in measure.totals[-12:])
        can_add = bool(numbers) and not measure.is_mixed and not self.labels.are_unordered_years
        measure.sums = summing(measure.name, title, unit, is_shown) if can_add else Summing()
        if can_add and head_of(measure.name) == "total" and self.thing in _PAYERS:
            measure.sums = measure.sums._replace(over_rows=True)
        if can_add and len(measure.columns) > 2 and unit != "%" and self._totals_periods(measure):
            measure.sums = Summing(True, True, True)
        return measure

    def _totals_periods(self, measure: Measure) -> bool:
        """Whether a column such as "YTD" adds the measure up over time."""
        totals = [column for column in self.grid.measures if column.is_total and column not in self.headings]
        return any(self.adds_up(total, measure.columns) for total in totals)

    def adds_up(self, total: Column, parts: list[Column]) -> bool:
        points = (self.point(self.rows[0], column, "") for column in (total, *parts))
        whole, *amounts = (point.amount if point else Decimal(0) for point in points)
        return 0 < abs(whole) >= 200 * abs(whole - sum(amounts))


def grouped(rows: list[Row], column: Column) -> dict[object, list[Row]]:
    groups: dict[object, list[Row]] = {}
    for row in rows:
        if (value := column.values.get(row.entity)) is not None:
            groups.setdefault(value.strip().casefold() if isinstance(value, str) else value, []).append(row)
    return groups


def _in_the_usual_unit(values: list[Value | None]) -> list[bool]:
    """A stray cell in another unit is left out, as a remark would be. Accounts sign only their first and last row."""
    units = [value.unit if isinstance(value, Quantity) else "time" for value in values]
    usual, count = Counter(units).most_common(1)[0]
    is_rare = 7 * (len(units) - count) <= count and (usual is None or None not in units)
    return [not is_rare or unit == usual or (usual is None and unit in CURRENCIES) for unit in units]


def _is_banner(entity: Entity) -> bool:
    """A remark that was merged across the columns, the header over again, or a week with no game."""
    if len(entity) > 2 and not _BYES.isdisjoint(entity.values()):
        return True
    if len(entity) > 1 and all(key == text for key, text in entity.items()):
        return True
    return len(entity) > 2 and len(set(entity.values())) == 1 and not next(iter(entity.values()))[:1].isdecimal()


def _is_sum(total: Point, measure: Measure) -> bool:
    parts = set(total.row.parts if total.row else ())
    key = total.expression.key if isinstance(total.expression, Cell) else None
    found = [
        point.amount
        for point in (*measure.points, *measure.totals)
        if isinstance(point.expression, Cell) and point.expression.key == key and point.expression.entity in parts
    ]
    return len(found) > 1 and abs(sum(found) - total.amount) <= abs(total.amount) / 200
