"""Strings as YAML scalars that every YAML reader takes for the same text."""

import json
import re

_PLAIN = re.compile(r"[^\W\d_](?:[\w./'-]| (?=\S))*")
_NOT_TEXT = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def scalar(text: str) -> str:
    if _PLAIN.fullmatch(text) and text.lower() not in _NOT_TEXT:
        return text
    if "\\" in text and not UNPRINTABLE.search(text):
        return "'" + text.replace("'", "''") + "'"
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))
