"""The rows that a number may be about, each with the reason: "the name before it, in the latest period"."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...writer.formulas import Formula, standing
from ...writer.stack import Stack
from .units import Sentence

type Reason = tuple[str, ...]
type _Options = list[tuple[Reason, frozenset[int]]]

NAMED, CARRIED, AGE, FIXED, RANKED = "named", "carried", "age", "fixed", "ranked"
_MOST_FOCI = 200


class Focus(NamedTuple):
    reasons: tuple[Reason, ...]
    rows: frozenset[int]

    @property
    def ranked_by(self) -> str:
        return next((reason[1] for reason in self.reasons if reason[0] == RANKED), "")


def foci(stack: Stack, sentence: Sentence, at: int) -> list[Focus]:
    """For the unit `at`. Each reason narrows the rows that the reasons before it left."""
    found = [Focus((), frozenset(stack.rows_of(sentence.table)))]
    if len(found[0].rows) == 1:
        return found
    for options in (*_named(sentence, at), _carried(sentence), *_implied(stack, sentence)):
        found += [
            Focus((*focus.reasons, reason), rows)
            for focus in found[:_MOST_FOCI]
            for reason, own in options
            if 0 < len(rows := focus.rows & own) < len(focus.rows)
        ]
    ranked = stack.cached(("ranked", sentence.table), lambda: list(_ranked(stack, sentence.table)))
    return found + [
        Focus((*focus.reasons, reason), rows)
        for focus in found
        if len(focus.rows) > 1 and len(focus.reasons) < 2
        for reason, own in ranked
        if len(rows := focus.rows & own) == 1
    ]


def is_general(stack: Stack, formula: Formula) -> bool:
    """Whether it is about the whole table."""
    return formula.scope == () or all(key in stack.outline.shared for key in formula.keys)


def representative(stack: Stack, rows: frozenset[int] | list[int]) -> int:
    """The latest. Among those the choice is a draw, so that no wording seems to depend on it."""
    times = np.nan_to_num(stack.numbers(stack.outline.period), nan=-1) if stack.outline.period else stack.tables
    return min(rows, key=lambda row: (not stack.is_part[row], -times[row], hash((int(stack.series[row]), 0.5))))


def _named(sentence: Sentence, at: int) -> list[_Options]:
    options: dict[str, _Options] = defaultdict(list)
    for side, units in (("before", sentence.units[:at][::-1]), ("after", sentence.units[at + 1 :])):
        counts = defaultdict[str, int](int)
        for unit in units:
            for key, rows in unit.holders.items():
                counts[key] += 1
                options[key] += [((NAMED, key, f"{side} {counts[key]}"), frozenset(rows))] * (counts[key] <= 4)
    return [options[key] for key in sorted(options)]


def _carried(sentence: Sentence) -> _Options:
    """The names of the last sentence that had any."""
    earlier = sentence.previous
    while earlier and not any(unit.holders for unit in earlier.units):
        earlier = earlier.previous
    options = _named(earlier, -1) if earlier else []
    return [((CARRIED, *reason[1:]), rows) for own in options for reason, rows in own if "after" in reason[2]]


def _implied(stack: Stack, sentence: Sentence) -> Iterator[_Options]:
    outline, rows = stack.outline, stack.rows_of(sentence.table)
    if outline.period:
        times = stack.numbers(outline.period)
        latest = np.fmax.reduce(times[rows])
        ages = {"latest": latest, "previous": latest - 1, "first": 0}
        for unit in sentence.units:
            if named := unit.holders.get(outline.period):
                ages.setdefault("before the named", times[named[0]] - 1)
        yield [((AGE, age), frozenset(row for row in rows if times[row] == time)) for age, time in ages.items()]
    for key, labels in outline.fixed.items():
        yield [((FIXED, key, label), frozenset(r for r in rows if stack.texts(key)[r] == label)) for label in labels]


def _ranked(stack: Stack, table: int) -> Iterator[tuple[Reason, frozenset[int]]]:
    outline = stack.outline
    within = [(), (outline.period,), tuple(outline.series)] if outline.period and outline.series else [()]
    for key in outline.measures[:8]:
        for by in within:
            higher, _, lower, _ = standing(stack, Formula.of(key), by)
            for question, counts, count in (("higher", higher, 0), ("higher", higher, 1), ("lower", lower, 0)):
                rows = frozenset(row for row in stack.rows_of(table) if counts[row] == count)
                yield (RANKED, key, question, str(count), *by), rows
