"""The cells of one sheet, delimited file or table in a document, before anything is known of their layout."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple


class RichCell(str):
    """A cell's text, with what else its file says of it."""

    columns = 1
    """How many columns it is merged over."""
    stored: Decimal | dt.datetime | dt.timedelta | None = None
    """The number or date behind the text. 12% is 12."""
    divisor = 1
    """What its format divides the number by, as in 1.2M."""
    is_day_first = False
    signed = ""
    """The number in its usual format, if a section for negatives or zero shows it in another: -1,200 for (1,200)."""


class Line(NamedTuple):
    number: int
    cells: list[str]
    """Stripped, and the last is never empty."""
    after_gap: bool = False


@dataclass(slots=True)
class Page:
    lines: list[Line]
    sheet: str = ""
    title: str = ""
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    is_ragged: bool = False
    """Whether rows differ in their number of separators, as they do when a cell lacks its quotes."""
    is_rich: bool = False
    """Whether any cell may be a `RichCell`."""
    header_lines: int = 0
    """How many lines the markup calls the header, if it does."""
    is_hidden: bool = False
    warnings: list[str] = field(default_factory=list)
    fault: str = ""
    """Why some of its cells cannot be read."""


def lines_of(rows: Iterable[tuple[int, list[str]]]) -> list[Line]:
    """The rows that are not blank, less any empty columns on their left. The cells must be stripped."""
    lines, after_gap, gaps = [], False, 0
    for number, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("```"):
            lines.append(Line(number, cells, after_gap))
            gaps += after_gap
            after_gap = False
        else:
            after_gap = bool(lines)
    if gaps > 1 and gaps == len(lines) - 1:  # Python's csv module on Windows leaves a blank line after every row.
        lines = [Line(number, cells) for number, cells, _ in lines]
    if lines and not any(line.cells[0] for line in lines):
        margin = min(next(at for at, cell in enumerate(line.cells) if cell) for line in lines)
        lines = [Line(number, cells[margin:], after_gap) for number, cells, after_gap in lines]
    return lines
