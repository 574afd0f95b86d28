"""Reads extremes and ranks: "the highest", "second-largest", "ranked third", "grew the most"."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import cells_of, order_key, value_of
from slotscribe.facts.expressions import Cell, Change, Difference, Expression, Mean, Rank, Sum
from slotscribe.tables.grid import Column
from slotscribe.values.value import Quantity

from .doubts import measure_doubt
from .index import SECTION
from .mentions import HEADER, PERIOD, Mention
from .ranking_words import OF_A_SERIES, Ranking, change_word
from .readings import POINTED, Reading
from .scene import Scene
from .selection import Selection, steps, union
from .subjects import by_member, counterparts, sides, subjects
from .words import stems_of

_BEFORE_A_WINNER = frozenset(["was", "were", "is", "are", "by"])
_OF_TIME = lexicon.TIME_UNITS | {"reached", "hit", "recorded", "came", "occurred"}
_RANK_HEADERS = frozenset(stems_of("rank ranking place position pos standing finish"))


def rank_readings(scene: Scene, ranking: Ranking) -> Iterator[Reading]:
    at, word, index = ranking.at, scene.words[ranking.end - 1], scene.index
    stated = Quantity(Decimal(ranking.place), Decimal(1))
    if scene.is_negated(at):
        return
    bases = subjects(scene, ranking.at, ranking.end)
    # In "down from 5 in 2018, the highest", the year of the baseline is the one that is ranked.
    near = (m for m in scene.mentions if m.period and m.is_baseline and -8 < ranking.at - m.end < 4)
    for base in [*bases, *(bases[0].with_(m, doubt=0.3) for m in near if scene.word(m.at - 1) == "in")]:
        base = _with_subject_and_measure(base, ranking)
        for column in (
            index.columns.values() if ranking.figure and ranking.sense == "best" and not ranking.hedge else ()
        ):
            if (
                index.stems[column.key]
                and index.stems[column.key] <= _RANK_HEADERS
                and base.labels
                and len(base.rows or ()) == 1
            ):
                yield Reading(Cell(min(base.rows or ()), column.key), stated, base.doubt + 0.1)
        for columns in base.measures()[:4]:
            doubt = measure_doubt(base, columns, at) + _field_doubt(base, ranking)
            for own, rivals, unsure in (
                _contests(base, columns, ranking, word in OF_A_SERIES) if doubt < POINTED else ()
            ):
                is_high = (ranking.sense in ("highest", "best")) == (change_word(scene, ranking.end - 1) >= 0)
                ends = [(is_high, 0.0)]
                if index.is_lower_better(next(cells_of(own[0]))):
                    # The leader in costs, or the highest rank, may have the most or the least.
                    ends = [(is_high, 0.1), (not is_high, 0.0)] if ranking.sense in ("best", "worst") else ends
                    ends += [(not is_high, 0.1)] * bool(index.stems[columns[0].key] & _RANK_HEADERS)
                for highest_first, more in ends:
                    rank = Rank(_foremost(own, highest_first, scene, ranking), rivals, highest_first)
                    yield Reading(rank, stated, doubt + unsure + more, ranking.hedge, is_blind=False)


def _with_subject_and_measure(base: Selection, ranking: Ranking) -> Selection:
    """The subject stands before the word, unless it follows "was". The measure stands right after it."""
    scene = base.scene
    near = [m for m, _ in base.options if m.dimension == HEADER and ranking.at <= m.at <= ranking.end + 3]
    named = [m for m, doubt in base.options if m.texts and not doubt and m.at >= 0]
    after = [m for m in named if m.at > ranking.at and scene.find(_BEFORE_A_WINNER, (m.at - 1, m.at - 2)) is not None]
    before = [m for m in named if m.at < ranking.at]
    # In "Leeds, the second largest city", Leeds is the subject whatever came before.
    apposed = (m for m in scene.mentions if m.texts and scene.words[m.end : m.end + 2] == [",", "the"])
    if subject := [m for m in apposed if 2 <= ranking.at - m.end <= 6]:
        return base.with_(*near, *subject)
    subject = (
        after[:1]
        if after
        and (not before or (scene.word(ranking.at - 1) == "the" and scene.word(ranking.at - 2) in ("", ",", ".")))
        else before[:1]
    )
    return base.with_(*near, *(union(scene.list_with(mention)) for mention in subject)) if near or subject else base


def _field_doubt(base: Selection, ranking: Ranking) -> float:
    """That the table holds the field: "the highest since 2019" and "the largest oil company" may rank another."""
    scene = base.scene
    following = range(ranking.end, min(ranking.end + 9, len(scene.words)))
    doubt = 0.8 * (scene.find(("since", "after", "outside", "behind"), following) is not None)
    is_graded = scene.word(ranking.end - 1) in ("most", "least") and not scene.word(ranking.end).endswith("s")
    doubt += (0.5 + 0.4 * is_graded) * scene.is_foreign(ranking.end) + 0.5 * (
        scene.word(ranking.at - 1) == "'s" and not base.labels
    )
    doubt += 0.45 * (scene.sentence.stems[ranking.end - 1] in scene.index.title) + 0.5 * (
        scene.word(ranking.end) == "-"
    )
    is_named = any(m.at >= 0 and (m.texts or not base.labels) and m.dimension != HEADER for m, _ in base.used)
    # "The largest order in North was 50" gives a value, and does not rank North.
    is_valued = any(
        scene.word(f.lead - 1) in ("is", "was") and f.at > ranking.at and f.at in scene.clause(ranking.at)
        for f in scene.figures
    ) or any(scene.word(f.end) in ("is", "was") and 0 < ranking.at - f.end <= 2 for f in scene.figures)
    return doubt + 0.6 * (not is_named) + 1.0 * is_valued


def _foremost(own: list[Expression], is_high: bool, scene: Scene, ranking: Ranking) -> Expression:
    """Of a subject's several rows the best, unless all are said to be among the first."""
    known = [each for each in own if isinstance(value_of(each, scene.index.value), Quantity)] or own[:1]
    pick = max if is_high != bool(ranking.hedge) else min
    return known[0] if len(known) == 1 else pick(known, key=lambda each: order_key(value_of(each, scene.index.value)))


