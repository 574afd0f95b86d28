"""The formulas that the texts of a corpus might state."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from slotscribe.tables.schema import key_words
from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.periods import find_periods

from ...writer.formulas import OTHER, Formula, Term
from ...writer.stack import Keys, Outline, Stack

_MOST_PAIRS = 70
_LONGEST_RUN = 12  # of columns that add up
_EARLIER = frozenset(key_words("prev previous last prior old before start open target budget plan forecast vorjahr"))


def varying(stack: Stack) -> list[str]:
    """The measures in which the rows of a table differ."""

    def varies(key: str) -> bool:
        values = stack.numbers(key)[:-1]
        return bool((np.fmax.reduceat(values, stack.starts[:-1]) > np.fmin.reduceat(values, stack.starts[:-1])).any())

    return stack.cached("varying", lambda: list(filter(varies, stack.outline.measures)))


def scopes(outline: Outline) -> list[Keys]:
    """The sets of labels within which rows may be ranked or added up."""
    found = [(), *((key,) for key in outline.groups[:4])]
    return list(dict.fromkeys([*found, tuple(outline.series)] if outline.period else found))


def column_pairs(stack: Stack) -> list[tuple[str, str, bool]]:
    """Each pair of measures, the likely newer first, and whether they are alike enough to be compared."""
    sizes, units = {}, defaultdict[str, set[str | None]](set)
    for key in stack.outline.measures:
        sizes[key] = np.log1p(np.nanquantile(abs(stack.numbers(key)), 0.75))
        for text in filter(None, stack.texts(key)[:50]):
            units[key].add(getattr(read_cell(text, NO_UNIT, stack.outline.convention(key)), "unit", None))
    pairs = []
    for first, second in combinations([key for key in sizes if key not in stack.outline.ids], 2):
        if np.isnan(stack.numbers(first) + stack.numbers(second)).all():
            continue
        distance = abs(sizes[first] - sizes[second]) - 0.7 * bool(set(key_words(first)) & set(key_words(second)))
        is_alike = distance < 1 and len((units[first] | units[second]) - {None}) <= 1
        new, old = sorted((first, second), key=_recency, reverse=True)
        pairs.append((not is_alike, distance, new, old))
    return [(new, old, not differ) for differ, _, new, old in sorted(pairs)[:_MOST_PAIRS]]


def _recency(key: str) -> tuple[bool, tuple[int, ...]]:
    words = key_words(key)
    periods = find_periods(" ".join(words).title())
    return _EARLIER.isdisjoint(words), periods[0][2].sort_key if periods else ()


def candidate_formulas(stack: Stack) -> Iterator[tuple[Formula, float]]:
    """Each with its cost: the evidence, in nats, that it takes to believe that a number states it."""
    outline, has_rows = stack.outline, stack.has_rows
    within = scopes(outline) if has_rows else []
    for key in outline.measures:
        yield Formula.of(key), 2
    for key in varying(stack):
        cell, rows = Term((key,)), [Term((key,), row) for row in (OTHER, *related_rows(outline))]
        for by in within:
            total, mean = (Term((key,), "", pool, by) for pool in ("sum", "mean"))
            yield from ((Formula("", total), 3), (Formula("", mean), 3.5), (Formula("share", cell, total), 3.5))
            yield from ((Formula(operation, cell._replace(by=by)), 4) for operation in ("rank", "count"))
            rows += [mean, *(Term((key,), row, "", by) for row in ("below", "top", "above", "bottom"))]
            if by:
                yield Formula("ratio", total, Term((key,), "", "sum")), 4.5
                for row in (OTHER, *related_rows(outline, by)):
                    yield from _compared(total, total._replace(row=row), 4.5)
        for other in rows:
            yield from _compared(cell, other, 3.5 if other.row == OTHER else 4)
        for whole in outline.shared:
            if whole in outline.measures and whole not in outline.ids:
                yield from _compared(Term((key,), "", "sum"), Term((whole,)), 4.5)
    for new, old, is_alike in column_pairs(stack):
        for first, second in permutations((Term((new,)), Term((old,)))):
            cost = 3.5 + 0.5 * (first.keys[0] == old) + (not is_alike)
            yield from _compared(first, second, cost)
            yield Formula("share", first, Term((new, old), "", "sum")), cost + 1
            for by in within:
                totals = first._replace(pool="sum", by=by), second._replace(pool="sum", by=by)
                yield from _compared(*totals, cost + 0.5)
                yield Formula("count", first._replace(by=by), second), cost + 1
        yield from ((Formula("", Term((new, old), "", pool)), 4) for pool in ("sum", "mean"))
    amounts = [key for key in outline.measures if key not in outline.ids]
    for start, end in combinations(range(len(amounts) + 1), 2):
        if 3 <= end - start <= _LONGEST_RUN:
            run = Term(tuple(amounts[start:end]), "", "sum")
            yield from ((Formula("", run), 4.5), (Formula("", run._replace(pool="mean")), 4.5))
            yield from ((Formula("share", Term((key,)), run), 5) for key in run.keys if len(amounts) <= 12)


def related_rows(outline: Outline, by: Keys | None = None) -> list[str | tuple[str, str]]:
    """Those that a row may be compared with, or with `by`, a total over the rows with the same such labels."""
    fixed = [(key, label) for key, labels in outline.fixed.items() for label in labels if by is None or key in by]
    return [*(("previous", "first") if outline.period and (by is None or outline.period in by) else ()), *fixed]


def _compared(new: Term, old: Term, cost: float) -> Iterator[tuple[Formula, float]]:
    for at, operation in enumerate(("difference", "change", "ratio")):
        yield Formula(operation, new, old), cost + 0.1 * at
