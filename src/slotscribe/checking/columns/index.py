"""A grid, arranged for looking up what a sentence names."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from slotscribe.facts.expressions import Cell
from slotscribe.facts.lexicon import INTENSIVE, LOWER_IS_BETTER
from slotscribe.tables.grid import Column, Grid, Row
from slotscribe.tables.grid_totals import is_total_word
from slotscribe.tables.schema import Schema
from slotscribe.values.comparing import compatible
from slotscribe.values.periods import find_periods
from slotscribe.values.value import Period, Quantity, Value

from .labels import Labels
from .words import SYNONYMS, header_stems, stem, stems_of, words_of

SECTION = "\0section"
ANSWERS = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}
_BEGINNING = 7  # letters, which "agricultural" and "agriculture" share
_INTENSIVE, _LOWER_IS_BETTER = (frozenset(map(stem, words)) for words in (INTENSIVE, LOWER_IS_BETTER))

_REMAINDER = re.compile(r"(all )?(others?|rest of|remaining|misc)\b", re.I)
_SELECTING = frozenset(stems_of("top leading largest biggest major main selected select highest best most"))
_RATES = frozenset(stems_of("rate margin share percent percentage pct"))
_FREE_TEXT = frozenset(stems_of("value text description details comments notes remarks explanation summary"))

type Rows = frozenset[int]


class Timeline:
    """The periods of some rows or columns."""

    def __init__(self, dated: Iterable[tuple[Period, int]]) -> None:
        self.holders: dict[Period, list[int]] = {}
        for period, holder in dated:
            self.holders.setdefault(period, []).append(holder)
        self._found: dict[Period, tuple[Rows, float]] = {}

    def __bool__(self) -> bool:
        return bool(self.holders)

    @cached_property
    def ordered(self) -> list[Period]:
        """Months with no year keep the table's order, as its year may begin in April."""
        periods = list(self.holders)
        is_dated = all(period.year for period in periods) or all(period.grain == "quarter" for period in periods)
        return sorted(periods, key=lambda period: period.sort_key) if is_dated else periods

    @cached_property
    def _months(self) -> dict[tuple[int | None, int | None], list[Period]]:
        months: dict[tuple[int | None, int | None], list[Period]] = {}
        for period in self.holders:
            months.setdefault((period.year if period.month else None, period.month), []).append(period)
        return months

    def find(self, wanted: Period) -> tuple[Rows, float]:
        """The holders of the periods in `wanted`, or else around it, and the doubt that they are meant."""
        if wanted not in self._found:
            is_span = wanted.grain in ("years", "months")
            near = [
                period
                for (year, month), periods in self._months.items()
                if is_span or (year in (None, wanted.year or year) and month in (None, wanted.month or month))
                for period in periods
                if period.day in (None, wanted.day or period.day)
            ]
            tests = (
                (0.0, lambda period: period == wanted),
                (0.0, wanted.matches),
                (0.2, lambda period: period.matches(wanted) and period.grain != "years"),
                (0.3, lambda period: _overlaps(period, wanted)),
            )
            found = ((doubt, [period for period in near if test(period)]) for doubt, test in tests[not is_span :])
            doubt, periods = next((each for each in found if each[1]), (0.0, []))
            self._found[wanted] = frozenset(at for period in periods for at in self.holders[period]), doubt
        return self._found[wanted]


def _overlaps(period: Period, wanted: Period) -> bool:
    """A season goes by either of its years."""
    if period.grain == "years" and wanted.year:
        return wanted.year in (period.year, period.last_year)
    return period.grain == "year" == wanted.grain and replace(period, fiscal=False) == replace(wanted, fiscal=False)


