"""Texts that know the cell behind each name and number, and the files that hold them."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class Cell(NamedTuple):
    """`text[start:end]` says the record `key`, given or derived, of the table's entity at index `entity`."""

    start: int
    end: int
    entity: int
    key: str


@dataclass(slots=True)
class Written:
    text: str
    cells: list[Cell] = field(default_factory=list)
    table: int | None = None
    """The table's index, where there are several texts a table."""

    def to_row(self) -> dict[str, Any]:
        row = {"text": self.text, "cells": [cell._asdict() for cell in self.cells]}
        return row if self.table is None else {**row, "table": self.table}


def check_texts_output(path: str | os.PathLike[str]) -> None:
    """Refuse a wrong extension; call it before slow work."""
    if Path(path).suffix.lower() not in (".txt", ".jsonl"):
        raise InputError("texts are written to .txt, or with their cells to .jsonl", path)


def write_texts(texts: Iterable[Written], path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> None:
    """Write one text a line. `inputs` are files that the output must not replace."""
    check_texts_output(path)
    plain = Path(path).suffix.lower() == ".txt"
    with output_file(path, inputs) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        for written in texts:
            line = _LINE_BREAK.sub(" ", written.text) if plain else json.dumps(written.to_row(), ensure_ascii=False)
            file.write(line + "\n")
