"""The tables of a Markdown, HTML or Word document, each with its caption or heading."""

import re
from pathlib import Path
from typing import Any

from .markup import HEADINGS, read_markup, words_of
from .pages import Line, Page
from .sparse import MAX_CELLS, SparseCells, sparse_page, too_large

_MOST_COLUMNS = 1000  # The widest span that browsers follow.
_LONGEST_NOTE = 100
_BEFORE, _AFTER = ("$", "€", "£", "¥", "$("), (")", "%", ")%", "%)")
_CAPTION = re.compile(r"table \d", re.IGNORECASE)


def markup_pages(path: Path) -> list[Page]:
    pages, heading = [], ""
    for element in read_markup(path).iter("table", *HEADINGS):
        if element.tag != "table":
            heading = words_of(element)
        elif holds_data(element) and (page := table_page(element, path)).lines:
            caption = element.find("caption")
            page.title = heading if caption is None else words_of(caption)
            page.notes = [heading] if caption is not None and heading else []
            # A short line beside a table may give its unit. Longer ones are the document's prose.
            beside = (element.getprevious(), element.getnext())
            lines = ["" if each is None or each.tag != "p" else words_of(each) for each in beside]
            if caption is None and _CAPTION.match(lines[0]) and len(lines[0]) <= _LONGEST_NOTE:
                page.title, lines[0] = lines[0], heading
            page.notes += [line for line in lines[:1] if 0 < len(line) <= _LONGEST_NOTE and not line.endswith(".")]
            page.notes += [line for line in lines[1:] if line.lower().startswith(("*", "†", "source", "note"))]
            pages.append(page)
    return pages


def holds_data(table: Any) -> bool:
    """One that holds other tables only lays out a page."""
    return table.find(".//table") is None and table.get("role") != "presentation"


def table_page(table: Any, path: Path) -> Page:
    cells, header_lines, size = SparseCells(), 0, 0
    busy_until: dict[int, int] = {}
    rows = sorted(table.iter("tr"), key=lambda row: row.getparent().tag == "tfoot")
    for number, row in enumerate(rows, 1):
        column = 0
        for cell in row.iter("td", "th"):
            while busy_until.get(column, 0) > number:
                column += 1
            down, across = _span(cell, "rowspan", len(rows)), _span(cell, "colspan", _MOST_COLUMNS)
            if (size := size + down * across) > MAX_CELLS:
                raise too_large("a table", path)
            if text := words_of(cell):
                cells.rows.setdefault(number, {})[column] = text
            if down > 1 or across > 1:
                cells.merged.append((range(number, number + down), range(column, column + across)))
                busy_until |= dict.fromkeys(range(column, column + across), number + down)
            column += across
        is_header = row.getparent().tag == "thead" or (row.find("td") is None and len(row) > 1)
        header_lines += is_header and number in cells.rows and header_lines == len(cells.rows) - 1
    _join_split_amounts(cells)
    page = sparse_page(cells, path)
    page.header_lines = header_lines
    if not header_lines and (pairs := [row for row in rows if len(row) > 1]) and all(map(_is_named_value, pairs)):
        page.lines.insert(sum(len(row) == 1 for row in rows[:1]), Line(0, ["name", "value"]))
        page.header_lines = 1
    return page


def _is_named_value(row: Any) -> bool:
    return [cell.tag for cell in row] == ["th", "td"]


def _join_split_amounts(cells: SparseCells) -> None:
    """Financial filings line up their digits by giving $, % and the closing bracket cells of their own."""
    is_split = False
    named = next((row for row in cells.rows.values() if len(row) > 1), {})
    for row in cells.rows.values():
        for column in sorted(row):
            if column in named and row.get(column) == "%":
                continue  # A column of units.
            if (
                row.get(column) in _BEFORE
                and not {column, column + 1} <= named.keys()
                and any(map(str.isdecimal, row.get(column + 1, "")))
            ):
                row[column + 1], is_split = row.pop(column) + row[column + 1], True
            elif row.get(column) in _AFTER and row.get(column - 1, "")[-1:].isdecimal() and _is_open(row, column):
                row[column - 1], is_split = row[column - 1] + row.pop(column), True
    if is_split:
        # What is left under each of the header's cells is one column.
        narrowest = sorted({across for _, across in cells.merged if across.start and len(across) > 1}, key=len)
        for across in narrowest[:_MOST_COLUMNS]:
            found = [[column for column in across if column in row] for row in cells.rows.values()]
            if all(len(columns) < 2 for columns in found):
                for row, columns in zip(cells.rows.values(), found, strict=True):
                    if columns:
                        row[across.start] = row.pop(columns[0])


def _is_open(row: dict[int, str], column: int) -> bool:
    return (")" in row[column]) == ("(" in row[column - 1])


def _span(cell: Any, name: str, most: int) -> int:
    digits = cell.get(name, "1").strip()
    return min(most, int(digits[:9]) or 1) if digits.isdecimal() else 1
