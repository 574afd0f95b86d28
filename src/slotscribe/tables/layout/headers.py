"""From the lines of a header to each column's cells from top to bottom, and its key."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from slotscribe.files.pages import Line
from slotscribe.values.units import unit_in

from .kinds import Kind, cell_at, is_unit, kind_of, lone_cell, names_period

_LONGEST_GROUP_IN_KEY = 40
_ABOUT_PERIODS = re.compile(r"\b(years?|quarters?|months|weeks|fiscal|ended|ending|as (of|at))\b", re.I)


class Header(NamedTuple):
    levels: list[tuple[str, ...]]
    names: list[str]
    """Empty for a column with no header, and not yet unique."""
    notes: list[str]


def read_header(lines: Sequence[Line], kinds: Sequence[Kind], width: int) -> Header:
    rows = [[_one_line(cell_at(line.cells, column)) for column in range(width)] for line in lines]
    corner = [row[0] for row in rows if row[0] and unit_in(row[0])[1].scale > 1 and kinds[:1] == ["text"]]
    if len(rows) == 1:
        return _dated_by_neighbours(Header([(cell,) if cell else () for cell in rows[0]], rows[0], corner))
    notes, units = corner, [""] * width
    upper: list[tuple[Line, list[str]]] = []
    values = [column for column, kind in enumerate(kinds) if column and kind not in ("text", "blank")]
    for index, (line, row) in enumerate(zip(lines, rows, strict=True)):
        lone = lone_cell(line)
        if len(line.cells) == 1 and index == len(rows) - 1 and upper:
            upper[-1][1][0] = row[0]
        elif lone and (len(line.cells) == 1 or _is_general_unit(line, rows, values)):
            notes += [] if lone in notes else [_one_line(lone)]
        elif index and any(row[1:]) and _holds_units(row, upper):
            units = [below or above for above, below in zip(units, _spread_merged(line, row), strict=True)]
            units[0] = (
                "" if re.fullmatch(r"\W*(units?)?\W*", units[0], re.IGNORECASE) or units[0] == rows[0][0] else units[0]
            )
        else:
            upper.append((line, row))
    if not upper:
        upper, units = [(lines[-1], rows[-1])], [""] * width
    lowest = [next((row[column] for _, row in reversed(upper) if row[column]), "") for column in range(width)]
    filled = [_spread(line, row, _below(upper[at + 1 :], lowest), kinds) for at, (line, row) in enumerate(upper[:-1])]
    filled.append(_spread_merged(*upper[-1]))
    stacks = [[cell for cell, _ in groupby(filter(None, cells))] for cells in zip(*filled, strict=True)]
    for column in range(2, width):
        if not stacks[column][len(stacks[column - 1]) - 1 :] and not lowest[column] and column in values:
            stacks[column] = stacks[column - 1] if stacks[column] or units[column] else []
    names = [_name(stack) for stack in stacks]
    counts = Counter(names)
    names = [f"{n} {unit}".strip() if counts[n] > 1 or not n else n for n, unit in zip(names, units, strict=True)]
    if is_unit(names[0]):
        names[0] = ""
    levels = [(*stack, unit) if unit else tuple(stack) for stack, unit in zip(stacks, units, strict=True)]
    return _dated_by_neighbours(Header(levels, names, notes))


def _one_line(cell: str) -> str:
    return " ".join(cell.split())


def _name(stack: list[str]) -> str:
    return " ".join([*(cell for cell in stack[:-1] if len(cell) <= _LONGEST_GROUP_IN_KEY), *stack[-1:]])


def _holds_units(row: list[str], upper: list[tuple[Line, list[str]]]) -> bool:
    """Under a line that names every column, words such as "staff" may stand among known units."""
    cells = [cell for cell in row[1:] if cell.strip("-–")]
    is_named = bool(upper) and not row[0] and all(upper[-1][1]) and len(set(upper[-1][1])) == len(row)
    return bool(upper) and (all(map(is_unit, cells)) or (is_named and any(map(is_unit, cells))))


def _is_general_unit(line: Line, rows: list[list[str]], values: list[int]) -> bool:
    """Whether a lone "(in millions)" is centred under all the columns, and not meant for the one above it."""
    text, column = line.cells[-1], len(line.cells) - 1
    if not is_unit(text):
        return False
    if getattr(text, "columns", 1) >= len(values) or "except" in text.lower():
        return len(values) > 1 or unit_in(text)[1].scale > 1
    dated = {at for row in rows for at, cell in enumerate(row) if at and cell and names_period(cell)}
    is_centred = len(values) > 2 and column in values[1:-1]
    return unit_in(text)[1].scale > 1 and (len(dated) > 1 or column in dated or is_centred)


def _below(lower: list[tuple[Line, list[str]]], lowest: list[str]) -> list[str]:
    """What a group's extent is judged by: the next line that names several columns."""
    return next((row for _, row in lower if sum(map(bool, row[1:])) > 1), lowest)


