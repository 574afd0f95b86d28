"""Cells by their row and column, some merged and some hidden, made into a page. Empty ones cost nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

from .errors import InputError
from .pages import Page, RichCell, lines_of

MAX_CELLS = 10_000_000
_MOST_NAMED = 8


@dataclass(slots=True)
class SparseCells:
    """Rows count from 1, as people see them, and columns from 0."""

    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    merged: list[tuple[range, range]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    """Such as #DIV/0!. These cells are missing."""
    uncomputed: list[tuple[int, int]] = field(default_factory=list)
    """The formulas that have no stored result."""


def sparse_page(cells: SparseCells, path: Path, sheet: str = "", hidden: bool = False) -> Page:
    """A cell merged downwards fills each of its rows."""
    no_rows, no_columns = (set(), set()) if hidden else (cells.hidden_rows, cells.hidden_columns)
    where = f"sheet {sheet!r}" if sheet else "a table"
    used = set().union(*cells.rows.values())
    numbers, columns = sorted(cells.rows.keys() - no_rows), sorted(used - no_columns)
    places = _places(columns, no_columns)
    size = sum(len(rows[: len(numbers)]) for rows, _ in cells.merged)
    size += sum(places.get(max(cells.rows[number], default=0), len(places)) for number in numbers)
    if size > MAX_CELLS:
        raise too_large(where, path)
    _fill_merged(cells, numbers, columns, places)
    page = Page(lines_of(_dense_rows(cells, numbers, places, no_rows)), sheet, is_rich=True)
    parts = [
        _listed("column", [column_letters(column) for column in sorted(used & no_columns)]),
        _listed("row", [str(number) for number in sorted(cells.rows.keys() & no_rows)]),
    ]
    if any(parts):
        page.warnings.append(f"{where}: left out the hidden {' and '.join(filter(None, parts))}; {ASK_FOR_HIDDEN}")
    errors, uncomputed = (
        [(row, column) for row, column in faulty if row not in no_rows and column not in no_columns]
        for faulty in (cells.errors, cells.uncomputed)
    )
    if errors:
        listed = _listed("cell", [*map(_address, errors)])
        page.warnings.append(
            f"{where}: an error such as {cells.errors[errors[0]][:20]} is read as missing, in {listed}"
        )
    if uncomputed:
        page.fault = (
            f"in {where}, the formula in {_address(uncomputed[0])} has no stored result; open and save the workbook"
        )
    return page


ASK_FOR_HIDDEN = "`hidden=True` reads what is hidden"


def too_large(where: str, path: Path) -> InputError:
    return InputError(f"{where} spans more than {MAX_CELLS:,} cells; save it as CSV", path)


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


def _address(cell: tuple[int, int]) -> str:
    return f"{column_letters(cell[1])}{cell[0]}"


def _listed(kind: str, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" * (len(names) > _MOST_NAMED)
    return f"{kind}{'s' * (len(names) > 1)} {', '.join(names[:_MOST_NAMED])}{more}" if names else ""


def _places(columns: list[int], hidden: set[int]) -> dict[int, int]:
    """Any run of empty columns shrinks to one, and hidden ones to none."""
    places: dict[int, int] = {}
    place = -1
    for before, column in zip([columns[0] - 1, *columns] if columns else (), columns, strict=False):
        place += 1 + any(between not in hidden for between in range(before + 1, column))
        places[column] = place
    return places


def _within(numbers: list[int], span: range) -> list[int]:
    return numbers[bisect_left(numbers, span.start) : bisect_right(numbers, span.stop - 1)]


def _fill_merged(cells: SparseCells, numbers: list[int], columns: list[int], places: dict[int, int]) -> None:
    for rows, across in cells.merged:
        text, shown = cells.rows.get(rows.start, {}).get(across.start), _within(columns, across)
        if text and shown:
            if len(shown) > 1:
                text = copy(text) if isinstance(text, RichCell) else RichCell(text)
                text.columns = places[shown[-1]] - places[shown[0]] + 1
            for number in _within(numbers, rows):
                row = cells.rows[number]
                for covered in [column for column in row if column in across] if len(shown) > 1 else ():
                    del row[covered]
                row[shown[0]] = text


def _dense_rows(
    cells: SparseCells, numbers: list[int], places: dict[int, int], hidden: set[int]
) -> Iterator[tuple[int, list[str]]]:
    for before, number in zip([0, *numbers], numbers, strict=False):
        if number > before + 1 and any(between not in hidden for between in range(before + 1, number)):
            yield number, []
        row = {places[column]: text for column, text in cells.rows[number].items() if column in places}
        yield number, [row.get(place, "") for place in range(max(row, default=-1) + 1)]
