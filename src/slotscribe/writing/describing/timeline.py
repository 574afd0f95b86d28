"""How a sentence names a period, and whether that period's figures are still to come."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from typing import Literal

from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Column, Grid, Row, joined
from slotscribe.tables.grid_columns import plain_words
from slotscribe.tables.table import Entity
from slotscribe.values.footnotes import without_marks
from slotscribe.values.spelling import spell_period, spell_time
from slotscribe.values.value import Period, Quantity, Time

from .phrases import Linked, Phrase, listed

type Status = Literal["", "forecast", "estimated", "budgeted", "marked"]
"""A period that is "marked" has an asterisk that the table does not explain, or lies in the future."""

STATUS_WORD = re.compile(
    r"\(?\b(?:actuals?|forecast|projected|projection|estimated?|est|budget|plan|fcst)\b\.?\)?", re.I
)
YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
_FORECAST = re.compile(
    r"\b(?:forecast\w*|project(?:ed|ions?)|predict\w+|outlook|expected|fcst)\b|(?<=\d) ?\(?F\)?$", re.I
)
_PLANNED = re.compile(r"(?:^|\d\W*)(?:budget|plan(?:ned)?|target|request(?:ed)?|proposed)\b|(?<=\d) ?\(?[PB]\)?$", re.I)
_ESTIMATE = re.compile(r"\b(?:estimate[ds]?|est|provisional|preliminary)\b|(?<=\d) ?\(?E\)?$", re.I)
_ENDED = re.compile(
    r"\b(?:(years?|twelve months|12 months|5[23] weeks)|months|quarters?|periods?)[ -]end(?:ed|ing)\b", re.I
)
_OVER_A_PERIOD = re.compile(r"\b(?:revenues?|sales|profit|ebitda|fees|expense|activities|net (?:income|loss))\b", re.I)
_ON_A_DAY = re.compile(r"\b(?:accrued|deferred|prepaid|balance|payable|receivables?|total assets)\b", re.I)
_RELATIVE = re.compile(r"\(?\b(this|current|last|prior|previous)[ _](year|quarter|month|week|period)\b\)?", re.I)
_STEPS = frozenset({"week", "wk", "day", "month", "quarter", "hour", "year", "period", "sprint"})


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
        if isinstance(self.words, str) and self.words.startswith(("this ", "last ")):
            return self.words
        return t"{self.preposition} {self.words}"


def within(whens: list[When]) -> Phrase:
    """ "in 2019", "in both 2018 and 2019"."""
    return t"{whens[0].preposition} {'both ' * (len(whens) == 2)}{listed(when.words for when in whens)}"


class Timeline:
    def __init__(self, grid: Grid, entities: list[Entity], notes: list[str]) -> None:
        self.grid, self.entities = grid, entities
        self._relative = _date_relative_columns(grid)
        self.dated = [column for column in grid.columns if column.role == "period" and column.values]
        self.counter = next((column for column in grid.columns[:2] if self._counts_steps(column)), None)
        self.statuses = [column for column in grid.columns if _gives_status(column)]
        texts = [*(column.key for column in grid.columns), *(v for c in self.dated for v in c.values.values())]
        self.is_schedule = any(isinstance(text, str) and "thereafter" in text.lower() for text in texts)
        """Payments that fall due year by year are no history."""
        marks = {entities[row.entity].get(column.key, "") for column in self.dated for row in grid.rows}
        marks |= {column.key for column in grid.columns}
        self._is_outlook = bool(_FORECAST.search(grid.title)) and not (
            self.statuses or any("*" in text or _status_in(text) for text in marks)
        )
        """Whether the title speaks of a forecast, and nothing tells where that begins."""
        self._asterisk: Status = "" if grid.rows_are_measures else "marked"
        if note := next((note for note in notes if note.lstrip().startswith("*")), None):
            self._asterisk = _status_in(note)
        self._grain = _grain_of_dates(grid)
        self._span = _span_before_dates(grid, notes)
        self._whens: dict[object, When] = {}
        self._of_rows: dict[int, When | None] = {}
        self._today = date.today().timetuple()[:3]

    def shorter(self) -> dict[str, str]:
        """For later mentions: "2024" for "the year ended May 31, 2024", and "May" for "May 2024" if all lie in 2024."""
        whens = [when for when in self._whens.values() if isinstance(when.key, Period)]
        years = {when.key.year for when in whens if isinstance(when.key, Period)}
        if self._span == "year":
            ended = {str(when.words) for when in whens if str(when.words).startswith("the year ended")}
            return {words: words[-4:] for words in ended if len(years) == len(ended)}
        if len(years) != 1 or any(when.step not in ("day", "month", "quarter") for when in whens):
            return {}
        spelled = (when.words.text if isinstance(when.words, Linked) else str(when.words) for when in whens)
        return {words: re.sub(r",? \d{4}$", "", words) for words in spelled}

    def when(self, row: Row, column: Column | None = None) -> When | None:
        if column and column.period:
            return self._relative.get(column) or self._when(row, column)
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
        if self._grain and period.date:
            period = Period(self._grain, period.year, month=period.month if self._grain == "month" else None)
        if key not in self._whens:
            words, step = self._words(period, written, source is not None)
            self._whens[key] = When(period, words, step, self._status(period, written, told))
        when = self._whens[key]
        if source and isinstance(when.words, str):
            return When(period, Linked(when.words, Cell(row.entity, source.key)), when.step, when.status)
        return when

    def _words(self, period: Period, written: str, is_in_a_cell: bool) -> tuple[str, str]:
        """The period's name, and what one such period is called."""
        words = spell_period(period, day_first=not written[:1].isalpha())
        if is_in_a_cell and (period.grain in ("years", "months") or ")" in written):
            words = without_marks(written).replace(" to ", "–")
        if self._span and period.date and not is_in_a_cell:
            is_calendar = self._span == "year" and (period.month, period.day) == (12, 31)
            return str(period.year) if is_calendar else f"the {self._span} ended {words}", self._span
        is_season = period.grain == "years" and period.last_year == (period.year or 0) + 1
        return words, "year" if is_season else period.grain

    def _counts_steps(self, column: Column) -> bool:
        if column.role != "id" or plain_words(column.name).removesuffix(" number") not in _STEPS:
            return False
        amounts = [value.amount for value in column.values.values() if isinstance(value, Quantity)]
        if max(amounts, default=0) - min(amounts, default=0) > 3 * len(amounts) or {0, 99} <= set(amounts):
            return False
        is_undated = not any(each.period for each in self.grid.columns) and not any(r.period for r in self.grid.rows)
        return is_undated and len(amounts) >= len(self.grid.rows) - 1 > 0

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
        if any("budget" in text.lower() for text in (written[-16:], *told)):
            return "budgeted"
        start = period.year or 0, period.sort_key[1], period.day or 0
        return "marked" if start > self._today or any(map(_PLANNED.search, (written[-16:], *told))) else ""


