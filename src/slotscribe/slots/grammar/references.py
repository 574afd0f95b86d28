"""What the names in a template refer to, checked before anything is sampled."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from slotscribe.files.errors import InputError

from .grammar import Grammar, Rows
from .syntax import MAX_DEPTH, Choice, Node, Rule, Slot, parse

MAX_PARTS = 10_000
_CHARACTERS_A_PART = 100


class Target(NamedTuple):
    list: str
    column: str | None
    label: str


class Needs(NamedTuple):
    """The most that one sentence can ask for."""

    slots: dict[Target, int]
    parts: int
    depth: int


class References:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.rules: dict[str, tuple[Node, ...]] = {}
        self._needs: dict[str, Needs] = {}
        self._targets: dict[Slot, Target] = {}

    def target(self, slot: Slot) -> Target:
        if slot not in self._targets:
            name, column = self._find(slot.name)
            self._targets[slot] = Target(name, column, slot.label or column or name)
        return self._targets[slot]

    def needs(self, nodes: tuple[Node, ...], within: tuple[str, ...] = (), depth: int = 0) -> Needs:
        slots: dict[Target, int] = {}
        parts = deepest = 0
        for node in nodes:
            if isinstance(node, Slot):
                inner = [Needs({self.target(node): 1}, 0, 0)]
            elif depth > MAX_DEPTH:
                raise InputError(f"rules and brackets are nested more than {MAX_DEPTH} deep")
            elif isinstance(node, Rule):
                inner = [self._rule_needs(node.name, within, depth + 1)]
            elif isinstance(node, Choice):
                inner = [self.needs(option, within, depth + 1) for option in node.options]
            else:
                parts += 1 + sum(map(len, node.parts)) // _CHARACTERS_A_PART
                continue
            most: dict[Target, int] = {}
            for option in inner:
                most.update({target: max(count, most.get(target, 0)) for target, count in option.slots.items()})
            slots.update({target: count + slots.get(target, 0) for target, count in most.items()})
            parts += 1 + max(option.parts for option in inner)
            deepest = max(deepest, 1 + max(option.depth for option in inner))
        if parts > MAX_PARTS:
            raise InputError(f"a sentence could have more than {MAX_PARTS:,} parts, or a million characters")
        if deepest > MAX_DEPTH + 1:
            raise InputError(f"rules and brackets are nested more than {MAX_DEPTH} deep")
        return Needs(slots, parts, deepest)

    def _rule_needs(self, name: str, within: tuple[str, ...], depth: int) -> Needs:
        if name in within:
            circle = " > ".join((*within[within.index(name) :], name))
            raise InputError(
                f"the rule <{name}> refers to itself ({circle}); write out the repeats as [optional] parts"
            )
        if name not in self.grammar.rules:
            raise InputError(f"no rule <{name}>; {_guess(name, self.grammar.rules) or 'add it under rules'}")
        if name not in self._needs:
            self.rules[name] = parse(self.grammar.rules[name])
            self._needs[name] = self.needs(self.rules[name], (*within, name), depth)
        return self._needs[name]

    def _find(self, written: str) -> tuple[str, str | None]:
        lists = self.grammar.lists
        name, _, column = (written, "", "") if written in lists else written.partition(".")
        values = lists.get(name)
        if isinstance(values, Rows):
            from slotscribe.files.columns import find_column

            if found := find_column(column or name, values.columns()) or (None if values else column):
                return name, found
            raise InputError(f"{{{written}}} must name a column, as {{{name}.COLUMN}}: {', '.join(values.columns())}")
        if values is None or column:
            advice = _guess(written, lists) or f"add it under lists, or give `lists={ {written: 'FILE'} }`"
            raise InputError(f"no list {written!r}; {advice}")
        return name, None


def _guess(name: str, known: Collection[str]) -> str | None:
    return next((f"did you mean {close!r}?" for close in get_close_matches(name, known, n=1, cutoff=0.7)), None)
