"""A value from JSON, Parquet or a program as the text of a cell."""

import datetime as dt
import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import whole_characters


class NestedData(InputError):
    """What stands where a cell should has rows or columns of its own."""


def cell_text(value: Any, key: str) -> str:
    """A value as it would stand in a CSV file; "" if it is missing."""
    if isinstance(value, str):
        return value.strip() if value.isascii() else whole_characters(value).strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        # A column of whole numbers becomes floats as soon as one is missing.
        return "" if math.isnan(value) else format(Decimal(f"{value:.15g}"), "f")
    if isinstance(value, int):
        return str(value)
    if isinstance(value, dt.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, list | tuple):
        return ", ".join(text for item in value if (text := cell_text(item, key)))
    if isinstance(value, Mapping):
        raise NestedData(f"{key!r} holds nested data; a cell must be text, a number or a date")
    if isinstance(value, bytes):
        raise InputError(f"{key!r} holds binary data; a cell must be text, a number or a date")
    return str(value)


def texts_in(value: Any, key: str) -> list[str]:
    return [text for item in (value if isinstance(value, list | tuple) else [value]) if (text := cell_text(item, key))]