def _contests(
    base: Selection, columns: list[Column], ranking: Ranking, of_a_series: bool
) -> Iterator[tuple[list[Expression], tuple[Expression, ...], float]]:
    """What the subject has, what all rivals have, and the doubt that these are the rivals."""
    scene, index = base.scene, base.index
    labels = [m for m in base.labels if m.dimension != SECTION and m.rows and not m.rows.isdisjoint(index.plain_rows)]
    period = base.mention(PERIOD)
    period = period if period and (period.rows is not None or period.columns is not None) else None
    if of_a_series and period and len(period.rows or ()) > 1 and not index.naming:
        return  # It is the peak within that period.
    is_own = scene.word(ranking.at - 1) in ("its", "their", "his", "her", "was", "were", "is", "are")
    if period and (not labels or of_a_series or is_own or index.grid.rows_are_measures or not index.naming):
        # With no word of time, "the largest company in 2019" may rank companies that the table lacks.
        is_timely = of_a_series or is_own or bool(labels) or scene.find(_OF_TIME, scene.clause(ranking.at)) is not None
        is_measured = any(at in scene.in_headers for at in range(ranking.end, ranking.end + 2))
        unsure = 0.0 if is_timely else 0.3 if is_measured else 0.9
        yield from ((own, rivals, doubt + unsure) for own, rivals, doubt in _among_periods(base, columns, ranking))
    elif (
        period
        and period.rows is not None
        and not (scene.word(ranking.at - 1) == "the" and labels[0].at < ranking.at < period.at)
    ):
        yield from ((own, rivals, 0.6) for own, rivals, _ in _among_periods(base, columns, ranking))
    if of_a_series and period:
        return
    yield from _among_columns(base, columns, ranking)
    if labels and change_word(scene, ranking.end - 1):
        yield from _among_changes(base, labels[0], ranking)
        return
    of = Mean if lexicon.OPERATIONS.get(scene.word(ranking.end)) == "mean" else Sum
    for label in labels:
        # A group that is named beside a row, as in "the best of the Red team", is the field and not the subject.
        unsure = 0.0 if label is min(labels, key=lambda mention: len(mention.rows or ())) else 0.5
        unsure += 0.7 * index.grid.rows_are_measures
        fields = [base.without(label.dimension)]
        is_of_groups = label.dimension in index.by_stem.get(
            "".join(scene.sentence.stems[ranking.end : ranking.end + 1]), ()
        )
        if len(labels) > 1:
            fields.append(fields[0].without(next(m for m in labels if m is not label).dimension))
        for field in fields:
            for group in [*([column] for column in columns[::-1][:6]), columns] if len(columns) > 1 else [columns]:
                for key in (
                    (None, label.dimension)[is_of_groups:]
                    if len(label.rows or ()) > 1 and label.dimension in index.columns
                    else (None,)
                ):
                    members = by_member(field, group, key, of)
                    own = list(by_member(base, group, key, of).values())
                    if (
                        own
                        and len(members) > 1
                        and (key is None or of is Mean or index.adds_up(next(cells_of(own[0]))))
                    ):
                        yield own, tuple(members.values()), unsure
                        if not index.remainders.isdisjoint(members):
                            yield own, tuple(each for m, each in members.items() if m not in index.remainders), unsure