def _date_relative_columns(grid: Grid) -> dict[Column, When]:
    """Gives "Last month" and "This month" the years 1 and 2, which set them in order and are never shown."""
    found = {column: match for column in grid.measures if (match := _RELATIVE.search(column.name))}
    places = {column: 1 + (match[1].lower() in ("this", "current")) for column, match in found.items()}
    is_dated = any(column.period or column.role == "period" for column in grid.columns)
    if is_dated or len(set(places.values())) < 2 or len({match[2].lower() for match in found.values()}) > 1:
        return {}
    whens = {}
    for column, match in found.items():
        which, step = match[1].lower(), match[2].lower()
        column.period = Period("year", places[column])
        column.names = tuple(filter(None, (_RELATIVE.sub("", name).strip(" _-") for name in column.names)))
        whens[column] = When(column.period, f"{'the ' * (which not in ('this', 'last'))}{which} {step}", step)
    return whens


def _grain_of_dates(grid: Grid) -> Literal["", "month", "year"]:
    """A spreadsheet stores a month as its first or last day, and a year as 1 January."""
    periods = [*(row.period for row in grid.rows), *(column.period for column in grid.columns)]
    days = {period.date for period in periods if period and period.date}
    if len(days) < 3 or any(row.period and row.period.time and row.period.time.seconds for row in grid.rows[:50]):
        return ""
    if all(day.day == 1 for day in days):
        return "year" if all(day.month == 1 for day in days) else "month"
    are_ends = all(day.day == monthrange(day.year, day.month)[1] for day in days)
    return "month" if are_ends and len({day.month for day in days}) > 4 else ""


def _span_before_dates(grid: Grid, notes: list[str]) -> str:
    """ "year" or "period" if a date above a column is when a span ends: revenue is not earned on one day."""
    if ended := _ENDED.search(" ".join([*(column.key for column in grid.columns[:3]), *notes, grid.title])):
        return "year" if ended[1] else "period"
    days = sorted({column.period.date for column in grid.columns if column.period and column.period.date})
    if len(days) < 2 or (days[-1] - days[-2]).days < 80:
        return ""
    lines = " ".join(f"{row.section} {row.name}" for row in grid.rows[:100])
    return "period" if _OVER_A_PERIOD.search(lines) and not _ON_A_DAY.search(lines) else ""


def _status_in(text: str) -> Status:
    return "forecast" if _FORECAST.search(text) else "estimated" if _ESTIMATE.search(text) else ""


def _gives_status(column: Column) -> bool:
    """A column of "Actual" and "Forecast"."""
    texts = set(map(str, column.values.values())) if column.role == "label" else set()
    return 0 < len(texts) <= 3 and all(map(STATUS_WORD.fullmatch, texts))
