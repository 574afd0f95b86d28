"""One figure across rows: the leaders and the last, ties, the total and shares."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from slotscribe.facts.expressions import Cell, Rank
from slotscribe.values.value import Duration

from .changes import is_position, stands
from .measures import Sheet
from .nouns import Noun, is_plural_name
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Linked, Phrase, Sentence, listed, sentence, text_of
from .points import Measure, Point

_REST = re.compile(
    r"\W*(?:(?:all )?(?:the )?others?\b|rest of|remaining|misc|.*elimination|unallocated|unknown|unspecified"
    r"|an unnamed row)",
    re.I,
)
_WHOLE = re.compile(
    r"\W*(?:the )?(?:world(?:wide)?|global|eu(?:[- ]?\d+)?|european union(?: ?[-(].*)?|euro ?(?:area|zone)(?: \(.*)?"
    r"|oecd|(?:overall|total) worldwide)\W*",
    re.I,
)
_MOST_TIED = 4
_MOST_FOLLOWERS = 6


def is_whole(point: Point) -> bool:
    return bool(_WHOLE.fullmatch(text_of(point.who)))


def is_apart(point: Point) -> bool:
    return bool(_REST.match(text_of(point.who))) or is_whole(point)


class Ranking:
    """`points` are of one period. `noun` names the figure at first, and `again` from then on."""

    def __init__(self, sheet: Sheet, measure: Measure, points: list[Point], noun: Noun, again: Noun, things: str = ""):
        # Beside a row such as "Earlier", a year is a name.
        points = [
            p._replace(who=sheet.labels.name(p.row)) if p.row and not p.who and len(points) > 1 else p for p in points
        ]
        self.sheet, self.measure, self.points, self.noun, self.again = sheet, measure, points, noun, again
        self.things, self.say = things or sheet.things, measure.say
        self.when = points[0].when
        # With no other column to tell of, there is room for more names.
        self.followers = 2 if not sheet.has_one_measure else 5 if len(points) == 7 else 4
        self.period = t" {self.when.within}" if self.when else ""
        self.is_past = (sheet.is_past or self.when is not None) and not (self.when and self.when.status)
        first = points[0].expression
        is_time = isinstance(first, Cell) and isinstance(sheet.value(first), Duration)
        is_race = is_time or all(a.amount <= b.amount for a, b in pairwise(points))
        # Rows that are ranked from the lowest figure up, as in golf, are led by the lowest.
        is_low_first = is_race and len(points) > 2 and sheet.has_places and points[0].amount < points[-1].amount
        is_low_first |= "to par" in map(str.lower, sheet.columns) and measure.name.lower() in (
            "to par",
            "total",
            "score",
        )
        self.highest = not (is_position(measure) or (is_race and measure.noun.head == "time") or is_low_first)
        # "Other" and "World" are no competitors.
        named = [point for point in points if not is_apart(point)] if len(points) < 500 else points
        self.named = sorted(named if len(named) > 1 else points, key=lambda point: point.amount, reverse=self.highest)
        self.tiers = [list(tier) for _, tier in groupby(self.named, lambda point: point.amount)]

    def verb(self, point: Point) -> str:
        is_plural = is_plural_name(text_of(point.who))
        if self.when and self.when.status in ("forecast", "estimated", "budgeted"):
            return f"{'are' if is_plural else 'is'} {self.when.status} to have"
        return "had" if self.is_past else "have" if is_plural else "has"

    def places(self) -> Iterator[Sentence]:
        if self.measure.is_mixed or len(self.points) == 1:
            yield sentence(LEAD, *(self.plain(self.points[:most]) for most in (6, 3, 1)))
            return
        if len(self.tiers) == 1:
            yield self._all_equal(LEAD)
            return
        leaders = self._extreme(self.tiers[0], self.highest, self.noun)
        if len(self.named) == 2:
            other = self.named[1]
            yield sentence(LEAD, self._pair(self.named[0], other), leaders)
        elif len(self.named) == len(self.tiers) == 3:
            yield sentence(LEAD, t"{leaders}, followed by {self._with_figures(self.named[1:])}", leaders)
        else:
            followers = self._followers()
            forms = [t"{leaders}, followed by {self._with_figures(each)}" for each in followers]
            yield sentence(LEAD, *forms, leaders)
            last = self._extreme(self.tiers[-1], not self.highest, self.again)
            yield sentence(MAIN if len(self.tiers[-1]) <= _MOST_TIED else USEFUL + 5, last)
            yield from self._middle(len(self.tiers[0]) + len(followers[0] if followers else ()))

    def brief(self, order: float) -> Iterator[Sentence]:
        """Both ends in one sentence."""
        if self.measure.is_mixed or len(self.points) == 1:
            yield sentence(order, self.plain(self.points[:3]))
        elif len(self.tiers) == 1:
            yield self._all_equal(order)
        elif len(self.named) == 2:
            yield sentence(order, self._pair(*self.named))
        else:
            top, bottom = self.tiers[0], self.tiers[-1]
            alone = self._extreme(top, self.highest, self.noun)
            if len(top) + len(bottom) > 3:
                yield sentence(order + EXTRA * (len(top) > _MOST_TIED), alone)
            elif self.noun.counted and len(top) == len(bottom) == 1 and not self._beyond(bottom[0], False):
                fewest = Linked("the fewest", self._rank(bottom[0], False))
                last = t"{bottom[0].who} {fewest}, at {self.say(bottom[0].expression)}"
                yield sentence(order, t"{alone}, and {last}", alone)
            else:
                low, high = (
                    t"{self.say(tier[0].expression)} for {listed(p.who for p in tier)}" for tier in (bottom, top)
                )
                verb = "ranged" if self.is_past else "range" if self.noun.is_plural else "ranges"
                span = t"from {low} to {high}" if self.highest else t"from {high} to {low}"
                is_true = not self._beyond(bottom[0], not self.highest) and not self._beyond(top[0], self.highest)
                yield sentence(order, *([t"{self.noun.subject}{self.period} {verb} {span}"] * is_true), alone)

    def plain(self, points: list[Point]) -> Phrase:
        each = listed(t"{self.say(p.expression)} for {p.who}" if p.who else self.say(p.expression) for p in points)
        return t"{self.noun.subject}{self.period} {stands(self.noun, self.when, self.is_past)} {each}"

    def _pair(self, first: Point, second: Point) -> Phrase:
        start = t"{self.noun.subject}{self.period} {stands(self.noun, self.when, self.is_past)}"
        own, other = (t"{self.say(point.expression)} for {point.who}" for point in (first, second))
        return t"{start} {own}, compared with {other}"

    def _all_equal(self, order: float) -> Sentence:
        verb, figure = stands(self.noun, self.when, self.is_past), self.say(self.named[0].expression)
        everyone = t"all {self.sheet.count(self.named)} {self.things}"
        if len(self.named) <= 3:
            everyone = t"{'both ' * (len(self.named) == 2)}{listed(point.who for point in self.named)}"
        return sentence(order, t"{self.noun.subject}{self.period} {verb} {figure} for {everyone}")

    def _rank(self, point: Point, highest: bool) -> Rank:
        return Rank(point.expression, tuple(each.expression for each in self.named), highest)

    def _beyond(self, point: Point, highest: bool) -> list[Point]:
        """The rows that pass it but are not ranked."""
        return [p for p in self.points if (p.amount > point.amount if highest else p.amount < point.amount)]

    def _extreme(self, tier: list[Point], highest: bool, noun: Noun) -> Phrase:
        words = noun.extreme(highest)
        if not self.highest:
            words = f"the {'worst' if highest else 'best'} {noun.bare}" if is_position(self.measure) else words
        is_aged = noun.bare == "age" and len(tier) == 1
        words = ("the youngest", "the oldest")[highest] if is_aged else words
        extreme, figure = Linked(words, self._rank(tier[0], highest)), self.say(tier[0].expression)
        beyond = [each.who for each in self._beyond(tier[0], highest)]
        scope = t"apart from {listed(beyond[:3])}, " if beyond else ""
        if len(tier) == 1:
            verb = stands(noun, None, self.is_past) if is_aged else self.verb(tier[0])
            return t"{scope}{tier[0].who} {verb} {extreme}{self.period}, at {figure}"
        who = listed(point.who for point in tier)
        if len(tier) > _MOST_TIED:
            who = t"{self.sheet.count(tier)} {self.things}"
        return t"{scope}{who} {'tied' if self.is_past else 'tie'} for {extreme}{self.period}, at {figure} each"

    def _followers(self) -> list[list[Point]]:
        """The runners-up, from the most to the fewest, never ending inside a tie."""
        options: list[list[Point]] = []
        for tier in self.tiers[1:-1] if len(self.tiers[0]) <= _MOST_TIED else ():
            longer = [*(options[0] if options else ()), *tier]
            if len(longer) > _MOST_FOLLOWERS or (options and len(options[0]) >= self.followers):
                break
            options.insert(0, longer)
        return options

    def _with_figures(self, points: list[Point]) -> Phrase:
        has_brackets = any(text_of(point.who).endswith(")") for point in points)
        figures = ((point.who, self.say(point.expression)) for point in points)
        return listed(t"{who} at {figure}" if has_brackets else t"{who} ({figure})" for who, figure in figures)

    def _middle(self, named: int) -> Iterator[Sentence]:
        rest = self.named[named : len(self.named) - len(self.tiers[-1])]
        for index, start in enumerate(range(0, min(len(rest), 120), 4)):
            lead = ("next came", "then came") if self.is_past else ("next are", "then come")
            points = rest[start : start + 4]
            words = "next is" if len(points) == 1 and not self.is_past else lead[index % 2]
            yield sentence(EXTRA + 10 + index, t"{words} {self._with_figures(points)}")
