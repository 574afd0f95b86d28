"""Finished runs, one JSON line each, written the moment that they finish."""

import json
import os
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError

FORMAT_VERSION = 1
FILE_NAME = "runs.jsonl"
SCORES = ("f1", "precision", "recall", "dev_f1", "coverage", "seconds")

type Record = dict[str, Any]


class RunStore:
    """Lines are only ever added, so a kill can spoil the last one at most."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.records: dict[str, Record] = {}
        lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        for number, line in enumerate(lines, 1):
            if record := self._read(line.removeprefix(b"\xef\xbb\xbf").strip(), number):
                self.records[record["key"]] = record

    def create(self) -> None:
        """Find out before the first training, not after it, whether the folder can be written."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.open("ab").close()

    def add(self, key: str, values: Record) -> None:
        record = {"format_version": FORMAT_VERSION, "key": key, **values}
        with self.path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            after_a_cut_line = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * after_a_cut_line + json.dumps(record).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        self.records[key] = record

    def _read(self, line: bytes, number: int) -> Record | None:
        opening = b'{"format_version"'
        try:
            record = json.loads(line)
        except ValueError:
            # What a kill or a power cut leaves. That run is done again.
            if opening.startswith(line.strip(b"\0")[: len(opening)]):
                return None
            record = None
        version = record.get("format_version") if isinstance(record, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError("a newer slotscribe stored this run; upgrade, or choose a new folder", self.path, number)
        if (
            version != FORMAT_VERSION
            or not isinstance(record.get("key"), str)
            or not all(isinstance(record.get(name), int | float) for name in SCORES)
        ):
            raise InputError("this is not a stored run; remove the line, or choose a new folder", self.path, number)
        return record
