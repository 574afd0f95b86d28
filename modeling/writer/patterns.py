"""A pattern is a training sentence with slots for its names and numbers, and the conditions under which it is true."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import inf
from typing import Any, NamedTuple

from .formulas import Formula
from .probes import Condition, Probe
from .stack import Outline
from .styles import Style

OPENING = "^"


class Slot(NamedTuple):
    formula: Formula
    style: Style | str  # a string is the form of a cell that is copied


class Part(NamedTuple):
    """A token of the vocabulary. A copy token fills its slot from the pattern's rows at `row` and `other`."""

    token: int
    row: int = 0
    other: int = 0


class Need(NamedTuple):
    """A condition on the pattern's rows at `row` and `other`."""

    condition: int
    row: int
    other: int


class Gist(NamedTuple):
    """What the next sentence may lean on, with words such as "they", "also" or "that"."""

    measure: str = OPENING  # the key of the first number
    subject: str = ""  # the key of the first name
    tone: str = ""  # the direction or rank that it claims


class Pattern(NamedTuple):
    parts: tuple[Part, ...]
    needs: tuple[Need, ...]
    wishes: tuple[Need, ...]  # held wherever its words were used, though perhaps by chance
    claims: tuple[tuple[int, Need], ...]  # the parts that are words which state a condition
    contexts: tuple[tuple[str, ...], ...]  # the values that each item of `History.context` may have
    gist: Gist
    topic: int  # the same for patterns with the same formulas
    most: int  # how often a training text took up its topic
    repeats: int  # how many of its facts may have been stated already
    doubt: int  # counts as so many unmet wishes
    stands_alone: bool

    @property
    def size(self) -> int:
        """How many rows it is about."""
        return 1 + max(max(places) for _, *places in (*self.parts, *self.needs))


class History(NamedTuple):
    """What a text has said so far. Rows are those of a stack."""

    gist: Gist = Gist()
    latest: tuple[int, ...] = ()
    last_named: tuple[int, ...] = ()  # the rows of the last sentence that had a name
    subject: str = ""  # and its key
    facts: frozenset[Any] = frozenset()

    def context(self, row: int, series: Any) -> tuple[str, ...]:
        """For a sentence whose first row is `row`. `series` numbers the rows that differ only in their period."""

        def relation(rows: tuple[int, ...]) -> str:
            if rows and series[row] == series[rows[0]]:
                return "subject" if row == rows[0] else "series"
            return "named" if row in rows else "other"

        measure, subject, tone = self.gist
        if subject or not self.last_named:
            return measure, subject, tone, relation(self.latest)
        return measure, f"{self.subject}, then {measure}", tone, f"{relation(self.last_named)} {relation(self.latest)}"

    def after(self, gist: Gist, rows: tuple[int, ...], facts: frozenset[Any]) -> History:
        named = rows if gist.subject else self.last_named
        return History(gist, rows, named, gist.subject or self.subject, self.facts | facts)


@dataclass
class Patterns:
    outline: Outline
    slots: list[Slot]  # a copy token's form is its index here
    conditions: list[Condition]
    patterns: list[Pattern]

    def stored(self) -> dict[str, Any]:
        """JSON has no infinity."""
        conditions = [[*each[:2], *(None if abs(end) == inf else end for end in each[2:])] for each in self.conditions]
        return vars(self) | {"outline": asdict(self.outline), "conditions": conditions}

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Patterns:
        slots = [
            Slot(Formula.read(formula), style if isinstance(style, str) else Style(*_frozen(style)))
            for formula, style in stored["slots"]
        ]
        conditions = [
            Condition(
                Probe(question, Formula.read(formula), tuple(by), step, rival and Formula.read(rival), tuple(via)),
                codes,
                -inf if low is None else low,
                inf if high is None else high,
            )
            for (question, formula, by, step, rival, via), codes, low, high in stored["conditions"]
        ]
        return cls(Outline(**stored["outline"]), slots, conditions, [_pattern(*each) for each in stored["patterns"]])


def _pattern(parts: Any, needs: Any, wishes: Any, claims: Any, contexts: Any, gist: Any, *rest: Any) -> Pattern:
    return Pattern(
        tuple(map(Part._make, parts)),
        tuple(map(Need._make, needs)),
        tuple(map(Need._make, wishes)),
        tuple((at, Need(*need)) for at, need in claims),
        _frozen(contexts),
        Gist(*gist),
        *rest,
    )


def _frozen(items: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(tuple(item) if isinstance(item, list) else item for item in items)
