"""A table whose rows are different measures, as in a financial statement: its key lines and what moved most."""

import re
from collections.abc import Iterator
from decimal import Decimal

from slotscribe.facts.expressions import Cell, Share
from slotscribe.tables.grid import Row

from .balances import rolled_forward
from .changes import Move, at, in_time, latest, stands
from .lines import lines_of
from .measures import Sheet
from .nouns import Noun
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Phrase, Sentence, later, listed, sentence, text_of
from .points import Measure, Point
from .remarks import line_against_plan
from .series import series

_KEY_LINES = (
    r"(?:total )?(?:net |operating )?(?:revenues?|sales|turnover)(?:, net)?",
    r"(?:net (?:\(loss\) )?(?:income|profit|earnings|loss)\b|profit (?:for the|after))(?!.*\b(?:per|on|from)\b).*",
    r"(?:operating (?:income|profit)|income from operations|gross profit|(?:adjusted )?ebitda).{0,10}",
    r"total (?:assets|liabilities|(?:\w+'?s?'? )?equity)",
)
_NET = re.compile(r"^net |\bnet$", re.I)
_KEY_COUNT = 6
_AWKWARD = 10
"""The importance of a negative line, whose change has no plain wording."""


def statement(sheet: Sheet) -> Iterator[Sentence]:
    if rolled := list(rolled_forward(sheet)):
        yield from rolled
        return
    lines = lines_of(sheet)
    totals = [row for row, _ in lines if row.is_total]
    # The last of several sections' totals is no more than the others.
    is_grand = totals and (len(totals) == 1 or not _is_one_of_several(totals))
    is_net = lines and _NET.search(lines[-1][1].name) and not _NET.search(lines[0][1].name)
    bottom = lines[-1][0] if is_net else totals[-1] if is_grand else None
    importance = {measure: _importance(measure, row, row is bottom) for row, measure in lines}
    ranked = sorted(importance, key=importance.__getitem__)
    # The lead comes first, the other key lines in the table's order, and then the rest.
    keys = ranked[1:_KEY_COUNT]
    ordered = [*ranked[:1], *(measure for _, measure in lines if measure in keys), *ranked[_KEY_COUNT:]]
    told = _latest_periods(ordered[0]) if ordered else ()
    # A line that leaves its periods unsaid must not follow one of other periods.
    ordered.sort(key=lambda measure: _latest_periods(measure) != told)
    for index, measure in enumerate(ordered):
        noun, points, place = measure.noun, _compared(measure), ranked.index(measure)
        known = [point for point in points if point.when and not point.when.status]
        periods = _latest_periods(measure)
        is_awkward = importance[measure][0] >= _AWKWARD or (len(told) == 2 and periods != told)
        order = LEAD if place == 0 else MAIN + place if place < (3 if is_awkward else _KEY_COUNT) else EXTRA + place
        planned = line_against_plan(sheet, measure)
        if len(known) < 2 and len(measure.periods) > 1 and (changes := _for_each_name(measure)):
            yield from (sentence(order + 2 * step, *forms) for step, forms in enumerate(changes))
        elif len(known) < 2 and planned:
            yield sentence(order, t"{planned[0]}, {planned[1]}", planned[0])
        elif len(known) < 2:
            is_brief = place > 0 and len(measure.periods) == sum(map(_is_in_total, measure.points)) == 1
            yield sentence(order, *(_side_by_side(sheet, measure, most) for most in ((5, 2), (0,))[is_brief]))
        elif place and periods == told and not planned:
            yield sentence(order, _in_the_same_periods(Move(measure, known[-1], known[-2]), index % 3 != 2))
        else:
            forms = latest(Move(measure, known[-1], known[-2]), noun, index % 2 == 1 and not planned)[:2]
            yield sentence(order, *([t"{forms[0]} and {planned[1]}"] if planned else []), *forms)
        if known and points[-1] is not known[-1]:
            yield sentence(USEFUL + order, t"{noun.subject} {stands(noun, points[-1].when)} {at(measure, points[-1])}")
    if not ranked:
        return
    yield from _as_a_whole(ranked[:2])
    yield from _largest_part(lines, ranked[0])
    if len(points := _compared(lead := ranked[0])) > 3:
        history = series(sheet, lead, points, lead.noun, lead.noun)
        yield from later((each for each in history if MAIN <= each.order <= MAIN + 1), 4)


def _latest_periods(line: Measure) -> tuple[object, ...]:
    return tuple(point.when.key for point in _compared(line) if point.when and not point.when.status)[-2:]


def _is_one_of_several(totals: list[Row]) -> bool:
    last, others = totals[-1], totals[:-1]
    takes_in_others = any(other.entity in last.parts for other in others)
    return bool(last.parts) and not takes_in_others and any(other.section != last.section for other in others)


def _for_each_name(line: Measure) -> list[tuple[Phrase, ...]]:
    """A line's latest change for each of a few countries or segments."""
    names: dict[str, list[Point]] = {}
    for point in line.points:
        names.setdefault(text_of(point.who), []).append(point)
    found: list[tuple[Phrase, ...]] = []
    for name, points in names.items() if 1 < len(names) <= 3 and "" not in names else ():
        if len(known := [point for point in in_time(points) if point.when and not point.when.status]) > 1:
            noun = Noun(f"{line.noun.subject} for {name}", line.noun.head, line.noun.is_plural)
            found.append(latest(Move(line, known[-1], known[-2]), noun, len(found) % 2 == 1)[:2])
    return found


