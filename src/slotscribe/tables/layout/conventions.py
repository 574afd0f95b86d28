"""How each column of a file writes its numbers and dates."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.pages import RichCell
from slotscribe.tables.table import Block
from slotscribe.values.conventions import UnreadableValue, conventions_and_doubts

from .rectangle import Rectangle

_SAMPLE_ROWS = 200


def settle_conventions(rectangles: Sequence[Rectangle], separator: str | None, locale: str | None) -> None:
    """A column that reads in two ways is left unsettled, which stops only the jobs that need its values."""
    places = [(each.block, key, each) for each in rectangles for key in each.block.headers]
    columns = [column for rectangle in rectangles for column in _columns(rectangle)]
    _settle([(block, key, each.typed.get(key, {})) for block, key, each in places], columns, separator, locale)


def block_of_records(records: Sequence[Mapping[Any, Any]], keys: Sequence[str], locale: str | None) -> Block | None:
    """A block with no rows yet, for flat records that hold 25/11/2019 or 4,5 as text; None for all others."""

    def settled(rows: Sequence[Mapping[Any, Any]]) -> Block:
        block = Block([], {key: (key,) for key in keys})
        columns = [[row.get(key) for row in rows] for key in keys]
        typed = [{"decimal_comma": False} if float in map(type, column) else {} for column in columns]
        texts = [[cell for cell in column if isinstance(cell, str)] for column in columns]
        _settle([(block, *each) for each in zip(keys, typed, strict=True)], texts, None, locale)
        return block

    sample = settled(records[:_SAMPLE_ROWS])
    is_usual = not any(each.decimal_comma or each.day_first for each in sample.conventions.values())
    return None if is_usual and not sample.unsettled and not locale else settled(records)


def _settle(
    places: Sequence[tuple[Block, str, dict[str, bool]]],
    columns: Sequence[Sequence[str]],
    separator: str | None,
    locale: str | None,
) -> None:
    try:
        found, doubts = conventions_and_doubts(columns, separator, locale, [key for _, key, _ in places])
    except UnreadableValue as error:
        raise InputError(str(error)) from None
    for index, ((block, key, typed), convention) in enumerate(zip(places, found, strict=True)):
        if index in doubts:
            block.unsettled[key] = f"{doubts[index]}; say which with `locale=`, such as en_US, en_GB or de"
        else:
            block.conventions[key] = replace(convention, **typed)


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
