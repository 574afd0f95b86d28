"""How each column of a file writes its numbers and dates."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from slotscribe.files.errors import InputError
from slotscribe.files.pages import RichCell
from slotscribe.values.conventions import AmbiguousColumn, UnreadableValue, conventions_of

from .rectangle import Rectangle


def settle_conventions(rectangles: Sequence[Rectangle], separator: str | None, locale: str | None) -> None:
    """A column that reads in two ways is left unsettled, which stops only the jobs that need its values."""
    places = [(rectangle, key) for rectangle in rectangles for key in rectangle.block.headers]
    columns = [column for rectangle in rectangles for column in _columns(rectangle)]
    names = [key for _, key in places]
    while True:
        try:
            found = conventions_of(columns, separator, locale, names)
            break
        except AmbiguousColumn as error:
            rectangle, key = places[error.column]
            rectangle.block.unsettled[key] = f"{error}; say which with `locale=`, such as en_US, en_GB or de"
            columns[error.column] = ()
        except UnreadableValue as error:
            raise InputError(str(error)) from None
    for (rectangle, key), convention in zip(places, found, strict=True):
        if key not in rectangle.block.unsettled:
            rectangle.block.conventions[key] = replace(convention, **rectangle.typed.get(key, {}))


def _columns(rectangle: Rectangle) -> list[Sequence[str]]:
    """The cells that were typed as text. For the rest, the file itself says how they are written."""
    keys = list(rectangle.block.headers)
    columns: list[Sequence[str]] = []
    for key, *cells in zip_longest(keys, *(row.cells for row in rectangle.rows), fillvalue=""):
        if rectangle.is_rich and (rich := next((c for c in cells if isinstance(c, RichCell) and c.columns == 1), None)):
            is_date = isinstance(rich.stored, dt.datetime)
            rectangle.typed[key] = {"day_first": rich.is_day_first} if is_date else {"decimal_comma": False}
        columns.append(() if key in rectangle.typed else cells)
    return columns
