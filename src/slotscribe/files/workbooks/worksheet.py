"""What the reader of each kind of workbook gives."""

from collections.abc import Callable
from typing import NamedTuple

from slotscribe.files.sparse import SparseCells


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    read: Callable[[], SparseCells]
    """To be called before the next worksheet is asked for."""
