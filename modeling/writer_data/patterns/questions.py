"""All the questions that a corpus's wordings might depend on."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

import numpy as np

from ...writer.formulas import OTHER, Formula, Term, amounts
from ...writer.patterns import Slot
from ...writer.probes import NO_ANSWER, Probe, answers, between
from ...writer.stack import Keys, Outline, Stack
from ...writer.styles import EXACT
from .candidates import column_pairs, related_rows, scopes, varying

_OF_AMOUNT = ("sign", "value", "size")
_FEW_LANDMARKS = 4
_FAR_FETCHED = 3.0  # nats
_OF_RANK = ("top", "bottom", "tied", "higher", "lower")


def questions(stack: Stack, slots: Iterable[Slot]) -> dict[Probe, float]:
    """Each with its cost. The simplest come first, as the first wins where two explain a wording equally."""
    outline, has_rows = stack.outline, stack.has_rows
    within = scopes(outline) if has_rows else []
    slots = list(dict.fromkeys(slots))
    stated = [slot.formula for slot in slots if not slot.formula.is_cell]
    probes: list[Probe] = []
    for formula in dict.fromkeys([*_compared(stack, within), *stated]):
        probes += _about(stack, formula, within, formula in stated)
    unlike = [(Term((one,)), Term((other,))) for one, other, is_alike in column_pairs(stack) if not is_alike]
    probes += [Probe("value", Formula("ratio", *pair)) for pair in unlike]
    for formula, style in slots:
        if not isinstance(style, str) and style.most != EXACT and not style.significant:
            probes.append(Probe("rounding", formula, step=10.0 ** (style.power - style.most)))
    for key in outline.labels:
        probes += [Probe(question, Formula.of(key)) for question in ("label", "weekday", "month")]
    probes += [
        Probe("same", Formula("", Term((one,)), Term((other,))))
        for one, other in combinations(outline.labels, 2)
        if (one, other) in linked_labels(stack)
    ]
    if has_rows:
        any_key = (outline.measures or outline.labels)[0]
        probes += [between("same", key) for key in outline.labels]
        probes += [Probe("alike", Formula.of(key)) for key in outline.groups]
        probes += [between("same", *keys) for keys in linked_labels(stack)]
        probes += [Probe("value", Formula("count", Term((key,)))) for key in varying(stack)[:2]]
        probes += [
            Probe("total", Formula.of(any_key)),
            Probe("position", Formula.of(any_key)),
            between("position", any_key),
        ]
    if outline.period:
        probes += [Probe("age", Formula.of(outline.period)), between("distance", outline.period)]
    for link in linked_labels(stack) if has_rows else ():
        probes += [Probe(q, Formula.of(key), via=link) for key in varying(stack) for q in ("top", "bottom")]
    formulas = {slot.formula for slot in slots}
    return {probe: _cost(probe, formulas) for probe in _distinct(stack, probes, formulas)}


def _cost(probe: Probe, stated: set[Formula]) -> float:
    if is_plain(probe) or is_margin(probe) or (probe.formula.is_cell and probe.question != "tied"):
        return 0
    return _FAR_FETCHED * ((probe.formula not in stated) + (probe.question in ("rounding", "tied")))


def is_plain(probe: Probe) -> bool:
    """Whether a word might well depend on it although its sentence states none of its keys."""
    operation, first, second = probe.formula
    if probe.question != "sign":
        return probe.question in ("label", "same", "age", "distance", "total")
    if second is None:
        return probe.formula.is_cell
    is_like_for_like = operation == "difference" and first.pool == second.pool and not first.row
    return is_like_for_like and second.row in ("", OTHER, "previous")


def is_margin(probe: Probe) -> bool:
    """Whether it is the size of a plain difference or change."""
    formula = probe.formula._replace(operation="difference")
    return probe.question == "size" and formula.second is not None and is_plain(Probe("sign", formula))


def _distinct(stack: Stack, probes: list[Probe], stated: set[Formula]) -> list[Probe]:
    """Without those that only repeat another about the same keys, or that no table could answer otherwise."""
    found: dict[object, Probe] = {}
    for probe in probes:
        if probe.is_of_pair or probe.formula in stated:
            found[probe] = probe
            continue
        own = answers(stack, probe, stack.all, stack.all)
        if is_plain(probe) or len(np.unique(own[own != NO_ANSWER])) > 1:
            found.setdefault((probe.question, frozenset(probe.formula.keys), is_plain(probe), own.tobytes()), probe)
    return list(found.values())


def linked_labels(stack: Stack) -> list[tuple[str, str]]:
    """Pairs of keys that hold the same label in some table, as a player's club and a club's name do."""

    def find() -> list[tuple[str, str]]:
        cells = {
            key: {(t, label) for t, label in zip(stack.tables, stack.texts(key), strict=True) if label}
            for key in stack.outline.labels
        }
        return [(one, other) for one, other in permutations(cells, 2) if not cells[one].isdisjoint(cells[other])]

    return stack.cached("linked labels", find)


def _compared(stack: Stack, within: list[Keys]) -> Iterator[Formula]:
    outline = stack.outline
    yield from (Formula.of(key) for key in outline.measures if key not in outline.ids)
    pairs = [(Term((new,)), Term((old,))) for new, old, is_alike in column_pairs(stack) if is_alike]
    pairs += [
        (new._replace(pool="sum", by=by), old._replace(pool="sum", by=by)) for new, old in pairs[:12] for by in within
    ]
    for key in varying(stack)[:12]:
        cell, totals = Term((key,)), [Term((key,), "", "sum", by) for by in within if by]
        for own in (cell, *totals):
            related = related_rows(outline, own.by if own.pool else None)
            rows = [OTHER, *(row for row in related if isinstance(row, str) or _is_landmark(outline, *row))]
            pairs += [(own, own._replace(row=row)) for row in rows]
        pairs += [(cell._replace(row="previous"), cell._replace(row="earlier"))] * bool(outline.period)
        yield from (Formula("", total) for total in totals)
        for by in within:
            pairs += [(cell, Term((key,), "", "mean", by)), (cell, Term((key,), "below", "", by))]
            yield Formula("share", cell, Term((key,), "", "sum", by))
    for pair in pairs:
        yield from (Formula(operation, *pair) for operation in ("difference", "change"))


def _is_landmark(outline: Outline, key: str, label: str) -> bool:
    return len(outline.fixed[key]) <= _FEW_LANDMARKS and label not in outline.totals


def _about(stack: Stack, formula: Formula, within: list[Keys], is_stated: bool) -> Iterator[Probe]:
    second = formula.second
    if formula.is_of_pair:
        yield from (Probe(question, formula) for question in (*_OF_AMOUNT, *["one"] * is_stated))
        return
    values = amounts(stack, formula)
    if np.isnan(values).all():
        return
    yield Probe("value", formula)
    # A change has the sign of its difference.
    if formula.operation != "change" or is_stated:
        yield Probe("sign", formula)
    if (values < 0).any():
        yield Probe("size", formula)
    if is_stated or formula.is_cell:
        yield Probe("one", formula)
    is_ranked = formula.operation in ("", "difference", "change") and not (
        second and (second.spans_rows > formula.first.spans_rows or second.row not in ("", "previous", "first"))
    )
    is_ranked &= not set(formula.keys).isdisjoint(varying(stack))
    for by in within if is_ranked or is_stated else ():
        if formula.scope is None or not set(formula.scope) <= set(by):
            yield from (Probe(question, formula, by) for question in _OF_RANK)
            if formula.operation == "difference":
                yield Probe("spread", formula, by)
    if within and formula.scope is None and second and is_plain(Probe("sign", formula)):
        yield Probe("alike", formula)
