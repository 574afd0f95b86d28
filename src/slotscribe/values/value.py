"""What a cell or a phrase can mean."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, Self

type Grain = Literal["years", "year", "half", "months", "quarter", "month", "week", "day", "weekday"]

_DAYS_IN = {"years": 730, "year": 365, "half": 182, "months": 91, "quarter": 91, "month": 30, "week": 7}


@dataclass(frozen=True, slots=True)
class Unit:
    """What a header says of the numbers below it: `($m)` is `Unit(10**6, "USD")`."""

    scale: int = 1
    name: str | None = None

    def __bool__(self) -> bool:
        return self.scale != 1 or self.name is not None


@dataclass(frozen=True, slots=True)
class Quantity:
    """`$2.43M` has the amount 2430000, the precision 10000 (the worth of its last digit) and the scale 10**6.

    The unit is an ISO currency code, "%", "pp" for percentage points, or a lower-case word.
    """

    amount: Decimal
    precision: Decimal
    scale: int = 1
    unit: str | None = None

    @classmethod
    def written(cls, digits: Decimal, scale: int = 1, unit: str | None = None) -> Self:
        """From the number as it is written, before its scale: 2.43 and 10**6."""
        precision = Decimal((0, (1,), int(digits.as_tuple().exponent)))
        return cls(digits, precision, 1, unit) if scale == 1 else cls(digits * scale, precision * scale, scale, unit)

    @property
    def bare(self) -> Decimal:
        """The number before its scale: 2.43."""
        return self.amount if self.scale == 1 else self.amount / self.scale


@dataclass(frozen=True, slots=True, order=True)
class Time:
    hour: int
    minute: int = 0
    second: int = 0

    @property
    def seconds(self) -> Decimal:
        """Since midnight."""
        return Decimal(3600 * self.hour + 60 * self.minute + self.second)


@dataclass(frozen=True, slots=True, order=True)
class Duration:
    seconds: Decimal


@dataclass(frozen=True, slots=True)
class Period:
    """A date at any grain. It holds only what was stated, so "Q2" has no year.

    A span or season runs to `last_year` and `last_month`. `FY19` is the fiscal year 2019. Monday is weekday 0.
    """

    grain: Grain
    year: int | None = None
    half: int | None = None
    quarter: int | None = None
    month: int | None = None
    week: int | None = None
    day: int | None = None
    weekday: int | None = None
    last_year: int | None = None
    last_month: int | None = None
    fiscal: bool = False
    time: Time | None = None

    @property
    def date(self) -> date | None:
        return date(self.year, self.month, self.day) if self.year and self.month and self.day else None

    @property
    def sort_key(self) -> tuple[int, ...]:
        """By when it starts, the longer period first."""
        month = self.month or (3 * self.quarter - 2 if self.quarter else 6 * self.half - 5 if self.half else 0)
        seconds = int(self.time.seconds) if self.time else -1
        return self.year or 0, month, self.week or 0, self.day or 0, self.weekday or 0, -self._days, seconds

    def matches(self, other: Period) -> bool:
        """Whether `other` lies in this period, as far as both are stated: "March" matches 2024-03-05."""
        if self.grain in ("years", "months"):
            return self._spans(other)
        if self.grain == "year" and self.fiscal and other.grain == "years":
            return other.last_year == self.year == (other.year or 0) + 1
        if other._days > self._days or (self.time and other.time and self.time != other.time):
            return False
        if other.grain == "months":
            first, last = other._ends()
            return self.matches(first) and self.matches(last)
        theirs = other.parts()
        if theirs.get(self.grain) is None and not (self.grain == "day" and other.grain == "weekday"):
            return False
        mine = self.parts()
        shared = mine.keys() & theirs.keys()
        return bool(shared) and all(mine[part] == theirs[part] for part in shared)

    @property
    def _days(self) -> int:
        return _DAYS_IN.get(self.grain, 1)

    def parts(self) -> dict[str, int]:
        """The year, half, quarter, month, week, day and weekday, as far as they are stated or follow."""
        quarter = self.quarter or (self.month and (self.month + 2) // 3)
        half = self.half or (quarter and (quarter + 1) // 2)
        parts = {"year": self.year, "half": half, "quarter": quarter, "month": self.month, "day": self.day}
        day = self.date
        parts["week"] = day.isocalendar().week if day else self.week
        parts["weekday"] = day.weekday() if day else self.weekday
        return {part: number for part, number in parts.items() if number is not None}

    def _ends(self) -> tuple[Period, Period]:
        return Period("month", self.year, month=self.month), Period("month", self.last_year, month=self.last_month)

    def _months(self, with_years: bool) -> tuple[int, int]:
        """The first and last month, counted from the year 0."""
        length = 1 if self.month else 3 if self.quarter else 6 if self.half else 12
        first = self.sort_key[1] or 1
        last = self.last_month or first + length - 1
        if not with_years:
            return first, last + 12 * (last < first)
        return 12 * (self.year or 0) + first, 12 * (self.last_year or self.year or 0) + last

    def _spans(self, other: Period) -> bool:
        with_years = bool(self.year and other.year)
        if not with_years and not (self.month and other.sort_key[1]):
            return False
        (first, last), (other_first, other_last) = self._months(with_years), other._months(with_years)
        shifts = (0,) if with_years else (0, 12)
        return any(first <= other_first + shift and other_last + shift <= last for shift in shifts)


type Value = Quantity | Period | Time | Duration | str
