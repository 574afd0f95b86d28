"""Footnote marks after a label or a value."""

import re

_MARKS = re.compile(r"(?<=\S)(?: ?(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰]|\[\w{1,3}\]|\[note \d+\]|\((?:\d|[a-z])\))){1,6}$")
_POWER = re.compile(r"\b(?:[ck]?m|ft|mi)[²³]$")


def without_marks(text: str) -> str:
    """ "Chile*", "410 [1]" and "Revenue (2)" without what follows the name or number."""
    text = text.strip()
    marks = _MARKS.search(text, max(0, len(text) - 60))
    return text[: marks.start()] if marks and not _POWER.search(text) else text