def _spread_merged(line: Line, row: list[str]) -> list[str]:
    spread = list(row)
    for column, cell in enumerate(line.cells[: len(row)]):
        for covered in range(column + 1, min(len(row), column + getattr(cell, "columns", 1))):
            spread[covered] = row[column]
    return spread


def _spread(line: Line, row: list[str], below: list[str], kinds: Sequence[Kind]) -> list[str]:
    """Give each group's name to all its columns. A merged cell is saved in the first; a printed one is centred."""
    if any(getattr(cell, "columns", 1) > 1 for cell in line.cells):
        return _spread_merged(line, row)
    first = 1 if kinds[:1] != ["number"] or not row[0] else 0
    marks = [column for column in range(first, len(row)) if row[column]]
    under = list(below)
    for column in range(first + 1, len(row)):
        if not below[column] and not row[column] and cell_at(kinds, column) not in ("blank", ""):
            under[column] = "\0"  # Continues the cell on its left.
    columns = [column for column in range(first, len(row)) if under[column]]
    spread = list(row)
    for run in _groups(columns, under, marks):
        own = [column for column in marks if column in run and not row[column].endswith((" of", " and"))]
        if len(own) == 1 and _is_centred(row[own[0]], own[0], run, under, kinds, len(marks)):
            for column in run:
                spread[column] = row[own[0]]
        elif own and not (len(own) > 1 and own[-1] - own[0] == len(own) - 1 and _is_wrapped(own, run, under)):
            for column in run:
                spread[column] = spread[column] or (spread[column - 1] if column > own[0] else "")
    return spread


def _groups(columns: list[int], below: list[str], marks: list[int]) -> list[list[int]]:
    """The runs of columns that could share a name: cut where names start to repeat, or else where periods end."""
    cycles: list[list[int]] = [[]]
    seen: set[str] = set()
    for column in columns:
        if below[column] in seen and below[column] != "\0":
            cycles.append([])
            seen.clear()
        seen.add(below[column])
        cycles[-1].append(column)
    if len(cycles) > 1:
        # Columns before the first group, such as a second label, belong to no cycle.
        if below[cycles[1][0]] in (names := [below[column] for column in cycles[0]]):
            cycles[0] = cycles[0][names.index(below[cycles[1][0]]) :]
        is_wrapped = len(cycles[0]) == 1 < len(cycles[-1])
        if not is_wrapped and all(sum(column in marks for column in cycle) == 1 for cycle in cycles):
            return cycles
    runs: list[list[int]] = []
    was_period = None
    for column in columns:
        is_period = was_period if below[column] == "\0" else kind_of(below[column]) in ("year", "period")
        if is_period != was_period or not runs or column > runs[-1][-1] + 1:
            runs.append([])
        runs[-1].append(column)
        was_period = is_period
    if len(marks) > 1 and marks[0] == columns[0] and not _ABOUT_PERIODS.search(below[marks[0]]):
        starts = {run[0] for run in runs}
        if not starts <= set(marks) and all(run[0] in marks or not set(run) & set(marks) for run in runs):
            return [columns]
    return runs


def _is_centred(name: str, column: int, run: list[int], below: list[str], kinds: Sequence[Kind], marks: int) -> bool:
    if column == run[0]:
        return True
    if any(cell_at(kinds, other) == "text" for other in run):
        return False
    is_dated = all(kind_of(below[other]) in ("year", "period") for other in run)
    repeats = sum(cell == below[column] for cell in below) > 1
    if is_dated or repeats:
        return is_dated or (marks > 1 and not is_unit(below[column]))
    return column == run[-1] == run[0] + 1 or (marks == 1 and names_period(name) and not is_unit(below[column]))


def _is_wrapped(marks: list[int], run: list[int], below: list[str]) -> bool:
    """Names side by side are one column wide each, so the last does not run on over a different column."""
    last = marks[-1]
    return last < run[-1] and below[last + 1] != "\0" and not (is_unit(below[last]) and is_unit(below[last + 1]))


def _dated_by_neighbours(header: Header) -> Header:
    """In "2019, % of total, 2018, % of total", each share is of the year on its left."""
    counts = Counter(header.names)
    repeated = [column for column, name in enumerate(header.names) if name and counts[name] > 1]
    if not repeated or not all(c and counts[n := header.names[c - 1]] == 1 and names_period(n) for c in repeated):
        return header
    levels, names = list(header.levels), list(header.names)
    for column in repeated:
        levels[column] = tuple(dict.fromkeys((*levels[column - 1], *levels[column])))
        names[column] = _name(list(levels[column]))
    return Header(levels, names, header.notes)
