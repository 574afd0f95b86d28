"""Excel's .xls, from before 2007."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import xlrd

from slotscribe.files.archive import damaged
from slotscribe.files.errors import InputError
from slotscribe.files.sparse import SparseCells

from .format_codes import BUILT_IN
from .number_formats import shown_number
from .worksheet import Worksheet


def worksheets(path: Path) -> Iterator[Worksheet]:
    data = path.read_bytes()
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True)
    except Exception:  # xlrd lets through whatever a damaged record makes it raise.
        if data[:1024].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            raise InputError("this is a web page with the name of a workbook; rename it to .html", path) from None
        raise damaged(path, "an Excel workbook") from None
    for sheet in book.sheets():
        yield Worksheet(sheet.name, sheet.visibility != 0, partial(_cells, book, sheet))


def _cells(book: Any, sheet: Any) -> SparseCells:
    cells = SparseCells()
    cells.merged = [(range(top + 1, end + 1), range(left, right)) for top, end, left, right in sheet.merged_cells]
    cells.hidden_rows = {row + 1 for row, about in sheet.rowinfo_map.items() if about.hidden}
    cells.hidden_columns = {column for column, about in sheet.colinfo_map.items() if about.hidden or not about.width}
    codes = {key: form.format_str or "General" for key, form in book.format_map.items()}
    codes |= {key: code for key, code in BUILT_IN.items() if key not in (5, 6, 7, 8, 42, 44)}  # These hold a currency.
    for number, row in enumerate(sheet.get_rows(), 1):
        for column, cell in enumerate(row):
            text = ""
            match cell.ctype:
                case xlrd.XL_CELL_TEXT:
                    text = cell.value.strip()
                case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
                    code = codes.get(book.xf_list[cell.xf_index].format_key, "General")
                    text = shown_number(cell.value, code, book.datemode == 1)
                case xlrd.XL_CELL_BOOLEAN:
                    text = "TRUE" if cell.value else "FALSE"
                case xlrd.XL_CELL_ERROR:
                    cells.errors[number, column] = xlrd.error_text_from_code.get(cell.value, "")
            if text:
                cells.rows.setdefault(number, {})[column] = text
    return cells
