"""What the tables of a corpus have in common, and the formulas that their texts might state."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import combinations, permutations

import numpy as np

from slotscribe.tables.schema import key_words
from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.conventions import USUAL, AmbiguousColumn, conventions_of
from slotscribe.values.periods import find_periods
from slotscribe.values.value import Duration, Quantity, Time

from ...writer.features import EncodedTable
from ...writer.formulas import OTHER, Formula, Term
from ...writer.probes import MOST_CATEGORIES
from ...writer.stack import Keys, Outline, Stack, in_time_order

_USUALLY = 0.8
_MOST_FIXED = 12
_MOST_PAIRS = 70
_LONGEST_RUN = 12  # of columns that add up
_EARLIER = frozenset(key_words("prev previous last prior old before start open target budget plan forecast vorjahr"))

type Rows = list[dict[str, str]]


def outline_of(encoded: Sequence[EncodedTable], keys: list[str]) -> Outline:
    """`keys` are in the order of their columns."""
    tables = [table.entities for table in encoded]
    columns = {key: [row[key].strip() for rows in tables for row in rows if key in row] for key in keys}
    columns = {key: cells for key, cells in columns.items() if cells}
    outline = Outline(conventions=_conventions(columns))
    for key, cells in columns.items():
        values = [read_cell(cell, NO_UNIT, outline.convention(key)) for cell in cells]
        kinds = Counter(type(value) for value in values if value is not None)
        if kinds[Quantity] + kinds[Duration] + kinds[Time] >= _USUALLY * kinds.total() > 0:
            outline.measures.append(key)
        if kinds[Quantity] < _USUALLY * kinds.total() or not kinds:
            outline.labels.append(key)
    outline.period = next((key for key in columns if _is_period(key, tables, outline)), "")
    if outline.period in outline.measures:
        outline.measures.remove(outline.period)
        outline.labels = list(dict.fromkeys([*outline.labels, outline.period]))
    outline.ids = [key for key in outline.measures if _is_id(key, tables)]
    if any(len(rows) > 1 for rows in tables):
        outline.shared = [key for key in columns if all(len({row.get(key) for row in rows}) == 1 for rows in tables)]
    varied = [key for key in outline.labels if _share(tables, key, lambda cells: len(set(cells)) > 1) > 0.3]
    outline.series = _series(tables, [key for key in varied if key != outline.period], outline.period)
    outline.groups = [key for key in varied if _share(tables, key, lambda cells: len(set(cells)) < len(cells)) > 0.3]
    for key in outline.labels:
        spread = Counter(
            label for rows in tables for label in dict.fromkeys(row[key].strip() for row in rows if key in row)
        )
        outline.categories[key] = [label for label, _ in spread.most_common(MOST_CATEGORIES)]
        fixed = [label for label, count in spread.items() if count >= _USUALLY * len(tables)]
        if key in varied and key != outline.period and 0 < len(fixed) <= _MOST_FIXED:
            outline.fixed[key] = fixed
    return replace(outline, totals=_totals(Stack(outline, encoded)))


def _conventions(columns: dict[str, list[str]]) -> dict[str, dict[str, bool]]:
    try:
        found = conventions_of(list(columns.values()))
    except AmbiguousColumn as error:
        return _conventions({key: cells for at, (key, cells) in enumerate(columns.items()) if at != error.column})
    return {key: asdict(convention) for key, convention in zip(columns, found, strict=True) if convention != USUAL}


def _share(tables: list[Rows], key: str, test: Callable[[list[str]], bool]) -> float:
    columns = [cells for rows in tables if (cells := [row[key].strip() for row in rows if key in row])]
    return sum(map(test, columns)) / max(1, len(columns))


def _is_period(key: str, tables: list[Rows], outline: Outline) -> bool:
    def is_ordered(cells: list[str]) -> bool:
        labels = in_time_order(list(dict.fromkeys(cells)), outline.convention(key))
        numbers = [int(digits[:18]) for label in labels if (digits := "".join(filter(str.isdecimal, label)))]
        if key in outline.measures:
            return len(labels) > 1 and numbers == list(range(numbers[0], numbers[0] + len(labels)))
        return len(labels) > 1

    return _share(tables[:100], key, is_ordered) >= _USUALLY


def _is_id(key: str, tables: list[Rows]) -> bool:
    """Whether it numbers the tables."""
    cells = [{row[key] for row in rows if key in row} for rows in tables]
    numbers = [int(cell) for own in cells for cell in own if len(own) == 1 and cell.isdecimal() and len(cell) < 19]
    return len(set(numbers)) == len(tables) > 5 and max(numbers) - min(numbers) < 1.5 * len(tables)


def varying(stack: Stack) -> list[str]:
    """The measures in which the rows of a table differ."""

    def varies(key: str) -> bool:
        values = stack.numbers(key)[:-1]
        return bool((np.fmax.reduceat(values, stack.starts[:-1]) > np.fmin.reduceat(values, stack.starts[:-1])).any())

    return stack.cached("varying", lambda: list(filter(varies, stack.outline.measures)))


def _series(tables: list[Rows], labels: list[str], period: str) -> list[str]:
    """The fewest labels that, with the period, tell rows apart."""
    for size in range(3):
        for keys in combinations(labels, size):
            clashes = sum(len({tuple(map(row.get, (*keys, period))) for row in rows}) < len(rows) for rows in tables)
            if clashes <= 0.05 * len(tables):
                return list(keys)
    return labels[:3]


def _totals(stack: Stack) -> list[str]:
    """Labels, in any language, of a row that adds up the others."""
    found = []
    for key, labels in stack.outline.fixed.items():
        groups = stack.groups((stack.outline.period,) if stack.outline.period != key else ())
        for label in labels:
            rows = stack.texts(key) == label
            for measure in stack.outline.measures:
                values = np.nan_to_num(stack.numbers(measure))
                adds_up = np.isclose(2 * values, np.bincount(groups, values)[groups], rtol=0.002) & (values != 0)
                if (adds_up & (np.bincount(groups)[groups] > 2))[rows].mean() >= _USUALLY:
                    found.append(label)
    return list(dict.fromkeys(found))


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
