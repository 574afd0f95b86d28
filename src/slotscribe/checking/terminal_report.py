"""A checked text for the terminal."""

import re

from .checked import Checked
from .rows import CONTRADICTED, SUPPORTED, UNVERIFIABLE, Row

_COLOURS = {SUPPORTED: "32", CONTRADICTED: "1;31;4", UNVERIFIABLE: "33"}
_MARKS = {SUPPORTED: "ok", CONTRADICTED: "WRONG", UNVERIFIABLE: "?"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def terminal_report(result: Checked, colour: bool) -> str:
    """The text with its claims in colour, or else in brackets, and then the reason for each doubt."""

    def marked(words: str, claim: Row | None) -> str:
        # A text must not be able to send its own escape codes.
        words = _CONTROLS.sub("\ufffd", words.replace("\r\n", "\n"))
        if claim is None:
            return words
        verdict = claim["verdict"]
        return f"\x1b[{_COLOURS[verdict]}m{words}\x1b[0m" if colour else f"[{words}|{_MARKS[verdict]}]"

    lines = ["".join(marked(*piece) for piece in result.pieces()).rstrip("\n")]
    for verdict in (CONTRADICTED, UNVERIFIABLE):
        lines += [
            marked(f"  {verdict}: {result.words(claim)!r}: {claim['explanation']}", None)
            for claim in result.claims
            if claim["verdict"] == verdict
        ]
    return "\n".join(lines)
