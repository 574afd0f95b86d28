"""Text whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from .errors import InputError
from .pages import Line, Page, lines_of

_SAMPLE_ROWS = 100
_NO_SEPARATOR = "\x1f"
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def delimited_page(text: str, path: Path) -> Page:
    if "\0" in text:
        raise InputError("the file is not UTF-8 text; save it as UTF-8", path)
    if declared := re.match(r'"?sep=(.)"?\n', text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text, usual="\t" if path.suffix.lower() in (".tsv", ".txt") else ",")
    widths: set[int] = set()
    lines = lines_of(_rows(text, separator, path, widths))
    if separator == "," and _starts_with_title(text, lines):
        lines[0].cells[:] = [", ".join(lines[0].cells)]
    return Page(lines, separator=separator, is_ragged=len(widths - {0, 1}) > 1)


def _starts_with_title(text: str, lines: list[Line]) -> bool:
    """As in "Sales, spring 2024": a space follows its commas, and none follows those of the header under it."""
    first, second, third, *_ = [*text[:10_000].lstrip("\n").split("\n", 3), "", ""]
    is_prose = '"' not in first and 0 < first.count(", ") == first.rstrip(",").count(",")
    is_header = all(second.split(",")) and "," in second and ", " not in second and not any(map(str.isdecimal, second))
    return is_prose and is_header and len(lines) > 2 and any(map(str.isdecimal, third))


def _rows(text: str, separator: str, path: Path, widths: set[int]) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    has_rules, has_formulas = "---" in text or "===" in text, '="' in text
    try:
        for cells in reader:
            if has_formulas:  # Exports write ="007" so that Excel keeps the zeros.
                cells = [kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell for cell in cells]
            if not (has_rules and _is_rule(cells)):
                widths.add(len(cells))
                yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        cause = 'a quote is not closed; put quotes around the whole cell, and write a quote inside it as ""'
        if "limit" in str(error):
            cause = f"a cell is longer than {csv.field_size_limit():,} characters, or a quote is not closed"
        raise InputError(cause, path, line) from None


def _is_rule(cells: list[str]) -> bool:
    """The dashes that a database's shell or a Markdown table draws."""
    drawn = "".join(cells)
    return len(drawn) > 4 and not drawn.strip("-=+|: ") and all(len(cell.strip()) > 2 for cell in cells if cell)


def _separator(text: str, usual: str) -> str:
    """Pick the separator that cuts most rows into the same number of cells; none, if most rows hold none."""
    sample = text[: csv.field_size_limit()]

    def fit(separator: str) -> tuple[float, bool, int]:
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows = [cells for cells in islice(reader, _SAMPLE_ROWS) if any(cells) and not _is_rule(cells)]
        widths = [len(cells) for cells in rows]
        split = Counter(width for width in widths if width > 1)
        if not split or (widths[0] == widths[-1] == 1 and split.total() <= len(rows) / 2 and not _holds_table(rows)):
            return 0, False, 0
        width, count = split.most_common(1)[0]
        return count / len(widths), widths[0] > 1, width

    fits = {separator: fit(separator) for separator in (usual, "\t", ";", ",", "|") if separator in sample}
    best = max(fits, key=fits.__getitem__, default=usual)
    return best if best in fits and fits[best][0] else _NO_SEPARATOR


def _holds_table(rows: list[list[str]]) -> bool:
    """Whether the rows that are cut are a header and numbers, as a short table between its title and notes is."""
    cut = [at for at, cells in enumerate(rows) if len(cells) > 1]
    numbered = [any(map(str.isdecimal, "".join(rows[at][1:]))) for at in cut]
    return 2 < len(cut) == cut[-1] - cut[0] + 1 and all(numbered[1:]) and not numbered[0]
