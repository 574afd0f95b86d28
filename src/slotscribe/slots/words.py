"""The one way that raw text is split into words."""

import re
from functools import cache
from typing import Any

# Slots start and end inside the unspaced runs of these scripts (in Korean, before a particle).
_BY_CHARACTER = (
    r"\p{Han}\p{Hiragana}\p{Katakana}\u30fc\uff70\uff9e\uff9f\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
)
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_BY_CHARACTER}]]"
_SPACE = r"\s\x1c-\x1f"  # What `str.split` splits on.

WORD_PATTERN = rf"(?V1){_LETTER}+(?:[\p{{M}}\u200c\u200d]+{_LETTER}*)*|(?=[^{_SPACE}\p{{GCB=Prepend}}])\X|[^{_SPACE}]"
"""For the `regex` module. A word is a run of letters and digits with their marks, or any other one character."""

_ASCII_WORD = re.compile(r"[A-Za-z0-9]+|\S")  # What the pattern comes to on ASCII, and three times as fast.


def split_words(text: str) -> list[str]:
    return (_ASCII_WORD if text.isascii() else _word()).findall(text)


@cache
def _word() -> Any:
    import regex

    return regex.compile(WORD_PATTERN)
