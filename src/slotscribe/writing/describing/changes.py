"""How one figure became another."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from slotscribe.facts.expressions import Change, Comparison, Difference
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.value import Period, Time
from slotscribe.values.vocabulary import CURRENCIES

from .nouns import Noun
from .phrases import Linked, Phrase
from .points import Measure, Point
from .timeline import When
from .words import WORDS

_NO_TRUE_ZERO = frozenset({"temperature", "temp", "growth", "change", "nps", "latitude", "longitude", "age", "rating"})
_CYCLES = {"month": 12, "quarter": 4, "half": 2, "weekday": 7, "week": 53}


def is_position(measure: Measure) -> bool:
    """A ranking goes up as its number goes down."""
    return measure.noun.head in WORDS["places"] and not measure.say.unit


@dataclass(frozen=True, slots=True)
class Move:
    measure: Measure
    new: Point
    old: Point

    @property
    def step(self) -> Decimal:
        return self.new.amount - self.old.amount

    @property
    def is_on_a_scale(self) -> bool:
        """Then a change is told as a difference, and may cross zero."""
        unit, words = self.measure.say.unit, plain_words(self.measure.name).split()
        if unit is None and self.measure.say.largest <= 1 and self.measure.noun.head in ("rate", "margin", "share"):
            return True  # A percentage, written as a fraction.
        return unit in ("%", "pp", "bp", "°", "°c", "°f") or (
            unit not in CURRENCIES and not _NO_TRUE_ZERO.isdisjoint(words)
        )

    @property
    def has_direction(self) -> bool:
        """A cost shown as negative "falls" as it grows, so such figures are only set side by side."""
        if self.measure.is_mixed or is_position(self.measure):
            return False
        return self.is_on_a_scale or min(self.new.amount, self.old.amount) >= 0

    @property
    def percent(self) -> Decimal | None:
        if self.is_on_a_scale or not self.has_direction or min(self.new.amount, self.old.amount) <= 0:
            return None
        return self.measure.say.amount(Change(self.new.expression, self.old.expression))

    @property
    def size(self) -> Phrase:
        """ "25%" or "3 percentage points"; nothing where the two figures say it better."""
        pair = self.new.expression, self.old.expression
        if self.is_on_a_scale and self.has_direction:
            return self.measure.say(Difference(*pair))
        if (
            self.measure.noun.head == "number"
            and max(self.old.amount, self.new.amount) < 10
            and self.old.amount % 1 == self.new.amount % 1 == 0
        ):
            return ""  # One win more than one is no rise of 100%.
        return self.measure.say(Change(*pair)) if self.percent and self.percent < 1000 else ""

    def by(self, up: str, down: str) -> Phrase:
        """ "rose 25%"."""
        if not (size := self.size):
            return self.word(up, down)
        is_bare = self.is_on_a_scale and self.measure.say.unit is None and up != "up"
        return t"{self.word(up, down)} {'by ' * is_bare}{size}"

    def word(self, up: str, down: str, level: str = "unchanged") -> Linked:
        if not self.step:
            return Linked(level, Comparison(self.new.expression, "=", self.old.expression))
        text = up if self.step > 0 else down
        return Linked(text, Comparison(self.new.expression, ">" if self.step > 0 else "<", self.old.expression))


def stands(noun: Noun, when: When | None, is_past: bool = True) -> str:
    """The verb before a figure, which never tells what is to come as the past."""
    be = ("is", "are")[noun.is_plural]
    match when.status if when else "":
        case "forecast" | "estimated" | "budgeted" as status:
            return f"{be} {status} at"
        case "marked":
            return f"{be} put at"
    return ("was", "were")[noun.is_plural] if is_past else be


def at(measure: Measure, point: Point) -> Phrase:
    """ "$5 in 2019"."""
    figure = measure.say(point.expression)
    return t"{figure} {point.when.within}" if point.when else figure


def latest(move: Move, noun: Noun, verb_first: bool = False, record: Phrase = "") -> tuple[Phrase, ...]:
    """ "Revenue was $5 in 2019, up 25% from $4 in 2018", and shorter forms. `record` is "a high of "."""
    measure, new, old = move.measure, move.new, move.old
    assert new.when and old.when
    start = t"{noun.subject} {stands(noun, new.when)} {at(measure, new)}"
    if not move.step and not measure.is_mixed:
        return t"{start}, {move.word('', '')} from {old.when.words}", start
    if not move.has_direction:
        return t"{start}, compared with {at(measure, old)}", start
    if (verb_first or record) and not new.when.status:
        verb = t"{noun.subject} {move.by('rose', 'fell')} to {record}{at(measure, new)}"
        return t"{verb}, from {at(measure, old)}", start
    way = t"{start}, {move.by('up', 'down')}"
    return t"{way} from {at(measure, old)}", t"{way} from {old.when.words}", start


def in_time(points: list[Point]) -> list[Point]:
    """The points of the commonest kind of period, oldest first: a year's total is no step among its quarters."""
    kinds: dict[object, list[Point]] = {}
    for point in points:
        if point.when:
            has_year = isinstance(point.when.key, Period) and point.when.key.year is not None
            kinds.setdefault((point.when.step, has_year), []).append(point)
    if ("years", True) in kinds and len(kinds.get(("year", True), ())) > 1:
        kinds["year", True] += kinds.pop(("years", True))
    kept = max(kinds.values(), key=len, default=[])
    places = [_place(point.when) for point in kept if point.when]
    first = kept[0].when if kept else None
    if first and isinstance(first.key, Period) and not first.key.year and len(kept) > 1:
        # With no year, October to March is a financial year in the table's own order.
        wraps = sum(after < before for before, after in pairwise(places))
        if wraps == 1 and _follow_on(kept, _CYCLES.get(first.step, 0)):
            return kept
    return [point for _, point in sorted(zip(places, kept, strict=True), key=lambda pair: pair[0])]


def _place(when: When) -> tuple[int, ...]:
    key = when.key
    return key.sort_key if isinstance(key, Period) else (int(key.seconds) if isinstance(key, Time) else key,)


def _follow_on(points: list[Point], cycle: int) -> bool:
    periods = [point.when.key for point in points if point.when and isinstance(point.when.key, Period)]
    if not cycle:
        return any(a.month in (11, 12) and b.month in (1, 2) for a, b in pairwise(periods))
    numbers = [getattr(period, period.grain) for period in periods]
    return all((after - before) % cycle in (1, 2 if cycle == 53 else 1) for before, after in pairwise(numbers))
