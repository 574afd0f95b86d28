"""The pages of a workbook of any kind."""

from collections.abc import Generator
from contextlib import closing
from importlib import import_module
from pathlib import Path

from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError
from slotscribe.files.pages import Page
from slotscribe.files.sparse import ASK_FOR_HIDDEN, sparse_page

from .worksheet import Worksheet

READERS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".xls": "xls", ".ods": "ods"}


def workbook_pages(path: Path, sheet: str | None = None, hidden: bool = False) -> list[Page]:
    """One for each sheet that holds something, or for the one that is named."""
    pages = []
    names: list[str] = []
    left_out: list[str] = []
    sheets: Generator[Worksheet] = import_module(f".{READERS[path.suffix.lower()]}", __package__).worksheets(path)
    with closing(sheets):
        for name, is_hidden, read in sheets:
            (left_out if is_hidden and not hidden else names).append(name)
            if (hidden or not is_hidden) and (sheet is None or find_column(sheet, [name])):
                try:
                    cells = read()
                except Exception as error:
                    sheets.throw(error)  # Its reader knows which errors mean damage.
                pages.append(sparse_page(cells, path, name, hidden))
                pages[-1].is_hidden = is_hidden
    if sheet is not None:
        if found := find_column(sheet, names):
            return [page for page in pages if page.sheet == found]
        if find_column(sheet, left_out):
            raise InputError(f"the sheet {sheet!r} is hidden; {ASK_FOR_HIDDEN}", path)
        raise InputError(f"no sheet {sheet!r}; the sheets are {', '.join(names)}", path)
    if left_out:
        listed = f"sheet{'s' * (len(left_out) > 1)} {', '.join(map(repr, left_out))}"
        pages.append(Page([], warnings=[f"left out the hidden {listed}; {ASK_FOR_HIDDEN}"]))
    return pages
