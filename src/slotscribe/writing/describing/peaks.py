"""The highest and the lowest point of a series. A tie is always told."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Rank

from .changes import is_position, stands
from .measures import Sheet
from .nouns import Noun
from .phrases import MAIN, Linked, Phrase, Sentence, listed, sentence
from .points import Measure, Point
from .timeline import within


def peaks(
    sheet: Sheet, measure: Measure, past: list[Point], noun: Noun, aside: list[Point], is_latest_told: bool
) -> Iterator[Sentence]:
    """Leaves out what the first and the latest figure have shown. `aside` holds forecasts and undated rows."""
    amounts = [point.amount for point in past]
    if amounts in (sorted(amounts), sorted(amounts, reverse=True)):
        return
    cells = tuple(point.expression for point in past)
    parts: dict[int, Phrase] = {}
    is_passed = False
    for best, highest in ((max(amounts), True), (min(amounts), False)):
        tied = [point for point in past if point.amount == best]
        if len(tied) == 1 and (tied[0] is past[0] or (is_latest_told and tied[0] is past[-1])):
            continue
        is_latest = len(tied) == 1 and tied[0] is past[-1]
        is_beaten = any(point.amount >= best if highest else point.amount <= best for point in aside)
        if is_latest and is_beaten:
            continue
        is_passed |= is_beaten
        words = "peaked at" if highest else "reached a low of"
        is_worded = is_position(measure) or noun.head in ("high", "low")
        if is_latest or is_worded:
            end = ("worst", "best") if is_position(measure) else ("highest", "lowest")
            words = f"{stands(noun, None)} at {'their' if noun.is_plural else 'its'} {end[not highest]}"
        verb, whens = Linked(words, Rank(tied[0].expression, cells, highest)), _whens(sheet, tied)
        figure: Phrase = measure.say(tied[-1].expression)
        figure = t"({figure})" if is_worded else figure
        parts[amounts.index(best)] = t"{verb} {whens}" if is_latest else t"{verb} {figure} {whens}"
    # A forecast may go higher still.
    scope = t"up to {past[-1].when.words}, " if is_passed and past[-1].when else ""
    if parts:
        both, first = listed(parts[index] for index in sorted(parts)), next(iter(parts.values()))
        yield sentence(MAIN + 1, t"{scope}{noun.subject} {both}", t"{scope}{noun.subject} {first}")


def high_and_low(sheet: Sheet, measure: Measure, past: list[Point], noun: Noun) -> Iterator[Sentence]:
    high, low = (extreme(point.amount for point in past) for extreme in (max, min))
    if high == low:
        return
    tops, bottoms = ([point for point in past if point.amount == amount] for amount in (high, low))
    top, bottom = (t"{measure.say(tied[0].expression)} {_whens(sheet, tied)}" for tied in (tops, bottoms))
    rank = Rank(tops[0].expression, tuple(point.expression for point in past))
    forms = [t"{noun.subject} {Linked('peaked at', rank)} {top}"]
    if len(tops) + len(bottoms) <= 3:
        forms.insert(0, t"{noun.subject} ranged from {bottom} to {top}")
    yield sentence(MAIN, *forms)


def _whens(sheet: Sheet, tied: list[Point]) -> Phrase:
    whens = [point.when for point in tied if point.when]
    return t"{sheet.count(tied)} times (most recently {whens[-1].within})" if len(tied) > 3 else within(whens)
