"""Excel's .xlsx and .xlsm, read in one pass that keeps only the cells that hold something."""

import datetime as dt
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from slotscribe.files.archive import elements, local_name, opened
from slotscribe.files.sparse import MAX_CELLS, SparseCells, too_large

from .date_formats import date_format, shown_date
from .format_codes import BUILT_IN
from .number_formats import shown_number
from .worksheet import Worksheet

_KIND = "an Excel workbook"
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_TRUE = ("1", "true")
_COLUMNS = 16_384
_DIGITS = "0123456789"


def worksheets(path: Path) -> Iterator[Worksheet]:
    with opened(path, _KIND) as archive:
        main = next(part for kind, part in _related(archive, "").values() if kind == "officeDocument")
        related = _related(archive, main)
        book = _Book(archive, dict(related.values()), path)
        sheets = []
        for element in elements(archive, main, "workbookPr", "sheet"):
            if local_name(element) == "workbookPr":
                book.is_1904 |= element.get("date1904") in _TRUE
            elif key := next((value for name, value in element.items() if name.endswith("}id")), None):
                sheets.append((_decoded(element.get("name", "")), element.get("state", "visible"), *related[key]))
        for name, state, kind, part in sheets:
            if kind == "worksheet":
                yield Worksheet(name, state != "visible", partial(book.cells, part, name))


def _related(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the name of each part that a part points to, by its id."""
    folder, name = posixpath.split(part)
    return {
        link.get("Id"): (
            link.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in elements(archive, posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    }


def _decoded(text: str) -> str:
    """Excel writes what XML cannot hold as _x000D_, and such words of the user's as _x005F_x000D_."""
    if "_x" not in text:
        return text
    text = _ESCAPES.sub(lambda run: bytes.fromhex(re.sub("[_x]", "", run[0])).decode("utf-16-be", "replace"), text)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _text(string: Any) -> str:
    """Less its phonetic guides."""
    if len(string) == 1 and not len(string[0]):
        return _decoded(string[0].text or "").strip()
    runs = (run.text or "" for run in string.iter("{*}t") if local_name(run.getparent()) != "rPh")
    return _decoded("".join(runs)).strip()


@lru_cache(maxsize=_COLUMNS)
def _column(letters: str) -> int:
    if not (letters.isalpha() and len(letters) <= 3):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def _area(reference: str) -> tuple[range, range]:
    corners = reference.replace("$", "").split(":")
    rows = [int(corner[len(corner.rstrip(_DIGITS)) :]) for corner in corners]
    columns = [_column(corner.rstrip(_DIGITS)) for corner in corners]
    return range(rows[0], rows[-1] + 1), range(columns[0], columns[-1] + 1)


class _Book:
    def __init__(self, archive: ZipFile, parts: dict[str, str], path: Path) -> None:
        self.archive, self.path, self.is_1904 = archive, path, False
        present = {kind: part for kind, part in parts.items() if part in archive.NameToInfo}
        shared = present.get("sharedStrings")
        self.strings = [_text(string) for string in elements(archive, shared, "si")] if shared else []
        self.formats: dict[str | None, str] = {}
        codes = {str(number): code for number, code in BUILT_IN.items()}
        for listed in elements(archive, present["styles"], "numFmts", "cellXfs") if "styles" in present else ():
            for index, style in enumerate(listed.iterchildren("{*}numFmt", "{*}xf")):
                if local_name(style) == "numFmt":
                    codes[style.get("numFmtId")] = _decoded(style.get("formatCode", "General"))
                else:
                    self.formats[str(index)] = codes.get(style.get("numFmtId"), "General")
        self.formats[None] = self.formats.get("0", "General")

    def cells(self, part: str, name: str) -> SparseCells:
        cells, number, count = SparseCells(), 0, 0
        for element in elements(self.archive, part, "row", "col", "mergeCell"):
            is_hidden = element.get("hidden") in _TRUE or float(element.get("ht") or element.get("width") or 1) == 0
            match local_name(element):
                case "row":
                    number = int(element.get("r") or number + 1)
                    if row := self._row(element, number, cells):
                        cells.rows[number] = row
                    if is_hidden:
                        cells.hidden_rows.add(number)
                    if (count := count + len(row)) > MAX_CELLS:
                        raise too_large(f"sheet {name!r}", self.path)
                case "col" if is_hidden:
                    first, last = int(element.get("min", "")), int(element.get("max", ""))
                    cells.hidden_columns.update(range(max(0, first - 1), min(last, _COLUMNS)))
                case "mergeCell":
                    cells.merged.append(_area(element.get("ref", "")))
        return cells

    def _row(self, element: Any, number: int, cells: SparseCells) -> dict[int, str]:
        row, column = {}, -1
        for cell in element:
            column = _column(address.rstrip(_DIGITS)) if (address := cell.get("r")) else column + 1
            if not len(cell):
                continue
            kind, stored, is_formula = cell.get("t", "n"), None, False
            for child in cell:
                if (tag := str(child.tag)[-2:]) == "}v":
                    stored = child.text
                elif tag == "is":
                    kind, stored = "inline", _text(child)
                is_formula |= tag == "}f"
            if kind == "e":
                cells.errors[number, column] = stored or ""
            elif stored is None and is_formula and kind == "n":
                cells.uncomputed.append((number, column))
            elif stored and (text := self._shown(kind, stored, self.formats.get(cell.get("s"), "General"))):
                row[column] = text
        return row

    def _shown(self, kind: str, stored: str, number_format: str) -> str:
        match kind:
            case "s":
                return self.strings[int(stored)]
            case "n":
                if number_format == "General" and stored.isdecimal():
                    return stored
                is_whole = stored.lstrip("-").isdecimal() and len(stored) < 300
                return shown_number(int(stored) if is_whole else float(stored), number_format, self.is_1904)
            case "b":
                return "TRUE" if stored in _TRUE else "FALSE"
            case "d" if (form := date_format(number_format)) and stored[:4].isdecimal():
                return shown_date(dt.datetime.fromisoformat(stored).replace(tzinfo=None), form)
            case "str":
                return _decoded(stored).strip()
        return stored
