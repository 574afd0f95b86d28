"""How a column writes what could be read in two ways, decided from all that its file shows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .digits import DIGITS, readings

if TYPE_CHECKING:
    from babel import Locale


@dataclass(frozen=True, slots=True)
class Convention:
    """It settles only what a cell leaves open: 25/11/2019 and 1.234,5 read the same under any convention.

    With `year_month`, 2011-12 is a December and not a season. With `stopwatch`, 12:15 is minutes and seconds.
    With `no_dates`, 11-9-10 is a team's record or a version.
    """

    decimal_comma: bool = False
    day_first: bool = False
    year_month: bool = False
    stopwatch: bool = False
    no_dates: bool = False


USUAL = Convention()


class UnreadableValue(ValueError):
    """A value, format or locale that cannot be understood."""


class AmbiguousColumn(UnreadableValue):
    """A column that reads in two ways. `column` counts from 0, and a locale would settle it."""

    def __init__(self, message: str, column: int) -> None:
        super().__init__(message)
        self.column = column

    def __reduce__(self) -> tuple[type, tuple[str, int]]:
        return type(self), (str(self), self.column)


_NUMBER = re.compile(rf"[^\w.,]*(?:[A-Z]{{1,3}}\W{{0,3}})?({DIGITS})[^\d.,]{{0,12}}\.?")
_DATE = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(?:\d{4}|\d\d)(?:,?[ T]\d\d?:.*|\W*)")
_THREE_NUMBERS = re.compile(r"\d{1,3}( ?[-.] ?)\d{1,3}\1\d{1,3}")
_NOT_DATES = re.compile(r"(?<![a-z])(?:records?|w\W{0,3}[ld]\W{0,3}[ldt]|scores?|versions?|formation|sort code)$", re.I)
_LENGTH_OF_TIME = re.compile(r"duration|elapsed|run ?time|length|(?<![a-z])(?:lap|pace)(?![a-z])", re.I)
_YEAR_MONTH = re.compile(r"\d\d(\d\d)[-/](0[1-9]|1[0-2])")
_STOPWATCH = re.compile(r"(?:2[5-9]|[3-9]\d|\d{3}):[0-5]\d|\d+:[0-5]\d\.\d+")
_MARK = re.compile(r"\d ?[-/.,:]")
_SHAPE = str.maketrans("23456789", "11111111")


@dataclass
class _Evidence:
    """The answers that cells force, and a cell that needs one."""

    shown: set[bool] = field(default_factory=set)
    open_cell: str | None = None


@dataclass
class _Column:
    comma: _Evidence = field(default_factory=_Evidence)
    day_first: _Evidence = field(default_factory=_Evidence)
    year_month: bool = False
    stopwatch: bool = False
    no_dates: bool = False
    mostly_text: bool = False


def conventions_of(
    columns: Sequence[Iterable[str]],
    separator: str | None = None,
    locale: str | None = None,
    names: Sequence[str] = (),
) -> list[Convention]:
    """One convention for each column of a file, whose headers are `names`. Raises `AmbiguousColumn`."""
    conventions, doubts = conventions_and_doubts(columns, separator, locale, names)
    for index, doubt in doubts.items():
        raise AmbiguousColumn(doubt, index)
    return conventions


def conventions_and_doubts(
    columns: Sequence[Iterable[str]], separator: str | None, locale: str | None, names: Sequence[str]
) -> tuple[list[Convention], dict[int, str]]:
    """The doubts say, by column, which cell is left open.

    A column's own cells count first, then the locale, then the other columns, then the separator: spreadsheets write
    semicolons where the comma is the decimal mark.
    """
    doubts: dict[int, str] = {}
    seen = [_examine(cells, names[index] if index < len(names) else "") for index, cells in enumerate(columns)]
    local = convention_in(locale) if locale else None
    commas = {answer for column in seen if not column.mostly_text for answer in column.comma.shown}
    commas = {local.decimal_comma} if local else commas or {separator == ";"}
    orders = {answer for column in seen if not column.mostly_text for answer in column.day_first.shown}
    # Where the decimal mark is a comma, the day comes before the month.
    orders = {local.day_first} if local else orders or ({True} if commas == {True} else set())

    def decide(evidence: _Evidence, elsewhere: set[bool], index: int, choice: str) -> bool:
        answers = evidence.shown if len(evidence.shown) == 1 or (evidence.shown and not local) else elsewhere
        if len(answers) != 1 and evidence.open_cell and not seen[index].mostly_text:
            name = repr(names[index]) if index < len(names) and names[index] else index + 1
            doubts.setdefault(index, f"in column {name}, {evidence.open_cell!r} could have {choice}")
        return answers == {True}

    return [
        Convention(
            decide(column.comma, commas, index, "a decimal mark or a mark between thousands"),
            decide(column.day_first, orders, index, "the day first or the month first"),
            column.year_month,
            column.stopwatch,
            column.no_dates,
        )
        for index, column in enumerate(seen)
    ], doubts


def convention_in(locale: str) -> Convention:
    known = babel_locale(locale)
    pattern = known.date_formats["short"].pattern
    return Convention(known.number_symbols["latn"]["decimal"] == ",", pattern.find("d") < pattern.find("M"))


def babel_locale(locale: str) -> Locale:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(locale.replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise UnreadableValue(f"unknown locale {locale!r}: expected one such as en_US, en_GB or de") from error


def _examine(cells: Iterable[str], name: str) -> _Column:
    column, texts, values = _Column(), 0, 0
    distinct = list(dict.fromkeys(cells))
    shapes: dict[str, bool] = {}
    for cell in distinct:
        if cell.isdecimal():
            values += 1
        elif not _MARK.search(cell):
            texts += cell[:1].isalpha()
        elif (shape := cell.translate(_SHAPE)) in shapes:
            values += 1
        elif number := _NUMBER.fullmatch(cell := cell.strip()):
            if _note_number(column.comma, number[1], cell):
                shapes[shape] = True
            values += _note_date(column, cell) or shape in shapes
        elif _note_date(column, cell):
            values += 1
        else:
            texts += 1
    column.mostly_text = texts > 2 * values + 2
    column.stopwatch |= bool(_LENGTH_OF_TIME.search(name)) and any(":" in cell for cell in distinct[:20])
    column.no_dates = _only_look_like_dates(sample := distinct[:200], name)
    is_stray = column.day_first.open_cell and 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in sample) > len(sample)
    if column.no_dates or is_stray:
        column.day_first = _Evidence()
    return column


def _only_look_like_dates(cells: list[str], name: str) -> bool:
    """Their header shows it, or the cells of the same shape that no calendar has. One may be a slip of the hand."""
    alike = [cell for cell in cells if _THREE_NUMBERS.fullmatch(cell)]
    others = sum(" " in cell or not _note_date(_Column(), cell) for cell in alike)
    return bool(alike) and (4 * others >= len(alike) or bool(_NOT_DATES.search(name)))


def _note_number(evidence: _Evidence, digits: str, cell: str) -> bool:
    point, comma = readings(digits)
    if (point is None) != (comma is None):
        evidence.shown.add(point is None)
    elif point != comma:
        evidence.open_cell = evidence.open_cell or cell
    return point is not None or comma is not None


def _note_date(column: _Column, cell: str) -> bool:
    if date := _DATE.fullmatch(cell):
        first, second = int(date[1]), int(date[3])
        if not (0 < min(first, second) <= 12 and max(first, second) <= 31):
            return False
        if max(first, second) > 12:
            column.day_first.shown.add(first > 12)
        elif first != second and date[2] != ".":
            column.day_first.open_cell = column.day_first.open_cell or cell
    elif month := _YEAR_MONTH.fullmatch(cell):
        column.year_month |= int(month[2]) != (int(month[1]) + 1) % 100
    elif _STOPWATCH.fullmatch(cell):
        column.stopwatch = True
    else:
        return False
    return True
