"""Reads a figure as a cell, a sum, a mean, or the end of a range."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import cells_of, order_key, value_of
from slotscribe.facts.expressions import Cell, Comparison, Expression, Mean, Sum
from slotscribe.tables.grid import Column
from slotscribe.values.value import Quantity

from .doubts import measure_doubt
from .figure_cues import end_of_range, extreme_of, is_dated_earlier, is_said_of_each, operation_asked
from .index import GridIndex
from .mentions import HEADER, PERIOD
from .readings import BOUNDS, CONCEIVABLE, POINTED, Reading
from .scene import Scene
from .selection import Selection, select, steps
from .sentence import Figure
from .subjects import period_range, sides, subjects
from .words import OUTGOING, SYNONYMS, stem, stems_of

_NEGATIVE = frozenset(map(stem, lexicon.NEGATIVE))
_SIGNED = SYNONYMS["profit"].union(stems_of("net cash change balance gain result ebitda margin growth equity"))
_MOST_CANDIDATES = 60
_ANY_CELL = 2.5  # Too doubtful to support a number, which may equal a cell by chance.


class _Cues(NamedTuple):
    """What the words around a figure ask for. An end or an extreme is "highest" or "lowest"."""

    operation: str | None
    range_end: str | None
    extreme: str | None


def amount_readings(scene: Scene, figure: Figure) -> Iterator[Reading]:
    is_old = scene.is_a_starting_point(figure) or is_dated_earlier(scene, figure)
    cues = _Cues(operation_asked(scene, figure), end_of_range(scene, figure), extreme_of(scene, figure))
    for selection in _selections(scene, figure, is_old, bool(cues.range_end or cues.extreme)):
        for columns in selection.measures()[:12]:
            if (doubt := measure_doubt(selection, columns, figure.at, figure)) < CONCEIVABLE:
                yield from _readings(selection, columns, figure, cues, doubt)
        if not cues.range_end and figure.hedge not in BOUNDS and _is_measure_unclear(selection, figure):
            wider = selection.without(HEADER)
            cells = wider.cells([column for column in scene.index.measures if column.key in wider.columns])
            sums = (each for group in wider.measures()[:12] for each, _ in wider.amounts(group) if cues.operation)
            for other in [*cells, *sums] if len(cells) <= _MOST_CANDIDATES else ():
                yield Reading(other, figure.quantity, POINTED, figure.hedge, is_blind=False, is_excuse=True)


def _readings(
    selection: Selection, columns: list[Column], figure: Figure, cues: _Cues, doubt: float
) -> Iterator[Reading]:
    scene = selection.scene
    losses = _NEGATIVE.intersection(scene.sentence.stems[at] for at in scene.clause(figure.at) if scene.word(at))
    for expression, unsure, is_blind in _expressions(selection, columns, figure, cues):
        if doubt + unsure >= CONCEIVABLE:
            continue
        stated, either_sign = _signed(figure.quantity, expression, losses, scene.index)
        hedge = "about" if not is_blind and figure.hedge == "at_most" else figure.hedge
        reading = Reading(expression, stated, doubt + unsure, hedge, either_sign, is_blind=is_blind)
        yield reading
        if hedge == "at_most" and scene.words[figure.lead] == "up":
            yield replace(reading, hedge="about")
        if not is_blind and (cues.range_end or cues.extreme) and stated.precision >= 1:
            # A range in whole numbers may be cut short or widened, and not rounded.
            yield replace(reading, stated=replace(stated, precision=2 * stated.precision), is_excuse=True)


def _is_measure_unclear(selection: Selection, figure: Figure) -> bool:
    """Whether the header is named in another clause, or beside others, or only in part."""
    scene, header = selection.scene, selection.mention(HEADER)
    if header is None or scene.index.has_one_measure or header is scene.context.headings.get(HEADER):
        return False
    clause, present = scene.clause(figure.at), set(scene.sentence.stems)
    is_whole = any(scene.index.stems[columns[0].key] <= present for columns in selection.measures()[:1])
    measures = scene.index.measure_keys
    rivals = (m for m in scene.mentions if m.dimension == HEADER and m.at in clause and measures & (m.columns or set()))
    is_contested = any(selection.columns.isdisjoint(m.columns or ()) for m in rivals)
    is_beside = 0 <= header.at - figure.end <= 1 or 0 <= figure.lead - header.end <= 1
    return header.at not in clause or (not is_beside and (is_contested or not is_whole))


def _selections(scene: Scene, figure: Figure, is_old: bool, is_an_end: bool) -> Iterator[Selection]:
    clause = scene.clause(figure.at)
    # After "compared with" or "from", what stands in the figure's own clause is its subject.
    own = [m for m in scene.mentions if m.is_baseline and m.at in clause and (is_old or clause.start > 0)]
    own = [m for m in own if (is_old and m.at > figure.at) or (m.at < figure.at and clause.start > 0)]
    own += [
        m
        for m in scene.mentions
        if m.period and m.end < figure.at < m.end + 9 and "when" in scene.words[m.end : m.end + 2]
    ]
    own += [m for m in scene.mentions if m.is_baseline and scene.words[m.end : figure.lead] in (["of"], ["("])]
    is_compared = is_old and scene.word(figure.lead - 1) != "from"
    for base in subjects(scene, figure.at, figure.end, figure):
        attached = [m for m, _ in base.used if m.at > figure.at and m.at in clause]
        if own:
            yield base.with_(*own)
        elif is_old and not (is_compared and attached):
            olds = (replace(each.old, doubt=each.old.doubt + each.doubt) for each in sides(base, figure.at, True))
            yield from (replace(old, doubt=old.doubt + 0.4 * is_compared) for old in olds)
        else:
            span = period_range(base, figure.at) if is_an_end else None
            base = base.with_(span) if span else base
            yield base
            yield from _other_attachments(base, figure.end, clause)
            if scene.word(figure.lead - 1) == "to" and not any(mention.period for mention in attached):
                yield from (replace(e.new, doubt=e.new.doubt + e.doubt) for e in sides(base, figure.at, True))
            if is_an_end or any(map(scene.is_in_passing, base.labels)):
                yield from _wider_ranges(base, figure)


def _wider_ranges(base: Selection, figure: Figure) -> Iterator[Selection]:
    """ "Light rain and temperatures from 3 to 9" gives the range of all hours, wet or dry."""
    scene = base.scene
    ends = [other for other in scene.figures if other is not figure and end_of_range(scene, other)]
    # What follows the other end of the range says where that end is.
    others = {at for end in ends for at in scene.clause(end.at) if at > end.at}
    options = [
        (m, doubt)
        for m, doubt in base.options
        if not scene.is_in_passing(m) and m.doubt < 0.7 and (m.at not in others or m.dimension == HEADER)
    ]
    if len(options) < len(base.options):
        base.doubt += 0.3
        yield (base := select(scene, options))
    is_spanned = sum(bool(mention.period) for mention in scene.mentions) > 1 and not scene.lists
    if (period := base.mention(PERIOD)) and (is_spanned or period.at >= scene.clause(figure.at).stop):
        yield base.without(PERIOD)


def _other_attachments(base: Selection, at: int, clause: range) -> Iterator[Selection]:
    """A clause may name two rows or periods, and the nearer need not be the one meant."""
    used = {mention for mention, _ in base.used}
    for mention, _ in base.options:
        rival = base.mention(mention.dimension)
        # The subject of an earlier clause may hold, against a name that only follows the figure from afar.
        is_near = mention.at in clause or (0 <= mention.at < clause.start and rival is not None and rival.at > at + 6)
        if is_near and mention not in used and len(base.scene.list_with(mention)) == 1:
            other = select(base.scene, [(mention, 0.0), *base.options])
            other.doubt += 0.5
            base.doubt += 0.0 if mention.dimension == HEADER else 0.1
            yield other


def _expressions(
    selection: Selection, columns: list[Column], figure: Figure, cues: _Cues
) -> Iterator[tuple[Expression, float, bool]]:
    """Each with its added doubt, and whether words alone chose it."""
    scene, index = selection.scene, selection.index
    cells, operation = selection.cells(columns), cues.operation
    if not cells:
        return
    if operation:
        is_header = stem("average" if operation == "mean" else "total") in index.stems[columns[0].key]
        for each, doubt in _aggregates(selection, columns, figure, operation):
            is_partial = selection.rows is None and not isinstance(each, Cell) and index.is_a_selection
            yield (
                each,
                doubt + 0.6 * is_header + 0.6 * is_partial + (operation == "mean") * _statement_doubt(selection, each),
                True,
            )
    if operation == "sum" and selection.labels and not index.grid.rows_are_measures:
        whole = selection.without(selection.labels[0].dimension).amounts(columns)
        yield from ((each, _ANY_CELL, False) for each, _ in whole)
    if len(cells) == 1:
        is_several = any(
            m.period and m is not selection.mention(PERIOD) for m in scene.mentions if m.at in scene.clause(figure.at)
        )
        is_other = operation == "mean" and stem("average") not in index.words_for(cells[0])
        is_one_of_them = is_other and (index.grid.rows_are_measures or selection.doubt > 0.2)
        yield cells[0], 0.1 * is_other + 1.0 * bool(is_one_of_them or (operation and is_several)), True
    elif len({index.stems[column.key] for column in columns}) > 1 and not operation:
        yield from ((each, doubt + 0.3, True) for each, doubt in selection.amounts(columns))
    elif end := cues.range_end or cues.extreme:
        if ranked := [cell for cell in cells if isinstance(index.value(cell), Quantity)]:
            pick = max if end == "highest" else min
            yield pick(ranked, key=lambda cell: order_key(index.value(cell))), 0.1, False
        if not cues.range_end:
            named = _one_of_many(selection, columns, cells) if selection.rows else ()
            yield from ((each, doubt + 0.3, is_blind) for each, doubt, is_blind in named if is_blind)
            yield from ((cell, _ANY_CELL, False) for cell in cells[:_MOST_CANDIDATES])
    elif is_said_of_each(scene, figure):
        tests = (Comparison(cell, BOUNDS.get(figure.hedge, "="), figure.quantity) for cell in cells)
        yield next((test.left for test in tests if not value_of(test, index.value)), cells[0]), 0.2, False
    elif operation:
        yield from ((cell, _ANY_CELL, False) for cell in cells[:_MOST_CANDIDATES] if figure.hedge not in BOUNDS)
    else:
        yield from _one_of_many(selection, columns, cells)


def _statement_doubt(selection: Selection, expression: Expression) -> float:
    """In a statement, a mean is of one line over the periods that are named."""
    cells = list(cells_of(expression))
    is_of_one_line = len(cells) > 1 and len({cell.entity for cell in cells}) == 1
    return 1.0 * (selection.index.grid.rows_are_measures and not is_of_one_line)


def _aggregates(
    selection: Selection, columns: list[Column], figure: Figure, operation: str
) -> Iterator[tuple[Expression, float]]:
    index = selection.index
    span = period_range(selection, figure.at)
    for each in [selection.with_(span), selection] if span else [selection]:
        own = next((group for group in each.measures() if index.stems[group[0].key] == index.stems[columns[0].key]), [])
        listed = [c for c in index.measures if c.key in each.columns and not c.is_total]
        is_listed = any(group[0].dimension == HEADER for group in selection.scene.lists)
        is_listed = is_listed or len({index.stems[column.key] for column in columns}) > 1
        for group in [listed, own] if is_listed or not each.mention(HEADER) else [own]:
            cells = each.cells(group)
            if len(cells) > 1 and operation == "mean":
                yield Mean(tuple(cells)), 0.0
                yield from ((total, 0.3) for total in each.cells(group, totals=True))
            elif len(cells) > 1:
                yield from ((found, doubt) for found, doubt in each.amounts(group) if found not in cells)
                yield Sum(tuple(cells)), 0.2 if index.adds_up(cells[0]) else 0.7
            if len(group) > 1 and len(cells) > len(group) and not each.mention(PERIOD):
                yield from _by_period(each, group, operation)
        if operation == "mean" and len(own) > 1 and (totals := each.cells(own, totals=True)) and not each.labels:
            yield Mean(tuple(totals[-len(own) :] if len(totals) == len(own) else totals)), 0.2


def _by_period(selection: Selection, columns: list[Column], operation: str) -> Iterator[tuple[Expression, float]]:
    """A total with no period named may be that of any one."""
    for column in columns[:12]:
        cells = tuple(selection.cells([column]))
        yield from ((total, 0.3) for total in selection.cells([column], totals=True))
        if cells:
            yield (Mean(cells) if operation == "mean" else Sum(cells)), 0.3


def _one_of_many(
    selection: Selection, columns: list[Column], cells: list[Cell]
) -> Iterator[tuple[Expression, float, bool]]:
    """The words leave several cells: their total is meant, or the latest, or any."""
    index = selection.index
    line = [] if selection.mention(PERIOD) else steps(selection, columns)
    is_named = bool(selection.labels) or (selection.rows is not None and not index.naming)
    if len(line) > 1:
        latest = selection.with_(line[-1])
        unsure = (0.25 if len(line) <= 4 else 0.7) + (0.4 if index.naming and not selection.labels else 0)
        for columns_then in latest.measures()[:1]:
            yield from ((each, unsure + doubt, True) for each, doubt in latest.amounts(columns_then))
    overall = 0.0 if is_named else 0.3 if index.totals or selection.mention(PERIOD) else 0.6
    for each, doubt in selection.amounts(columns):
        if each not in cells:
            yield each, doubt + overall + 0.7 * (len(line) > 1), True
    is_one_thing = is_named or not index.naming
    any_cell = (
        (0.35 if len(cells) <= 6 else 0.6 if is_named and len(cells) <= _MOST_CANDIDATES else 1.1)
        if is_one_thing
        else _ANY_CELL
    )
    yield from ((cell, any_cell, False) for cell in cells[:_MOST_CANDIDATES])


def _signed(
    stated: Quantity, expression: Expression, losses: frozenset[str], index: GridIndex
) -> tuple[Quantity, bool]:
    """ "A loss of 40" is a profit of -40. A statement shows costs as negative, and a text need not."""
    if stated.amount <= 0 or not (losses or index.grid.rows_are_measures):
        return stated, False
    measured = index.words_for(next(cells_of(expression)))
    if losses - measured and not measured.isdisjoint(SYNONYMS["profit"]) and "profit" in SYNONYMS.get(min(losses), ()):
        return replace(stated, amount=-stated.amount), False
    return stated, bool(losses) or not OUTGOING.isdisjoint(measured) or _SIGNED.isdisjoint(measured)
