"""A sentence's words, numbers and periods, before any table is consulted."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from slotscribe.facts.lexicon import HEDGES, MULTIPLES
from slotscribe.values.periods import find_periods
from slotscribe.values.prose import Mention, find_quantities
from slotscribe.values.times import find_times
from slotscribe.values.value import Duration, Period, Quantity

from ..text.tokens import fold
from .words import TOKEN, stem, word_set

_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_MAY_HOLD_PERIOD = re.compile(
    r"\d|day\b|quarter|half|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)", re.I
)
_SCALE_WORD = re.compile(r"\s?[A-Za-z]+")
_MERIDIEM = re.compile(r"\d ?[ap]\.?m\b", re.I)
_BEFORE_AN_IDLE_ONE = word_set("no this that which any every each another the a an last next only")
_AFTER_A_FRACTION = frozenset(["of", "the", "as", "that", "its", "their", ".", ",", ""])
_AFTER_AN_IDLE_ONE = frozenset(["another", "who", "that", "hand", "thing", "way"])


@dataclass(slots=True, eq=False)
class Figure:
    """A stated number on the tokens `at` to `end`. Its hedge begins at `lead`."""

    at: int
    end: int
    span: tuple[int, int]
    quantity: Quantity
    kind: Literal["number", "ordinal", "fraction", "multiple", "time"] = "number"
    hedge: str | None = None
    lead: int = 0

    @property
    def is_whole(self) -> bool:
        quantity = self.quantity
        return self.kind == "number" and quantity.unit is None and quantity.precision == 1 and quantity.amount >= 0


class Dated(NamedTuple):
    at: int
    end: int
    period: Period


class Sentence:
    def __init__(self, text: str, start: int, end: int, is_cased: bool) -> None:
        self.text, self.is_cased = text, is_cased
        tokens = list(TOKEN.finditer(text, start, end))
        self.starts = [token.start() for token in tokens]
        self.ends = [token.end() for token in tokens]
        self.words = [fold(token[0]) for token in tokens]
        self.stems = list(map(stem, self.words))
        self.capitals = {at for at, first in enumerate(self.starts) if text[first].isupper()}
        own = text[start:end]
        found = find_periods(own) if _MAY_HOLD_PERIOD.search(own) else []
        self.periods = [Dated(*self._tokens(start + first, start + last), period) for first, last, period in found]
        self.figures = [figure for each in find_quantities(own) if (figure := self._figure(each, start))]
        self._add_worded_figures()
        if ":" in own or _MERIDIEM.search(own):
            self._add_times(own, start)
        for figure in self.figures:
            self._find_hedge(figure)

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def span(self, at: int, end: int) -> tuple[int, int]:
        return self.starts[at], self.ends[end - 1]

    def is_capital(self, at: int) -> bool:
        return at in self.capitals

    @cached_property
    def quotations(self) -> list[tuple[int, int]]:
        marks = [at for at, start in enumerate(self.starts) if self.text[start] in '“”"']
        return [(opening + 1, closing) for opening, closing in zip(marks[::2], marks[1::2], strict=False)]

    def _tokens(self, start: int, end: int) -> tuple[int, int]:
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def _figure(self, found: Mention, offset: int) -> Figure | None:
        at, end = self._tokens(offset + found.start, offset + found.end)
        quantity, word, after = found.quantity, self.word(at), self.word(end)
        if word == "one" and end == at + 1:
            if self.word(at - 1) in _BEFORE_AN_IDLE_ONE - {"only"} or after in _AFTER_AN_IDLE_ONE:
                return None
            if after == "of" and not self.stems[min(end + 2, len(self) - 1)].isdecimal():
                return None
        # A sign and a scale are part of the number; a currency and a unit are not.
        first = found.start if quantity.amount < 0 else found.digits[0]
        last = found.digits[1]
        if quantity.scale > 1 and (scale := _SCALE_WORD.match(self.text, offset + last, offset + found.end)):
            last += len(scale[0])
        figure = Figure(at, end, (offset + first, offset + last), quantity)
        if found.ordinal:
            figure.kind = "ordinal"
        elif found.fraction:
            figure.kind = "fraction"
        elif after in ("x", "×", "fold") or (after == "-" and self.word(end + 1) == "fold") or quantity.unit == "x":
            figure.kind, figure.quantity = "multiple", replace(quantity, unit=None)
            figure.end += (quantity.unit != "x") + (after == "-")
        return figure

    def _add_worded_figures(self) -> None:
        """These are "twice", "doubled", "half" and "a quarter"."""
        for at, word in enumerate(self.words):
            if word in MULTIPLES and "-" not in (self.word(at - 1), self.word(at + 1)):
                factor = Quantity.written(MULTIPLES[word])
                self.figures.append(Figure(at, at + 1, self.span(at, at + 1), factor, "multiple"))
            elif word in _FRACTIONS and (word == "half" or self.word(at - 1) == "a"):
                first = at - (self.word(at - 1) == "a")
                taken = [
                    *(each[:2] for each in self.periods),
                    *((f.at, f.end) for f in self.figures if f.kind != "ordinal"),
                ]
                is_part = self.word(at + 1) in _AFTER_A_FRACTION or "by" in self.words[max(0, first - 2) : first]
                is_part = is_part and self.word(at - 1) not in ("first", "second", "1st", "2nd", "other")
                if is_part and not any(start <= at < end for start, end in taken):
                    share = Quantity(1 / Decimal(_FRACTIONS[word]), Decimal("0.01"))
                    self.figures = [figure for figure in self.figures if figure.at != at]
                    self.figures.append(Figure(first, at + 1, self.span(first, at + 1), share, "fraction"))
        self.figures.sort(key=lambda figure: figure.at)

    def _add_times(self, own: str, offset: int) -> None:
        for start, end, value in find_times(own):
            at, stop = self._tokens(offset + start, offset + end)
            seconds = Quantity.written(value.seconds, 1, "second")
            figure = Figure(
                at, stop, (offset + start, offset + end), seconds, "number" if isinstance(value, Duration) else "time"
            )
            self.figures = [
                *(f for f in self.figures if f.end <= at),
                figure,
                *(f for f in self.figures if f.at >= stop),
            ]

    def _find_hedge(self, figure: Figure) -> None:
        figure.lead = figure.at
        for length in (4, 3, 2, 1):
            if length <= figure.at and (hedge := HEDGES.get(" ".join(self.words[figure.at - length : figure.at]))):
                figure.hedge, figure.lead = hedge, figure.at - length
                return
        if self.word(figure.end) == "or" and (side := self.word(figure.end + 1)) in ("more", "less", "fewer"):
            figure.hedge = "at_least" if side == "more" else "at_most"
