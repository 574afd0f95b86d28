"""Chooses the sentences that fit, and joins them into one linked text."""

import re

from slotscribe.tables.grid_columns import read_heading
from slotscribe.tables.grid_reading import grids
from slotscribe.tables.table import Table
from slotscribe.values.units import unit_in

from ..written import Link, Written, link_to
from .measures import Sheet
from .phrases import EXTRA, LEAD, Linked, Phrase, Sentence, pieces, reworded, text_of
from .stories import story

_SHORT, _LONG = 78, 110
"""The most words, unless a length is asked for: for one column of numbers, and for any other table."""
_MOST_GRIDS = 12
_LONGEST_TITLE = 25
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f]")  # A terminal would obey them.


def paragraph(table: Table, words: int | None = None) -> Written:
    sheets = [Sheet(grid, table) for grid in grids(table)[:_MOST_GRIDS] if grid.columns]
    sheets = [sheet for sheet in sheets if len(sheet.grid.rows) * len(sheet.grid.columns) > 1] or sheets
    sentences: list[Sentence] = []
    titles: dict[int, str] = {}
    for index, sheet in enumerate(sheets):
        told = [each for each in story(sheet) if words or each.order < EXTRA]
        told = _in_full_once(told, sheet.timeline.shorter())
        title = _without_unit(" ".join(sheet.grid.title.split()))
        is_said = told and title.lower() in text_of(told[0].forms[-1]).lower()
        if told and title not in titles.values() and _is_a_subject(title) and not is_said:
            titles[len(sentences)] = title
        # A table's first sentence names what the later ones shorten, so it comes before them.
        first = [Sentence(LEAD - 1 + index / 100, each.forms) for each in told[:1]]
        sentences += [*first, *(Sentence(order + index, forms) for order, forms in told[1:])]
    if not sentences:
        return Written("The table is empty.")
    is_simple = len(sheets) == 1 and len(sheets[0].grid.columns) <= 2
    return _joined(_chosen(sentences, titles, words or (_SHORT if is_simple else _LONG)))


def _in_full_once(told: list[Sentence], shorter: dict[str, str]) -> list[Sentence]:
    """Only the first sentence is sure to be said, so it must be the one that names a period in full."""
    if not told or not any(words in text_of(told[0].forms[-1]) for words in shorter):
        return told
    return [told[0], *(Sentence(order, tuple(reworded(f, shorter) for f in forms)) for order, forms in told[1:])]


def _without_unit(title: str) -> str:
    """The figures carry it."""
    start, bracket, inside = title.rpartition(" (")
    return start if bracket and inside.endswith(")") and unit_in(f"({inside}")[1] and len(inside) < 20 else title


def _is_a_subject(title: str) -> bool:
    """Unlike "(in millions)" or "Year ended May 31,"."""
    name = read_heading(title)[0].lower()
    return (
        name not in ("", "consolidated", "unaudited", "group")
        and not title.endswith(",")
        and len(title.split()) <= _LONGEST_TITLE
    )


def _chosen(sentences: list[Sentence], titles: dict[int, str], room: int) -> list[Phrase]:
    """The first sentence is kept even if it is too long."""
    kept: dict[float, Phrase] = {}
    has_skipped = False
    for index in sorted(range(len(sentences)), key=lambda index: sentences[index].order):
        order, forms = sentences[index]
        form = next((form for form in forms if _length(form) <= room), None if kept else forms[-1])
        if form is None and order < LEAD:
            break
        # The longest fillers go on from one another, so none may be left out.
        if form is None or (has_skipped and order >= EXTRA + 10):
            has_skipped |= order >= EXTRA + 10
            continue
        kept[index] = form
        room -= _length(form)
        if index in titles and _length(titles[index]) <= room:
            kept[index - 0.5] = titles[index]
            room -= _length(titles[index])
    return [kept[place] for place in sorted(kept)]


def _length(phrase: Phrase) -> int:
    return len(text_of(phrase).split())


def _joined(sentences: list[Phrase]) -> Written:
    text = ""
    links: list[Link] = []
    for sentence in sentences:
        text += " " * bool(text)
        for index, piece in enumerate(pieces(sentence)):
            if not (words := _CONTROLS.sub("", piece.text if isinstance(piece, Linked) else piece)):
                continue
            # "eBay" and "api-gateway" keep their case.
            first = words.split(" ")[0]
            if index == 0 and first.islower() and not (isinstance(piece, Linked) and re.search(r"[-./@\d]", first)):
                words = words[0].upper() + words[1:]
            if isinstance(piece, Linked):
                links.append(link_to(len(text), len(text) + len(words), piece.expression))
            text += words
        text = text.rstrip(" :") if isinstance(sentence, str) else text
        text += "" if text.endswith((".", "?", "!")) else "."
    return Written(text, links)
