"""One figure over time: the latest and its change, the trend, the extremes and the outlook."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from slotscribe.facts.expressions import All, Comparison, Mean, Rank
from slotscribe.values.value import Period

from .changes import Move, at, in_time, is_position, latest, stands
from .measures import Sheet
from .nouns import Noun
from .peaks import high_and_low, peaks
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Linked, Phrase, Sentence, later, listed, sentence
from .points import Measure, Point
from .timeline import When
from .words import WORDS

_PER_YEAR = {"quarter": 4, "month": 12, "week": 52}
_REGULAR = ("year", "quarter", "month", "week", "day")


def series(sheet: Sheet, measure: Measure, points: list[Point], noun: Noun, again: Noun) -> Iterator[Sentence]:
    """`noun` names the figure at first, and `again` from then on."""
    ordered = in_time(points)
    known = len(ordered)
    while known and _when(ordered[known - 1]).status:
        known -= 1
    past, ahead = ordered[:known], ordered[known:]
    if len(past) < 2:
        yield from _projection(measure, ordered, noun, again)
        return
    *_, before, last = past
    undated = [point for point in points if point.when is None]
    move = Move(measure, last, before)
    record = _record(move, past, [*ahead, *undated])
    if _is_day_to_day(measure, past) and not ahead and (whole := next(_whole(measure, past, noun), None)):
        # How the last day compares with the day before is seldom the news.
        yield Sentence(LEAD, whole.forms)
        yield from high_and_low(sheet, measure, past, again)
        yield sentence(USEFUL + 2, *latest(move, again))
        return
    sheet.turn += 1
    yield sentence(LEAD, *latest(move, noun, (len(past) + sheet.turn) % 2 == 1, record))
    if not measure.is_mixed:
        yield from later(_step_before(measure, past, again), 0 if sheet.has_one_measure else EXTRA)
        yield from _year_earlier(measure, past, again)
        if len(past) > 2:
            yield from _trend(measure, past, again)
            yield from peaks(sheet, measure, past, again, [*ahead, *undated], bool(record))
            yield from _whole(measure, past, again)
            yield from _largest_step(measure, past, again)
    if ahead:
        yield sentence(MAIN - 1, *_outlook(measure, ahead, again))
    for point in _later_of_another_kind(points, ordered):
        yield sentence(MAIN - 1, t"{again.subject} {stands(again, point.when)} {at(measure, point)}")
    for point in undated[:2]:
        if point.who:
            yield sentence(USEFUL + 5, t"for {point.who}, {again.subject} {stands(again, None)} {at(measure, point)}")
    for index, end in enumerate(range(len(past) - 3, 1, -3)[:30]):
        steps = [at(measure, point) for point in reversed(past[max(1, end - 3) : end])]
        lead = "before that" if index == 0 else "earlier"
        yield sentence(EXTRA + 10 + index, t"{lead}, {again.subject} stood at {listed(steps)}")


def _is_day_to_day(measure: Measure, past: list[Point]) -> bool:
    is_told_whole = measure.sums.over_time or (measure.noun.head in WORDS["averaged"] and measure.noun.head != "price")
    is_price = measure.noun.head in ("high", "low") and measure.say.unit not in ("°c", "°f", "°")
    return len(past) > 3 and _when(past[-1]).step in ("day", "weekday", "time") and is_told_whole and not is_price


def _when(point: Point) -> When:
    assert point.when
    return point.when


def _later_of_another_kind(points: list[Point], ordered: list[Point]) -> list[Point]:
    """A quarter after whole years is news, though it cannot be compared with them."""
    last = _when(ordered[-1]).key
    if len(points) == len(ordered) or not isinstance(last, Period) or not last.year:
        return []
    years = [(p.when.key.sort_key, p) for p in points if p.when and isinstance(p.when.key, Period)]
    return [point for key, point in sorted(years, key=lambda pair: pair[0])[-1:] if key[0] > last.year]


def _record(move: Move, past: list[Point], aside: list[Point]) -> Phrase:
    """ "a high of ", if the latest figure is one, and that is news."""
    amounts = [point.amount for point in past]
    is_beyond = all((move.new.amount - point.amount) * move.step > 0 for point in (*past[:-1], *aside))
    if move.measure.noun.head in ("high", "low") or len(past) < 4:
        return ""
    if not is_beyond or not move.has_direction or amounts in (sorted(amounts), sorted(amounts, reverse=True)):
        return ""
    rank = Rank(move.new.expression, tuple(point.expression for point in past), move.step > 0)
    return t"a {Linked('high' if move.step > 0 else 'low', rank)} of "


def _step_before(measure: Measure, past: list[Point], noun: Noun) -> Iterator[Sentence]:
    if len(past) < 4:
        return
    move = Move(measure, past[-2], past[-3])
    if move.step and move.size and _is_regular(past[-3:]):
        change = t"{move.word('a rise', 'a fall')} of {move.size} {_when(move.new).within}"
        yield sentence(USEFUL + 3, t"that followed {change}, from {at(measure, move.old)}")
    else:
        yield sentence(USEFUL + 3, t"before that, {noun.subject} stood at {at(measure, move.old)}")


def _projection(measure: Measure, points: list[Point], noun: Noun, again: Noun) -> Iterator[Sentence]:
    first, *ahead = points
    if ahead and _when(first).status == _when(ahead[-1]).status:
        yield sentence(LEAD, *_outlook(measure, points, noun))
    else:
        yield sentence(LEAD, t"{noun.subject} {stands(noun, first.when)} {at(measure, first)}")
        yield from [sentence(MAIN, *_outlook(measure, ahead, again))] if ahead else []
    if ahead:
        move = Move(measure, ahead[-1], first)
        if move.step and move.size:
            change = t"{move.word('a rise', 'a fall')} of {move.size}"
            yield sentence(USEFUL, t"that would be {change} from {_when(first).words} to {_when(ahead[-1]).words}")


def _outlook(measure: Measure, ahead: list[Point], noun: Noun) -> tuple[Phrase, ...]:
    start = t"{noun.subject} {stands(noun, ahead[-1].when)}"
    last = at(measure, ahead[-1])
    both = (t"{start} {at(measure, ahead[0])} and {last}",) if len(ahead) > 1 else ()
    return *both, t"{start} {last}"


def _year_earlier(measure: Measure, past: list[Point], noun: Noun) -> Iterator[Sentence]:
    """Seasons make the same month of the year before the fairer comparison."""
    last = _when(past[-1])
    if not isinstance(last.key, Period) or not last.key.year or last.step not in ("quarter", "month", "half"):
        return
    earlier = replace(last.key, year=last.key.year - 1)
    for point in past[1:-2]:
        move = Move(measure, past[-1], point)
        if _when(point).key == earlier and move.step and move.has_direction:
            how = t"{move.by('up', 'down')} from {at(measure, point)}"
            yield sentence(USEFUL, t"year on year, {noun.subject} {last.within} {stands(noun, None)} {how}")


def _trend(measure: Measure, past: list[Point], noun: Noun) -> Iterator[Sentence]:
    first, last, say = past[0], past[-1], measure.say
    move, span = Move(measure, last, first), t"between {_when(first).words} and {_when(last).words}"
    ends = t"from {say(first.expression)} to {say(last.expression)}"
    if all(point.amount == first.amount for point in past):
        yield sentence(MAIN, t"{noun.subject} stayed at {say(first.expression)} {span}")
    elif not move.step:
        yield sentence(MAIN, t"{noun.subject} also stood at {at(measure, first)}")
    elif not move.has_direction:
        yield sentence(MAIN, t"{span}, {noun.subject} went {ends}")
    else:
        verbs = ("grew", "declined") if len(past) % 2 == 0 and measure.sums.over_rows else ("rose", "fell")
        verb = move.word(*verbs)
        short = t"{span}, {noun.subject} {move.by(*verbs)}{',' * bool(move.size)} {ends}"
        spread = max(point.amount for point in past) - min(point.amount for point in past)
        if (
            len(past) > 3
            and _is_regular(past)
            and all((b.amount - a.amount) * move.step > 0 for a, b in pairwise(past))
        ):
            steps = (Comparison(b.expression, ">" if move.step > 0 else "<", a.expression) for a, b in pairwise(past))
            always = Linked(f"every {_when(last).step}", All(tuple(steps)))
            overall = t", {move.word('an increase', 'a decrease')} of {move.size} overall" if move.size else ""
            yield sentence(MAIN, t"{span}, {noun.subject} {verb} {always}, {ends}{overall}", short)
        else:
            # From one day or season to another, a small net change is noise.
            is_seasonal = _when(last).step in ("month", "quarter") and len(past) > 12
            is_noise = (is_seasonal or _when(last).step in ("weekday", "day", "time")) and 2 * abs(move.step) < spread
            yield sentence(EXTRA if is_noise else MAIN, short)


def _is_regular(points: list[Point]) -> bool:
    """Whether no period is left out."""
    step = _when(points[0]).step
    numbers = [_number(_when(point)) for point in points]
    key = _when(points[0]).key
    new_year = 1 - _PER_YEAR.get(step, 0) if isinstance(key, Period) and not key.year else 1
    return step in _REGULAR and all(after - before in (1, new_year) for before, after in pairwise(numbers))


def _number(when: When) -> int:
    if not isinstance(period := when.key, Period):
        return period if isinstance(period, int) else 0
    if period.date:
        return period.date.toordinal()
    per_year = _PER_YEAR.get(when.step, 1)
    return (period.year or 0) * per_year + (period.quarter or period.day or period.month or period.week or 0)


def _whole(measure: Measure, past: list[Point], noun: Noun) -> Iterator[Sentence]:
    first, last = _when(past[0]), _when(past[-1])
    span = t"from {first.words} to {last.words}"
    is_yearly = first.step in ("year", "years")
    cells = tuple(point.expression for point in past)
    is_whole = _is_regular(past) or first.step == "weekday" or len(measure.totals) == 1
    if measure.sums.over_time and (is_whole or first.step in ("day", "time")):
        total = measure.say(measure.total(past).expression)
        order = EXTRA if is_yearly or len(past) > 12 else MAIN + 2
        yield sentence(order, t"{noun.total.subject} {span} came to {total}")
    if measure.sums.has_mean and not is_position(measure) and all(point.row for point in past):
        order = (
            EXTRA + 1
            if is_yearly or measure.sums.over_time or measure.noun.head not in WORDS["averaged"]
            else USEFUL + 1
        )
        yield sentence(order, t"{noun.subject} averaged {measure.say(Mean(cells))} {span}")


def _largest_step(measure: Measure, past: list[Point], noun: Noun) -> Iterator[Sentence]:
    if len(past) < 5 or not _is_regular(past):
        return
    moves = [Move(measure, new, old) for old, new in pairwise(past)]
    second, move = sorted(moves, key=lambda each: abs(each.step))[-2:]
    if move is moves[-1] or abs(move.step) == abs(second.step) or not move.has_direction:
        return
    # The largest step in percent must be the same one, or "sharpest" could mean either.
    if move.percent and any(abs(other.percent or Decimal(0)) > abs(move.percent) for other in moves[:400]):
        return
    how = t"{move.word('rose', 'fell')} from {measure.say(move.old.expression)} to {measure.say(move.new.expression)}"
    order = USEFUL + 2 if abs(move.step) >= 2 * abs(second.step) else EXTRA + 2
    yield sentence(order, t"the sharpest change came {_when(move.new).within}, when {noun.subject} {how}")
