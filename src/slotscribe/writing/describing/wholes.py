"""What a ranking's rows come to together, and which of them stand out."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Cell, Mean, Ratio, Share

from .changes import is_position, stands
from .nouns import is_plural_name
from .phrases import EXTRA, MAIN, USEFUL, Phrase, Sentence, listed, sentence, text_of
from .rankings import Ranking, is_apart, is_whole
from .words import WORDS

_LEAST_SHARED = 20  # A share of fewer things is spurious precision.


def in_full(ranking: Ranking, with_total: bool = True) -> Iterator[Sentence]:
    yield from ranking.places()
    if not ranking.measure.is_mixed and len(ranking.tiers) > 1:
        yield from _total(ranking, with_total)
        yield from _mean(ranking)
        yield from _far_ahead(ranking)
        yield from _unranked(ranking)


def _total(ranking: Ranking, with_total: bool) -> Iterator[Sentence]:
    measure, noun, points, when = ranking.measure, ranking.again, ranking.points, ranking.when
    stated = [point for point in measure.totals if (point.when and point.when.key) == (when and when.key)]
    total = measure.total(points)
    adds_up = measure.sums.over_rows and not any(map(is_whole, points[:300]))
    if stated and (not adds_up or abs(stated[-1].amount - total.amount) > abs(total.amount) / 200):
        label, figure = text_of(stated[-1].who).strip("“”"), measure.say(stated[-1].expression)
        start = t"{noun.subject}{ranking.period} {stands(noun, when, ranking.is_past)} {figure}"
        is_overall = label.lower() in ("", "an unnamed row", "all", "overall") or (
            label.lower() == "total" and not adds_up
        )
        if with_total:
            yield sentence(MAIN + 1, t"overall, {start}" if is_overall else t"for “{label}”, {start}")
    elif adds_up:
        across = ranking.sheet.across(points, ranking.things, bool(stated) or len(points) <= 5)
        figure = measure.say((stated[-1] if stated else total).expression)
        summed = t"{across}{noun.total.subject}{ranking.period} {stands(noun.total, when, ranking.is_past)} {figure}"
        share = _share(ranking) if total.amount >= _LEAST_SHARED else ""
        if with_total:
            yield sentence(MAIN + 1, *([t"{summed}, of which {share}"] if share else []), summed)
        elif share:
            yield sentence(USEFUL + 4, t"{share} of {noun.total.subject}{ranking.period}")


def _share(ranking: Ranking) -> Phrase:
    leader, *tied = ranking.tiers[0]
    if tied or min(point.amount for point in ranking.points) < 0 or not isinstance(leader.expression, Cell):
        return ""
    verb = "accounted" if ranking.is_past else "account" if is_plural_name(text_of(leader.who)) else "accounts"
    share = Share(leader.expression, tuple(point.expression for point in ranking.points))
    return "" if ranking.say.unit == "%" else t"{leader.who} {verb} for {ranking.say(share)}"


def _mean(ranking: Ranking) -> Iterator[Sentence]:
    measure, noun, points = ranking.measure, ranking.again, ranking.points
    mean = Mean(tuple(point.expression for point in points))
    is_plain = (
        isinstance(points[0].expression, Cell) and not is_position(measure) and not any(map(is_whole, points[:300]))
    )
    if measure.sums.has_mean and len(points) > 3 and is_plain and ranking.say.amount(mean) is not None:
        is_wanted = measure.noun.head in WORDS["averaged"] and not measure.sums.over_rows and not measure.totals
        across = ranking.sheet.across(points, ranking.things)
        verb = "averaged" if ranking.is_past else "average" if noun.is_plural else "averages"
        told = t"{across}{noun.subject}{ranking.period} {verb} {ranking.say(mean)}"
        yield sentence(USEFUL + 1 if is_wanted else EXTRA, told)


def _far_ahead(ranking: Ranking) -> Iterator[Sentence]:
    noun, (first, second, *others) = ranking.again, ranking.named
    if not ranking.highest or len(others) < 2 or len(ranking.tiers[1]) > 1 or others[-1].amount < 0:
        return
    has_zero = ranking.say.unit not in ("°c", "°f", "°", "%") and "temp" not in noun.subject
    ratio = Ratio(first.expression, second.expression)
    is_worded = not (noun.counted and noun.is_plural)
    if has_zero and is_worded and 2 * first.amount >= 5 * second.amount > 0 and ranking.say.amount(ratio):
        times = t"{ranking.say(ratio)} times {'those' if noun.is_plural else 'that'} for {second.who}"
        verb = stands(noun, None, ranking.is_past)
        yield sentence(USEFUL + 2, t"{noun.subject} for {first.who}{ranking.period} {verb} {times}")


def _unranked(ranking: Ranking) -> Iterator[Sentence]:
    """Negative figures, and a row such as "Other"."""
    noun, points = ranking.again, ranking.points
    below = [point for point in points if point.amount < 0]
    if 1 < len(below) < len(points):
        negative = t"{noun.subject}{ranking.period} {stands(noun, None, ranking.is_past)} negative"
        who = listed(p.who for p in below) if len(below) <= 3 else t"{ranking.sheet.count(below)} {ranking.things}"
        yield sentence(USEFUL, t"{negative} for {who}")
    if len(ranking.named) < len(points):
        point = next(filter(is_apart, points))
        verb, figure = stands(noun, ranking.when, ranking.is_past), ranking.say(point.expression)
        order = MAIN + 2 if point.amount > ranking.named[1].amount else USEFUL + 6
        yield sentence(order, t"{noun.subject} for {point.who}{ranking.period} {verb} {figure}")
