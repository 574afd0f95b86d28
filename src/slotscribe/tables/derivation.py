"""The records that a schema derives from a table. Standard library only: saved writers carry a copy of this file."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

TRUE = "yes"
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_NUMBER = re.compile(r"([-+−]?)[$€£¥]?\s?((?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?|\.\d{1,30})\s?[%$€£¥]?")

Entities = list[dict[str, str]]
Rule = Mapping[str, Any]


def derive(entities: Sequence[Mapping[str, str]], schema: Mapping[str, Any]) -> Entities:
    """The same entities at the same indices, less their missing values, plus derived values and true facts.

    `schema` is `Schema.to_dict()`. A rule may use the rules before it. A cell of the table wins over a rule.
    """
    missing = {"", *schema.get("missing", ())}
    table = [{key: value for key, value in entity.items() if value.strip() not in missing} for entity in entities]
    for key, rule in schema.get("derived", {}).items():
        for entity in table:
            if key not in entity and (value := _value(rule, entity, table)) is not None:
                entity[key] = value
    for key, rule in schema.get("facts", {}).items():
        for entity in _holders(rule, table):
            entity.setdefault(key, TRUE)
    return table


@lru_cache(maxsize=65536)
def number(value: str) -> Decimal | None:
    """The number in a cell such as `12`, `-0.5`, `$1,200` or `45%`."""
    match = _NUMBER.fullmatch(value.strip())
    return Decimal(match[1].replace("−", "-") + match[2].replace(",", "")) if match else None


def rivals(rule: Rule, table: Entities, entity: Mapping[str, str]) -> Entities:
    """The entities, itself included, with which a rule compares this one."""
    within = rule.get("within")
    return [other for other in table if within is None or other.get(within) == entity.get(within)]


def _value(rule: Rule, entity: dict[str, str], table: Entities) -> str | None:
    if "weekday" in rule:
        return _weekday(entity[rule["weekday"]].strip(), rule.get("format")) if rule["weekday"] in entity else None
    if "margin" in rule:
        if (own := number(entity.get(rule["margin"], ""))) is None:
            return None
        others = [number(other.get(rule["margin"], "")) for other in rivals(rule, table, entity) if other is not entity]
        best = max((other for other in others if other is not None), default=None)
        return None if best is None else format(abs(own - best), "f")
    if "total" in rule:
        # Over the entities that link to this one: those whose `by` cell holds this one's `name` cell.
        # With `at_least` it counts them instead.
        if rule["name"] not in entity:
            return None
        members = [other for other in table if other.get(rule["by"]) == entity[rule["name"]]]
        cells = [other.get(rule["total"], "") for other in members if rule.get("without") not in other]
        known = [value for value in map(number, cells) if value is not None]
        if "at_least" in rule:
            known = [Decimal(value >= Decimal(rule["at_least"])) for value in known]
        return format(sum(known), "f") if known else None
    keys = rule.get("sum") or rule["difference"]
    terms = [term for key in keys if key in entity and (term := number(entity[key])) is not None]
    if len(terms) < len(keys):
        return None
    return format(sum(terms) if "sum" in rule else terms[0] - sum(terms[1:]), "f")


def _weekday(date: str, pattern: str | None) -> str | None:
    try:
        return WEEKDAYS[(datetime.strptime(date, pattern) if pattern else datetime.fromisoformat(date)).weekday()]
    except ValueError:
        return None


def _holders(rule: Rule, table: Entities) -> Entities:
    holders = table
    for key in rule.get("has", ()):
        holders = [entity for entity in holders if key in entity]
    for key in rule.get("lacks", ()):
        holders = [entity for entity in holders if key not in entity]
    for key, value in rule.get("equals", {}).items():
        holders = [entity for entity in holders if entity.get(key) == value]
    if "at_least" in rule:
        floor = Decimal(rule["at_least"])
        holders = [entity for entity in holders if _reached(entity, rule["of"], floor) >= rule.get("count", 1)]
    if "highest" in rule or "lowest" in rule:
        holders = _leaders(rule, holders)
    return holders


def _reached(entity: dict[str, str], keys: Sequence[str], floor: Decimal) -> int:
    return len([key for key in keys if (value := number(entity.get(key, ""))) is not None and value >= floor])


def _leaders(rule: Rule, entities: Entities) -> Entities:
    key, within = rule.get("highest") or rule["lowest"], rule.get("within")
    groups: dict[str | None, list[tuple[Decimal, dict[str, str]]]] = {}
    for entity in entities:
        if key in entity and (value := number(entity[key])) is not None:
            groups.setdefault(entity.get(within) if within else None, []).append((value, entity))
    leaders = []
    for group in groups.values():
        ranked, rank = sorted((value for value, _ in group), reverse="highest" in rule), rule.get("rank", 1)
        tied = [entity for value, entity in group if [value] == ranked[rank - 1 : rank]]
        if len(tied) == 1 or rule.get("ties", True):
            leaders += tied
    return leaders
