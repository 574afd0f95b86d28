"""Where each table of a page starts, and where its header and its rows end."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from slotscribe.files.pages import Line

from .kinds import Kind, cell_at, column_kinds, heads, is_note, is_unit, kind_of, lone_cell, names_period

_MOST_HEADER_LINES = 6
_MOST_PREAMBLE_LINES = 40
_ABOUT_AN_EXPORT = re.compile(
    r".*:$|#|(report|export|generated|created|printed|prepared|author|filters?|source|title|date range|run|user)", re.I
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
        start = known if known is not None and not at else _header_start(lines, at)
        kinds = column_kinds(lines, start + 1)
        if start == known:
            first = start + 1
        elif start >= header_lines and _is_data(lines, start, kinds):
            first = start
        else:
            first = max(_header_end(lines, start, kinds), min(header_lines, len(lines) - 1))
        end = _body_end(lines, start, first, kinds)
        yield Bounds(lines[at:start], lines[start:first], lines[first:end], kinds)
        at = end


def _header_start(lines: list[Line], first: int) -> int:
    at = first
    while at < min(len(lines), first + 100):
        if _stands_alone(lines, at):
            at += 1
        elif end := _preamble_end(lines, at):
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
        if is_apart or (len(line.cells) > width and width <= 2 and line.cells[0] and lines[start].cells[0]):
            if _is_wider_header(lines, at, width) or (is_apart and _opens_table(lines, at)):
                end = next((index for index in range(start + 1, at) if lines[index].after_gap), at)
                return None if _is_table(lines[start:end]) else end
            return None
        width = max(width, len(line.cells))
    return None


def _is_table(lines: list[Line]) -> bool:
    rows = [line.cells for line in lines if lone_cell(line) is None]
    if len(rows) < 2:
        return False
    is_about_export = any(_ABOUT_AN_EXPORT.match(cells[0]) for cells in rows)
    if max(map(len, rows)) > 2:
        return not is_about_export or (len(rows) > 2 and len(set(map(len, rows))) == 1)
    kinds = {kind_of(cells[1]) for cells in rows[1:]} - {"blank"}
    if kinds <= {"number", "year", "measured"}:
        return len(rows) > 2 or not is_about_export
    return len(rows) > 3 and not is_about_export and (len(kinds) == 1 or len(rows) > 8)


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
    return any(kind_of(cell) != "year" for cell in headed) or (bool(headed) and (not cells[0] or _are_years(headed)))


def _are_years(cells: Sequence[str]) -> bool:
    """Amounts may look like years, but hardly like a run of them."""
    years = [int(cell[:4]) for cell in cells if kind_of(cell) == "year"]
    return len(set(years)) > 1 and all(abs(after - before) == 1 for before, after in pairwise(sorted(set(years))))


def _is_data(lines: list[Line], start: int, kinds: list[Kind]) -> bool:
    """Whether a first line holds what the lines below it do. Sizes, ages and rounds head columns in rising order."""
    cells = lines[start].cells
    numbers = [cell for cell, kind in zip(cells, kinds, strict=False) if kind == "number" and cell]
    if not numbers or not cells[0] or any(kind_of(cell) not in ("number", "blank") for cell in numbers):
        return False
    if any(kind == "period" and kind_of(cell) == "text" for cell, kind in zip(cells, kinds, strict=False)):
        return False
    digits = [cell.strip("%+") for cell in numbers]
    is_scale = len(numbers) > 1 and all(map(str.isdecimal, digits)) and _rises(digits)
    if is_scale and len(numbers) < 4:
        below = [line.cells[-len(numbers) :] for line in lines[start + 1 : start + 4]]
        is_scale = not all(all(map(str.isdecimal, cells)) and _rises(cells) for cells in below) or int(digits[0]) < 2
    return not is_scale and "number" in map(kind_of, numbers) and not (kinds[0] == "year" != kind_of(cells[0]))


def _rises(digits: Sequence[str]) -> bool:
    return all(int(before[:18]) < int(after[:18]) for before, after in pairwise(digits))


def _header_end(lines: list[Line], start: int, kinds: list[Kind]) -> int:
    end = start + 1
    for at in range(end, min(len(lines) - 1, start + _MOST_HEADER_LINES)):
        cells = lines[at].cells
        if len(cells) == 1:
            if not is_unit(cells[0]) and _is_complete(lines[start:end], kinds):
                break
        elif _continues_header(lines[start:end], cells, kinds):
            end = at + 1
        else:
            break
    return end


def _is_complete(header: list[Line], kinds: list[Kind]) -> bool:
    """Whether every column that holds something has a name of its own."""
    filled = [column for column, kind in enumerate(kinds) if column and kind != "blank"]
    names = [tuple(cell_at(line.cells, column) for line in header) for column in filled]
    return all(map(any, names)) and len(set(names)) == len(names)


def _continues_header(header: list[Line], cells: list[str], kinds: list[Kind]) -> bool:
    top = header[-1].cells
    if cells == top or len(set(cells)) == 1:
        return False
    headed = [cells[column] for column in heads(cells, kinds)]
    is_under_corner = not cells[0].strip("-–") or cells[0] == top[0]
    if not headed:
        is_all_text = all(kind in ("text", "blank") for kind in kinds) and all(cells[1:]) and len(cells) == len(kinds)
        is_grouped = len(header) == 1 and len(cells) > 2 and (is_under_corner or not top[0])
        return is_all_text and is_grouped and not _is_complete(header, kinds)
    if all(kind_of(cell) == "year" for cell in headed) and not is_under_corner:
        is_dated = any(kind_of(cell) == "year" for line in header for cell in line.cells)
        return not is_dated and (not _is_complete(header, kinds) or is_unit(cells[0]))
    if not any(cells[:-1]) and kind_of(cells[-1]) == "text" and _is_complete(header, kinds):
        return False  # A section's heading, set over the numbers.
    if not top[0] and kind_of(cells[0]) == "text" != kinds[0]:
        return True
    if is_under_corner or is_unit(cells[0]) or not _is_complete(header, kinds):
        return True
    if all(kind_of(cell) == "unit" for cell in headed) or all(map(names_period, headed)):
        return len(headed) > 1 or not top[0] or kind_of(headed[0]) == "unit"
    # A row of data may say "absent" where numbers belong, but hardly something else in each such column.
    are_names = all(cell[0].isupper() for cell in headed)
    return are_names and len(set(headed)) == len(headed) == kinds.count("number") > (1 if top[0] else 0)


def _body_end(lines: list[Line], start: int, first: int, kinds: list[Kind]) -> int:
    header = [line.cells for line in lines[start:first]]
    width = max(len(kinds), *map(len, header), 1)
    probe = next((column for column, kind in enumerate(kinds) if column and kind == "number"), None)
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
                cell = cells[probe] if probe and probe < len(cells) else "0"
                is_plain = cell[:1].isdecimal() and not cell[-1].isalpha() and cell[:2] not in ("19", "20", "30", "31")
                is_new = not is_plain and _heads_again(lines, at, kinds, header)
            if is_new:
                between = range(last_row + 1, at)
                titles = (i for i in between if lines[i].after_gap and not is_note(lines[i].cells[-1]))
                return next(titles, at if is_apart else last_row + 1)
        last_row, is_apart = at, False
    return len(lines)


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
    if not headed or not any(names_period(cell) for line in header for cell in line):
        return False
    if all(kind_of(cell) == "year" for cell in headed):
        is_dated = _are_years(headed) and len(headed) == len(cells) - 1 and (not cells[0] or not header[-1][0])
    else:
        is_dated = all(map(names_period, headed)) and (len(headed) > 1 or not cells[0])
    return is_dated and "number" in column_kinds(lines, at + 1)
