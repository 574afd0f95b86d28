"""A rectangle of a table as a reader understands it: what names its rows, what it measures, and when."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Literal, NamedTuple

from slotscribe.values.value import Period, Unit, Value

type Role = Literal["label", "period", "id", "measure"]


@dataclass(slots=True, eq=False)
class Column:
    key: str
    names: tuple[str, ...]
    """Its header cells from top to bottom, less their units and periods."""
    period: Period | None
    unit: Unit
    role: Role = "label"
    is_total: bool = False
    """Whether it totals or averages other columns."""
    values: dict[int, Value] = field(default_factory=dict)
    """By entity. Missing cells are left out."""

    @property
    def name(self) -> str:
        return " ".join(self.names)


@dataclass(slots=True, eq=False)
class Row:
    entity: int
    labels: tuple[str, ...] = ()
    """As many of its cells as it takes to tell it from the other rows of its period, its name first."""
    section: str = ""
    period: Period | None = None
    is_total: bool = False
    """Whether it totals or averages other rows, so that it is never ranked or summed with them."""
    parts: tuple[int, ...] = ()
    """The entities that add up to it, where the numbers show that."""

    @property
    def name(self) -> str:
        return ", ".join(self.labels)


class Observation(NamedTuple):
    """A measured cell, the same whether its table is wide, long or transposed. `measure` may be empty."""

    entity: int
    key: str
    value: Value
    measure: str
    labels: tuple[str, ...]
    period: Period | None
    is_total: bool


@dataclass(slots=True, eq=False)
class Grid:
    title: str
    rows: list[Row]
    columns: list[Column]
    naming: list[Column] = field(default_factory=list)
    """The columns behind each row's `labels`."""
    rows_are_measures: bool = False
    """As in a financial statement, whose rows are not things to be ranked or summed."""

    @property
    def measures(self) -> list[Column]:
        return [column for column in self.columns if column.role == "measure"]

    def observations(self) -> Iterator[Observation]:
        for column in self.measures:
            for row in self.rows:
                if (value := column.values.get(row.entity)) is not None and not isinstance(value, str):
                    measure, labels = column.name, row.labels
                    if self.rows_are_measures and labels:
                        others = column.names if len(self.measures) > 1 else ()
                        measure, labels = labels[0], (*labels[1:], *others)
                    period, is_total = joined(row.period, column.period), row.is_total or column.is_total
                    yield Observation(row.entity, column.key, value, measure, labels, period, is_total)


def joined(first: Period | None, second: Period | None) -> Period | None:
    """The period that two parts give together, as 2019 and Q2 do. Where they clash, the finer one."""
    if first is None or second is None:
        return first or second
    grains = ("years", "year", "half", "months", "quarter", "month", "week", "weekday", "day")
    coarse, fine = sorted((first, second), key=lambda period: grains.index(period.grain))
    lacking = [part.name for part in fields(Period) if getattr(fine, part.name) is None]
    return replace(fine, **{name: getattr(coarse, name) for name in lacking if not name.startswith("last")})
