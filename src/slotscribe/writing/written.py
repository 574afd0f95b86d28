"""Texts that know the cell behind each name and number, and the files that hold them."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from slotscribe.facts import expressions
from slotscribe.facts.evaluation import cells_of
from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class Cell(NamedTuple):
    """`text[start:end]` says the record `key`, given or derived, of the table's entity at index `entity`."""

    start: int
    end: int
    entity: int
    key: str

    @property
    def operation(self) -> None:
        return None

    @property
    def operands(self) -> tuple[expressions.Cell, ...]:
        return ()


class Computed(NamedTuple):
    """`text[start:end]` says the result of `operation` on the cells `operands`, in the order of `cells_of`."""

    start: int
    end: int
    entity: int | None
    key: str | None
    operation: str
    operands: tuple[expressions.Cell, ...]


type Link = Cell | Computed


def link_to(start: int, end: int, expression: expressions.Expression) -> Link:
    """The link of the words that state `expression`."""
    if isinstance(expression, expressions.Cell):
        return Cell(start, end, expression.entity, expression.key)
    return Computed(start, end, None, None, expression.operation, tuple(cells_of(expression)))


def link_from_row(row: Mapping[str, Any]) -> Link:
    place = row["start"], row["end"], row["entity"], row["key"]
    if not row.get("operation"):
        return Cell(*place)
    return Computed(*place, row["operation"], tuple(expressions.Cell(**operand) for operand in row["operands"]))


def link_row(link: Link) -> dict[str, Any]:
    operands = [{"entity": cell.entity, "key": cell.key} for cell in link.operands]
    return link._asdict() | {"operation": link.operation, "operands": operands}


@dataclass(slots=True)
class Written:
    text: str
    cells: Sequence[Link] = field(default_factory=list)
    table: int | None = None
    """The table's index, where there are several texts a table."""

    def to_row(self) -> dict[str, Any]:
        row = {"text": self.text, "cells": [link_row(link) for link in self.cells]}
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
