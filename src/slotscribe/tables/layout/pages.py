"""The rectangles of a sheet, a delimited file or a table in a document."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError
from slotscribe.files.pages import Line, Page, lines_of
from slotscribe.tables.table import Block

from .bodies import read_body
from .bounds import Bounds, table_bounds
from .headers import Header, read_header
from .kinds import cell_at, column_kinds, is_note, is_unit, kind_of, lone_cell
from .rectangle import Placed, Rectangle, unique_keys

_DEFAULT_SHEET = re.compile(r"(sheet|tabelle|feuil(le)?|hoja|foglio|blad|planilha|arkusz|лист|data|table)? ?\d*", re.I)
_SAMPLE_LINES = 100


def page_rectangles(page: Page, path: Path, expect: Sequence[str] = ()) -> list[Rectangle]:
    """Columns to `expect` help to find the header."""
    found: list[Rectangle] = []
    strays = []
    for lines in _side_by_side(page.lines, bool(expect)):
        if found and all(lone_cell(line) for line in lines) and (len(lines) < 3 or lines[1].after_gap):
            strays += [str(line.cells[-1]) for line in lines]
            continue
        every = list(table_bounds(lines, page.header_lines, _line_naming(expect, lines)))
        for bounds in every:
            if not bounds.header and not bounds.above and len(every) == 1 and page.separator and not found:
                cause = "the file seems to have no header, as its first row holds numbers; add a row of column names"
                raise InputError(cause, path, bounds.body[0].number)
            found.append(_rectangle(bounds, page, path, has_sections=not expect))
    for rectangle in found[:1]:
        rectangle.block.notes += strays
    return found


def _line_naming(columns: Sequence[str], lines: list[Line]) -> int | None:
    """The header of a file of one column, which nothing else tells from a title."""
    if not columns or any(len(line.cells) > 1 for line in lines[:_SAMPLE_LINES]):
        return None
    return next((at for at, line in enumerate(lines[:_SAMPLE_LINES]) if find_column(columns[0], line.cells)), None)


def _side_by_side(lines: list[Line], is_one_table: bool) -> Iterator[list[Line]]:
    """Cut the page at each empty column that has a table of its own on the right, or only stray cells."""
    width = max((len(line.cells) for line in lines), default=0)
    empty = set(range(1, width))
    for line in lines:
        if not empty:
            break
        empty.difference_update([column for column, cell in enumerate(line.cells) if cell])
    starts = [column + 1 for column in sorted(empty) if column + 1 not in empty]
    if not starts:
        yield lines
        return
    first = 0
    for start, end in pairwise([*starts, width]):
        if _stands_apart(_cut(lines[:_SAMPLE_LINES], first, start), _cut(lines, start, end), is_one_table):
            yield _cut(lines, first, start)
            first = start
    yield _cut(lines, first, width)


def _cut(lines: list[Line], start: int, end: int) -> list[Line]:
    def rows() -> Iterator[tuple[int, list[str]]]:
        for number, cells, after_gap in lines:
            yield from [(number, [])] if after_gap else []
            yield number, cells[start:end]

    return lines_of(rows())


def _stands_apart(left: list[Line], right: list[Line], is_one_table: bool) -> bool:
    """Otherwise the empty column is only a spacer, as between the years of a statement."""
    wide = [[line for line in part if lone_cell(line) is None] for part in (left, right)]
    if not wide[1]:
        return bool(wide[0]) and all(line.number != wide[0][0].number for line in right[:_SAMPLE_LINES])
    kinds = [column_kinds(part, 1) for part in wide]
    if len(kinds[0]) < 2 or not kinds[1] or kinds[1][0] not in ("text", "period", "year"):
        return False
    if wide[0][0].number != wide[1][0].number or set(wide[0][0].cells) & set(wide[1][0].cells) - {""}:
        return True
    names = [line.cells[0] for line in wide[1]]
    is_whole = all("number" in each[1:] for each in kinds) and len(set(names)) == len(names) and all(names[1:])
    return is_whole and not is_one_table


def _rectangle(bounds: Bounds, page: Page, path: Path, has_sections: bool) -> Rectangle:
    named_width = max(len(line.cells) for line in bounds.header or bounds.body)
    rows, below = read_body(bounds, max(named_width, len(bounds.kinds)), has_sections)
    width = max(named_width, max((len(row.cells) for row in rows), default=0))
    header = (
        read_header(bounds.header, bounds.kinds, width) if bounds.header else Header([()] * width, [""] * width, [])
    )
    if width > named_width and page.is_ragged:
        line, cells, *_ = next(row for row in rows if len(row.cells) > named_width)
        stray = next(filter(None, cells[named_width:]))
        cause = f"{stray[:40]!r} is in a column with no name; name it, or put quotes around a cell that was split"
        raise InputError(cause, path, line)
    kept = [column for column, name in enumerate(header.names) if name or _holds_data(rows, column, bounds)]
    if len(kept) < width:
        rows = [row._replace(cells=[cell_at(row.cells, column) for column in kept]) for row in rows]
    names = [header.names[column] or _name_for(column, bounds) for column in kept]
    keys = unique_keys(names)
    above = [" ".join(" ".join(line.cells).split()) for line in bounds.above]
    sheet = "" if _DEFAULT_SHEET.fullmatch(page.sheet) else page.sheet
    title = _title(bounds.above, above) or page.title or sheet
    lines = (page.title, *above, *header.notes, *below, *page.notes, sheet)
    notes = [line for line in lines if line and line != title]
    block = Block([], {key: header.levels[column] for key, column in zip(keys, kept, strict=True)}, title, notes)
    rectangle = Rectangle(block, rows, page.sheet, page.is_rich)
    place = f"{f'sheet {page.sheet!r}, ' * bool(page.sheet)}line {(bounds.header or bounds.body)[0].number}"
    if not bounds.header:
        rectangle.warnings.append(f"{place}: this table seems to have no header, so its first row is read as data")
    elif keys != names:
        name = next(name for name, count in Counter(names).items() if count > 1)
        second = keys[names.index(name, names.index(name) + 1)]
        rectangle.warnings.append(f"{place}: two columns are named {name!r}, so the second is read as {second!r}")
    return rectangle


def _holds_data(rows: list[Placed], column: int, bounds: Bounds) -> bool:
    """pandas and R save their row numbers in a first column with no name. Years there are data."""
    if column == 0 and bounds.header and all(row.cells[0].isdecimal() for row in rows):
        return bool(rows) and all(kind_of(row.cells[0]) == "year" for row in rows)
    return any(cell_at(row.cells, column) for row in rows)


def _name_for(column: int, bounds: Bounds) -> str:
    if column == 0 and (kind := cell_at(bounds.kinds, 0)) != "number":
        return {"year": "year", "period": "period"}.get(kind, "name")
    return "value" if column == 1 == len(bounds.kinds) - 1 else f"column {column + 1}"


def _title(lines: list[Line], texts: list[str]) -> str:
    """The nearest line that is more than a unit, a note or a fact about the export, and if it can be, than a date."""
    lone = [text for line, text in zip(lines, texts, strict=True) if lone_cell(line) or len(lines) == 1]
    if titles := [text for text in reversed(lone) if not is_unit(text) and not is_note(text)]:
        return min(titles, key=lambda text: kind_of(text) in ("year", "period"))
    return next(
        (
            str(line.cells[1])
            for line in lines
            if re.fullmatch(r"(report|title):?", line.cells[0], re.I) and line.cells[1:]
        ),
        "",
    )
