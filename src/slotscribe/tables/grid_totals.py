"""Finds the rows and columns that total others, by their words and by their numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from slotscribe.values.value import Quantity

from .grid import Column, Grid, Row

_TOTAL = r"(?:grand |sub ?-? ?)?totals?|totale|totaal|summe|gesamt|insgesamt|合计|合計|总计|итого"
_SURE = re.compile(
    rf"(?:{_TOTAL})\b.*|.*\b(?:{_TOTAL})\W*|(?:sum|overall|all|average|avg|mean|median|combined)\W*"
    r"|all (?:\w+ )?\w+s\W*|(?:overall|national|global|world|company|group|weighted) average\W*",
    re.I,
)
_ONLY_TOTAL = re.compile(rf"(?:{_TOTAL})\W*", re.I)
_OTHERS = re.compile(r"all (?:the )?others?\b|all (?:blacks|stars|saints)", re.I)
_LIKELY = re.compile(r"|.*\b(?:net|gross|all|overall|sum|world|worldwide|global|consolidated|company|ytd)\b.*", re.I)
_TOTALLED = re.compile(
    r"\b(?:sales|revenues?|income|costs?|expenses?|assets|liabilities|equity|debt|cash|profit|net|gross|operating|amount"
    r"|company|group|world|market|us|uk|europe|americas?|asia|population|votes|regions|countries|states|ages|adults|items"
    r"|products|stores|segments|industries|sectors|respondents|users|customers|teams|departments|categories)\b"
)
_FACTOR = re.compile(r"(?<![a-z])(?:price|rate|unit.?cost)$", re.I)
_MOST_TESTED_ROWS = 300  # Beyond this, only rows whose words hint at a total are added up.
_LONGEST_RUN = 60


@lru_cache(maxsize=4096)
def is_total_word(label: str) -> bool:
    return bool(_SURE.fullmatch(label)) and not _OTHERS.match(label)


def mark_totals(grid: Grid, texts: dict[int, list[str]]) -> None:
    """`texts` holds each row's words outside the measures."""
    columns = [column for column in grid.measures if column.unit.name != "%"]
    # The rows that no total has taken in yet. A subtotal stands in for its parts.
    pending: list[Row] = []
    for index, row in enumerate(grid.rows):
        words = texts[row.entity]
        # Past a row's name, "average" and "all" are ordinary values.
        is_named = any(map(is_total_word, words[:1])) or any(map(_ONLY_TOTAL.fullmatch, words[1:]))
        is_likely = is_named or (row.period is None and bool(grid.naming) and bool(_LIKELY.fullmatch(" ".join(words))))
        is_likely |= not words and row.period is None and index == len(grid.rows) - 1 > 2 and len(columns) > 1
        if is_likely or (len(grid.rows) <= _MOST_TESTED_ROWS and row.period is None):
            if run := _run_above(row, pending, columns, is_likely):
                row.parts = tuple(part.entity for part in pending[-run:])
                del pending[-run:]
            elif is_likely:
                row.parts = _run_below(row, grid.rows[index + 1 : index + 1 + _MOST_TESTED_ROWS], columns, texts)
        row.is_total = bool(row.parts) or (is_named and not _is_a_name(grid, index, words, columns))
        if not row.is_total or (row.parts and row.parts[0] < row.entity):
            pending.append(row)
    _mark_columns(grid)


def _is_a_name(grid: Grid, index: int, words: list[str], columns: list[Column]) -> bool:
    """Total is also a company, Total Recall a film and All Souls a college. These rows do not add up."""
    label = words[0].lower()
    if grid.rows[index].section or not columns or not label.startswith(("total", "all ")):
        return False
    is_inside = 0 < index < len(grid.rows) - 1
    if label.startswith("total ") and words[0].istitle() and not _TOTALLED.search(label) and index < len(grid.rows) - 1:
        return not any(is_total_word(text) for other in grid.rows[:300] for text in other.labels if text != words[0])
    own, *others = (_number(columns[0], row) for row in (grid.rows[index], *grid.rows[max(0, index - 1) : index + 2]))
    if not own or own.amount <= 0:
        return False
    if label.startswith("all "):
        is_exceeded = any(other and other.amount > own.amount for other in others)
        return is_exceeded and words[0].istitle() and not _TOTALLED.search(label)
    return is_inside and len(columns) == 1 and bool(others[0] and own.amount < others[0].amount)


