"""A claim with its verdict, as `check` returns and writes it."""

from typing import Any

SUPPORTED, CONTRADICTED, UNVERIFIABLE = VERDICTS = ("supported", "contradicted", "unverifiable")
NO_CELL = "no cell holds this"
OTHER_CELL = "the text may mean another cell"

type Row = dict[str, Any]


def claim_row(
    start: int,
    end: int,
    verdict: str,
    explanation: str,
    entity: int | None = None,
    key: str | None = None,
    expected: str | None = None,
    note: str | None = None,
) -> Row:
    """Of a plain cell, or of no cell. A computed fact replaces `operation` and `operands`."""
    row = {"start": start, "end": end, "entity": entity, "key": key, "verdict": verdict, "expected": expected}
    return row | {"note": note, "operation": None, "operands": [], "explanation": explanation}
