"""Which columns are worth telling, and which of them hold the same measure."""

import re

from slotscribe.tables.grid import Column, Grid
from slotscribe.values.vocabulary import CURRENCIES

from .timeline import STATUS_WORD

_DERIVED = re.compile(r"change|variance|increase|decrease|growth|^%$|\b(?:vs|var|yoy)\b|\d (?:over|to) 20\d\d", re.I)
_SHARE_OF = re.compile(r"(?:%|percent(?:age)?) of total", re.I)
_COUNTS = re.compile(r"(?:number|no|shares|units)\b", re.I)
_ASIDE = re.compile(r"\b5[23] weeks\b|\(?(?:restated|unaudited|audited|see note \d+)\)?", re.I)


def headings(grid: Grid, is_schedule: bool) -> dict[Column, str]:
    """ "2024 Actual" and "2025 Forecast" are one measure, but not "2024 Actual" and "2024 Budget"."""
    columns = grid.measures
    if is_schedule:
        return {column: column.key if column.period else column.name for column in columns}
    dated = [column for column in columns if column.period and not _DERIVED.search(column.name)]
    if len({column.period for column in dated}) > 1:
        # Changes and totals over the periods are worked out afresh.
        columns = [
            c
            for c in columns
            if c in dated or not (_DERIVED.search(c.name) or ((c.is_total or not c.name) and not c.period))
        ]
    if grid.rows_are_measures and any(column.unit.name != "%" for column in dated):
        columns = [column for column in columns if column.unit.name != "%"]  # Each line as a share of the whole.
    if not all(_SHARE_OF.match(column.name) for column in dated):
        columns = [column for column in columns if column not in dated or not _SHARE_OF.match(column.name)]
    # A line's currency is not for the number of shares beside it.
    counts = [column for column in columns if _COUNTS.match(column.name) and not column.unit.name]
    if grid.rows_are_measures and any(column.unit.name in CURRENCIES for column in columns):
        columns = [column for column in columns if column not in counts]
    bare = {c: " ".join(_ASIDE.sub("", STATUS_WORD.sub("", c.name)).split()) if c.period else c.name for c in columns}
    clash = len({(name, column.period) for column, name in bare.items()}) < len(columns)
    return {column: column.name for column in columns} if clash else bare