def _number(column: Column, row: Row) -> Quantity | None:
    value = column.values.get(row.entity)
    return value if isinstance(value, Quantity) and value.unit != "%" else None


def _run_above(row: Row, pending: list[Row], columns: list[Column], is_likely: bool) -> int:
    run = pending[::-1] if is_likely else pending[: -_LONGEST_RUN - 1 : -1]
    return _length_adding_up(row, run, columns, is_likely)


def _run_below(row: Row, below: list[Row], columns: list[Column], texts: dict[int, list[str]]) -> tuple[int, ...]:
    run = [other for other in below if not any(map(is_total_word, texts[other.entity]))]
    return tuple(part.entity for part in run[: _length_adding_up(row, run, columns, True)])


def _length_adding_up(row: Row, run: Sequence[Row], columns: list[Column], is_likely: bool) -> int:
    """How many rows of `run` add up to `row`, or 0. With no hint in words, the digits must rule out chance."""
    totals = [(column, total) for column in columns if (total := _number(column, row)) and total.amount]
    digits = sum(len(total.amount.normalize().as_tuple().digits) for _, total in totals)
    if not totals or (not is_likely and (len(totals) < 2 or digits < 6)):
        return 0
    if not is_likely and not _first_adds_up(*totals[0], run):
        return 0
    left = [total.amount for _, total in totals]
    for count, other in enumerate(run, 1):
        fitting = 0
        for at, (column, total) in enumerate(totals):
            left[at] -= part.amount if (part := _number(column, other)) else 0
            rounding = min(total.precision * (count // 2), abs(total.amount) / 200) if is_likely else 0
            fitting += abs(left[at]) <= rounding
        # Beside the amounts may stand prices or averages, which do not add up.
        if count > 1 and (fitting == len(totals) or (is_likely and fitting > 1 and 2 * fitting >= len(totals))):
            return count
    return 0


def _first_adds_up(column: Column, total: Quantity, run: Sequence[Row]) -> bool:
    """A quick test on one column, which rules out most rows."""
    parts = (_number(column, other) for other in run)
    return total.amount in accumulate(part.amount if part else 0 for part in parts)


def _mark_columns(grid: Grid) -> None:
    """ "Total" beside other columns sums them up; "Total sales" beside "Staff" is just a measure."""
    measures = grid.measures
    worded = [column for column in measures if any(map(is_total_word, column.names))]
    undated = [column for column in measures if not column.period]
    # An order's total is its price times its quantity, and sums up nothing.
    has_factors = any(_FACTOR.search(column.name) for column in measures)
    for column in measures if len(measures) > 2 else ():
        is_bare = not has_factors and any(is_total_word(name) and len(name.split()) == 1 for name in column.names)
        may_total = worded == [column] or (undated == [column] and len(measures) > 3 and _has_amounts(column))
        column.is_total = is_bare or (may_total and _sums_the_rest(column, measures, grid.rows[:20]))


def _has_amounts(column: Column) -> bool:
    return all(isinstance(value, Quantity) and value.unit != "%" for value in column.values.values())


def _sums_the_rest(column: Column, measures: list[Column], rows: list[Row]) -> bool:
    def fits(row: Row) -> bool:
        parts = (_number(other, row) for other in measures if other is not column)
        total = _number(column, row)
        return total is None or abs(total.amount - sum(part.amount for part in parts if part)) <= total.precision

    return all(map(fits, rows))
