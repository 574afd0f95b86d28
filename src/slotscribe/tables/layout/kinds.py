"""What kind of thing a cell or a line is, as far as layout goes."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from slotscribe.files.pages import Line
from slotscribe.values.cells import read_cell
from slotscribe.values.periods import find_periods, read_period
from slotscribe.values.units import unit_in
from slotscribe.values.value import Period, Quantity
from slotscribe.values.vocabulary import CURRENCIES, NEVER_SCALED

type Kind = Literal["blank", "text", "unit", "year", "period", "number", "measured", "time"]
"""A "measured" cell is a number with a word, such as "53 weeks", which may also be a header."""

_NOTE = re.compile(
    r"[*†‡§¹²³©]|#\s|(?:\(\w\)|\[\w{1,2}\]|\w\))\s?\S|page \d+ of|end of report|copyright\b"
    r"|(?:data )?(?:sources?|notes?|footnotes?|quellen?|fuente|n\.?b\.?)\s?(?:\d\s?)?[:.]|\(?\d+ (?:row|record)s?\b"
    r"|(?:exported|generated|printed|downloaded|created|prepared|(?:last )?updated)(?:\s?:| (?:on|by|at|from|\d))",
    re.I,
)
_NO_VALUE = re.compile(r"tb[acd]|pending|absent|closed|none|nil|unknown|missing|dn[fsp]", re.IGNORECASE)
_SAMPLE_LINES = 12


@lru_cache(maxsize=65536)
def kind_of(cell: str) -> Kind:
    if cell.replace(".", "", 1).isdecimal() and cell != "000":
        return "year" if len(cell) == 4 and "1900" <= cell <= "2100" and "." not in cell else "number"
    value = read_cell(cell)
    if value is None or _NO_VALUE.fullmatch(cell):
        return "blank"
    if isinstance(value, Period):
        return "period"
    if isinstance(value, str):
        return "unit" if is_unit(cell) else "text"
    if not isinstance(value, Quantity):
        return "time"
    if "000" in cell and not value.amount and is_unit(cell):
        return "unit"
    if cell[:4].isdecimal() and read_period(cell):
        return "year"
    return "number" if value.unit is None or value.unit in CURRENCIES or value.unit in NEVER_SCALED else "measured"


def is_unit(text: str) -> bool:
    name, unit = unit_in(text)
    return bool(unit) and not name


def names_period(text: str) -> bool:
    return kind_of(text) in ("year", "period") or bool(find_periods(text))


def is_note(text: str) -> bool:
    return bool(_NOTE.match(text))


def lone_cell(line: Line) -> str | None:
    """The text of a line that has just one."""
    return line.cells[-1] if not any(line.cells[:-1]) else None


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def column_kinds(lines: Sequence[Line], start: int) -> list[Kind]:
    """The usual kind of each column in the lines from `start` to the next gap after some data."""
    sample: list[list[str]] = []
    has_numbers = False
    for line in lines[start : start + 3 * _SAMPLE_LINES]:
        if len(sample) == _SAMPLE_LINES or (line.after_gap and (has_numbers or len(sample) > 1)):
            break
        if lone_cell(line) is None:
            if not has_numbers and "number" in map(kind_of, line.cells[1:]):
                # A short table may have more lines of header than of data.
                has_numbers, sample = True, sample if len(sample) > 4 else []
            sample.append(line.cells)
    width = max(map(len, sample), default=0)
    return [_usual([kind_of(cells[at]) for cells in sample if at < len(cells)]) for at in range(width)]


def _usual(kinds: list[Kind]) -> Kind:
    if len(set(kinds)) == 1:
        return kinds[0]
    counts = Counter(kind for kind in kinds if kind != "blank")
    if counts["number"] and 2 * (counts["number"] + counts["year"] + counts["measured"]) >= counts.total():
        return "number"
    return counts.most_common(1)[0][0]


def heads(cells: Sequence[str], kinds: Sequence[Kind]) -> list[int]:
    """The columns of values in which these cells could only be headers; none, if one is a value like those below."""
    found = []
    for column, (cell, below) in enumerate(zip(cells, kinds, strict=False)):
        if cell and below not in ("blank", "text", "unit"):
            kind = kind_of(cell)
            if kind == below or (kind == "number" and below in ("year", "measured")):
                return []
            if kind != "blank" and (column or kind == "text") and not (kind == "year" and below == "period"):
                found.append(column)
    return found
