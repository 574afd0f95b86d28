"""OpenDocument's .ods, which keeps each cell's text beside its value."""

import datetime as dt
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from slotscribe.files.archive import elements, local_name, opened
from slotscribe.files.pages import RichCell
from slotscribe.files.sparse import MAX_CELLS, SparseCells, too_large

from .number_formats import shown_number
from .worksheet import Worksheet

_OFFICE, _STYLE, _TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{n}:1.0}}" for n in ("office", "style", "table"))
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ROWS, _COLUMNS = 1_048_576, 16_384
_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}


def worksheets(path: Path) -> Iterator[Worksheet]:
    with opened(path, "an OpenDocument spreadsheet") as archive:
        hidden_styles = set()
        cells, number, column, count = SparseCells(), 1, 0, 0
        for element in elements(archive, "content.xml", "table-properties", "table-column", "table-row", "table"):
            is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            match local_name(element):
                case "table-properties" if element.get(f"{_TABLE}display") == "false":
                    hidden_styles.add(element.getparent().get(f"{_STYLE}name"))
                case "table-column":
                    first, column = column, min(_COLUMNS, column + _count(element, "columns-repeated"))
                    cells.hidden_columns.update(range(first, column) if is_hidden else ())
                case "table-row":
                    rows = range(number, number := min(_ROWS + 1, number + _count(element, "rows-repeated")))
                    row = _row(element, rows.start, cells)
                    if (count := count + len(row) * len(rows)) > MAX_CELLS:
                        raise too_large("a sheet", path)
                    cells.rows.update((each, dict(row)) for each in (rows if row else ()))
                    cells.hidden_rows.update(rows if is_hidden and (row or len(rows) < 1000) else ())
                case "table":
                    is_hidden = element.get(f"{_TABLE}style-name") in hidden_styles
                    yield Worksheet(element.get(f"{_TABLE}name", ""), is_hidden, lambda done=cells: done)  # type: ignore[misc]
                    cells, number, column, count = SparseCells(), 1, 0, 0


def _count(element: Any, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _row(element: Any, number: int, cells: SparseCells) -> dict[int, str]:
    row: dict[int, str] = {}
    column = 0
    for cell in element.iterchildren("{*}table-cell", "{*}covered-table-cell"):
        columns = range(column, column := min(_COLUMNS, column + _count(cell, "columns-repeated")))
        if local_name(cell) != "table-cell" or not (text := _shown(cell)):
            continue
        if cell.get(_CALC_TYPE) == "error":
            cells.errors[number, columns.start] = text
            continue
        row |= dict.fromkeys(columns, text)
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if down > 1 or across > 1:
            cells.merged.append((range(number, number + down), range(columns.start, columns.start + across)))
    return row


def _shown(cell: Any) -> str:
    text = "\n".join(map(_words, cell.iterchildren("{*}p"))).strip()
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency" | "percentage" as kind:
            number, is_share = float(cell.get(f"{_OFFICE}value", "")), kind == "percentage"
            if not text or re.fullmatch(r"#+|-?\d+\.0", text):
                return shown_number(number, "0.##%" if is_share else "General")
            is_unsigned = number < 0 and not re.search("[-−–(▼▽↓]", text)
            shown = RichCell("-" * is_unsigned + text)
            shown.stored = Decimal(f"{number * (100 if is_share else 1):.15g}")
            return shown
        case "date":
            moment = dt.datetime.fromisoformat(cell.get(f"{_OFFICE}date-value", "")).replace(tzinfo=None)
            # Its order is that of whoever last saved it, as with Excel's default format.
            is_local = re.fullmatch(r"([-\d/.]{6,10}( 00:00(:00)?)?|[-\d]+T.*|\w+ \w+ +\d+ [\d:]{8} \d{4})?", text)
            return moment.isoformat(" ").removesuffix(" 00:00:00") if is_local else text
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value", "").upper()
    return text or cell.get(f"{_OFFICE}string-value", "")


def _words(element: Any) -> str:
    inner = (_SPACES.get(local_name(child)) or _words(child) for child in element)
    return (element.text or "") + "".join(
        words + (child.tail or "") for words, child in zip(inner, element, strict=True)
    )
