"""The numbers in sentences as they are written, and the style that spells another number in the same way."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from slotscribe.values.digits import readings
from slotscribe.values.prose import NUMBER_WORDS
from slotscribe.values.spelling import plain
from slotscribe.values.value import Quantity
from slotscribe.values.vocabulary import SCALE_LETTERS, SCALES

from ...writer.forms import ordinal_ending
from ...writer.styles import EXACT, Style
from .units import NUMBER, Sentence, Unit

_BEFORE = re.compile(r"(?:(?<![^\s(\[:])(?<!\d\s)([-−–+]))?([$€£¥₹]?)$")
_AFTER = re.compile(r"\s?%|\s?([A-Za-z]+)\b")
_NAMES = tuple(word for word, number in NUMBER_WORDS.items() if number <= 20)


@dataclass(slots=True, eq=False)
class Numeral:
    sentence: Sentence
    at: int
    amount: Decimal  # without its sign
    point: str
    before: re.Match[str]

    @property
    def unit(self) -> Unit:
        return self.sentence.units[self.at]

    @property
    def text(self) -> str:
        return self.sentence.words(self.unit)

    @property
    def is_word(self) -> bool:
        return self.text.isalpha()

    @property
    def sign(self) -> int:
        return 0 if not self.before[1] else 1 if self.before[1] == "+" else -1

    @property
    def places(self) -> int:
        return -int(self.amount.as_tuple().exponent)

    @property
    def step(self) -> Decimal:
        return Decimal(1).scaleb(-self.places)

    @property
    def coarse_step(self) -> Decimal:
        """12,000 may be rounded to thousands."""
        return self.step.scaleb(self.digits - self.coarse_digits)

    @property
    def digits(self) -> int:
        return len(self.amount.as_tuple().digits)

    @property
    def coarse_digits(self) -> int:
        zeros = self.digits - len(self.amount.normalize().as_tuple().digits) if not self.places else 0
        return max(self.digits - zeros, min(2, self.digits))


class Stated(NamedTuple):
    """A numeral, what it states, and the cell's own text if it states a cell."""

    numeral: Numeral
    formula: Hashable
    power: int
    value: Quantity
    cell: str


def numerals(sentences: Sequence[Sentence]) -> list[Numeral]:
    places = [(s, at, s.words(unit)) for s in sentences for at, unit in enumerate(s.units) if unit.symbol == NUMBER]
    both = [(Decimal(NUMBER_WORDS[text.lower()]),) * 2 if text.isalpha() else readings(text) for *_, text in places]
    has_comma = sum(point is None for point, _ in both) > sum(comma is None for _, comma in both)
    found = []
    for (sentence, at, _), (point, comma) in zip(places, both, strict=True):
        is_comma = comma is not None and (has_comma or point is None)
        start = sentence.units[at].start
        before = _BEFORE.search(sentence.text, max(0, start - 2), start)
        amount = comma if is_comma else point
        assert before and amount is not None, "the pattern may be empty, and a number has a reading"
        found.append(Numeral(sentence, at, amount, "," if is_comma else ".", before))
    return found


