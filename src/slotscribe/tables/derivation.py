"""The records that a schema derives from a table. Saved writers carry a copy of this file and of what it imports."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from slotscribe.values.calendar_words import WEEKDAYS
from slotscribe.values.cells import bare_number

from .rule_cells import Conventions, RuleCells

TRUE = "yes"

type Entities = list[dict[str, str]]
type Rule = Mapping[str, Any]


class _BareCells(RuleCells):
    def amount(self, at: int, key: str) -> Decimal | None:
        return bare_number(self.table[at].get(key, ""))

    def day(self, at: int, key: str, pattern: str | None) -> date | None:
        with suppress(ValueError):
            text = self.table[at][key].strip()
            return datetime.strptime(text, pattern) if pattern else datetime.fromisoformat(text)
        return None

    @cached_property
    def parts(self) -> list[int]:
        return list(range(len(self.given)))


def derive(
    entities: Sequence[Mapping[str, str]],
    schema: Mapping[str, Any],
    conventions: Conventions | None = None,
    totals: Collection[int] = (),
    bare: bool = False,
) -> Entities:
    """The same entities at the same indices, less their missing values, plus derived values and true facts.

    `schema` is `Schema.to_dict()`. A rule may use the rules before it. A cell of the table wins over a rule.
    `conventions` and `totals` add what the table's file showed to what its cells do.
    `bare` is for a writer that was trained on bare numbers and ISO dates alone, and must be given the same records.
    """
    missing = {"", *schema.get("missing", ())}
    table = [{key: value for key, value in entity.items() if value.strip() not in missing} for entity in entities]
    cells = (_BareCells if bare else RuleCells)(entities, table, conventions or {}, totals)
    for key, rule in schema.get("derived", {}).items():
        for at, entity in enumerate(table):
            if key not in entity and (value := _value(rule, at, cells)) is not None:
                entity[key] = value
    for key, rule in schema.get("facts", {}).items():
        for at in _holders(rule, cells):
            table[at].setdefault(key, TRUE)
    return table


def keys_read_by(rule: Rule) -> set[str]:
    single = ("weekday", "margin", "total", "by", "name", "without", "highest", "lowest", "within")
    several = ("sum", "difference", "has", "lacks", "equals", "of")
    return {rule[name] for name in single if name in rule}.union(*(rule.get(name, ()) for name in several))


def rivals(rule: Rule, table: Entities, entity: Mapping[str, str]) -> Entities:
    """The entities, itself included, with which a rule compares this one."""
    return [other for other in table if _are_rivals(rule, entity, other)]


def _are_rivals(rule: Rule, entity: Mapping[str, str], other: Mapping[str, str]) -> bool:
    return (within := rule.get("within")) is None or other.get(within) == entity.get(within)


def _value(rule: Rule, at: int, cells: RuleCells) -> str | None:
    table, entity = cells.table, cells.table[at]
    if "weekday" in rule:
        day = cells.day(at, rule["weekday"], rule.get("format")) if rule["weekday"] in entity else None
        return WEEKDAYS[day.weekday()] if day else None
    if "margin" in rule:
        if (own := cells.amount(at, rule["margin"])) is None or at not in cells.parts:
            return None
        others = [other for other in cells.parts if other != at and _are_rivals(rule, entity, table[other])]
        known = _amounts(cells, others, rule["margin"])
        return format(abs(own - max(known)), "f") if known else None
    if "total" in rule:
        # Over the entities that link to this one: those whose `by` cell holds this one's `name` cell.
        # With `at_least` it counts them instead.
        if rule["name"] not in entity:
            return None
        members = [other for other in cells.parts if table[other].get(rule["by"]) == entity[rule["name"]]]
        known = _amounts(cells, [other for other in members if rule.get("without") not in table[other]], rule["total"])
        if "at_least" in rule:
            known = [Decimal(value >= Decimal(rule["at_least"])) for value in known]
        return format(sum(known), "f") if known else None
    keys = rule.get("sum") or rule["difference"]
    terms = [term for key in keys if (term := cells.amount(at, key)) is not None]
    if len(terms) < len(keys):
        return None
    return format(sum(terms) if "sum" in rule else terms[0] - sum(terms[1:]), "f")


def _amounts(cells: RuleCells, entities: list[int], key: str) -> list[Decimal]:
    return [amount for at in entities if (amount := cells.amount(at, key)) is not None]


def _holders(rule: Rule, cells: RuleCells) -> Sequence[int]:
    table, is_contest = cells.table, "highest" in rule or "lowest" in rule
    holders: Sequence[int] = cells.parts if is_contest else range(len(table))
    for key in rule.get("has", ()):
        holders = [at for at in holders if key in table[at]]
    for key in rule.get("lacks", ()):
        holders = [at for at in holders if key not in table[at]]
    for key, value in rule.get("equals", {}).items():
        holders = [at for at in holders if table[at].get(key) == value]
    if "at_least" in rule:
        floor = Decimal(rule["at_least"])
        holders = [at for at in holders if _reached(cells, at, rule["of"], floor) >= rule.get("count", 1)]
    return _leaders(rule, holders, cells) if is_contest else holders


def _reached(cells: RuleCells, at: int, keys: Sequence[str], floor: Decimal) -> int:
    return len([key for key in keys if (value := cells.amount(at, key)) is not None and value >= floor])


def _leaders(rule: Rule, entities: Sequence[int], cells: RuleCells) -> list[int]:
    key, within = rule.get("highest") or rule["lowest"], rule.get("within")
    groups: dict[str | None, list[tuple[Decimal, int]]] = {}
    for at in entities:
        if (value := cells.amount(at, key)) is not None:
            groups.setdefault(cells.table[at].get(within) if within else None, []).append((value, at))
    leaders = []
    for group in groups.values():
        ranked, rank = sorted((value for value, _ in group), reverse="highest" in rule), rule.get("rank", 1)
        tied = [at for value, at in group if [value] == ranked[rank - 1 : rank]]
        if len(tied) == 1 or rule.get("ties", True):
            leaders += tied
    return leaders
