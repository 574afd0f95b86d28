"""Joining the pieces of sentences into a text: spaces, capitals and articles."""

import re

from slotscribe.values.articles import article_for

from ..written import Written, link_to
from .joins import Piece, smoothed

_ARTICLE = re.compile(r"\b([Aa])/an\b")
_PUNCTUATION = re.compile(r"'s\b|[^\w\s]")


def join(sentences: list[list[Piece]], tokenized: bool) -> Written:
    text, cells = "", []
    for pieces in map(smoothed, sentences):
        text += " " if text and not text.endswith(" ") else ""
        opening = not text or text.endswith((". ", "! ", "? "))
        for at, (words, source, clings, is_wording, _) in enumerate(pieces):
            if source:
                words = words[:1].upper() + words[1:] if opening and is_wording else words
                cells.append(link_to(len(text), len(text) + len(words), source))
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
    return _ARTICLE.sub(lambda found: found[1] + article_for(words[found.end() :] + rest)[1:], words)