def _as_a_whole(lines: list[Measure]) -> Iterator[Sentence]:
    """A quarter's or a year's figure beside those of its months."""
    for line in lines:
        steps = _compared(line)
        wider = [point for point in line.points if point.when and point not in steps and not point.when.status]
        if len(steps) > 1 and len(wider) == 1:
            yield sentence(MAIN + 3, t"{line.noun.subject} {stands(line.noun, None)} {at(line, wider[0])} as a whole")


def _largest_part(lines: list[tuple[Row, Measure]], lead: Measure) -> Iterator[Sentence]:
    total, wholes = next(row for row, line in lines if line is lead), _compared(lead)
    if (
        not wholes
        or not isinstance(whole := wholes[-1].expression, Cell)
        or not (when := wholes[-1].when)
        or when.status
    ):
        return
    cells = {Cell(entity, whole.key) for entity in total.parts}
    parts = [(point, line) for _, line in lines for point in line.points if point.expression in cells]
    is_sum = "total" in lead.noun.subject.lower() and sum(point.amount for point, _ in parts) == wholes[-1].amount
    if len(parts) > 2 and is_sum and all(point.amount > 0 for point, _ in parts) and lead.say.unit != "%":
        point, line = max(parts, key=lambda part: part[0].amount)
        share = lead.say(Share(point.expression, tuple(each.expression for each, _ in parts)))
        yield sentence(MAIN + 4, t"{line.noun.subject} accounted for {share} of {lead.noun.subject} {when.within}")


def _in_the_same_periods(move: Move, verb_first: bool) -> Phrase:
    """The first sentence has named them."""
    noun, say = move.measure.noun, move.measure.say
    new, old, was = say(move.new.expression), say(move.old.expression), stands(noun, None)
    if not move.step:
        return t"{noun.subject} {was} {move.word('', '')} at {new}"
    if not move.has_direction:
        return t"{noun.subject} went from {old} to {new}"
    if not move.size:
        return t"{noun.subject} {move.word('rose', 'fell')} from {old} to {new}"
    if verb_first:
        return t"{noun.subject} {move.by('rose', 'fell')} to {new}"
    return t"{noun.subject} {was} {new}, {move.by('up', 'down')} from {old}"


def _compared(measure: Measure) -> list[Point]:
    """A line over time, if its columns are periods of one thing."""
    points = in_time(measure.points)
    is_one_thing = len({text_of(point.who) for point in points}) == 1
    return points if is_one_thing and all(len(measure.periods[p.when.key]) == 1 for p in points if p.when) else []


def _importance(measure: Measure, row: Row, is_bottom_line: bool) -> tuple[int, Decimal]:
    name, points = measure.name.lower(), _compared(measure)
    for place, pattern in enumerate(_KEY_LINES):
        if re.fullmatch(pattern, name):
            return place, Decimal(0)
    if is_bottom_line:
        return len(_KEY_LINES), Decimal(0)
    if len(points) < 2:
        size = sum((abs(point.amount) for point in measure.points if _is_in_total(point)), Decimal(0))
        return 9 + all(point.when for point in measure.points) - row.is_total, -size
    if min(point.amount for point in points[-2:]) < 0:
        return _AWKWARD, -abs(points[-1].amount - points[-2].amount)
    return (8, -points[-1].amount) if row.is_total else (9, -abs(points[-1].amount - points[-2].amount))


def _side_by_side(sheet: Sheet, measure: Measure, most: int) -> Phrase:
    points = [point for point in measure.points if not (point.when and point.when.status)] or measure.points
    if len(points) > 2 and (dated := in_time(points)):
        points = [point for point in points if point.when and dated[-1].when and point.when.key == dated[-1].when.key]
    points = [point for point in points if not point.who] or points  # Such as a level, beside its named changes.
    totals = [point for point in points if _is_in_total(point)][:1]
    points = [point for point in points if point not in totals][:most]
    is_one_period = len({point.when and point.when.key for point in (*totals, *points)}) == 1
    when = (*totals, *points)[0].when if is_one_period else None

    def stated(point: Point) -> Phrase:
        figure = measure.say(point.expression) if is_one_period else at(measure, point)
        who = f"“{point.who}”" if isinstance(point.who, str) and " " in point.who else point.who
        if _is_in_total(point):
            return t"{figure} in all" if points and "total" not in measure.noun.subject else figure
        return t"{figure} for {who}" if who else figure

    verb = stands(measure.noun, when, sheet.is_past)
    start = t"{measure.noun.subject}{t' {when.within}' if when else ''} {verb}"
    if totals:
        return t"{start} {stated(totals[0])}{t', with {listed(map(stated, points))}' if points else ''}"
    return t"{start} {listed(map(stated, points))}"


def _is_in_total(point: Point) -> bool:
    return text_of(point.who).lower() == "total"