class GridIndex:
    """`labels` may be shared with other grids, whose names are then known to be absent from this one."""

    def __init__(self, grid: Grid, schema: Schema, labels: Labels) -> None:
        self.grid, self.labels = grid, labels
        self.rows: dict[int, Row] = {row.entity: row for row in grid.rows}
        self.plain_rows = frozenset(row.entity for row in grid.rows if not row.is_total)
        self.totals = frozenset(self.rows) - self.plain_rows
        self.columns = {column.key: column for column in grid.columns if column.key not in schema.unstated}
        self.measures = [column for column in self.columns.values() if column.role == "measure"]
        self.measure_keys = frozenset(column.key for column in self.measures)
        self.naming = {column.key for column in grid.naming}
        self.holders: dict[tuple[str, str], Rows] = {}
        self._amounts: dict[str, set[Decimal]] = {}
        self.answers: set[str] = set()
        self._index_labels(schema)
        self.stems = {key: self._column_stems(column) for key, column in self.columns.items()}
        self.by_stem: dict[str, set[str]] = {}
        self.by_synonym: dict[str, set[str]] = {}
        for key, stems in self.stems.items():
            for each in (*stems, *(each for words in schema.words.get(key, ()) for each in stems_of(words))):
                self.by_stem.setdefault(each, set()).add(key)
                for other in SYNONYMS.get(each, ()):
                    self.by_synonym.setdefault(other, set()).add(key)
        self.by_words: dict[tuple[str, ...], set[str]] = {}
        for key, column in self.columns.items():
            self.by_words.setdefault(tuple(words_of(column.name)), set()).add(key)
        self.by_beginning = {each[:_BEGINNING]: keys for each, keys in self.by_stem.items() if len(each) >= _BEGINNING}
        self.title = frozenset(header_stems(grid.title))
        self.topic = self.title.union(*self.stems.values(), *(SYNONYMS.get(each, ()) for each in self.title))
        self.is_a_selection = not self.title.isdisjoint(_SELECTING)
        """Whether its title says that it lists only some rows, which then add up to no whole."""
        self.title_periods = [period for _, _, period in find_periods(grid.title)]
        self.row_times = Timeline((row.period, row.entity) for row in grid.rows if row.period)
        self.column_times = Timeline((c.period, at) for at, c in enumerate(self.measures) if c.period)
        # Dates that are said of a row, such as the day on which a shop opened.
        self.dates = {
            key: Timeline((value, at) for at, value in column.values.items() if isinstance(value, Period))
            for key, column in self.columns.items()
            if column.role == "period"
        }

    def _index_labels(self, schema: Schema) -> None:
        holders: dict[tuple[str, str], list[int]] = {}
        for key, column in self.columns.items():
            texts = {at: value for at, value in column.values.items() if isinstance(value, str)}
            if texts and key not in schema.values and all(text.lower() in ANSWERS for text in texts.values()):
                self.answers.add(key)
            elif column.role != "measure":
                for at, text in texts.items():
                    holders.setdefault((key, text), []).append(at)
        for row in self.grid.rows:
            if row.section:
                holders.setdefault((SECTION, row.section), []).append(row.entity)
        for (key, text), rows in holders.items():
            self.holders[key, text] = frozenset(rows)
            # A bare "Total" is a word for a sum, of whatever is named.
            if " " in text or rows[0] not in self.totals or not is_total_word(text):
                for wording in (text, *schema.aliases.get(text, ())):
                    self.labels.add(key, text, wording)

    def _column_stems(self, column: Column) -> frozenset[str]:
        return frozenset(each for name in column.names for each in header_stems(name))

    def value(self, cell: Cell) -> Value | None:
        return self.columns[cell.key].values.get(cell.entity)

    def headers_with(self, stem: str) -> tuple[set[str] | None, float]:
        """The columns that a word may name, and the doubt that it does."""
        if keys := self.by_stem.get(stem):
            return keys, 0.0
        return self.by_synonym.get(stem) or self.by_beginning.get(stem[:_BEGINNING]), 0.1

    def is_free_text(self, key: str) -> bool:
        """Such a column describes its rows in any words, so that other words contradict nothing."""
        values = self.columns[key].values if key in self.columns else {}
        return bool(values) and self.stems[key] <= _FREE_TEXT and 2 * len(set(values.values())) > len(values)

    def amounts_in(self, key: str) -> set[Decimal]:
        if key not in self._amounts:
            self._amounts[key] = {v.amount for v in self.columns[key].values.values() if isinstance(v, Quantity)}
        return self._amounts[key]

    @cached_property
    def look_alikes(self) -> dict[tuple[str, ...], set[str]]:
        """The headers that have a small word, and no other word that another header lacks."""
        stems = {words: frozenset(filter(None, map(stem, words))) for words in self.by_words}
        return {
            words: self.by_words[words]
            for words, own in stems.items()
            if own and any(word.isalpha() and not stem(word) for word in words)
            if any(own <= others for rival, others in stems.items() if rival != words)
        }

    @cached_property
    def remainders(self) -> Rows:
        """Rows such as "Other", which a ranking may pass over."""
        return frozenset(at for at, row in self.rows.items() if _REMAINDER.match(row.name))

    @cached_property
    def has_one_measure(self) -> bool:
        return len({self.stems[column.key] for column in self.measures}) == 1 and not self.grid.rows_are_measures

    @cached_property
    def units(self) -> dict[str, set[str | None]]:
        return {
            key: {value.unit for value in column.values.values() if isinstance(value, Quantity)}
            for key, column in self.columns.items()
        }

    def may_be_in(self, key: str, unit: str) -> bool:
        """A rate with no unit may be a fraction, which a text gives in percent."""
        if unit == "%" and self.units[key] == {None}:
            return not self.stems[key].isdisjoint(_RATES)
        return any(each and compatible(unit, each) for each in self.units[key])

    @cached_property
    def is_scaled(self) -> bool:
        return any(getattr(value, "scale", 1) > 1 for column in self.measures for value in column.values.values())

    def words_for(self, cell: Cell) -> frozenset[str]:
        """The stems that say what a cell measures."""
        row = self.rows[cell.entity]
        if self.grid.rows_are_measures:
            return self.stems[cell.key].union(stems_of(f"{row.section} {row.name}"))
        return self.stems[cell.key] | self.title if self.has_one_measure else self.stems[cell.key]

    def adds_up(self, cell: Cell) -> bool:
        value = self.value(cell)
        is_amount = isinstance(value, Quantity) and value.unit not in ("%", "°c", "°f")
        return is_amount and _INTENSIVE.isdisjoint(self.stems[cell.key])

    def are_parts(self, columns: list[Column]) -> bool:
        """Whether they may be the parts of one amount, as a column for each product is."""
        is_alike = len({(column.period, *self.units[column.key]) for column in columns}) == 1
        return is_alike and not any(c.is_total or not _INTENSIVE.isdisjoint(self.stems[c.key]) for c in columns)

    def is_lower_better(self, cell: Cell) -> bool:
        return not _LOWER_IS_BETTER.isdisjoint(self.words_for(cell))
