"""The line on which a value stands in a JSON file, looked up only when there is an error to report."""

import json
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from slotscribe.files.inputs import read_text

_BETWEEN = re.compile(r"[\s,:]*")


def line_finder(path: Path, *keys: str | int) -> Callable[[], int]:
    return lambda: _line(read_text(path), keys)


def _line(text: str, keys: tuple[str | int, ...]) -> int:
    def skip(at: int) -> int:
        return _BETWEEN.match(text, at).end()  # type: ignore[union-attr]

    decode, at = json.JSONDecoder().raw_decode, skip(0)
    for wanted in keys:
        start, at = at, skip(at + 1)
        for index in count():
            if text[start] not in "[{" or text[at] in "]}":
                return text.count("\n", 0, start) + 1
            key, at = decode(text, at) if text[start] == "{" else (index, at)
            at = skip(at)
            if key == wanted:
                break
            at = skip(decode(text, at)[1])
    return text.count("\n", 0, at) + 1
