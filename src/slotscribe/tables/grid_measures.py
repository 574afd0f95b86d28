"""Reads the measured cells, each in the unit that its column, its row or a line above the table gives it."""

import re
from dataclasses import replace

from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.conventions import USUAL, Convention
from slotscribe.values.footnotes import without_marks
from slotscribe.values.units import unit_in
from slotscribe.values.value import Quantity, Unit
from slotscribe.values.vocabulary import CURRENCIES, MEASURES

from .grid import Column, Grid, Row
from .grid_columns import either, plain_words, read_figure
from .table import Block

_UNIT_HEADER = re.compile(r"units?( of measure(ment)?)?|uom|currency")
_ENDS_IN_INITIALS = re.compile(r"(?:\((?![GMT]B)[A-Z]{1,2}\)|(?i:, [a-z]{2}))$")  # Jackson, TN is not in trillions.
_ENDS_IN_CAPITALS = re.compile(r"\([A-Z]{3,}\)$")  # Nor is Auburn (SEC) in seconds.
_PER_SHARE = re.compile(r"\bper\b.*\bshare\b|\beps\b", re.I)
# A table's scale is not for these. Only the head of a name counts: "Staff costs" and "Interest rate swaps" are amounts.
_UNSCALED = re.compile(
    r"\bper\b|(?<![\d ])%|(?<!\d) %"
    r"|\b(?:rates?|ratios?|margins?|prices?|headcount|employees|staff|(?<!-)term|percentage|percent)\b"
    r"(?=\W*$| ?[(,:]| -| (?:of|on|for|in|at|to|as|by|from)\b)|\beps\b|^\D*\b(?:years|days)\b(?! end)\D*$",
    re.I,
)
_RATIO = re.compile(r"(?:\bratio\b|(?: to | ?/ ?)(?:adjusted )?(?:ebitda|equity)$|\bcover$|\(times\))", re.I)
_COUNTED = re.compile(
    r"^(?:total |average |weighted average |new )?(?:(?:number|no|#) of .*|(?:units|quantity|qty|orders|customers"
    r"|stores|visits|visitors|transactions|count|ftes?|shares)(?: sold| shipped| outstanding)?)$"
)
_MARGIN = re.compile(r"\bmargins?\b", re.I)
_OTHER_CONVENTION = Convention(decimal_comma=True, day_first=True)


def keep_open_cells(column: Column, block: Block, cells: dict[int, str]) -> None:
    """Where nothing settles how 03/04/2021 or 1.234 is meant, it stays text."""
    if column.key in block.unsettled:
        for entity, text in cells.items():
            if (entity, column.key) not in block.stored and read_cell(text) != read_cell(
                text, NO_UNIT, _OTHER_CONVENTION
            ):
                column.values[entity] = text


def states_units(column: Column, grid: Grid) -> bool:
    """ "Unit" also heads business units, and "Currency" the names in a list of rates."""
    if column is grid.columns[0] and not any(other.role == "label" for other in grid.columns[1:]):
        return False
    if column.role != "label" or not _UNIT_HEADER.fullmatch(plain_words(column.name)):
        return False
    return any(unit_in(f"({text})")[1] for text in set(column.values.values()))


