"""A table with periods down the side, whose columns hold one measure for several regions or products."""

import re

from slotscribe.tables.grid import Column

from .labels import heading_as_name
from .measures import Sheet
from .nouns import is_measure, thing_in
from .points import Measure
from .words import WORDS

_BY = re.compile(r" by (?!(?:\w+ )?(?:year|quarter|month|week|day)\b)([\w ]+)", re.I)
_WHOLE = re.compile(r"total|all |world", re.I)


def across_columns(sheet: Sheet) -> Measure | None:
    """None unless a total, the title or the headers show that the columns are alike."""
    parts = [column for column in sheet.headings if not column.is_total]
    if sheet.labels.naming or len(parts) < 2 or not sheet.timeline.when(sheet.rows[0]):
        return None
    if any(column.period or not column.name or column.unit != parts[0].unit for column in parts):
        return None
    if sum(column.name.lower().startswith("total ") for column in sheet.headings) > 1:
        return None
    totals = [column for column in sheet.headings if column.is_total][:1]
    measure = Measure(sheet.name_from_context(parts[0]))
    for row in sheet.rows:
        for column in (*parts, *totals):
            if point := sheet.point(row, column, heading_as_name(column)):
                (measure.totals if column.is_total else measure.points).append(point)
    if not measure.points or sheet.finished(measure, sheet.grid.title).is_mixed:
        return None
    by = _BY.search(sheet.grid.title)
    is_hinted = bool(by or measure.name or (sheet.grid.title and measure.say.unit == "%"))
    if totals and sheet.adds_up(totals[0], parts):
        measure.sums = measure.sums._replace(over_rows=True)
    elif not _are_things(parts, is_hinted, by[1].lower() if by and measure.name else ""):
        return None
    elif any(column.name.lower() in measure.name.lower() for column in parts):
        return None  # "Number of knockouts and submissions"
    elif totals or not (by or _are_things(parts)) or any(_WHOLE.match(column.name) for column in parts):
        measure.sums = measure.sums._replace(over_rows=False)
    sheet.thing = (by and thing_in(by[1])) or "category"
    return measure


def _are_things(parts: list[Column], is_hinted: bool = False, by: str = "") -> bool:
    """`by` is what the title says that its measure is split by."""
    if by and all(column.name.lower().split()[-1] in by.split() for column in parts):
        return True
    measures = sum(is_measure(column.name) and column.name.lower() not in WORDS["sides"] for column in parts)
    if measures > len(parts) // 2 * (is_hinted and len(parts) > (3 if by else 4)):
        return False
    firsts = [column.name.lower().split()[0] for column in parts]
    are_numbered = len(set(firsts)) == 1 and bool(thing_in(firsts[0]))
    return is_hinted or are_numbered or 2 * sum(word in WORDS["sides"] for word in firsts) > len(parts)
