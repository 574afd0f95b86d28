"""Several wrong numbers can be one mistake: the right numbers under the wrong name. Such a passage is one claim."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity

from ..rows import CONTRADICTED, SUPPORTED, Row, claim_row
from .claims import Claim
from .verdicts import SURE, agrees

_MIN_EVIDENCE = 3  # characters of stated values
_MAX_GAP = 5

type Judged = tuple[Claim, Row]


def merge_mix_ups(
    claims: Sequence[Claim], rows: list[Row], text: str, entities: list[Entity], schema: Schema
) -> list[Row]:
    """`rows` are the verdicts on `claims`."""
    judged = [
        (claim, row) for claim, row in zip(claims, rows, strict=True) if claim.confidence >= SURE and not claim.bound
    ]
    kept = {id(row): row for row in rows}
    for passage, parts in (*_wrong_names(judged, text, entities, schema), *_swaps(judged, text)):
        if all(id(part) in kept for part in parts):
            for part in parts:
                del kept[id(part)]
            kept[id(passage)] = passage
    return sorted(kept.values(), key=lambda row: row["start"])


def _wrong_names(
    judged: list[Judged], text: str, entities: list[Entity], schema: Schema
) -> Iterator[tuple[Row, list[Row]]]:
    """The numbers after a name miss its row, and all fit another's."""
    groups: dict[tuple[int, int], list[Judged]] = {}
    for claim, row in judged:
        if claim.name_span:
            groups.setdefault(claim.name_span, []).append((claim, row))
    for (start, _), group in groups.items():
        misses = [row for _, row in group if row["verdict"] != SUPPORTED]
        if len(misses) < 2 or sum(len(claim.value or "") for claim, _ in group) < _MIN_EVIDENCE:
            continue
        fitting = [e for e in entities if all(agrees(claim, e.get(row["key"], ""), text) for claim, row in group)]
        if len(fitting) == 1 and (kind := schema.kind_of(fitting[0])):
            held = ", ".join(f"{row['key']} {row['expected'] or 'empty'}" for row in misses)
            note = f"{schema.name_of(entities[misses[0]['entity']])} has {held}"
            key, name = schema.entities[kind]["name"], schema.name_of(fitting[0])
            explanation, entity = f"the name is {name} ({note})", entities.index(fitting[0])
            yield claim_row(start, misses[-1]["end"], CONTRADICTED, explanation, entity, key, name, note), misses


def _swaps(judged: list[Judged], text: str) -> Iterator[tuple[Row, list[Row]]]:
    """A score that is the wrong way round."""
    for (left, first), (right, second) in pairwise(judged):
        is_pair = left.key == right.key and right.start - left.end <= _MAX_GAP
        are_wrong = first["verdict"] == second["verdict"] == CONTRADICTED
        if is_pair and are_wrong and agrees(left, second["expected"], text) and agrees(right, first["expected"], text):
            note = "the two values are the wrong way round"
            passage = {"end": right.end, "note": note, "explanation": f"{first['explanation']} ({note})"}
            yield first | passage, [first, second]
