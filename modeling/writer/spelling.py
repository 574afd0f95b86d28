"""Turns the spelling of a tokenised corpus into ordinary text, and moves offsets along."""

import re
from bisect import bisect_right
from collections.abc import Callable

_SYMBOLS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "``": '"', "''": '"', "--": "–"}
_EDIT = re.compile(
    r"(?i)(?<!\S)(?:-[lr][rs]b-|``|''|--)(?!\S)"
    r"| (?=(?:[,.!?:;%)\]-]|\.\.\.|''|-r[rs]b-|n['’]t|['’](?:s|re|ve|ll|d|m)?)(?!\S))"
    r"|(?:(?<=(?<!\S)[(\[$£€#-])|(?<=``)|(?<=-l[rs]b-)) "
)


def detokenize(text: str) -> tuple[str, Callable[[int], int]]:
    """Return the text as people write it, and the function from an old offset to the new one."""
    ends, shifts = [0], [0]

    def edit(match: re.Match[str]) -> str:
        replacement = _SYMBOLS.get(match[0].lower(), "")
        ends.append(match.end())
        shifts.append(shifts[-1] + len(replacement) - len(match[0]))
        return replacement

    return _EDIT.sub(edit, text), lambda offset: offset + shifts[bisect_right(ends, offset) - 1]
