"""Compares claims with the cells."""

import operator
from collections.abc import Sequence

from slotscribe.tables.derivation import TRUE, rivals
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity
from slotscribe.values.cells import read_amount, read_cell
from slotscribe.values.prose import find_quantities
from slotscribe.values.value import Quantity

from ..rows import CONTRADICTED, OTHER_CELL, SUPPORTED, UNVERIFIABLE, Row, claim_row
from ..text.tokens import canonical, is_date
from .claims import Claim

# Below this confidence a mismatch is as likely the extractor's mistake as the text's.
SURE = 0.7
_BOUNDS = {"above": operator.gt, "at least": operator.ge, "below": operator.lt, "at most": operator.le}


def judge(claims: Sequence[Claim], text: str, entities: list[Entity], schema: Schema) -> list[Row]:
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
            verdict, note = UNVERIFIABLE, OTHER_CELL
        explanation = note or ""
        if claim.entity is not None:
            held = [
                schema.name_of(entities[claim.entity]),
                claim.key,
                expected and f"is {expected}",
                note and f"({note})",
            ]
            explanation = " ".join(filter(None, held))
        rows.append(claim_row(claim.start, claim.end, verdict, explanation, claim.entity, claim.key, expected, note))
    return rows


def agrees(claim: Claim, cell: str, text: str) -> bool:
    """Whether a cell bears a claim out. A text may round, and may give the cell 0.45 as 45%."""
    if canonical(cell) in (claim.value, canonical(claim.value or "")):
        return claim.bound not in ("above", "below")
    if is_date(cell):
        return canonical(cell)[4:] == claim.value
    said, held = read_amount(claim.value or ""), read_cell(cell)
    if said is None or not isinstance(held, Quantity):
        return False
    value = held.amount
    worded = next((each.quantity for each in find_quantities(text[claim.start : claim.end + len(" per cent")])), None)
    if worded and worded.unit == "%" and not held.unit and 0 < abs(value) < 1:
        value = min(value, value * 100, key=lambda candidate: abs(candidate - said))
    if claim.bound == "about":
        return abs(value - said) <= abs(said) / 10
    if claim.bound:
        return bool(_BOUNDS[claim.bound](value, said))
    last_place = abs(said / worded.amount) * worded.precision if worded and worded.amount else 0
    return 2 * abs(value - said) <= last_place


def _absent_fact(key: str, entity: Entity, table: list[Entity], schema: Schema) -> tuple[str, str | None, str | None]:
    rule = schema.facts[key]
    needs = [rule[name] for name in ("highest", "lowest") if name in rule] + list(rule.get("equals", ()))
    if not all(need in entity for need in needs) or not any(need in entity for need in rule.get("of", entity)):
        return UNVERIFIABLE, None, "the cell is empty"
    is_contest = "highest" in rule or "lowest" in rule
    holders = [schema.name_of(other) for other in rivals(rule, table, entity) if is_contest and other.get(key) == TRUE]
    names = sorted(filter(None, holders))[:3]
    return CONTRADICTED, "no", f"true of {' and '.join(names)}" if names else None
