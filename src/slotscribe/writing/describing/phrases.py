"""Pieces of text that remember which expression each name and number states."""

from collections.abc import Iterable, Iterator, Mapping
from string.templatelib import Interpolation, Template
from typing import NamedTuple

from slotscribe.facts.expressions import Expression


class Linked(NamedTuple):
    text: str
    expression: Expression


type Phrase = str | Linked | Template


class Sentence(NamedTuple):
    """`forms` say the same thing, from the fullest to the shortest. The lower the `order`, the sooner it gets room."""

    order: float
    forms: tuple[Phrase, ...]


LEAD, MAIN, USEFUL, EXTRA = 0, 10, 20, 100
"""What is `EXTRA` is only said to fill a length that was asked for."""


def sentence(order: float, *forms: Phrase) -> Sentence:
    return Sentence(order, forms)


def later(sentences: Iterable[Sentence], by: float) -> Iterator[Sentence]:
    return (Sentence(order + by, forms) for order, forms in sentences)


def pieces(phrase: Phrase) -> Iterator[str | Linked]:
    if isinstance(phrase, Template):
        for part in phrase:
            yield from pieces(part if isinstance(part, str) else part.value)
    elif phrase:
        yield phrase


def text_of(phrase: Phrase) -> str:
    if not isinstance(phrase, Template):
        return phrase if isinstance(phrase, str) else phrase.text
    return "".join(piece if isinstance(piece, str) else piece.text for piece in pieces(phrase))


def reworded(phrase: Phrase, wordings: Mapping[str, str]) -> Phrase:
    """With each piece that is a key of `wordings` replaced, and its link kept."""
    new = (
        piece._replace(text=wordings.get(piece.text, piece.text))
        if isinstance(piece, Linked)
        else wordings.get(piece, piece)
        for piece in pieces(phrase)
    )
    return Template(*map(Interpolation, new))


def listed(phrases: Iterable[Phrase], last: str = "and") -> Phrase:
    """ "A, B and C", with semicolons if the items hold commas."""
    *others, whole = phrases
    has_commas = len(others) > 1 and any(", " in text_of(each) for each in (*others, whole))
    for index, other in enumerate(reversed(others)):
        joint = f"{';' * has_commas} {last} " if index == 0 else "; " if has_commas else ", "
        whole = t"{other}{joint}{whole}"
    return whole
