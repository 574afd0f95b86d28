"""One figure across rows and over time: the total's change, the latest leaders, and who moved most."""

from collections.abc import Iterator
from decimal import Decimal

from slotscribe.facts.expressions import Cell

from .changes import Move, at, in_time
from .groups import by_group, mean_of
from .measures import Sheet
from .nouns import Noun
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Phrase, Sentence, later, listed, sentence, text_of
from .points import Measure, Point
from .rankings import Ranking
from .series import series
from .wholes import in_full


def panel(sheet: Sheet, measure: Measure, again: Noun, is_main: bool) -> Iterator[Sentence]:
    firsts = in_time([points[0] for points in measure.periods.values()])
    steps = [measure.periods[point.when.key] for point in firsts if point.when]
    # The latest period that has happened, and that most rows have reached.
    widest = max(map(len, steps))
    past = [step for step in steps if step[0].when and not step[0].when.status] or steps[:1]
    while len(past) > 1 and 2 * len(past[-1]) < widest:
        past.pop()
    totals = _totals(measure, [step for step in steps if 2 * len(step) >= widest])
    has_totals = len(totals) > 1
    if is_main and not has_totals and firsts[0].when and firsts[0].when.step == "weekday" and not measure.is_mixed:
        yield from _over_the_week(sheet, measure, steps)
        return
    if has_totals:
        for order, forms in series(sheet, measure, totals, measure.noun.total, again.total):
            if is_main or order == LEAD:
                yield Sentence(order if order == LEAD else order + 7, forms)
    ranking = Ranking(sheet, measure, past[-1], again if has_totals else measure.noun, again)
    if not is_main:
        yield from ranking.brief(USEFUL if has_totals else LEAD)
    elif len(sheet.labels.naming) > 1 and (groups := list(by_group(sheet, measure, past[-1]))) and has_totals:
        yield from later(groups, -5)
        yield from ranking.brief(USEFUL)
    else:
        yield from later(in_full(ranking, with_total=not has_totals), has_totals)
    if measure.is_mixed:
        return
    if len(past) > 1:
        # Over many periods of slow change, the whole span tells more than the last step.
        is_long = len(past) > 5 and is_main and not has_totals
        since, also = (past[0], past[-2]) if is_long else (past[-2], past[0])
        yield from later(_movers(sheet, measure, past[-1], since, again), 0 if is_main else USEFUL + 10)
        if is_long and (step := _last_step(ranking, also)):
            yield sentence(USEFUL, step)
        if len(past) > 2 and is_main and not is_long:
            yield from later(_movers(sheet, measure, past[-1], also, again), EXTRA)
        is_within_a_year = 2 < len(past) <= 12 and firsts[0].when and firsts[0].when.step != "year"
        if is_main and has_totals and measure.sums.over_time and is_within_a_year:
            yield from _over_time(sheet, measure, past, again)
    if is_main and steps[-1] is not past[-1] and steps[-1][0].when and steps[-1][0].when.status:
        outlook = Ranking(sheet, measure, steps[-1], again, again)
        yield sentence(MAIN + 1 + 9 * has_totals, *(outlook.plain(outlook.named[:most]) for most in (3, 1)))


def _last_step(ranking: Ranking, before: list[Point]) -> Phrase:
    """The leader's."""
    leader = ranking.named[0]
    old = next((point for point in before if text_of(point.who) == text_of(leader.who)), None)
    if not old or not (move := Move(ranking.measure, leader, old)).step or not move.has_direction:
        return ""
    return _with_figures(ranking.again, move)


def _totals(measure: Measure, steps: list[list[Point]]) -> list[Point]:
    """The table's own totals, or else sums, for the periods that have the same rows as the latest."""
    stated = {point.when.key: point for point in measure.totals if point.when}
    own = [stated[step[0].when.key] for step in steps if step[0].when and step[0].when.key in stated]
    if len(own) == len(steps) and measure.say.unit == "%" and len({point.amount for point in own}) == 1:
        return []  # Shares that come to 100% each time.
    if len(own) == len(steps) and all("total" in text_of(p.who).lower() or (p.row and p.row.parts) for p in own):
        return own if measure.sums.over_rows else []
    if not measure.sums.over_rows:
        return []
    names = [{text_of(point.who) for point in step} for step in steps]
    start = len(steps) - 1
    while start and names[start - 1] == names[-1]:
        start -= 1
    return [measure.total(step, when=step[0].when) for step in steps[start:]]


