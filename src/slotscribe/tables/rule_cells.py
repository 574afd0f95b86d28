"""The cells that a schema's rules read. Saved writers carry this file, so it imports only `values`."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property, lru_cache

from slotscribe.values.cells import read_cell
from slotscribe.values.comparing import amount_in
from slotscribe.values.conventions import USUAL, AmbiguousColumn, Convention, conventions_of
from slotscribe.values.periods import read_period
from slotscribe.values.spelling import plain
from slotscribe.values.value import Quantity

type Conventions = Mapping[int, Mapping[str, Convention]]

_TOTAL = re.compile(r"(?:grand |sub-?)?totals?:?", re.I)
_whole_number = lru_cache(maxsize=4096)(Decimal)


class RuleCells:
    """`table` grows as rules add to it; `given` is the table as it came."""

    def __init__(
        self,
        given: Sequence[Mapping[str, str]],
        table: list[dict[str, str]],
        conventions: Conventions,
        totals: Collection[int],
    ) -> None:
        self.given, self.table, self.known_totals = given, table, totals
        self._stated = conventions
        self._inferred: dict[str, Convention | None] = {}
        self._units: dict[str, str] = {}

    def convention(self, at: int, key: str) -> Convention | None:
        """None if the column reads in two ways."""
        if key not in self.given[at]:
            return USUAL
        if stated := self._stated.get(at, {}).get(key):
            return stated
        if key not in self._inferred:
            try:
                [self._inferred[key]] = conventions_of([[entity.get(key, "") for entity in self.given]])
            except AmbiguousColumn:
                self._inferred[key] = None
        return self._inferred[key]

    def amount(self, at: int, key: str) -> Decimal | None:
        """With its own scale, and in one unit for the whole column."""
        if (text := self.table[at].get(key)) is None:
            return None
        if text.isdecimal():
            return _whole_number(text)
        if not isinstance(value := read_cell(text, convention=self.convention(at, key) or USUAL), Quantity):
            return None
        amount = amount_in(value, self._unit(key)) if value.unit else value.amount
        return amount if value.scale == 1 and amount is value.amount else Decimal(plain(amount))

    def day(self, at: int, key: str, pattern: str | None) -> date | None:
        text = self.table[at].get(key, "").strip()
        try:
            return datetime.strptime(text, pattern) if pattern else datetime.fromisoformat(text)
        except ValueError:
            convention = None if pattern or not text else self.convention(at, key)
            period = read_period(text, convention) if convention else None
            return period.date if period else None

    @cached_property
    def parts(self) -> list[int]:
        """The entities that are no totals, and so may be ranked and summed."""
        return [at for at in range(len(self.given)) if at not in self.known_totals and not self._is_total(at)]

    def _unit(self, key: str) -> str:
        if key not in self._units:
            values = (read_cell(entity[key]) for entity in self.table if key in entity)
            self._units[key] = min(value.unit for value in values if isinstance(value, Quantity) and value.unit)
        return self._units[key]

    def _is_total(self, at: int) -> bool:
        """ "Total" is one. "Total sales" is one if a column adds up to it, and "Total Recall" is a film."""
        entity = self.given[at]
        if len(self.given) < 3 or "total" not in "".join(entity.values()).lower():
            return False
        if any(_TOTAL.fullmatch(text.strip()) for text in entity.values()):
            return True
        return any(
            abs(own - sum(self.amount(other, key) or 0 for other in range(len(self.given)) if other != at))
            <= abs(own) / 1000
            for key in entity
            if (own := self.amount(at, key))
        )
