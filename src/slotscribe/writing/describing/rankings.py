"""One figure across rows: the leaders and the last, ties, the total and shares."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from slotscribe.facts.expressions import Cell, Mean, Rank, Ratio, Share
from slotscribe.values.value import Duration

from .changes import is_position, stands
from .measures import Measure, Point, Sheet
from .nouns import WORDS, Noun
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Linked, Phrase, Sentence, listed, sentence, text_of

_REST = re.compile(
    r"\W*(?:(?:all )?(?:the )?others?\b|rest of|remaining|misc|.*elimination|unallocated|unknown|unspecified"
    r"|an unnamed row)",
    re.I,
)
_WHOLE = re.compile(
    r"\W*(?:the )?(?:world(?:wide)?|global|eu(?:[- ]?\d+)?|european union|euro ?(?:area|zone)|oecd)\W*", re.I
)
_MOST_TIED = 4
_MOST_FOLLOWERS = 6


def _is_apart(point: Point) -> bool:
    name = text_of(point.who)
    return bool(_REST.match(name) or _WHOLE.fullmatch(name))


class Ranking:
    """`points` are of one period. `noun` names the figure at first, and `again` from then on."""

    def __init__(self, sheet: Sheet, measure: Measure, points: list[Point], noun: Noun, again: Noun, things: str = ""):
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
        self.highest = not (is_position(measure) or (is_race and measure.noun.head == "time"))
        # "Other" and "World" are no competitors.
        named = [point for point in points if not _is_apart(point)] if len(points) < 500 else points
        self.named = sorted(named if len(named) > 1 else points, key=lambda point: point.amount, reverse=self.highest)
        self.tiers = [list(tier) for _, tier in groupby(self.named, lambda point: point.amount)]

    def verb(self, subjects: int = 1) -> str:
        if self.when and self.when.status == "forecast":
            return f"{'are' if subjects > 1 else 'is'} forecast to have"
        return "had" if self.is_past else "have" if subjects > 1 else "has"

    def full(self, with_total: bool = True) -> Iterator[Sentence]:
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
        else:
            followers = self._followers()
            forms = [t"{leaders}, followed by {self._with_figures(each)}" for each in followers]
            yield sentence(LEAD, *forms, leaders)
            yield sentence(MAIN, self._extreme(self.tiers[-1], not self.highest, self.again))
            yield from self._middle(len(self.tiers[0]) + len(followers[0] if followers else ()))
        yield from self.whole(with_total)
        yield from self._standing_out()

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
                yield sentence(order, alone)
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
        extreme, figure = Linked(words, self._rank(tier[0], highest)), self.say(tier[0].expression)
        beyond = [each.who for each in self._beyond(tier[0], highest)]
        scope = t"apart from {listed(beyond[:3])}, " if beyond else ""
        if len(tier) == 1:
            return t"{scope}{tier[0].who} {self.verb()} {extreme}{self.period}, at {figure}"
        who = listed(point.who for point in tier)
        if len(tier) > _MOST_TIED:
            who = t"{self.sheet.count(tier)} {self.things}"
        return t"{scope}{who} {'tied' if self.is_past else 'tie'} for {extreme}{self.period}, at {figure} each"

    def _followers(self) -> list[list[Point]]:
        """The runners-up, from the most to the fewest, never ending inside a tie."""
        options: list[list[Point]] = []
        for tier in self.tiers[1:-1]:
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

    def whole(self, with_total: bool = True) -> Iterator[Sentence]:
        noun, points = self.again, self.points
        cells = tuple(point.expression for point in points)
        stated = [p for p in self.measure.totals if (p.when and p.when.key) == (self.when and self.when.key)]
        total = self.measure.total(points)
        adds_up = self.measure.sums.over_rows and not any(_WHOLE.fullmatch(text_of(p.who)) for p in points[:300])
        differs = stated and abs(stated[-1].amount - total.amount) > abs(total.amount) / 200
        if differs or (stated and not adds_up):
            if with_total:
                label = text_of(stated[-1].who).strip("“”")
                row = "total" if label in ("", "an unnamed row") else t"“{label}”"
                verb = stands(noun, self.when, self.is_past)
                figure = self.say(stated[-1].expression)
                yield sentence(MAIN + 1, t"in the {row} row, {noun.subject}{self.period} {verb} {figure}")
        elif adds_up:
            figure = self.say((stated[-1] if stated else total).expression)
            across = (
                t"across the {self.sheet.count(points)} {self.things}{' listed' * (not stated and len(points) > 5)}"
            )
            summed = (
                t"{across}, {noun.total.subject}{self.period} {stands(noun.total, self.when, self.is_past)} {figure}"
            )
            leader = self.tiers[0][0]
            if (
                len(self.tiers[0]) > 1
                or min(p.amount for p in points) < 0
                or total.amount < 20
                or not isinstance(leader.expression, Cell)
            ):
                yield from [sentence(MAIN + 1, summed)] * with_total
                return
            verb = "accounted" if self.is_past else "accounts"
            share = t"{leader.who} {verb} for {self.say(Share(leader.expression, cells))}"
            if with_total:
                yield sentence(MAIN + 1, t"{summed}, of which {share}", summed)
            else:
                yield sentence(USEFUL + 4, t"{share} of {noun.total.subject}{self.period}")
        if self.measure.sums.has_mean and len(points) > 3 and not differs and not is_position(self.measure):
            order = USEFUL + 1 if self.measure.noun.head in WORDS["averaged"] and not adds_up else EXTRA
            across = t"across the {self.sheet.count(points)} {self.things}"
            verb = "averaged" if self.is_past else "average" if noun.is_plural else "averages"
            if self.say.amount(Mean(cells)) is not None and isinstance(cells[0], Cell):
                yield sentence(order, t"{across}, {noun.subject}{self.period} {verb} {self.say(Mean(cells))}")

    def _standing_out(self) -> Iterator[Sentence]:
        first, second = self.named[:2]
        if (
            self.highest
            and 2 * first.amount >= 5 * second.amount > 0
            and len(self.tiers[1]) == 1
            and len(self.named) > 3
        ):
            pair = Ratio(first.expression, second.expression)
            if (
                self.say.unit not in ("°c", "°f", "°", "%")
                and self.say.amount(pair)
                and "temp" not in self.noun.subject
            ):
                noun = self.again
                verb = stands(noun, None, self.is_past)
                times = t"{self.say(pair)} times {'those' if noun.is_plural else 'that'} for {second.who}"
                yield sentence(USEFUL + 2, t"{noun.subject} for {first.who}{self.period} {verb} {times}")
        below = [point for point in self.points if point.amount < 0]
        if 1 < len(below) < len(self.points):
            negative = t"{self.again.subject}{self.period} {stands(self.again, None, self.is_past)} negative"
            who = listed(p.who for p in below) if len(below) <= 3 else t"{self.sheet.count(below)} {self.things}"
            yield sentence(USEFUL, t"{negative} for {who}")
        for point in [point for point in self.points[:500] if _is_apart(point)][:1]:
            if len(self.named) < len(self.points):
                verb = stands(self.again, self.when, self.is_past)
                order = MAIN + 2 if point.amount > second.amount else USEFUL + 6
                figure = self.say(point.expression)
                yield sentence(order, t"{self.again.subject} for {point.who}{self.period} {verb} {figure}")
