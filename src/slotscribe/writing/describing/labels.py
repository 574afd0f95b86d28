"""How a sentence names a row and a period, and whether a period's figures are still to come."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Literal

from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Column, Grid, Row, joined
from slotscribe.tables.grid_columns import plain_words
from slotscribe.tables.table import Entity
from slotscribe.values.footnotes import without_marks
from slotscribe.values.spelling import spell_period, spell_time
from slotscribe.values.value import Period, Quantity, Time

from .nouns import in_prose, takes_the, thing_in
from .phrases import Linked, Phrase, listed

type Status = Literal["", "forecast", "estimated", "marked"]
"""A period that is "marked" has an asterisk that the table does not explain, or lies in the future."""

FORECAST = re.compile(
    r"\b(?:forecast\w*|project(?:ed|ions?)|predict\w+|outlook|expected|fcst)\b|(?<=\d) ?\(?F\)?$", re.I
)
_ENDED = re.compile(
    r"\b(?:(years?|twelve months|12 months|5[23] weeks)|months|quarters?|periods?) end(?:ed|ing)\b", re.I
)
_PLANNED = re.compile(r"(?:^|\d\W*)(?:budget|plan(?:ned)?|target|request(?:ed)?|proposed)\b|(?<=\d) ?\(?[PB]\)?$", re.I)
_ESTIMATE = re.compile(r"\b(?:estimate[ds]?|est|provisional|preliminary)\b|(?<=\d) ?\(?E\)?$", re.I)
STATUS_WORD = re.compile(
    r"\(?\b(?:actuals?|forecast|projected|projection|estimated?|est|budget|plan|fcst)\b\.?\)?", re.I
)
YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
_STEPS = frozenset({"week", "wk", "day", "month", "quarter", "hour", "year", "period", "sprint"})
_NO_NAME = re.compile(
    r"[^\w(]|[\d\W]+$|\d\S* (?:to|or|and|years?|-)\b"
    r"|(?:yes|no|none|others?|not|very|never|more|less|up to|under|over|i)\b"
    r"|.*\b(?:is|are|was|have|has|do|don't|my|(?-i:it)|would|will|at all|agree|disagree|a day|a week|a month)\b"
    r"|(?:\S+ ){6}",
    re.I,
)
_LONGEST_NAME = 90


@dataclass(frozen=True, slots=True, eq=False)
class When:
    key: Period | int | Time
    words: Phrase
    step: str
    """What one such period is called: "year" or "week"."""
    status: Status = ""

    @property
    def preposition(self) -> str:
        if isinstance(self.key, Time):
            return "at"
        return "on" if self.step in ("day", "weekday") else "in"

    @property
    def within(self) -> Phrase:
        return t"{self.preposition} {self.words}"


def within(whens: list[When]) -> Phrase:
    """ "in 2019", "in both 2018 and 2019"."""
    return t"{whens[0].preposition} {'both ' * (len(whens) == 2)}{listed(when.words for when in whens)}"


class Labels:
    def __init__(self, grid: Grid, entities: list[Entity], notes: list[str]) -> None:
        self.grid, self.entities = grid, entities
        self.dated = [column for column in grid.columns if column.role == "period" and column.values]
        self.counter = next((column for column in grid.columns[:2] if self._counts_steps(column)), None)
        self.statuses = [column for column in grid.columns if _gives_status(column)]
        self.naming = [column for column in grid.naming if column is not self.counter and column not in self.statuses]
        rows = [row for row in grid.rows if not row.is_total]
        if len(self.naming) > 1 and not grid.rows_are_measures:
            unique = (c for c in self.naming if len({c.values.get(row.entity) for row in rows}) == len(rows))
            self.naming = next(([column] for column in unique if column.role == "label"), self.naming)
        texts = [*(column.key for column in grid.columns), *(v for c in self.dated for v in c.values.values())]
        self.is_schedule = any(isinstance(text, str) and "thereafter" in text.lower() for text in texts)
        """Payments that fall due year by year are no history."""
        if self.is_schedule:
            self.naming = self.naming or self.dated[:1]
        marks = [entities[row.entity].get(column.key, "") for column in self.dated for row in rows]
        marks += [column.key for column in grid.columns]
        self._is_outlook = bool(FORECAST.search(grid.title)) and not (
            self.statuses or any("*" in text or _status_in(text) for text in marks)
        )
        """Whether the title speaks of a forecast, and nothing tells where that begins."""
        self._ended = _ENDED.search(" ".join([*(column.key for column in grid.columns[:3]), *notes, grid.title]))
        self._asterisk: Status = "marked"
        if note := next((note for note in notes if note.lstrip().startswith("*")), None):
            self._asterisk = _status_in(note)
        self._quoted: dict[Column, bool] = {}
        self._whens: dict[object, When] = {}
        self._of_rows: dict[int, When | None] = {}
        self._today = date.today().timetuple()[:3]

    @property
    def thing(self) -> str:
        """What a row is."""
        if any(plain_words(column.name).startswith("opponent") for column in self.grid.columns):
            return "game"
        ids = [column for column in self.grid.columns[:1] if column.role == "id"]
        named = [*self.naming, *ids] if len(self.naming) == 1 else ids
        return next(filter(None, (thing_in(column.name) for column in named)), "entry")

    @property
    def has_names(self) -> bool:
        """Rather than numbers that each stand for one row."""
        first = self.naming[0]
        return first.role != "id" or len(set(first.values.values())) < len(first.values)

    @cached_property
    def are_unordered_years(self) -> bool:
        """Rows such as "Election, 1999" are periods too, though not read as such."""
        if not self.naming:
            return False
        column = self.naming[0]
        years = {match[0] for text in column.values.values() if isinstance(text, str) and (match := YEAR.search(text))}
        return (column.role == "id" and plain_words(column.name) == "year") or 3 * len(years) > 2 * len(column.values)

    def _counts_steps(self, column: Column) -> bool:
        numbers = [value for value in column.values.values() if isinstance(value, Quantity)]
        is_step = plain_words(column.name).removesuffix(" number") in _STEPS
        is_whole = len(numbers) >= len(self.grid.rows) - 1 > 0
        amounts = [number.amount for number in numbers]
        if max(amounts, default=0) - min(amounts, default=0) > 3 * len(amounts) or {0, 99} <= set(amounts):
            return False
        is_undated = not any(each.period for each in self.grid.columns) and not any(r.period for r in self.grid.rows)
        return column.role == "id" and is_step and is_whole and is_undated

    def cell(self, row: Row, column: Column) -> Phrase:
        """A label as it stands in a sentence."""
        text = " ".join(self.entities[row.entity].get(column.key, "").split())
        text = (without_marks(text.rstrip("*, ").removesuffix(" .")) or text).replace(" ,", ",").replace(" 's", "'s")
        if len(text) > _LONGEST_NAME:
            text = text[:_LONGEST_NAME].rpartition(" ")[0] + "…"
        label = Linked(text.replace("_", " ") if text.islower() else text, Cell(row.entity, column.key))
        if column.role == "period":
            return t"“{label}”" if self.is_schedule else label
        if column.role == "id" or (text.isdecimal() and thing_in(column.name)):
            name = _id_word(column.name)
            if len(name.split()) > 2:
                return t"“{label}”"
            return t"{name} {label}"
        if column not in self._quoted:
            sample = [str(each) for each in list(column.values.values())[:100]]
            self._quoted[column] = 3 * sum(bool(_NO_NAME.match(each)) for each in sample) > len(sample)
        if (self._quoted[column] or _NO_NAME.match(text)) and text[:1] not in '"“':
            return t"“{label}”"
        return t"the {label}" if takes_the(text) else label

    def name(self, row: Row, columns: list[Column] | None = None) -> Phrase:
        """ "Salem (Oregon)"."""
        given = [column for column in columns or self.naming or self.dated[:1] if row.entity in column.values][:3]
        if not given:
            return "an unnamed row"
        first, *others = (self.cell(row, column) for column in given)
        more: Phrase = t"{others[0]}, {others[1]}" if len(others) == 2 else others[0] if others else ""
        return t"{first} ({more})" if others else first

    def when(self, row: Row, column: Column | None = None) -> When | None:
        if column and column.period:
            return self._when(row, column)
        if row.entity not in self._of_rows:
            self._of_rows[row.entity] = self._when(row, None)
        return self._of_rows[row.entity]

    def _when(self, row: Row, column: Column | None) -> When | None:
        above = column.period if column else None
        is_said = row.period and above and (above.grain == row.period.grain or (above.year and row.period.year))
        period = row.period if is_said else joined(row.period, above)
        if self.is_schedule:
            return None
        if period is None:
            return self._step(row)
        source = next((each for each in self.dated if each.values.get(row.entity) == period), None)
        written = self.entities[row.entity][source.key] if source else column.key if column and column.period else ""
        told = [str(each.values.get(row.entity, "")) for each in self.statuses]
        told += [name for name in (column.names if column and column.period else ()) if STATUS_WORD.fullmatch(name)]
        key = (written, period, *told)
        if key not in self._whens:
            words: Phrase = spell_period(period, day_first=not written[:1].isalpha())
            if source:
                shown = without_marks(written) if period.grain in ("years", "months") or ")" in written else str(words)
                words = Linked(shown, Cell(row.entity, source.key))
            step: str = (
                "year" if period.grain == "years" and period.last_year == (period.year or 0) + 1 else period.grain
            )
            if self._ended and period.date and not source:
                step = "year" if self._ended[1] else "period"
                is_calendar = step == "year" and (period.month, period.day) == (12, 31)
                words = str(period.year) if is_calendar else f"the {step} ended {words}"
            self._whens[key] = When(period, words, step, self._status(period, written, told))
        when = self._whens[key]
        if source and isinstance(when.words, Linked):
            return When(period, Linked(when.words.text, Cell(row.entity, source.key)), when.step, when.status)
        return when

    def _step(self, row: Row) -> When | None:
        if self.counter and isinstance(number := self.counter.values.get(row.entity), Quantity):
            step = plain_words(self.counter.name).split()[0].replace("wk", "week")
            label = Linked(str(int(number.amount)), Cell(row.entity, self.counter.key))
            return When(int(number.amount), t"{step} {label}", step)
        first = self.grid.columns[0]
        if first.role == "period" and isinstance(time := first.values.get(row.entity), Time):
            return When(time, Linked(spell_time(time), Cell(row.entity, first.key)), "time")
        return None

    def _status(self, period: Period, written: str, told: list[str]) -> Status:
        if status := next(filter(None, map(_status_in, (written[-24:], *told))), None):
            return status
        if self._is_outlook or ("*" in written and self._asterisk):
            return self._asterisk or "marked"
        start = period.year or 0, period.sort_key[1], period.day or 0
        return "marked" if start > self._today or any(map(_PLANNED.search, (written[-16:], *told))) else ""


def heading_as_name(column: Column) -> str:
    name = column.name.replace("_", " ")
    return f"“{name}”" if _NO_NAME.match(name) or name.startswith("by ") else f"{'the ' * takes_the(name)}{name}"


@cache
def _id_word(header: str) -> str:
    return thing_in(header) or in_prose(header).replace("#", "number") or "number"


def _status_in(text: str) -> Status:
    return "forecast" if FORECAST.search(text) else "estimated" if _ESTIMATE.search(text) else ""


def _gives_status(column: Column) -> bool:
    """A column of "Actual" and "Forecast"."""
    texts = set(map(str, column.values.values()))
    return column.role == "label" and 0 < len(texts) <= 3 and all(map(STATUS_WORD.fullmatch, texts))
