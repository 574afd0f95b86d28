"""Mends the places where a cell meets a template's words, so that nothing is doubled and no punctuation clashes."""

import re
from functools import lru_cache
from typing import NamedTuple

from slotscribe.facts.expressions import Change, Difference, Expression
from slotscribe.values.amounts import scale_and_unit
from slotscribe.values.cells import read_cell
from slotscribe.values.value import Quantity
from slotscribe.values.vocabulary import SCALE_WORDS, unit_at

from .cell_values import has_digit


class Piece(NamedTuple):
    text: str
    source: Expression | None = None
    clings: bool = False
    is_wording: bool = False
    """Whether the words stand for the source without being its text, so that they may take a capital."""
    size: str | None = None
    """Of a number, its words without the sign. It is "" for a word that says the sign."""


_ABBREVIATION = re.compile(
    r"(?:\b(?:\w|inc|ltd|co|corp|plc|bros|jr|sr|st|dr|mt|ave|rd|dept|univ|no|etc|approx|vs|est|jan|feb|mar|apr|jun|jul"
    r"|aug|sept?|oct|nov|dec|ph\.d)|\.)\.$",
    re.I,
)
_ARTICLE_BEFORE = re.compile(r"\b(?:[Tt]he|[Aa]/an) $")
_INDEFINITE_BEFORE = re.compile(r"\b(?:[Aa]/an|an?) $|^An? $")
_CLOSED_QUOTE = re.compile(r"""[.!?]["”]$""")
_PAIRS = {'"': '"', "“": "”", "(": ")", "'": "'"}
_SCALE = re.compile(rf" (?:{'|'.join(SCALE_WORDS)})\b")
_CURRENCY_SIGNS = ("$", "€", "£", "¥")


def smoothed(sentence: list[Piece]) -> list[Piece]:
    """The template's words give way to the cell's, except that a cell loses a closing mark in mid-sentence."""
    pieces = _without_signs_said_in_words([piece for piece in sentence if piece.text])
    for at, piece in enumerate(pieces):
        if not piece.source:
            if piece.clings:
                _drop_stranded_comma(pieces, at)
            continue
        if piece.text.isdecimal():
            continue
        first, last = _words_beside(pieces, at, -1), _words_beside(pieces, at, 1)
        before = "" if first is None else pieces[first].text
        after = "" if last is None else pieces[last].text
        before, words, after = _mended(before, piece.text, after)
        for index, text in ((first, before), (at, words), (last, after)):
            if index is not None and text != pieces[index].text:
                pieces[index] = pieces[index]._replace(text=text)
    return pieces


def _without_signs_said_in_words(pieces: list[Piece]) -> list[Piece]:
    """ "fell 12%", never "fell -12%"."""
    worded = [_signed(piece.source) for piece in pieces if piece.size == ""]
    if not worded:
        return pieces
    return [
        piece._replace(text=piece.size) if piece.size and _signed(piece.source) in worded else piece for piece in pieces
    ]


def _signed(source: Expression | None) -> object:
    """What a sign belongs to. A difference shares it with the change between the same two, but not with their sum."""
    return {source.new, source.old} if isinstance(source, Difference | Change) else source


def _words_beside(pieces: list[Piece], at: int, step: int) -> int | None:
    """The template's words next to a cell. Spaces left by a part that was not said are looked past."""
    index = at + step
    while step > 0 and index + 1 < len(pieces) and pieces[index].text.isspace() and not pieces[index + 1].source:
        index += 1
    if not 0 <= index < len(pieces) or pieces[index].source:
        return None
    return index if index == at + step or pieces[index].clings else None


def _drop_stranded_comma(pieces: list[Piece], at: int) -> None:
    """An unsaid part in "A, [B]." leaves a comma before the stop."""
    earlier = next((index for index in range(at - 1, -1, -1) if pieces[index].text.strip()), None)
    if earlier is None and pieces[at].text[:1] in ",;":
        pieces[at] = pieces[at]._replace(text=pieces[at].text[1:])
    elif earlier is not None and not pieces[earlier].source and pieces[earlier].text.rstrip()[-1] in ",;":
        pieces[earlier] = pieces[earlier]._replace(text=pieces[earlier].text.rstrip()[:-1])


@lru_cache(maxsize=16384)
def _mended(before: str, cell: str, after: str) -> tuple[str, str, str]:
    closer = _PAIRS.get(before[-1:])
    if closer and (cell[0], cell[-1]) == (before[-1], closer) and after.lstrip(".,")[:1] == closer:
        before, after = before[:-1], after.replace(closer, "", 1)
    if cell[:4] in ("The ", "the "):
        before = _ARTICLE_BEFORE.sub("", before)
    elif cell.startswith(("a ", "an ")):  # "A grade" may be a name.
        before = _INDEFINITE_BEFORE.sub("", before)
    if cell.endswith(("'s", "’s", "s'", "s’")) and re.match(r"['’]s\b", after):
        after = after[2:]
    if has_digit(cell) and isinstance(number := read_cell(cell), Quantity):
        before, cell, after = _around_a_number(before, cell, after, number)
    if after[:1] == "." and after[:2] != ".." and (cell[-1] in ".!?" or _CLOSED_QUOTE.search(cell)):
        after = after[1:]
    elif len(cell) > 1 and _ends_in_spare_mark(cell, after):
        cell = cell[:-1]
    elif cell[-1] in "!?" and after[:1] in ("!", cell[-1]):
        after = after[1:]
    return before, cell, after


def _ends_in_spare_mark(cell: str, after: str) -> bool:
    is_marked = after.lstrip('"”')[:1] in tuple(".,;:!?)") or after[:2] in ("'s", "’s")
    if cell[-1] in ",;:":
        return is_marked
    return (
        cell[-1] == "."
        and (is_marked or after.lstrip()[:1].islower())
        and not _ABBREVIATION.search(cell[-12:])
        and not cell[:-1].isdecimal()
    )


def _around_a_number(before: str, cell: str, after: str, number: Quantity) -> tuple[str, str, str]:
    """For "${price}" with $40 or -40, "{margin}%" with 31%, and "{weight} kg" with 12 kg."""
    if before.endswith(_CURRENCY_SIGNS):
        if before[-1] in cell or (number.unit and number.unit.isupper()):
            before = before[:-1]
        elif cell[0] + cell[-1] == "()" and scale_and_unit(after, 0, before[-1])[0] > 1:
            before, cell = before[:-1], f"-{before[-1]}{cell[1:-1]}"  # The scale belongs inside the brackets.
        elif cell[0] in "-−–+(":
            before, cell = before[:-1], cell[0] + before[-1] + cell[1:]
    if number.scale > 1 and (word := _SCALE.match(after)) and scale_and_unit(after, 0, None)[0] == number.scale:
        after = after[word.end() :]
    if number.unit and (unit := unit_at(after, 0)) and unit[0] == number.unit:
        after = after[unit[1] :]
    return before, cell, after
