"""Lists of values from TXT, CSV and Excel files."""

import math
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from slotscribe.files import sheets
from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_lines
from slotscribe.values.digits import readings

from .grammar import Mention, Rows, Values

MAX_WEIGHT = 1e15


def given_list(name: str, given: Any, files: list[object]) -> Values:
    """Read `values.txt`, `table.csv:column`, a range or strings, and add any file to `files`."""
    if isinstance(given, range | Rows):
        return given
    if not isinstance(given, str | os.PathLike):
        return unique(item if isinstance(item, Mention) else Mention.of(str(item)) for item in given)
    match = re.fullmatch(r"(.+?\.(?:csv|tsv|txt|xls[xm]?)):(.+)", os.fspath(given), re.I)
    path, column = (Path(match[1]), match[2]) if match else (Path(given), None)
    files.append(path)
    return read_list(name, path, column)


def read_list(
    name: str,
    path: Path,
    column: str | None = None,
    sheet: str | None = None,
    weight: str | None = None,
    value: str | None = None,
    synonyms: str | None = None,
) -> Values:
    """`weight`, `value` and `synonyms` name further columns. A table with no `column` gives whole rows."""
    if path.suffix.lower() not in (".txt", *sheets.SUFFIXES):
        raise InputError("a list must be a .txt, .csv, .tsv, .xlsx, .xls or .ods file", path)
    if not path.is_file():
        raise InputError("no such file", path)
    if path.suffix.lower() == ".txt" and not column:
        values: Values = unique(Mention.of(line) for _, line in read_lines(path))
    else:
        table = sheets.read_sheet(path, [each for each in (column, weight, value, synonyms) if each], sheet)
        column, weight, value, synonyms = (
            table.column(each) if each else None for each in (column, weight, value, synonyms)
        )
        if column is None and len(others := [each for each in table.columns if each != weight]) == 1:
            column = _only_column(name, others[0], path)
        if column is None and (value or synonyms):
            raise InputError("value and synonyms need a column of mentions; add column: NAME", path)
        rows = [row for row in table.rows if column is None or row.cells[column]]
        if weight and path.suffix.lower() not in sheets.EXCEL_SUFFIXES:
            _refuse_points_for_thousands(rows, weight, path)
        weights = [parse_weight(row.cells[weight] or "1", path, row.line) if weight else 1 for row in rows]
        weighed = [(row.cells, each) for row, each in zip(rows, weights, strict=True) if each]
        if column is None:
            cells = [{key: _cell(text) for key, text in row.items() if text and key != weight} for row, _ in weighed]
            values = Rows(cells, [each for _, each in weighed])
        else:
            values = unique(
                mention
                for row, each in weighed
                for mention in spellings(
                    _cell(row[column]),
                    map(_cell, re.split(r"[|;\n]", row[synonyms])) if synonyms else (),
                    each,
                    row[value] or None if value else None,
                )
            )
    if not values:
        raise InputError("the list has no values", path)
    return values


def spellings(text: str, synonyms: Iterable[str], weight: float = 1, value: str | None = None) -> list[Mention]:
    """Return an entry and its synonyms, all standing for `value`, or else for the entry."""
    others = [synonym for synonym in synonyms if synonym.strip()]
    canonical = value or (text.strip() if others else None)
    return [Mention.of(spelling, weight, canonical) for spelling in (text, *others)]


def unique(mentions: Iterable[Mention]) -> list[Mention]:
    """Leave out blanks and repeats: a value that fills many rows of a table is still one value."""
    first: dict[tuple[str, str | None], Mention] = {}
    for mention in mentions:
        if mention.tokens:
            first.setdefault((mention.text, mention.value), mention)
    return list(first.values())


def parse_weight(text: object, file: str | os.PathLike[str] | None, line: int | None) -> float:
    point, comma = readings(str(text))
    if "," in str(text) and point and comma:
        raise InputError(
            f"the comma in the weight {text} could mark decimals or thousands; use 1.5 or 1500", file, line
        )
    try:
        weight = float(next(each for each in (point, comma, str(text)) if each is not None))
    except ValueError:
        weight = math.nan
    if weight != 0 and not 1 / MAX_WEIGHT <= weight <= MAX_WEIGHT:
        raise InputError(f"a weight must be a number from 0 to {MAX_WEIGHT:.0e}, not {text!r}", file, line)
    return int(weight) if weight.is_integer() else weight


def _refuse_points_for_thousands(rows: list[sheets.Row], column: str, path: Path) -> None:
    dotted = [row for row in rows if "." in row.cells[column]]
    if 0 < len(dotted) < len(rows) and all(all(readings(row.cells[column])) for row in dotted):
        cause = f"the point in the weight {dotted[0].cells[column]} could mark decimals or thousands; use 1.5 or 1500"
        raise InputError(cause, path, dotted[0].line)


def _cell(text: str) -> str:
    """A line break in a cell is layout."""
    return " ".join(text.split())


def _only_column(name: str, header: str, path: Path) -> str:
    if sheets.find_column(header, [name, f"{name}s", "name", "names", "value", "values"]):
        return header
    cause = f"is {header!r} a header? If so, name it as the column ({path.name}:{header}); if not, add a header row"
    raise InputError(cause, path)