def _movers(sheet: Sheet, measure: Measure, now: list[Point], then: list[Point], noun: Noun) -> Iterator[Sentence]:
    before = {text_of(point.who): point for point in then}
    moves = [Move(measure, point, before[name]) for point in now if (name := text_of(point.who)) in before]
    if not moves or not now[0].when or not then[0].when:
        return
    span = t"from {then[0].when.words} to {now[0].when.words}"
    crossing = [move for move in moves if move.new.amount * move.old.amount < 0 and not move.has_direction]
    for move in crossing[:2]:
        yield sentence(MAIN + 2, t"{_subject(noun, move)} went from {at(measure, move.old)} to {at(measure, move.new)}")
    if not all(move.has_direction for move in moves):
        # No one can be called the largest mover, but a plain change is still true.
        for move in sorted((move for move in moves if move.size and move.step), key=_size)[-1:]:
            yield sentence(MAIN + 3, t"{_subject(noun, move)} {move.by('rose', 'fell')} {span}")
        return
    for order, side in ((MAIN + 2, [m for m in moves if m.step > 0]), (MAIN + 3, [m for m in moves if m.step < 0])):
        if not side:
            continue
        side.sort(key=_size, reverse=True)
        move = side[0]
        verb = move.word("rose", "fell")
        how: Phrase = t"{_subject(noun, move)} {move.by('rose', 'fell')} {span}"
        if not move.size:
            how = _with_figures(noun, move)
        kind = "increase" if move.step > 0 else "decrease"
        remark = ""
        if len(side) == 1 and len(moves) > 2:
            remark = f", the only {kind}"
        elif len(moves) > 2 and _size(move) > _size(side[1]) and all(each.size for each in side[:200]):
            remark = f", the largest {'percentage ' * bool(move.percent)}{kind}"
        full = [t"{_with_figures(noun, move)}{remark}"] * sheet.has_one_measure
        yield sentence(order, *full, t"{how}{remark}", how)
        if len(side) == len(moves) == 2:
            yield sentence(order + 1, _with_figures(noun, side[1]))
        if len(side) == len(moves) == len(now) > 2:
            everyone = t"all {sheet.count(move.new for move in side)} {sheet.things}"
            yield sentence(USEFUL + 1, t"{noun.subject} {verb} for {everyone} {span}")


def _with_figures(noun: Noun, move: Move) -> Phrase:
    ends = t"from {at(move.measure, move.old)} to {at(move.measure, move.new)}"
    return t"{_subject(noun, move)} {move.by('rose', 'fell')}{',' * bool(move.size)} {ends}"


def _size(move: Move) -> Decimal:
    return abs(move.step if move.is_on_a_scale else move.percent or Decimal(0))


def _subject(noun: Noun, move: Move) -> Phrase:
    return t"{noun.subject} for {move.new.who}"


def _by_name(steps: list[list[Point]]) -> dict[str, list[Point]]:
    rows: dict[str, list[Point]] = {}
    for step in steps:
        for point in step:
            rows.setdefault(text_of(point.who), []).append(point)
    return rows


def _over_the_week(sheet: Sheet, measure: Measure, steps: list[list[Point]]) -> Iterator[Sentence]:
    """Friday is no more recent, and no more telling, than Monday."""
    means = [mean_of(points, points[0].who) for points in _by_name(steps).values()]
    bare = "" if measure.noun.head == "figure" else measure.noun.bare.removeprefix("average ")
    noun = Noun(f"the daily average {bare}".strip(), "average")
    return Ranking(sheet, measure, means, noun, noun).places()


def _over_time(sheet: Sheet, measure: Measure, past: list[list[Point]], noun: Noun) -> Iterator[Sentence]:
    rows = _by_name(past)
    first, last = past[0][0].when, past[-1][0].when
    if first and last and all(isinstance(points[0].expression, Cell) for points in rows.values()):
        sums = sorted((measure.total(points, points[0].who) for points in rows.values()), key=lambda p: -p.amount)
        tied = [point for point in sums if point.amount == sums[0].amount]
        if len(tied) <= 2:
            figure = t"{measure.say(tied[0].expression)}{' each' * (len(tied) > 1)}"
            leader = t"{listed(point.who for point in tied)} had {noun.total.extreme()}, at {figure}"
            yield sentence(MAIN + 1, t"from {first.words} to {last.words}, {leader}")
