"""Writes JSON Lines, the format that holds everything as it is."""

import json
from collections.abc import Iterable
from pathlib import Path

from ..utterance import Utterance

encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

# JSON allows these inside a string, but `str.splitlines` and some editors break the line at them.
LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}


def one_line(value: object) -> str:
    line = encode(value)
    if not line.isascii():
        for character, escaped in LINE_BREAKS.items():
            line = line.replace(character, escaped)
    return line


def write(utterances: Iterable[Utterance], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(one_line(utterance.to_row()) + "\n" for utterance in utterances)


def write_array(utterances: Iterable[Utterance], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("[")
        file.writelines(f"{',' * (at > 0)}\n{one_line(row.to_row())}" for at, row in enumerate(utterances))
        file.write("\n]\n")
