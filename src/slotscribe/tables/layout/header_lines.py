"""Which lines at the top of a table are its header."""

from collections.abc import Sequence
from itertools import pairwise

from slotscribe.files.pages import Line

from .kinds import Kind, cell_at, heads, is_unit, kind_of, names_period

_MOST_HEADER_LINES = 6


def is_data(lines: list[Line], start: int, kinds: list[Kind]) -> bool:
    """Whether a first line holds what the lines below it do. Sizes, ages and rounds head columns in rising order."""
    cells = lines[start].cells
    if not kinds and start + 1 < len(lines):  # A single column.
        return all(kind_of(line.cells[0]) == "number" for line in lines[start : start + 4])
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


def header_end(lines: list[Line], start: int, kinds: list[Kind]) -> int:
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
    return end + _names_corner(lines, start, end)


def _names_corner(lines: list[Line], start: int, end: int) -> bool:
    """Under several levels, pandas puts the name of the first column on a line of its own."""
    top, below = lines[start].cells, lines[end : end + 30]
    corner = lines[end - 1].cells[0]
    is_merged = not top[0] and getattr(top[-1], "columns", 1) > 1 and corner.isidentifier() and not is_unit(corner)
    is_repeated = len(set(top)) < len(top) and all(top[1:])
    is_pivoted = end > start + 1 and (is_merged or is_repeated) and len(below) > 1
    return is_pivoted and [len(line.cells) for line in below].count(1) == 1 == len(" ".join(below[0].cells).split())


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
