"""The rectangles of a spreadsheet, a delimited file or a document that the options ask for."""

import logging
from itertools import chain
from pathlib import Path

from slotscribe.files import markup, sheets
from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError
from slotscribe.files.markup_tables import markup_pages

from .joining import Layout
from .layout.conventions import settle_conventions
from .layout.pages import page_rectangles
from .layout.rectangle import Rectangle

SUFFIXES = (*sheets.SUFFIXES, ".txt", *markup.SUFFIXES)

logger = logging.getLogger(__name__)


def file_rectangles(path: Path, layout: Layout) -> list[Rectangle]:
    is_document = path.suffix.lower() in markup.SUFFIXES
    pages = markup_pages(path) if is_document else sheets.read_pages(path, layout.sheet, layout.hidden)
    found = [rectangle for page in pages for rectangle in page_rectangles(page, path, layout.columns)]
    named = [each for each in found if all(find_column(name, each.block.headers) for name in layout.columns)]
    # One column on a sheet of its own is a page of notes.
    wide = {each.sheet for each in named or found if len(each.block.headers) > 1 and each.rows}
    chosen = [each for each in named or found if each.sheet in wide or not wide]
    used = list(dict.fromkeys(each.sheet for each in chosen))
    if len(used) > 1 and not (layout.table_per_file or layout.lenient):
        advice = "name one with `sheet=`, or read them as one table with `table_per_file=True`"
        raise InputError(f"several sheets hold data ({', '.join(used)}); {advice}", path)
    faults = [page.fault for page in pages if page.fault and (page.sheet in wide or not wide or layout.table_per_file)]
    if faults and not (layout.lenient and chosen):
        raise InputError(faults[0], path)
    for warning in chain(faults, *(page.warnings for page in pages), *(each.warnings for each in chosen)):
        logger.warning("%s, %s", path, warning)
    if not chosen:
        raise InputError("the document holds no table" if is_document else "the file is empty", path)
    if path.suffix.lower() == ".txt" and not wide and len(chosen[0].block.headers) < 2:
        raise InputError("a .txt file of tables needs tabs between its columns; the tables come before the texts", path)
    settle_conventions(chosen, pages[0].separator, layout.locale)
    return chosen
