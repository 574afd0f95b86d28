"""A templates file once it is read, with its rules written out and its columns found."""

from dataclasses import dataclass

from .formats import Format
from .joins import Piece

CURRENT = "this"


@dataclass(frozen=True, slots=True)
class Reference:
    """A cell: `key` of the entity that `links` lead to from `owner`, which is a role, a loop's name or CURRENT."""

    owner: str
    links: tuple[str, ...]
    key: str
    line: int | None


@dataclass(frozen=True, slots=True, eq=False)
class Calculation:
    """`operation` on the `terms`, or with `rows` on one term of each of those rows."""

    operation: str
    terms: tuple[Term, ...]
    rows: Selection | None
    text: str
    line: int | None
    outer_names: tuple[str, ...] = ()
    """The roles and loops that its rows depend on."""
    is_steady: bool = True
    """Whether it stays the same while a text is written."""


type Term = Reference | Calculation


@dataclass(frozen=True, slots=True)
class Test:
    left: Term
    operator: str
    """A comparison, `true`, `not` or `unsaid`."""
    right: Term | str = ""


@dataclass(frozen=True, slots=True)
class Condition:
    """Holds if all the tests of any one clause do."""

    clauses: tuple[tuple[Test, ...], ...]


@dataclass(frozen=True, slots=True)
class BySign:
    positive: str
    negative: str
    zero: str = ""


@dataclass(frozen=True, slots=True)
class Mention:
    term: Term
    form: Format | BySign | str | None = None
    """Text is said in place of the value."""
    text: str = ""
    """As it was written, for messages."""


@dataclass(frozen=True, slots=True)
class Listing:
    """`item` for each of the `rows`, joined as "A, B and C"."""

    item: tuple[Part, ...]
    rows: Selection
    last: str | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Options:
    options: tuple[tuple[Part, ...], ...]
    weights: tuple[float, ...]
    may_be_empty: bool
    """If no option can be said."""
    uses_cells: bool


type Part = Piece | Mention | Listing | Condition | Options


@dataclass(frozen=True, slots=True)
class Selection:
    has: str | None
    """A key that the entities must have."""
    conditions: tuple[Condition, ...]
    order: Term | None = None
    descending: bool = False
    top: int | None = None
    is_summed: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    how: str
    """`say` (all, in order), `one_of` or `first_of`."""
    body: tuple[Step | tuple[Part, ...], ...]
    conditions: tuple[Condition, ...] = ()
    loop: Selection | None = None
    name: str | None = None
    chance: float = 1


@dataclass(frozen=True, slots=True)
class Templates:
    roles: dict[str, Selection]
    text: Step
    locale: str | None
    need_for_rows: str | None
    """What the templates do that makes no sense with one row a table."""
    keys: frozenset[str]
    """The columns and derived keys that they name."""
