"""Delimited files and workbooks as pages, and as a plain list of rows under one header."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose
from pathlib import Path
from statistics import median
from typing import NamedTuple

from slotscribe.values.cells import read_amount

from .columns import find_column
from .delimited import delimited_page
from .errors import InputError
from .inputs import read_text, refuse_larger
from .pages import Page, RichCell
from .sparse import ASK_FOR_HIDDEN
from .workbooks.reading import READERS, workbook_pages

EXCEL_SUFFIXES = tuple(READERS)
SUFFIXES = (".csv", ".tsv", *EXCEL_SUFFIXES)
MAX_BYTES = 500_000_000

_SAMPLE_ROWS = 100
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale|totaal):?", re.IGNORECASE)

logger = logging.getLogger(__name__)

type Grid = list[tuple[int, list[str]]]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Every column, with "" for an empty cell."""


@dataclass(slots=True)
class Sheet:
    path: Path
    columns: list[str]
    rows: list[Row]

    def column(self, name: str) -> str:
        """Return the header's spelling of a column that must be there."""
        if found := find_column(name, self.columns):
            return found
        raise InputError(f"no column {name!r}; the columns are {', '.join(self.columns)}", self.path)


def read_pages(path: Path, worksheet: str | None = None, hidden: bool = False) -> list[Page]:
    refuse_larger(path, MAX_BYTES, "a spreadsheet")
    if path.suffix.lower() not in EXCEL_SUFFIXES:
        return [delimited_page(read_text(path), path)]
    return workbook_pages(path, worksheet, hidden)


def read_sheet(path: Path, expect: Sequence[str] = (), worksheet: str | None = None, hidden: bool = False) -> Sheet:
    """Read the rows under the header. Columns to `expect` help to find the header and the worksheet."""
    grid = _chosen_grid(read_pages(path, worksheet, hidden), expect, path)
    if not grid:
        raise InputError("the file is empty", path)
    start = _row_naming(expect, grid)
    if start is None:
        start = _first_row_after_title(grid)
    header, body = grid[start][1], [row for row in grid[start + 1 :] if row[1] != grid[start][1]]
    if _starts_with_units(body):
        raise InputError("this row seems to hold units, not data; move them into the header", path, body[0][0])
    if _ends_with_totals(body):
        logger.warning("%s, line %d: left out, as it is a row of totals", path, body.pop()[0])
    named = {index: " ".join(name.split()) for index, name in enumerate(header) if name}
    if repeated := [name for name, count in Counter(named.values()).items() if count > 1]:
        raise InputError(f"two columns are named {repeated[0]!r}; rename one", path, grid[start][0])
    # pandas and R save their row numbers in a first column with no name.
    numbered = 0 not in named and all(cells[0].isdecimal() for _, cells in body)
    unnamed = [index for index in range(numbered, max(len(cells) for _, cells in grid)) if index not in named]
    rows = []
    for line, cells in body:
        if stray := next((cells[index] for index in unnamed if index < len(cells) and cells[index]), None):
            cause = f"{stray[:40]!r} is in a column with no name; name it, or put quotes around a cell that was split"
            raise InputError(cause, path, line)
        rows.append(Row(line, {name: cells[index] if index < len(cells) else "" for index, name in named.items()}))
    return Sheet(path, list(named.values()), rows)


def _row_naming(columns: Sequence[str], grid: Grid) -> int | None:
    if not columns:
        return None
    for index, (_, cells) in enumerate(grid[:_SAMPLE_ROWS]):
        if all(find_column(name, cells) for name in columns):
            # A title may be the same word as a column.
            header = _first_row_after_title(grid)
            return header if header > index and all(find_column(name, grid[header][1]) for name in columns) else index
    return None


def _first_row_after_title(grid: Grid) -> int:
    """A title is lone cells, or a block that is narrower than the header and has a blank row under it."""
    sample = grid[:_SAMPLE_ROWS]
    start = 0
    for index, (line, cells) in enumerate(sample[1:], 1):
        above = max(len(row) for _, row in sample[:index])
        below = [len(row) for _, row in sample[index + 1 :]]
        set_apart = line > sample[index - 1][0] + 1 and all(cells[1:]) and below and median(below) > above
        if len(cells) > above and (above == 1 or set_apart):
            start = index
    return start


def _starts_with_units(body: Grid) -> bool:
    """Whether the first row has no name and no digit, and fills only columns of numbers."""
    if len(body) < 3 or any(re.search(r"\d", cell) for cell in body[0][1]):
        return False
    filled = [index for index, cell in enumerate(body[0][1]) if cell.strip("-–")]
    below = [cells[index] for index in filled for _, cells in body[1:] if index < len(cells) and cells[index]]
    return len(body[0][1]) > 1 and not body[0][1][0].strip("-–") and bool(below) and all(c[0].isdigit() for c in below)


def _ends_with_totals(body: Grid) -> bool:
    """Whether the last row calls itself a total, and holds the sum of a column."""
    if len(body) < 3 or not _TOTAL.fullmatch(next(filter(None, body[-1][1]))):
        return False
    for index, cell in enumerate(body[-1][1]):
        if total := read_amount(cell):
            above = (read_amount(cells[index]) for _, cells in body[:-1] if index < len(cells))
            if isclose(sum(filter(None, above)), total, rel_tol=0.001):  # Cells may show rounded numbers.
                return True
    return False


def _chosen_grid(pages: list[Page], expect: Sequence[str], path: Path) -> Grid:
    shown = [page for page in pages if page.lines and not page.is_hidden] or [page for page in pages if page.lines]
    grids = {
        page.sheet: [(line.number, _plain(line.cells) if page.is_rich else line.cells) for line in page.lines]
        for page in shown
    }
    faults = {page.sheet: page.fault for page in pages}
    likely = (
        [title for title, grid in grids.items() if _row_naming(expect, grid) is not None]
        or [title for title, grid in grids.items() if sum(len(cells) > 1 for _, cells in grid) > 1]
        or list(grids)
    )
    if len(likely) > 1:
        raise InputError(f"several sheets hold data ({', '.join(likely)}); name one, or save it alone", path)
    if fault := next(filter(None, map(faults.get, likely or faults)), None):
        raise InputError(fault, path)
    for warning in (warning for page in pages if page.sheet in likely or not likely for warning in page.warnings):
        logger.warning("%s, %s", path, warning.removesuffix(f"; {ASK_FOR_HIDDEN}"))
    return grids[likely[0]] if likely else []


def _plain(cells: list[str]) -> list[str]:
    return [cell.signed or str(cell) if isinstance(cell, RichCell) else cell for cell in cells]
