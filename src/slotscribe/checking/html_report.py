"""A page that lists the problems, and shows each text beside its table."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .checked import Checked, coverage, tally
from .rows import CONTRADICTED, VERDICTS, Row

_MAX_ROWS = 60
_CONTEXT = 60  # characters


def html_report(results: Sequence[Checked], tables_name: str = "", texts_name: str = "") -> Iterator[str]:
    from jinja2 import Environment

    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
    helpers = {"tally": tally, "coverage": coverage, "grids": _grids, "cells": _cells, "around": _around}
    return template.generate(results=results, tables=tables_name, texts=texts_name, verdicts=VERDICTS, **helpers)


def _read_cells(claim: Row) -> list[tuple[int, str]]:
    return [(each["entity"], each["key"]) for each in claim["operands"] or [claim] if each["key"] is not None]


def _cells(claim: Row) -> list[str]:
    return [f"{entity} {key}" for entity, key in _read_cells(claim)]


def _around(result: Checked, claim: Row) -> tuple[str, str]:
    """The rest of a claim's sentence, as far as it is near."""
    first, last = max(0, claim["start"] - _CONTEXT), claim["end"] + _CONTEXT
    before = re.split(r"(?<=[.!?]) +|\n", result.text[first : claim["start"]])
    after = re.split(r"(?<=[.!?]) |\n", result.text[claim["end"] : last])
    opening = f"…{before[0].partition(' ')[2]}" if first and len(before) == 1 else before[-1]
    return opening, f"{after[0].rpartition(' ')[0]}…" if last < len(result.text) and len(after) == 1 else after[0]


def _grids(result: Checked) -> Iterator[dict[str, Any]]:
    """Derived columns, and the rows of a long table, show only if cited. Only a stated cell is tinted."""
    cited = dict.fromkeys((cell for claim in result.claims for cell in _read_cells(claim)), "")
    for claim in sorted(result.claims, key=lambda claim: claim["verdict"] == CONTRADICTED):
        if claim["key"] is not None:
            cited[claim["entity"], claim["key"]] = claim["verdict"]
    cited_rows, schema = {entity for entity, _ in cited}, result.schema
    for title, members, shown in _rectangles(result):
        rows = {at: result.entities[at] for at in members if len(members) <= _MAX_ROWS or at in cited_rows}
        hidden = {*schema.derived, *schema.facts}
        keys = [*(key for key in shown if key not in hidden), *(key for entity, key in cited if entity in rows)]
        grid = {"title": title, "columns": list(dict.fromkeys(keys)), "rows": rows, "cited": cited}
        yield grid | {"left_out": len(members) - len(rows)}


def _rectangles(result: Checked) -> Iterator[tuple[str, list[int], list[str]]]:
    """The title, entities and keys of each block, and of each kind of entity that is in none."""
    schema, placed = result.schema, {at for block in result.blocks for at in block.rows}
    yield from ((block.title, block.rows, list(block.headers)) for block in result.blocks)
    kinds: dict[str | None, list[int]] = {}
    for at, entity in enumerate(result.entities):
        if at not in placed:
            kinds.setdefault(schema.kind_of(entity), []).append(at)
    for kind, members in kinds.items():
        spec = schema.entities[kind] if kind else {}
        keys = (key for at in members for key in result.entities[at] if key not in spec.get("short_names", ()))
        yield "", members, [*([spec["name"]] if kind else []), *keys]
