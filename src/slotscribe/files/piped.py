"""Standard input as a file that any reader can take."""

import io
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .errors import InputError

STANDARD_INPUT = "-"
MAX_BYTES = 500_000_000

# It has no name to tell its format by.
_FORMATS = {
    ".ods": rb"\APK.{28}mimetypeapplication/vnd\.oasis",
    ".docx": rb"\APK\x03\x04.*word/(_rels/)?document",
    ".xlsx": rb"\APK\x03\x04",
    ".xls": rb"\A\xd0\xcf\x11\xe0",
    ".parquet": rb"\APAR1",
    ".json": rb"\A(\xef\xbb\xbf)?\s*(\{|\[\s*[\[{])",
    ".html": rb"(?i)\A(\xef\xbb\xbf)?\s*<(!doctype|\?xml|html|body|table|div|h[1-6]|p)\b",
    ".md": rb"(?m)^\|? *:?-+:? *\| *:?-",
}


class Piped(Path):
    data = b""

    def open(self, mode: str = "r", buffering: int = -1, encoding: str | None = None, *_: Any, **__: Any) -> Any:
        return io.BytesIO(self.data) if "b" in mode else io.TextIOWrapper(io.BytesIO(self.data), encoding)

    def exists(self, **_: Any) -> bool:
        return False

    def stat(self, **_: Any) -> Any:
        return SimpleNamespace(st_size=len(self.data))


def read_piped(texts: bool = False) -> Path:
    """Its first bytes tell its format. What they do not tell is delimited text, or plain text if it holds `texts`."""
    stream = getattr(sys.stdin, "buffer", sys.stdin)
    data = stream.read(MAX_BYTES + 1) if stream else b""
    data = data.encode() if isinstance(data, str) else data
    if len(data) > MAX_BYTES:
        raise InputError(f"standard input is larger than the {MAX_BYTES // 10**6} MB allowed; give a file")
    kinds = (".docx", ".json", ".html") if texts else _FORMATS
    known = (kind for kind in kinds if re.search(_FORMATS[kind], data[:100_000], re.DOTALL))
    path = Piped("stdin" + next(known, ".txt" if texts else ".csv"))
    path.data = data
    return path
