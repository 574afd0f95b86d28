"""Compares claims with the cells."""

import operator
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from slotscribe.tables.derivation import TRUE, rivals
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity

from .extractor.claims import Claim
from .text.tokens import canonical, is_date, quantity

SUPPORTED, CONTRADICTED, UNVERIFIABLE = VERDICTS = ("supported", "contradicted", "unverifiable")
# Below this confidence a mismatch is as likely the extractor's mistake as the text's.
SURE = 0.7
_BOUNDS = {"above": operator.gt, "at least": operator.ge, "below": operator.lt, "at most": operator.le}
_PERCENT = re.compile(r"\s?(%|per ?cent)")
_SCALED = re.compile(r"(\d+)(?:\.(\d+))?\s?(?:[a-zA-Z]+)?")


def judge(claims: Sequence[Claim], text: str, entities: list[Entity], schema: Schema) -> list[dict[str, Any]]:
    """The rows that `check` writes. `entities` is the derived table."""
    rows = []
    for claim in claims:
        verdict, expected, note = UNVERIFIABLE, None, claim.note
        if claim.entity is not None and claim.key is not None:
            expected = entities[claim.entity].get(claim.key)
            if expected is None and claim.key in schema.facts:
                verdict, expected, note = _absent_fact(claim.key, entities[claim.entity], entities, schema)
            elif expected is None:
                note = "the cell is empty"
            else:
                verdict = SUPPORTED if agrees(claim, expected, text) else CONTRADICTED
        if verdict == CONTRADICTED and claim.confidence < SURE:
            verdict, note = UNVERIFIABLE, "the text may mean another cell"
        place = {"start": claim.start, "end": claim.end, "entity": claim.entity, "key": claim.key}
        rows.append(place | {"verdict": verdict, "expected": expected, "note": note})
    return rows


def agrees(claim: Claim, cell: str, text: str) -> bool:
    """Whether a cell bears a claim out. A text may round, and may give the cell 0.45 as 45%."""
    if canonical(cell) in (claim.value, canonical(claim.value or "")):
        return claim.bound not in ("above", "below")
    if is_date(cell):
        return canonical(cell)[4:] == claim.value
    stated, held = quantity(claim.value or ""), quantity(cell)
    if stated is None or held is None:
        return False
    said, value = stated[0], held[0]
    if _PERCENT.match(text, claim.end) and not held[1] and 0 < abs(value) < 1:
        value = min(value, value * 100, key=lambda candidate: abs(candidate - said))
    if claim.bound == "about":
        return abs(value - said) <= abs(said) / 10
    if claim.bound:
        return bool(_BOUNDS[claim.bound](value, said))
    return abs(value - said) <= _last_place(text[claim.start : claim.end], said) / 2


def _last_place(words: str, value: Decimal) -> Decimal:
    """What the last digit is worth: 0.1 in "4.5", 100,000 in "1.2 million"."""
    match = _SCALED.fullmatch(words.lstrip("-−").replace(",", ""))
    digits = Decimal(match[1] + (match[2] or "")) if match else Decimal(0)
    return abs(value) / digits if digits else Decimal(1) if words[:1].isalpha() else Decimal(0)


def _absent_fact(key: str, entity: Entity, table: list[Entity], schema: Schema) -> tuple[str, str | None, str | None]:
    rule = schema.facts[key]
    needs = [rule[name] for name in ("highest", "lowest") if name in rule] + list(rule.get("equals", ()))
    if not all(need in entity for need in needs) or not any(need in entity for need in rule.get("of", entity)):
        return UNVERIFIABLE, None, "the cell is empty"
    is_contest = "highest" in rule or "lowest" in rule
    holders = [schema.name_of(other) for other in rivals(rule, table, entity) if is_contest and other.get(key) == TRUE]
    names = sorted(filter(None, holders))[:3]
    return CONTRADICTED, "no", f"true of {' and '.join(names)}" if names else None