def read_measures(grid: Grid, block: Block, cells: dict[str, dict[int, str]]) -> None:
    if not (measures := grid.measures):
        return
    corner = [column.unit for column in grid.columns[:1] if column.role == "label"]
    general = Unit()
    for unit in (*corner, *(unit_in(line)[1] for line in (*block.notes, block.title))):
        if unit.name != "%" or len({column.name for column in measures}) == 1:
            general = either(general, unit)
    stated = [column for column in grid.columns if states_units(column, grid)]
    has_kinds = len({column.name for column in measures}) > 1
    of_column = {
        c: NO_UNIT if _UNSCALED.search(c.name) else _for(c.name, general) if has_kinds else general for c in measures
    }
    are_lines = len(measures) > 1 and len(grid.naming) == 1
    owns = [_unit_of_row(row, [cells[column.key].get(row.entity, "") for column in stated]) for row in grid.rows]
    # One column for rows in several units has no unit of its own, whatever its header ends in.
    is_shared = len(measures) == 1 and len({own.name for own in owns} - {None}) > 1
    for row, own in zip(grid.rows, owns, strict=True):
        label = row.labels[0] if row.labels else ""
        is_usual = bool(general) and not _is_unscaled(row, label, cells[measures[0].key].get(row.entity, ""))
        for column in measures:
            if not (text := cells[column.key].get(row.entity)):
                continue
            unit = NO_UNIT if is_shared and column.unit.name == "%" else column.unit
            if own:
                unit = unit if unit.name == "%" else either(own, unit)
            elif unit.scale > 1 and are_lines:
                unit = Unit(1, unit.name) if _PER_SHARE.search(label) else NO_UNIT if _RATIO.search(label) else unit
            if is_usual:
                unit = either(unit, of_column[column] if has_kinds or not are_lines else _for(label, of_column[column]))
            value = read_figure(text, unit, block.conventions.get(column.key, USUAL))
            if stored := block.stored.get((row.entity, column.key)):
                value = _with_unit(stored, unit) if isinstance(stored, Quantity) else stored
            if value is not None:
                column.values[row.entity] = value
    for column in measures:
        _share_percent_sign(column)
        _read_m_as_millions(column, cells[column.key])
        keep_open_cells(column, block, cells[column.key])


def _for(name: str, general: Unit) -> Unit:
    """ "£000" above a table is for its money. Shares are given at the same scale, and other counts in full."""
    if general.name not in CURRENCIES or not (counted := _COUNTED.search(plain_words(name))):
        return general
    return Unit(general.scale) if "shares" in counted[0] else NO_UNIT


def _is_unscaled(row: Row, label: str, first_cell: str) -> bool:
    """A gross margin may be an amount, as its currency sign or its size then shows."""
    if _MARGIN.search(label) and "%" not in label and isinstance(number := read_cell(first_cell), Quantity):
        return number.unit == "%" or (number.unit is None and abs(number.amount) <= 100)
    return bool(_UNSCALED.search(label) or _UNSCALED.search(without_marks(row.section)) or _RATIO.search(label))


def _share_percent_sign(column: Column) -> None:
    """A statement in percent of sales starts at 100%, and repeats the sign only on its last line."""
    numbers = {entity: value for entity, value in column.values.items() if isinstance(value, Quantity)}
    lines = list(numbers.values())
    if len(lines) > 2 and (lines[0].amount, lines[0].unit, lines[-1].unit) == (100, "%", "%"):
        bare = {entity: value for entity, value in numbers.items() if value.unit is None and value.scale == 1}
        if all(abs(value.amount) <= 200 for value in bare.values()):
            column.values |= {entity: replace(value, unit="%") for entity, value in bare.items()}


def _read_m_as_millions(column: Column, cells: dict[int, str]) -> None:
    """Beside "350k", "3.1 m" is no length."""
    if column.unit or not any(text[-1:] in "kK" and text[:1].isdecimal() for text in cells.values()):
        return
    for entity, value in column.values.items():
        if isinstance(value, Quantity) and value.unit == "m":
            column.values[entity] = Quantity.written(value.amount, 10**6)


def _unit_of_row(row: Row, stated: list[str]) -> Unit:
    label = row.labels[0] if row.labels else ""
    if stated and stated[0]:
        return unit_in(f"({stated[0]})")[1]
    # A row names its unit in brackets or with a sign. "Made in euros" and "5 percent or more" are just labels.
    may_name = label[-1:] in ")%]" or ", " in label or " in " in label
    own = unit_in(label)[1] if may_name and not _ENDS_IN_INITIALS.search(label) else Unit()
    if _ENDS_IN_CAPITALS.search(label) and own.name in MEASURES and not label.endswith(("B)", "WH)", "PH)")):
        own = Unit()
    return either(own, unit_in(row.section)[1]) if row.section else own


def _with_unit(stored: Quantity, unit: Unit) -> Quantity:
    """A stored number has the scale and unit of its header, as its text would."""
    shown = read_cell("1", unit)
    if not isinstance(shown, Quantity) or stored.scale != 1 or stored.unit == "%":
        return stored
    scale = shown.scale
    return Quantity(stored.amount * scale, stored.precision * scale, scale, stored.unit or shown.unit)
