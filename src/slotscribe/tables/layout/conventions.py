"""How each column of a file writes its numbers and dates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from slotscribe.files.errors import InputError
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
            is_typed = convention.decimal_comma and key in rectangle.typed
            rectangle.block.conventions[key] = replace(convention, decimal_comma=False) if is_typed else convention


def _columns(rectangle: Rectangle) -> list[Sequence[str]]:
    keys = list(rectangle.block.headers)
    columns = zip_longest(keys, *(row.cells for row in rectangle.rows), fillvalue="")
    return [() if column[0] in rectangle.typed else column[1:] for column in columns]
