"""Finding a column, or a sheet, by the name that a user typed."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize


def find_column(name: str, columns: Iterable[str]) -> str | None:
    """Find a column whatever its case, and whether it has spaces, hyphens or underscores."""
    matches = [column for column in columns if _plain(column) == _plain(name)]
    return name if name in matches else next(iter(matches), None)


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", normalize("NFKC", name)).casefold()
