"""Tells a table's rows of data from its section headings and its notes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from slotscribe.files.pages import Line
from slotscribe.tables.grid_totals import is_total_word

from .bounds import Bounds
from .kinds import cell_at, is_note, is_unit, kind_of, names_period
from .rectangle import Placed

_WORDS_OF_A_NOTE = 6
_FAR_BELOW = 20


def read_body(bounds: Bounds, width: int, has_sections: bool = True) -> tuple[list[Placed], list[str]]:
    """The rows and the notes. A name with no values stays a row unless the table shows that it has sections."""
    header = [line.cells for line in bounds.header]
    lines = [line for line in bounds.body if line.cells not in header]
    if width == 1 or any(cells[0].casefold() in ("text", "references") for cells in header):
        return [Placed(line.number, line.cells) for line in lines], []
    end = _end_of_rows(lines, bounds)
    notes = [" ".join(dict.fromkeys(filter(None, line.cells))) for line in lines[end:]]
    del lines[end:]
    lone = {at for at, line in enumerate(lines) if line.cells[0] in ("", line.cells[-1]) and _is_lone(line, bounds)}
    if "text" in bounds.kinds[:1] and cell_at(bounds.kinds, 1) in ("text", "period", "year"):
        _fill_labels_down(lines)
    if not lone or not has_sections:
        return [Placed(number, cells) for number, cells, _ in lines], notes
    asides = {at for at in lone if _is_aside(lines[at].cells[-1])}
    notes = [*(str(lines[at].cells[-1]) for at in sorted(asides)), *notes]
    headings = _headings(lines, sorted(lone - asides), bounds)
    return _under_headings(lines, headings, asides), notes


def _fill_labels_down(lines: list[Line]) -> None:
    """A pivot table names each group once. It shows by the same second labels coming back in each group."""
    bare = [line.cells for line in lines if not line.cells[0] and line.cells[1]]
    if len(bare) < max(2, len(lines) / 5) or not lines[0].cells[0]:
        return
    groups = accumulate([line.cells[0] for line in lines], _own_or_above)
    places = [(group, line.cells) for group, line in zip(groups, lines, strict=True) if cell_at(line.cells, 1)]
    counts = Counter(cells[1] for _, cells in places)
    are_distinct = len({(group, cells[1]) for group, cells in places}) == len(places)
    if are_distinct and 2 * sum(counts[cells[1]] > 1 for cells in bare) > len(bare):
        for group, cells in places:
            cells[0] = group


def _own_or_above(above: str, own: str) -> str:
    return own or above


def _is_lone(line: Line, bounds: Bounds) -> bool:
    """A lone cell on the right is data unless it is words in a column of numbers."""
    cells = line.cells
    if len(cells) == 1:
        return True
    if len(cells) > 2 and len(set(cells)) == 1:  # pandas and web pages repeat a merged cell.
        return " " in cells[0] and kind_of(cells[0]) == "text" and not {"number", "period"}.isdisjoint(bounds.kinds)
    is_among_numbers = cell_at(bounds.kinds, len(cells) - 1) == "number" or (
        len(cells) > max((len(line.cells) for line in bounds.header), default=len(cells))
    )
    return not any(cells[:-1]) and is_among_numbers and kind_of(cells[-1]) in ("text", "unit", "period")


def _is_aside(text: str) -> bool:
    return is_note(text) or (is_unit(text) and not text.isalpha())


def _end_of_rows(lines: list[Line], bounds: Bounds) -> int:
    """Notes start at the first line below the last row that is marked as one, set apart, or a sentence."""
    last = len(lines)
    while last > 1 and (
        _is_lone(lines[last - 1], bounds) or _is_source(lines[last - 1].cells) or _is_stray(*lines[last - 2 : last])
    ):
        last -= 1
    longest = max((len(line.cells[0].split()) for line in lines[max(0, last - 50) : last]), default=0)
    for at in range(last, len(lines)):
        text = next(filter(None, lines[at].cells))
        is_sentence = len(text.split()) >= max(_WORDS_OF_A_NOTE, longest + 2)
        is_long = is_sentence or (text.endswith(".") and len(text.split()) > max(3, longest))
        is_apart = lines[at].after_gap and not any(line.after_gap for line in lines[1:last])
        if is_apart or is_long or _is_aside(text) or len(lines[at].cells) > 1 or (lines[at].after_gap and " " in text):
            return at
    return len(lines)


def _is_stray(above: Line, line: Line) -> bool:
    return line.after_gap and line.number > above.number + _FAR_BELOW and not any(line.cells[:-1])


def _is_source(cells: list[str]) -> bool:
    """As "Source:, national accounts" is, or a note that a comma has cut."""
    if not (is_note(cells[0]) or re.fullmatch(r"sources?|notes?", cells[0], re.I)):
        return False
    return all(kind_of(cell) != "number" for cell in cells[1:]) and (len(cells) <= 3 or ":" in cells[0])


def _headings(lines: list[Line], lone: list[int], bounds: Bounds) -> set[int]:
    alone = set(lone)
    rows = [at for at in range(len(lines)) if at not in alone]
    lone = [at for at in lone if rows and at < rows[-1]]
    if not lone:
        return set()
    totals = [lines[at].cells[0].casefold() for at in rows if is_total_word(lines[at].cells[0])]
    has_totals = bool(totals) or any(not lines[at].cells[0] for at in rows)
    is_dated = any(cell and names_period(cell) for line in bounds.header for cell in line.cells[1:])
    is_statement = len(bounds.header) != 1 or not bounds.header[0].cells[0] or is_unit(bounds.header[0].cells[0])
    has_capitals = all(lines[at].cells[0].isupper() for at in rows[:20])

    def is_marked(at: int) -> bool:
        text = lines[at].cells[-1]
        is_totalled = any(text.casefold() in total for total in totals[:200])
        is_other_kind = kind_of(text) in ("year", "period") and bounds.kinds[:1] == ["text"]
        is_set_off = lines[at].after_gap or getattr(text, "columns", 1) > 1 or len(lines[at].cells) > 1
        is_shouted = text.isupper() and len(text) > 5 and not has_capitals
        return text.endswith(":") or is_totalled or is_other_kind or is_set_off or is_shouted

    marked = set(filter(is_marked, lone))
    # In a plain list, names with no values fall anywhere. Headings start at the top, and each has full rows under it.
    is_regular = 1 < len(lone) <= len(rows) / 2 and all(at + 1 not in alone for at in lone) and len(alone) == len(lone)
    starts_at_top = lone[0] < rows[0] and (is_statement or has_totals or is_regular or lone[0] in marked)
    if starts_at_top or 2 * len(marked) >= len(lone) or (is_statement and is_dated and has_totals):
        return set(lone)
    return marked


def _under_headings(lines: Sequence[Line], headings: set[int], asides: set[int]) -> list[Placed]:
    """Two headings in a row are a section and its first part. A section ends with its own total."""
    rows: list[Placed] = []
    outer = inner = ""
    closed = 0
    for at, (number, cells, _) in enumerate(lines):
        if at in headings:
            text = " ".join(cells[-1].split()).rstrip(": ")
            if at - 1 not in headings:
                inner = text
            elif text[:1].islower() and not inner[:1].islower():
                inner = f"{inner} {text}"
            else:
                outer, inner = f"{outer}: {inner}" if at - 2 in headings and outer else inner, text
        elif at not in asides:
            label = cells[0].casefold()
            is_total = not label or is_total_word(label)
            is_bare = is_total and len(label.split()) <= 1
            is_grand = label.startswith("grand") or (is_bare and at == len(lines) - 1 and not closed)
            if is_total and is_grand and len(headings) > 1:
                outer = inner = ""
            rows.append(Placed(number, cells, ": ".join(filter(None, (outer, inner)))))
            if is_total and (is_bare or (inner or outer).casefold() in label):
                outer, inner, closed = outer if inner else "", "", closed + 1
    return rows
