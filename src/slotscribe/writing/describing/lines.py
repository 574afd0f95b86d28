"""The lines of a statement, each as a measure with a name that tells it from the others."""

import re
from collections import Counter

from slotscribe.tables.grid import Row
from slotscribe.tables.grid_columns import read_heading
from slotscribe.values.value import Quantity
from slotscribe.values.vocabulary import CURRENCIES

from .measures import Sheet
from .nouns import Noun, is_measure
from .points import Measure
from .words import in_prose

_BARE_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\W*|", re.I)
_MONEY = re.compile(r"\b(?:revenues?|profit|income|loss|expenses?|costs?|provision|cash)\b", re.I)
_NO_MONEY = re.compile(
    r"%|\b(?:per|number|ratio|rate|margin|growth|percent\w*|shares|days|months|cent(?:er|re)s)\b", re.I
)
_NO_HEADING = re.compile(r"^\(| of$")
_MOST_LINES = 200


def lines_of(sheet: Sheet) -> list[tuple[Row, Measure]]:
    groups: dict[object, list[Row]] = {}
    is_long = any(row.period for row in sheet.grid.rows) or len(sheet.labels.naming) > 1
    for row in sheet.grid.rows:
        groups.setdefault(row.labels[:1] if is_long else row.entity, []).append(row)
    firsts = [rows[0] for rows in groups.values()][:_MOST_LINES]
    uses = Counter(_label(row).lower() for row in firsts)
    currencies = _currencies(sheet)
    lines: list[tuple[Row, Measure]] = []
    for row, rows in zip(firsts, groups.values(), strict=False):
        label, section = _label(row), read_heading(row.section)[0].strip(" :")
        is_last = row is sheet.grid.rows[-1]
        if _BARE_TOTAL.fullmatch(label) and not row.is_total:
            continue
        if not (measure := sheet.by_row(rows, label, currencies.get(row.entity))):
            continue
        if _BARE_TOTAL.fullmatch(label):
            if section and len(section.split()) < 8 and not _NO_HEADING.search(section) and _is_of_section(sheet, row):
                measure.noun = Noun(f"the total for {in_prose(section)}")
            elif (is_last and not _NO_HEADING.search(section)) or (label and uses[label.lower()] == 1):
                measure.noun = Noun("the total")
            else:
                continue
        elif section and label.lower() == f"total {section.lower()}" and not is_measure(section):
            measure.noun = Noun(f"the total for {section}", "total")
        elif uses[label.lower()] > 1 and _is_repeated(sheet, row, firsts):
            if any(other.name == label for _, other in lines):
                continue
        elif section and (uses[label.lower()] > 1 or (measure.noun.head == "figure" and len(section.split()) < 5)):
            noun = measure.noun
            measure.noun = Noun(f"{noun.subject} under “{section.rpartition(': ')[2]}”", noun.head, noun.is_plural)
        elif uses[label.lower()] > 1 and not any(point.when for point in measure.points[:1] if row.period):
            continue  # No reader could tell which of them is meant.
        lines.append((row, measure))
    return lines


def _label(row: Row) -> str:
    label = row.labels[0] if row.labels else ""
    name, period, _ = read_heading(label)
    return (label if period or not name else name).strip(" :-–").removesuffix(" .")


def _is_repeated(sheet: Sheet, row: Row, rows: list[Row]) -> bool:
    """Whether every line of its name has its figures, as one total under several breakdowns does."""
    namesakes = [other for other in rows if _label(other).lower() == _label(row).lower()]
    return all(len({c.values.get(other.entity) for other in namesakes}) == 1 for c in sheet.grid.measures)


def _is_of_section(sheet: Sheet, total: Row) -> bool:
    parts = set(total.parts)
    return bool(parts) and all(row.section == total.section for row in sheet.grid.rows if row.entity in parts)


def _currencies(sheet: Sheet) -> dict[int, str]:
    """A statement writes its sign on the first and the total row only. Rows that add up share it."""
    found = {
        entity: value.unit
        for column in sheet.grid.measures
        for entity, value in column.values.items()
        if isinstance(value, Quantity) and value.unit in CURRENCIES and value.unit
    }
    rows = sheet.grid.rows
    if (unit := found.get(rows[0].entity)) and set(found.values()) == {unit}:
        found = {row.entity: unit for row in rows if _MONEY.search(row.name) and not _NO_MONEY.search(row.name)} | found
    totals = [row for row in rows if row.parts]
    for row in (*totals, *reversed(totals)):
        family = (row.entity, *row.parts)
        if unit := next((found[entity] for entity in family if entity in found), None):
            found |= {entity: unit for entity in family if entity not in found}
    return found
