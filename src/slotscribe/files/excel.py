"""An Excel workbook's cells as the text that a person sees in them."""

import calendar
import datetime as dt
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from pathlib import Path
from typing import Any

import openpyxl

from .errors import InputError

MAX_UNPACKED_BYTES = 300_000_000
MAX_CELLS = 10_000_000

_LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
_NUMBER_PARTS = re.compile(rf"{_LITERAL}|[#0?.][#0?,.]*(?:E[+-]0+)?|.", re.IGNORECASE)
_DATE_PARTS = re.compile(rf"{_LITERAL}|AM/PM|y+|m+|d+|h+|s+|.", re.IGNORECASE)
# Excel shows these in the order of the reader's country, so the file does not say what its author saw.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}


def read_worksheets(path: Path) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """Return the numbered rows of each visible worksheet. A cell merged downwards fills each of its rows."""
    book = _open(path)
    return {sheet.title: _rows(sheet, path) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _open(path: Path, **options: bool) -> Any:
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            if size <= MAX_UNPACKED_BYTES:
                return openpyxl.load_workbook(file, keep_links=False, **options)
        except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
            raise InputError("not an Excel workbook, or damaged or locked; save it again as .xlsx", path) from None
    raise InputError(f"the workbook unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB; save it as CSV", path)


def _rows(sheet: Any, path: Path) -> Iterator[tuple[int, list[str]]]:
    if sheet.max_row * sheet.max_column > MAX_CELLS:
        raise InputError(f"sheet {sheet.title!r} spans more than {MAX_CELLS:,} cells; save it as CSV", path)
    merged = {
        (row, area.min_col): sheet.cell(area.min_row, area.min_col)
        for area in sheet.merged_cells.ranges
        for row in range(area.min_row, area.max_row + 1)
    }
    results = None
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [merged.get((line, cell.column), cell) for cell in row]
        for index, cell in enumerate(cells):
            if cell.data_type == "f":
                # openpyxl gives formulas or their results, and among results a missing one looks like an empty cell.
                results = results or _open(path, data_only=True)[sheet.title]
                cell = cells[index] = results[cell.coordinate]
                if cell.value is None and cell.data_type == "n":
                    cause = f"the formula in {cell.coordinate} has no stored result; open and save the workbook"
                    raise InputError(cause, path, line)
            if cell.data_type == "e":
                raise InputError(f"cell {cell.coordinate} shows the error {cell.value}; mend or empty it", path, line)
        yield line, [shown(cell.value, cell.number_format) for cell in cells]


def shown(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(Decimal(f"{value:.15g}" if isinstance(value, float) else value), number_format)
    if isinstance(value, dt.timedelta):
        return _duration(round(value.total_seconds()), number_format.lower())
    if isinstance(value, dt.time):
        value = dt.datetime.combine(dt.date(1900, 1, 1), value)
    if isinstance(value, dt.datetime):
        return re.sub(r" 0?0:00:00$", "", _date(value, _LOCAL_DATES.get(number_format, number_format)))
    return str(value)


def _literal(part: str) -> str:
    if part.startswith("["):
        return part[2:-1].split("-")[0] if part.startswith("[$") else ""
    return "" if part[0] in "_*" else part[1:] if part[0] == "\\" else part.strip('"')


def _number(value: Decimal, number_format: str) -> str:
    sections = number_format.split(";")
    # Sections for negative numbers use colours or brackets; a minus sign is what still reads as a number.
    parts = _NUMBER_PARTS.findall(sections[2] if value == 0 and "0" in "".join(sections[2:3]) else sections[0])
    patterns = [part for part in parts if part[0] in "#0?."]
    if len(patterns) != 1 or not value.is_finite():
        return f"{value:f}"
    whole, _, fraction = patterns[0].upper().partition("E")[0].partition(".")
    scaled = abs(value) * 100 ** parts.count("%") / 1000 ** (len(patterns[0]) - len(patterns[0].rstrip(",")))
    fraction = fraction.rstrip(",")
    if "E" in patterns[0].upper():
        digits = f"{float(scaled):.{len(fraction)}E}"
    else:
        scaled = scaled.quantize(Decimal(10) ** -len(fraction), context=Context(400, ROUND_HALF_UP))
        left, _, right = format(scaled, ",f" if "," in whole.rstrip(",") else "f").partition(".")
        digits = f"{left.zfill(whole.count('0'))}.{right.rstrip('0').ljust(fraction.count('0'), '0')}".rstrip(".")
    text = "".join(digits if part == patterns[0] else _literal(part) for part in parts).strip()
    return "-" + text.removeprefix("+") if value < 0 and scaled else text


def _duration(seconds: int, number_format: str) -> str:
    if "h" not in number_format:
        return f"{seconds // 60}:{seconds % 60:02}"
    return f"{seconds // 3600}:{seconds // 60 % 60:02}" + (f":{seconds % 60:02}" if "s" in number_format else "")


def _date(value: dt.datetime, number_format: str) -> str:
    parts = _DATE_PARTS.findall(number_format.split(";")[0])
    codes = [part.lower() for part in parts]
    units = "".join(code[0] if code[0] in "ymdhs" else " " for code in codes)
    hour = (value.hour % 12 or 12) if "am/pm" in codes else value.hour
    words = {
        "am/pm": "AM" if value.hour < 12 else "PM",
        "yy": f"{value.year % 100:02}",
        "mmm": calendar.month_abbr[value.month],
        "mmmm": calendar.month_name[value.month],
        "ddd": calendar.day_abbr[value.weekday()],
        "dddd": calendar.day_name[value.weekday()],
    }
    text = ""
    for index, (part, code) in enumerate(zip(parts, codes, strict=True)):
        is_minute = units[:index].rstrip().endswith("h") or units[index + 1 :].lstrip().startswith("s")
        month = value.minute if is_minute else value.month
        numbers = {"y": value.year, "m": month, "d": value.day, "h": hour, "s": value.second}
        text += words.get(code) or (f"{numbers[code[0]]:0{len(code)}}" if code[0] in numbers else _literal(part))
    return text
