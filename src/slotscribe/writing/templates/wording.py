"""Joining the pieces of sentences into a text: spaces, capitals and articles."""

import re
from typing import NamedTuple

from ..written import Cell, Written

_ARTICLE = re.compile(r"\b([Aa])/an\b")
_VOWEL_SOUND = re.compile(
    r"\W*(?:[AEFHILMNORSX](?:[A-Z]{0,2})\b|8|1[18](?:,?\d{3})*(?!\d)"
    r"|(?!U[A-Z])(?i:(?!eu|one\b|once|uni[^nmd]|u[bcfhjkqrstv][aeiou])[aeiouàáâèéêíîóô]|hour|honest|hono|heir))"
)
_PUNCTUATION = re.compile(r"'s\b|[^\w\s]")


class Piece(NamedTuple):
    text: str
    cell: tuple[int, str] | None = None
    clings: bool = False


def join(sentences: list[list[Piece]], tokenized: bool) -> Written:
    text, cells = "", []
    for pieces in sentences:
        text += " " if text and not text.endswith(" ") else ""
        opening = not text or text.endswith((". ", "! ", "? "))
        for at, (words, cell, clings) in enumerate(pieces):
            if cell:
                cells.append(Cell(len(text), len(text) + len(words), *cell))
            else:
                words = _with_articles(words, pieces[at + 1 :]) if "/an" in words else words
                if tokenized:
                    words = re.sub(" +", " ", _PUNCTUATION.sub(r" \g<0> ", words))
                elif clings:
                    text = text.rstrip(" ")
                if not text or text.endswith(" "):
                    words = words.lstrip(" ")
                if opening and words.partition(" ")[0].islower():
                    words = words[0].upper() + words[1:]
            opening = opening and not words
            text += words
    return Written(text.rstrip(" "), cells)


def _with_articles(words: str, later: list[Piece]) -> str:
    rest = "".join(piece.text for piece in later)
    return _ARTICLE.sub(lambda found: found[1] + "n" * bool(_VOWEL_SOUND.match(words[found.end() :] + rest)), words)