def _among_columns(
    base: Selection, columns: list[Column], ranking: Ranking
) -> Iterator[tuple[list[Expression], tuple[Expression, ...], float]]:
    """As in "Services had the largest share", where each sector has a column."""
    scene, index, header = base.scene, base.index, base.mention(HEADER)
    subject = next((m for m in scene.mentions if m.at in scene.clause(ranking.at) and not m.period), None)
    is_own = scene.word(ranking.at - 1) == "the" and bool(scene.sentence.stems[ranking.end : ranking.end + 1] != [""])
    if not (header and subject and subject.dimension == HEADER and subject.at < ranking.at and is_own) or change_word(
        scene, ranking.end - 1
    ):
        return
    free, units = base.without(HEADER), index.units[columns[0].key]
    beside = [c for c in index.measures if c.key in free.columns and not c.is_total and index.units[c.key] == units]
    own = base.cells([column for column in beside if column.key in (subject.columns or ())])
    if len({cell.entity for cell in own}) == 1 and len(rivals := free.cells(beside)) > len(own):
        yield list(own), tuple(rivals), 0.3


def _among_periods(
    base: Selection, columns: list[Column], ranking: Ranking
) -> Iterator[tuple[list[Expression], tuple[Expression, ...], float]]:
    index, free = base.index, base.without(PERIOD)
    measure = next(iter(counterparts(free, columns)), [])
    cells, own = free.cells(measure), base.cells(columns)
    line = steps(base, columns)
    if len(line) < 2 or not own:
        return
    if change_word(base.scene, ranking.end - 1):
        amounts = [
            next((each for each, _ in base.with_(step).amounts(_of(step, measure))), None) for step in line[:200]
        ]
        for kind in (Change, Difference):
            changes = [kind(new, old) for old, new in pairwise(amounts) if new and old]
            if mine := [change for change in changes if own[0] in cells_of(change.new)]:
                yield list(mine), tuple(changes), 0.1
        return
    if len(cells) > len(line) and index.adds_up(own[0]):
        held = {cell.entity for cell in cells}
        totals = [
            Sum(tuple(cell for cell in cells if cell.key in step.columns))
            if step.columns is not None
            else Sum(tuple(Cell(at, column.key) for column in measure for at in sorted(held & (step.rows or set()))))
            for step in line
        ]
        yield [Sum(tuple(own))], tuple(total for total in totals if total.terms), 0.0
        if base.scene.word(ranking.end) in lexicon.TIME_UNITS:
            return
    yield list(own), tuple(cells), 0.0 if len(cells) <= len(line) or not index.adds_up(own[0]) else 0.2


def _of(step: Mention, measure: list[Column]) -> list[Column]:
    return [column for column in measure if step.columns is None or column.key in step.columns]


def _among_changes(
    base: Selection, label: Mention, ranking: Ranking
) -> Iterator[tuple[list[Expression], tuple[Expression, ...], float]]:
    index = base.index
    key = label.dimension if label.dimension in index.columns else None
    names = {index.columns[key].values.get(at) if key else at for at in label.rows or ()}
    for each in sides(base.without(label.dimension), ranking.at, over_time=True):
        for columns in each.new.measures()[:3] if each.doubt < POINTED else ():
            news = by_member(each.new, columns, key)
            for earlier in counterparts(each.old, columns):
                olds = by_member(each.old, earlier, key)
                for kind in (Change, Difference):
                    changes: dict[object, Expression] = {m: kind(new, olds[m]) for m, new in news.items() if m in olds}
                    if own := [changes[name] for name in names if name in changes]:
                        yield own, tuple(changes.values()), each.doubt