def styles(stated: Sequence[Stated]) -> Iterator[tuple[Style | str, int, int]]:
    """For each, its style and where its slot starts and ends. What a number leaves open, its like decide."""
    options = [_options(each) for each in stated]
    votes: dict[Hashable, Counter[Any]] = defaultdict(Counter)
    kinds = [(each.formula, each.power, *_signs(each)[2:]) for each in stated]
    settings = [(kind, *_neighbours(each.numeral)) for each, kind in zip(stated, kinds, strict=True)]
    for kind, setting, own in zip(kinds, settings, options, strict=True):
        for name, values in own.items():
            for voters in ((setting, name), (kind, name), name):
                votes[voters].update(values)
    for each, kind, setting, own in zip(stated, kinds, settings, options, strict=True):
        chosen: dict[str, Any] = {}
        for name, values in own.items():
            levels = votes[setting, name], votes[kind, name], *[votes[name]] * (name == "group")
            chosen[name] = max(values, key=partial(_votes, levels))
        if chosen.pop("as it stands"):
            start = _cell_start(each)
            yield "", start, start + len(each.cell)
            continue
        numeral, (start, end, before, after) = each.numeral, _signs(each)
        is_ordinal = after == ordinal_ending(int(numeral.amount))
        names = _NAMES[: 1 + max(9, int(numeral.amount))] if numeral.is_word else ()
        style = Style(each.power, *chosen.pop("rounding"))._replace(point=numeral.point, before=before, **chosen)
        yield (
            style._replace(
                after="" if is_ordinal else after,
                is_ordinal=is_ordinal,
                names=tuple(map(str.title, names)) if numeral.text.istitle() else names,
                unit=each.value.unit,
            ),
            start,
            end,
        )


def _votes(levels: Sequence[Counter[Any]], value: Any) -> list[int]:
    return [level[value] for level in levels]


def _neighbours(numeral: Numeral) -> list[str]:
    return [unit.symbol for unit in numeral.sentence.units[max(0, numeral.at - 1) : numeral.at + 3]]


def _signs(stated: Stated) -> tuple[int, int, str, str]:
    """The span with its sign, currency, percent sign and scale, and the text of those before and after the digits."""
    numeral = stated.numeral
    text, end = numeral.sentence.text, numeral.unit.end
    match, after = _AFTER.match(text, end), ""
    if match and not numeral.is_word:
        word = (match[1] or "").lower()
        is_scale = (SCALES | SCALE_LETTERS).get(word) == 10**stated.power
        after = match[0] if not word or is_scale or match[0] == ordinal_ending(int(numeral.amount)) else ""
    return numeral.before.start(), end + len(after), numeral.before[2], after


def _cell_start(stated: Stated) -> int:
    """Where the text has the cell just as the table does, or -1."""
    numeral, (first, last, *_) = stated.numeral, _signs(stated)
    start = numeral.unit.start - stated.cell.find(numeral.text)
    is_there = numeral.text in stated.cell and numeral.sentence.text.startswith(stated.cell, start)
    is_whole = sum(map(str.isdecimal, stated.cell)) == sum(map(str.isdecimal, numeral.text))
    # Signs that the cell lacks are the style's.
    return start if is_there and is_whole and start <= first and last <= start + len(stated.cell) else -1


def _options(stated: Stated) -> dict[str, list[Any]]:
    """The settings of a style that give this numeral, the safest first."""
    numeral, amount = stated.numeral, stated.value.amount
    places, needed = numeral.places, len(plain(numeral.amount).partition(".")[2])
    least = [places] if places > needed else range(places, -1, -1)
    roundings = [(most, each, 0) for most in (EXACT, *range(places, places + 3)) for each in least]
    roundings += [(-zeros, 0, 0) for zeros in range(1, 7)] + [(0, 0, digits) for digits in (2, 3)]
    fitting = [
        each
        for each in roundings
        if Style(stated.power, *each).shown(amount) == numeral.amount and places == max(each[1], needed)
    ]
    whole = numeral.text.partition(numeral.point)[0]
    marks = [mark for mark in whole if not mark.isalnum()][:1]
    other_marks = [mark for mark in ("", ",", ".", " ", "\xa0", "\u202f", "'") if mark != numeral.point]
    return {
        "as it stands": [True, False] if stated.cell and _cell_start(stated) >= 0 else [False],
        "rounding": fitting or [(places, places, 0)],
        "group": marks or ([""] if len(whole) > 3 and not numeral.is_word else other_marks),
        "minus": [numeral.before[1] or ""] if amount < 0 and numeral.amount else ["-", "−", "–", ""],
        "plus": [numeral.before[1] or ""] if amount > 0 and numeral.amount else ["", "+"],
    }
