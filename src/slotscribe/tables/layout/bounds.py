"""Where each table of a page starts, and where its header and its rows end."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from slotscribe.files.pages import Line

from .header_lines import header_end, is_data
from .kinds import Kind, cell_at, column_kinds, heads, is_note, kind_of, lone_cell, names_period

_MOST_PREAMBLE_LINES = 40
_ABOUT_AN_EXPORT = re.compile(
    r".*:$|#|(report|export(ed)?|generated|created|printed|prepared|author|filters?|source|title|date|period|currency"
    r"|run|user|account|version|company|department|rows|records|(last )?updated|data source)\b(?! \d)",
    re.IGNORECASE,
)


class Bounds(NamedTuple):
    above: list[Line]
    header: list[Line]
    """Empty if the first row is plainly data."""
    body: list[Line]
    kinds: list[Kind]


def table_bounds(lines: list[Line], header_lines: int = 0, known: int | None = None) -> Iterator[Bounds]:
    """`known` is a line that is known to be the first table's header."""
    at = 0
    while at < len(lines):
        start = known if known is not None and not at else _header_start(lines, at, header_lines)
        kinds = column_kinds(lines, start + 1)
        if start == known:
            first = start + 1
        elif start >= header_lines and is_data(lines, start, kinds):
            first = start
        else:
            first = max(header_end(lines, start, kinds), min(header_lines, len(lines) - 1))
        end = _body_end(lines, start, first, kinds)
        yield Bounds(lines[at:start], lines[start:first], lines[first:end], kinds)
        at = end


def _header_start(lines: list[Line], first: int, header_lines: int) -> int:
    at = first
    while at < min(len(lines), first + 100):
        if _stands_alone(lines, at):
            at += 1
        elif at >= header_lines and (end := _preamble_end(lines, at)):
            at = end
        else:
            is_one_column = at - first > 10 and all(lone_cell(line) for line in lines[at + 1 : at + 3])
            return first if is_one_column else at
    # One column, whose title can be told only by the gap under it.
    return first + 1 if len(lines) > first + 3 and lines[first + 1].after_gap else first


def _stands_alone(lines: list[Line], at: int) -> bool:
    """A lone cell to the right is the top of a header, unless a gap parts them."""
    cells, below = lines[at].cells, lines[at + 1 : at + 2]
    if len(cells) == 1 or cells[0].startswith("# "):
        return len(cells) == 1 or not below or len(below[0].cells) != len(cells)
    return lone_cell(lines[at]) is not None and all(line.after_gap or len(line.cells) == 1 for line in below)


def _preamble_end(lines: list[Line], start: int) -> int | None:
    """An export says what it is in a few short lines, which are no table, before the header of a real one."""
    width, is_apart = len(lines[start].cells), False
    for at in range(start + 1, min(len(lines) - 1, start + _MOST_PREAMBLE_LINES)):
        line = lines[at]
        is_apart |= line.after_gap
        if lone_cell(line):
            continue
        is_stacked = line.cells[0] in ("", lines[start].cells[0]) or not lines[start].cells[0]
        is_short = is_apart and max(width, len(line.cells)) <= 2
        if is_short and _ABOUT_AN_EXPORT.match(line.cells[0]) and not _opens_table(lines, at):
            continue
        if is_apart or (len(line.cells) > width and width <= 2 and not is_stacked and not _is_group(lines[start])):
            if _is_wider_header(lines, at, width) or (is_apart and _opens_table(lines, at)):
                end = next((index for index in range(start + 1, at) if lines[index].after_gap), at)
                return None if _is_table(lines[start:end]) else end
            return None
        width = max(width, len(line.cells))
    return None


def _is_group(line: Line) -> bool:
    return getattr(line.cells[-1], "columns", 1) > 1


def _is_table(lines: list[Line]) -> bool:
    rows = [line.cells for line in lines if lone_cell(line) is None]
    if len(rows) < 2:
        return False
    is_about_export = any(_ABOUT_AN_EXPORT.match(cells[0]) for cells in rows[1:]) or rows[0][0].endswith(":")
    if max(map(len, rows)) > 2:
        return not is_about_export or (len(rows) > 2 and len(set(map(len, rows))) == 1)
    kinds = [kind for cells in rows[1:] if (kind := kind_of(cells[1])) != "blank"]
    numbers = sum(kind in ("number", "year", "measured") for kind in kinds)
    if 2 * numbers > len(kinds):
        return not is_about_export or numbers == len(kinds) > 1 or numbers > 4
    return len(rows) > 12 or (len(rows) > 3 and not is_about_export and len(set(kinds)) == 1)


