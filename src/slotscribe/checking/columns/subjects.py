"""Whom a figure or a word is said of, and the two sides that it sets against each other."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from slotscribe.facts.expressions import Cell, Expression, Mean, Sum
from slotscribe.facts.lexicon import EARLIER
from slotscribe.tables.grid import Column
from slotscribe.values.value import Period

from .doubts import measure_doubt
from .mentions import HEADER, PERIOD, Mention, period_mention
from .scene import Scene
from .selection import OFF_TABLE, Selection, select, selections, steps, union
from .sentence import Figure
from .words import stem

_EARLIER = frozenset(map(stem, EARLIER))
_RANGE_LINKS = (["to"], ["through"], ["until"], ["-"], ["–"], ["and"])


class Sides(NamedTuple):
    new: Selection
    old: Selection
    doubt: float = 0.0
    is_ordered: bool = True


class Pair(NamedTuple):
    new: Expression
    old: Expression
    doubt: float
    is_ordered: bool


def subjects(scene: Scene, at: int, end: int, figure: Figure | None = None) -> list[Selection]:
    """Listed figures go with listed names in order. Otherwise a list is meant as a whole."""
    figures = next((group for group in scene.figure_lists if figure in group), [])
    nearest: dict[str, Mention] = {}
    for mention, _ in scene.options(at, end):
        nearest.setdefault(mention.dimension, mention)
    groups = [group for mention in nearest.values() if len(group := scene.list_with(mention)) > 1]
    if figure and len(figures) > 1 and (aligned := [group for group in groups if len(group) == len(figures)]):
        return selections(scene, at, end, [aligned[-1][figures.index(figure)]])
    found = selections(scene, at, end, map(union, groups))
    for selection in selections(scene, at, end) if groups else ():
        selection.doubt += 0.5
        found.append(selection)
    for selection in found if len(figures) > 1 and "respectively" in scene.words else ():
        selection.doubt += 0.8  # The names that they go with were not found.
    return found


def period_range(selection: Selection, at: int) -> Mention | None:
    """All the periods "from 2017 to 2019" or "between" them."""
    scene = selection.scene
    named = sorted((m for m, _ in scene.options(at, at, baselines=True) if m.period), key=lambda mention: mention.at)
    if len(named) != 2 or scene.words[named[0].end : named[1].at] not in _RANGE_LINKS:
        return None
    line = [step for columns in selection.without(PERIOD).measures()[:1] for step in steps(selection, columns)]
    ends = [[place for place, step in enumerate(line) if overlap(step, mention)] for mention in named]
    if all(ends):
        return union(line[min(map(min, ends)) : max(map(max, ends)) + 1])
    first, last = sorted(m.period.sort_key for m in named if m.period)
    within = [
        s
        for place, s in enumerate(line)
        if place in ends[0] + ends[1] or (s.period and first <= s.period.sort_key <= last)
    ]
    return union(within) if within else None


def sides(base: Selection, at: int, over_time: bool) -> Iterator[Sides]:
    """The sides that the sentence names, or else `over_time` a period and the one before it."""
    scene = base.scene
    options = [
        (m, doubt) for m, doubt in scene.options(at, at, baselines=True) if m.rows is not None or m.columns is not None
    ]
    periods = [mention for mention, _ in options if mention.period]
    # After "and" comes another comparison, but "by 5%" may go on with the last.
    stop = next((p for p in scene.breaks if p > at and scene.word(p) == "and"), len(scene.words))
    later = next((f.at for f in scene.figures if f.at > stop), len(scene.words))
    periods = [mention for mention in periods if mention.at < later or not mention.is_baseline]
    is_step = scene.word(at - 1) == "by"
    baselines = [
        m
        for m, doubt in options
        if m.is_baseline and (at < m.at < stop or not doubt or (m.period and m.at < later) or (is_step and m.at < at))
    ]
    others = [m for m in baselines if m.dimension != PERIOD and _is_other_side(m, base)]
    if others and not (over_time and any(m.period for m in baselines) and others[0].at not in scene.clause(at)):
        alongside = [m for m in baselines if abs(m.at - others[0].at) <= 5]
        span = period_range(base, at) if others[0].dimension == HEADER else None
        base = base.with_(span) if span else base
        yield Sides(base, base.with_(*alongside))
        return
    if two := _two_periods(periods, scene):
        first, second = two
        if not over_time and (first.is_baseline or second.is_baseline):
            old, new = (first, second) if first.is_baseline and not second.is_baseline else (second, first)
        else:
            old, new = _in_order(first, second, base)
        yield Sides(base.with_(new), base.with_(old))
        if first.is_baseline or second.is_baseline or len(periods) == 2:
            return
    for group in scene.lists if not two else ():
        if (
            len(group) == 2
            and group[0].dimension != PERIOD
            and scene.find(("between",), range(group[0].at)) is not None
        ):
            yield Sides(base.with_(group[0]), base.with_(group[1]), is_ordered=False)
            return
    yield from _in_time(base, next((mention for mention in baselines if mention.period), None), at, over_time)


def _is_other_side(mention: Mention, base: Selection) -> bool:
    if mention.dimension != HEADER:
        return base.mention(mention.dimension) is not mention
    measures = base.index.measure_keys.intersection(mention.columns or ())
    return bool(measures) and any(measures.isdisjoint(c.key for c in columns) for columns in base.measures()[:1])


def _two_periods(periods: list[Mention], scene: Scene) -> tuple[Mention, Mention] | None:
    if len(periods) == 1 and (span := periods[0].period) and span.grain == "years" and span.last_year:
        is_season = span in scene.index.row_times.holders or span in scene.index.column_times.holders
        ends = (period_mention(Period("year", year), -1, -1, scene.index) for year in (span.year, span.last_year))
        return None if is_season else (next(ends), next(ends))
    different = [m for m in periods[1:] if (m.rows, m.columns) != (periods[0].rows, periods[0].columns)]
    for other in different:
        first, second = sorted((periods[0], other), key=lambda mention: mention.at)
        if first.is_baseline or second.is_baseline or scene.words[first.end : second.at] in _RANGE_LINKS:
            return first, second
    return None


def _in_order(first: Mention, second: Mention, base: Selection) -> tuple[Mention, Mention]:
    """The earlier and the later. Without years, "from December to January" is in order as it stands."""
    assert first.period and second.period
    if first.period.year and second.period.year:
        return (second, first) if second.period.sort_key < first.period.sort_key else (first, second)
    return (second, first) if second.is_baseline and not first.is_baseline else (first, second)


def _in_time(base: Selection, baseline: Mention | None, at: int, over_time: bool) -> Iterator[Sides]:
    scene, named = base.scene, base.mention(PERIOD)
    if not over_time and not baseline and scene.find(EARLIER, range(at, scene.clause(at).stop)) is None:
        return
    for columns in base.measures()[:3]:
        line = steps(base, columns)
        if len(line) < 2:
            yield from _before_and_after(base)
            return
        places = [place for place, step in enumerate(line) if named and overlap(step, named)]
        if named and (named.rows is not None or named.columns is not None) and not places:
            continue
        if baseline:
            yield Sides(base if places else base.with_(line[-1]), base.with_(baseline), 0.2 * (not places))
            continue
        last = places[-1] if places else len(line) - 1
        new, guess = (
            base.with_(line[last], doubt=0),
            0.0 if len(places) == 1 or len(line) == 2 else 0.7 if places else 0.45,
        )
        new.doubt = base.doubt
        if last:
            yield Sides(new, base.with_(line[last - 1]), guess)
        if len(line) > 2 and (known := _last_named_period(scene, named, at)):
            yield Sides(new, base.with_(known), guess + 0.15)
        period = line[last].period
        for step in line[max(0, last - 13) : max(0, last - 1)] if period and period.year else ():
            if period and step.period and step.period.sort_key == (period.sort_key[0] - 1, *period.sort_key[1:]):
                yield Sides(new, base.with_(step), guess + 0.1)
        is_reached = named is not None and scene.find(("by",), range(named.at - 3, named.at)) is not None
        if (len(places) != 1 or is_reached) and len(line) > 2:
            yield Sides(new, base.with_(line[places[0] if places else 0]), guess + 0.1)
            if not places and len(line) <= 40:  # It may be any one step.
                yield from (Sides(base.with_(b), base.with_(a), 1.7) for a, b in pairwise(line[:-1]))


def overlap(step: Mention, named: Mention) -> bool:
    if step.columns is not None:
        return named.columns is not None and not step.columns.isdisjoint(named.columns)
    return named.rows is not None and not named.rows.isdisjoint(step.rows or ())


def _last_named_period(scene: Scene, own: Mention | None, at: int) -> Mention | None:
    """The earlier period that the text spoke of last, from which a change may be reckoned."""
    named = [scene.context.recent.get(PERIOD), *(mention for mention in scene.mentions if mention.at < at)]
    earlier = [m for m in named if m and m.period and own and own.period and m.period.sort_key < own.period.sort_key]
    return earlier[-1] if earlier else None


def _before_and_after(base: Selection) -> Iterator[Sides]:
    """Columns such as "Last year" and "This year" are periods without dates."""
    index = base.index
    free = select(base.scene, [option for option in base.options if option[0].dimension != HEADER])
    for old in (column for column in index.measures if not _EARLIER.isdisjoint(index.stems[column.key])):
        rest = index.stems[old.key] - _EARLIER
        for new in index.measures:
            is_twin = new is not old and rest <= index.stems[new.key] and len(index.stems[new.key] - rest) <= 1
            if is_twin and {old.key, new.key} & base.columns and (rest or len(index.measures) == 2):
                new_side, old_side = (Mention(-1, -1, HEADER, columns=frozenset([c.key])) for c in (new, old))
                yield Sides(free.with_(new_side), free.with_(old_side), 0.1)


def pairs(scene: Scene, at: int, end: int, over_time: bool, figure: Figure | None = None) -> Iterator[Pair]:
    for base in subjects(scene, at, end, figure):
        for each in sides(base, at, over_time):
            for columns in each.new.measures()[:6]:
                doubt = measure_doubt(each.new, columns, at, figure, over_time and _alone_changes(columns, scene))
                doubt += each.doubt
                doubt += max(
                    0.0, each.old.doubt - each.new.doubt, base.doubt - each.new.doubt if base.doubt < OFF_TABLE else 0
                )
                for earlier in counterparts(each.old, columns):
                    for (new, unsure), (old, _) in _matched(each, columns, earlier):
                        if new != old:
                            yield Pair(new, old, doubt + unsure, each.is_ordered)


def counterparts(old: Selection, columns: list[Column]) -> list[list[Column]]:
    """The same measure on the old side, or else whichever it names."""
    stems = old.index.stems
    wanted = {stems[column.key] for column in columns}
    same = [column for column in old.index.measures if column.key in old.columns and stems[column.key] in wanted]
    return [same] if same else old.measures()[:2]


def _alone_changes(columns: list[Column], scene: Scene) -> bool:
    """Whether this is the one measure that the table has for several periods."""
    index = scene.index
    dated = {index.stems[column.key] for column in index.measures if column.period}
    return dated == {index.stems[columns[0].key]} and not index.grid.rows_are_measures


def _matched(
    sides: Sides, columns: list[Column], earlier: list[Column]
) -> Iterator[tuple[tuple[Expression, float], tuple[Expression, float]]]:
    news, olds = list(sides.new.amounts(columns)), list(sides.old.amounts(earlier))
    if len({column.period for column in columns}) > 1 and len(columns) == len(
        earlier
    ):  # No period is named, so any may be meant.
        for own, other in zip(columns[::-1], earlier[::-1], strict=True):
            yield from zip(sides.new.amounts([own]), sides.old.amounts([other]), strict=False)
    if len(news) == len(olds):
        yield from zip(news, olds, strict=True)
    else:
        yield from ((new, old) for new in news for old in olds)


def by_member(
    selection: Selection, columns: list[Column], key: str | None, of: type[Sum | Mean] = Sum
) -> dict[object, Expression]:
    """The amount for each value of a label column, or with no `key` for each row."""
    cells = selection.cells(columns)
    if key is None and len(columns) == 1:
        return {cell.entity: cell for cell in cells}
    labels = selection.index.columns[key].values if key else {}
    groups: dict[object, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(labels.get(cell.entity) if key else cell.entity, []).append(cell)
    return {member: group[0] if len(group) == 1 else of(tuple(group)) for member, group in groups.items()}
