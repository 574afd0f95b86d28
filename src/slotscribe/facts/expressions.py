"""What can be said of a table. Saved writers carry this file, so it imports only `values`."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from slotscribe.values.value import Value

type Relation = Literal["<", "<=", "=", "!=", ">=", ">"]


@dataclass(frozen=True, slots=True)
class Cell:
    operation: ClassVar[None] = None
    entity: int
    key: str


@dataclass(frozen=True, slots=True)
class Sum:
    operation: ClassVar[str] = "sum"
    terms: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Mean:
    operation: ClassVar[str] = "mean"
    terms: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Difference:
    """Of two percentages, it is in percentage points."""

    operation: ClassVar[str] = "difference"
    new: Expression
    old: Expression


@dataclass(frozen=True, slots=True)
class Change:
    """In percent of the old value's size, so that a rise is always positive."""

    operation: ClassVar[str] = "change"
    new: Expression
    old: Expression


@dataclass(frozen=True, slots=True)
class Ratio:
    operation: ClassVar[str] = "ratio"
    new: Expression
    old: Expression


@dataclass(frozen=True, slots=True)
class Share:
    """In percent of the sum of `whole`."""

    operation: ClassVar[str] = "share"
    part: Expression
    whole: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Count:
    """How many of the terms are true, or have a value."""

    operation: ClassVar[str] = "count"
    terms: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Rank:
    """One more than the number of rivals that are ahead, so that ties share a rank."""

    operation: ClassVar[str] = "rank"
    subject: Expression
    rivals: tuple[Expression, ...]
    highest_first: bool = True


@dataclass(frozen=True, slots=True)
class Comparison:
    operation: ClassVar[str] = "comparison"
    left: Expression
    relation: Relation
    right: Expression | Value


@dataclass(frozen=True, slots=True)
class All:
    operation: ClassVar[str] = "all"
    terms: tuple[Expression, ...]


type Expression = Cell | Sum | Mean | Difference | Change | Ratio | Share | Count | Rank | Comparison | All
