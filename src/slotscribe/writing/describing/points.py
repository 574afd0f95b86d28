"""A measure, and its figure for each row and period."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from slotscribe.facts.expressions import Expression, Sum
from slotscribe.tables.grid import Column, Row

from .figures import Figures
from .nouns import Noun
from .phrases import Phrase
from .summing import Summing
from .timeline import When


class Point(NamedTuple):
    expression: Expression
    amount: Decimal
    who: Phrase = ""
    when: When | None = None
    row: Row | None = None
    """None for the total of several rows."""


@dataclass(eq=False)
class Measure:
    name: str
    points: list[Point] = field(default_factory=list)
    totals: list[Point] = field(default_factory=list)
    """What the table itself gives as totals or averages of the points."""
    columns: list[Column] = field(default_factory=list)
    noun: Noun = field(init=False)
    say: Figures = field(init=False)
    sums: Summing = field(init=False)
    is_mixed: bool = False
    """Whether its units differ, so that its points cannot be compared."""

    @cached_property
    def periods(self) -> dict[object, list[Point]]:
        found: dict[object, list[Point]] = {}
        for point in self.points:
            found.setdefault(point.when and point.when.key, []).append(point)
        return found

    def total(self, points: list[Point], who: Phrase = "", when: When | None = None) -> Point:
        if len(points) == 1:
            return points[0]._replace(who=who, when=when)
        whole = Sum(tuple(point.expression for point in points))
        return Point(whole, sum((point.amount for point in points), Decimal(0)), who, when)
