"""A templates file once it is read, with its rules written out and its columns found."""

from dataclasses import dataclass

CURRENT = "this"


@dataclass(frozen=True, slots=True)
class Reference:
    """A cell: `key` of the entity that `links` lead to from `owner`, which is a role, a loop's name or CURRENT."""

    owner: str
    links: tuple[str, ...]
    key: str
    line: int | None


@dataclass(frozen=True, slots=True)
class Test:
    left: Reference
    operator: str
    """A comparison, `true`, `not` or `unsaid`."""
    right: Reference | str = ""


@dataclass(frozen=True, slots=True)
class Condition:
    """Holds if all the tests of any one clause do."""

    clauses: tuple[tuple[Test, ...], ...]


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    clings: bool


@dataclass(frozen=True, slots=True)
class Mention:
    cell: Reference
    words: str | None
    """Said in place of the value."""


@dataclass(frozen=True, slots=True, eq=False)
class Options:
    options: tuple[tuple[Part, ...], ...]
    weights: tuple[float, ...]
    may_be_empty: bool
    """If no option can be said."""
    uses_cells: bool


Part = Words | Mention | Condition | Options


@dataclass(frozen=True, slots=True)
class Selection:
    has: str | None
    """A key that the entities must have."""
    conditions: tuple[Condition, ...]
    order: Reference | None
    descending: bool
    top: int | None


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    how: str
    """`say` (all, in order), `one_of` or `first_of`."""
    body: tuple[Step | tuple[Part, ...], ...]
    conditions: tuple[Condition, ...] = ()
    loop: Selection | None = None
    name: str | None = None
    chance: float = 1

    def ranks(self) -> bool:
        return bool(self.loop and self.loop.order) or any(isinstance(s, Step) and s.ranks() for s in self.body)


@dataclass(frozen=True, slots=True)
class Templates:
    roles: dict[str, Selection]
    text: Step
    file: str | None

    def ranks(self) -> bool:
        """Whether a role or a loop takes the highest or the lowest entity."""
        return any(role.order for role in self.roles.values()) or self.text.ranks()
