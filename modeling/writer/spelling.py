"""Spelling as people expect it: no spaces left over from tokenising, and the right article before a copied value."""

import re
from bisect import bisect_right
from collections.abc import Callable, Container

_SYMBOLS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "``": '"', "''": '"', "--": "–"}
_EDIT = re.compile(
    r"(?i)(?<!\S)(?:-[lr][rs]b-|``|''|--)(?!\S)"
    r"| (?=(?:[,.!?:;%)\]-]|\.\.\.|''|-r[rs]b-|n['’]t|['’](?:s|re|ve|ll|d|m)?)(?!\S))"
    r"|(?:(?<=(?<!\S)[(\[$£€#-])|(?<=``)|(?<=-l[rs]b-)) "
)
_STARTS_WITH_VOWEL = re.compile(r"(?i)8|1[18](?:,?\d{3})*(?!,?\d)|[aio](?!ne\b)|e(?!u)")
_STARTS_WITH_CONSONANT = re.compile(r"\d|one\b|[b-df-gj-np-tv-zB-DF-GJ-NP-TV-Z][a-z]")


def english_article(article: str, value: str) -> str:
    """The model writes "a" or "an" before it knows which value it will copy."""
    if _STARTS_WITH_VOWEL.match(value):
        return article[0] + "n"
    return article[0] if _STARTS_WITH_CONSONANT.match(value) else article


def detokenize(text: str) -> tuple[str, Callable[[int], int]]:
    """Return the text as people write it, and the function from an old offset to the new one."""
    ends, shifts = [0], [0]

    def edit(match: re.Match[str]) -> str:
        replacement = _SYMBOLS.get(match[0].lower(), "")
        ends.append(match.end())
        shifts.append(shifts[-1] + len(replacement) - len(match[0]))
        return replacement

    return _EDIT.sub(edit, text), lambda offset: offset + shifts[bisect_right(ends, offset) - 1]


def english_singular(piece: str, known: Container[object]) -> str:
    """A noun as it stands after 1. The model picks the noun from the key, whatever the number."""
    return piece[:-1] if re.fullmatch(r" [a-z]{3,}[a-rt-z]s", piece) and piece[:-1] in known else piece
