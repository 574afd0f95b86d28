"""Reading a user's text and JSON files, with errors that name the file and the line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .errors import InputError

MAX_JSON_BYTES = 1_000_000_000


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each line of a UTF-8 file with its number, without its line ending."""
    with path.open(encoding="utf-8-sig") as file:
        try:
            for number, line in enumerate(file, 1):
                yield number, line.removesuffix("\n")
        except UnicodeDecodeError:
            raise _not_utf8(path) from None


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise _not_utf8(path) from None


def refuse_larger(path: Path, limit: int, what: str) -> None:
    if path.stat().st_size > limit:
        size = f"{limit // 10**9} GB" if limit >= 10**9 else f"{limit // 10**6} MB"
        raise InputError(f"the file is larger than the {size} allowed for {what}", path)


def read_json(path: Path) -> Any:
    refuse_larger(path, MAX_JSON_BYTES, ".json; use JSON Lines, in a .jsonl file")
    return _parse_json(read_text(path), path, first_line=1)


def read_json_lines(path: Path) -> Iterator[tuple[int, Any]]:
    for number, line in read_lines(path):
        if line.strip():
            yield number, _parse_json(line, path, first_line=number)


def whole_characters(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no output could hold."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"the text holds half of a character at offset {error.start}; remove it") from None
    return text


def _parse_json(text: str, path: Path, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 20].partition("\n")[0]
        cause = f"{error.msg.removesuffix(' at')} at {repr(found) if found else 'the end'}"
        if "trailing comma" in error.msg:
            cause = f"remove the comma before {text[error.pos + 1 :].lstrip()[0]}"
        raise InputError(f"not valid JSON: {cause}", path, first_line + error.lineno - 1) from None
    except ValueError:
        raise InputError("a number has thousands of digits; put quotes around it", path, first_line) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply", path, first_line) from None


def _not_utf8(path: Path) -> InputError:
    with path.open("rb") as file:
        line = next((n for n, raw in enumerate(file, 1) if raw.decode(errors="ignore").encode() != raw), None)
    return InputError("the file is not UTF-8 text; save it as UTF-8", path, line)
