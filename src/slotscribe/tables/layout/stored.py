"""The value behind a workbook's cell, where its text rounds it or hides it."""

import datetime as dt
from decimal import Decimal

from slotscribe.files.pages import RichCell
from slotscribe.values.cells import read_cell
from slotscribe.values.value import Duration, Period, Quantity, Value


def stored_value(cell: RichCell) -> Value | None:
    """None if the text says it all."""
    stored, shown = cell.stored, read_cell(str(cell))
    value: Value
    match stored:
        case Decimal():
            value = _quantity(stored, cell, shown if isinstance(shown, Quantity) else None)
            return None if isinstance(shown, Quantity) and shown.amount == value.amount else value
        case dt.timedelta():
            value = Duration(Decimal(stored // dt.timedelta(milliseconds=1)) / 1000)
            return None if value == shown else value
        case dt.datetime() if not (isinstance(shown, Period) and (shown.date == stored.date() or shown.time)):
            return Period("day", stored.year, month=stored.month, day=stored.day)
    return None


def _quantity(number: Decimal, cell: RichCell, shown: Quantity | None) -> Quantity:
    """`0.0,,"M"` divides the number and names the scale. `0.0"M"` only names it, and `#,##0,` only divides."""
    unit = shown.unit if shown else "%" if "%" in cell else None
    if shown and shown.scale > 1:
        return Quantity.written(number / cell.divisor, shown.scale, unit)
    return Quantity.written(number / cell.divisor if cell.divisor > 1 else number, cell.divisor, unit)