def _is_wider_header(lines: list[Line], at: int, width: int) -> bool:
    cells = lines[at].cells
    if len(cells) <= width or not all(cells[1:]) or "number" in map(kind_of, cells):
        return False
    below = [len(line.cells) for line in lines[at + 1 : at + 20] if len(line.cells) > 1]
    return bool(below) and median(below) > width


def _opens_table(lines: list[Line], at: int) -> bool:
    cells = lines[at].cells
    if "number" in map(kind_of, cells):
        return False
    headed = [cells[column] for column in heads(cells, column_kinds(lines, at + 1))]
    if len(headed) == 1 and kind_of(headed[0]) == "text" and cells[0]:
        # One word among numbers, such as "late" or "<5", may be only a cell.
        pairs = pairwise(lines[max(0, at - 50) : at])
        above = (line.cells for before, line in pairs if not line.after_gap and lone_cell(before) is None)
        is_a_value = any(headed[0] in other[1:] and other[0] != cells[0] for other in above)
        is_titled = lone_cell(lines[at - 1]) is not None
        return is_titled or not (is_a_value or not headed[0][0].isalpha() or headed[0].islower() > cells[0].islower())
    return any(kind_of(cell) != "year" for cell in headed) or (bool(headed) and (not cells[0] or _are_years(headed)))


def _are_years(cells: Sequence[str]) -> bool:
    """Amounts may look like years, but hardly like a run of them."""
    years = [int(cell[:4]) for cell in cells if kind_of(cell) == "year"]
    return len(set(years)) > 1 and all(abs(after - before) == 1 for before, after in pairwise(sorted(set(years))))


def _body_end(lines: list[Line], start: int, first: int, kinds: list[Kind]) -> int:
    header = [line.cells for line in lines[start:first]]
    named = max(map(len, header), default=len(kinds))
    width = max(len(kinds), named)
    probe = next((column for column, kind in enumerate(kinds) if column and kind == "number"), 0)
    is_dated = probe and any(names_period(cell) for line in header for cell in line[1:])
    last_row = None
    is_apart = False
    for at in range(first, len(lines)):
        _, cells, after_gap = lines[at]
        is_apart |= after_gap
        if len(cells) == 1 or (not cells[0] and not any(cells[:-1]) and kind_of(cells[-1]) in ("text", "unit")):
            continue
        if last_row is not None and at + 1 < len(lines):
            if cells in header:
                is_new = at > last_row + 1 and is_apart and cells == header[0]
            elif is_apart:
                is_new = _opens_table(lines, at) or _has_other_width(lines, at, width)
            else:
                is_new = len(cells) > named and _is_wider_header(lines, at, named) and _opens_table(lines, at)
                if is_dated and not is_new and not _is_plain_amount(cell_at(cells, probe)):
                    is_new = _heads_again(lines, at, kinds, header)
            if is_new:
                between = range(last_row + 1, at)
                titles = (i for i in between if lines[i].after_gap and not is_note(lines[i].cells[-1]))
                return next(titles, at if is_apart else last_row + 1)
        last_row, is_apart = at, False
    return len(lines)


def _is_plain_amount(cell: str) -> bool:
    """A quick test that spares most rows the full one."""
    return cell[:1].isdecimal() and " " not in cell and not (len(cell) > 3 and cell[:2] in ("19", "20"))


def _has_other_width(lines: list[Line], at: int, width: int) -> bool:
    """Tables of words alone can be told apart only by their shapes."""
    own = lines[at].cells
    if len(own) == width or not all(own) or any(kind_of(cell) != "text" for cell in own) or is_note(own[0]):
        return False
    if len(own) > width:
        return _is_wider_header(lines, at, width)
    above, below = lines[max(0, at - 3) : at], lines[at + 1 : at + 3]
    return (
        len(below) == 2
        and all(len(a.cells) in (1, width) for a in above)
        and {len(b.cells) for b in below} == {len(own)}
    )


def _heads_again(lines: list[Line], at: int, kinds: list[Kind], header: list[list[str]]) -> bool:
    """A statement goes on under other periods, with no gap."""
    cells = lines[at].cells
    headed = [cells[column] for column in heads(cells, kinds)]
    if not headed:
        return False
    if all(kind_of(cell) == "year" for cell in headed):
        is_dated = _are_years(headed) and len(headed) == len(cells) - 1 and (not cells[0] or not header[-1][0])
    else:
        is_dated = all(map(names_period, headed)) and (len(headed) > 1 or not cells[0])
    return is_dated and "number" in column_kinds(lines, at + 1)
