"""A grammar as data: templates, rules and lists."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from slotscribe.files.errors import InputError

from ..words import split_words
from .syntax import Choice, Node, Slot, parse

MAX_LISTED_RANGE = 1_000_000


class Mention(NamedTuple):
    """One spelling in a list. `value` is the canonical value or id behind it."""

    text: str
    tokens: tuple[str, ...]
    weight: float = 1
    value: str | None = None

    @classmethod
    def of(cls, text: str, weight: float = 1, value: str | None = None) -> Mention:
        return cls(text.strip(), tuple(split_words(text)), weight, value)


@dataclass(frozen=True, slots=True)
class Rows:
    """A list whose entries are table rows, so that `{place.city}` and `{place.country}` belong together."""

    cells: list[dict[str, str]]
    """For each row, the cells that are not empty."""
    weights: list[float]

    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.cells for column in row))

    def __len__(self) -> int:
        return len(self.cells)


type Values = list[Mention] | range | Rows


@dataclass(frozen=True, slots=True)
class Template:
    text: str
    intent: str | None = None
    weight: float = 1
    distinct: bool = True
    """Whether two slots on one list get different values. The paper's extracted templates allow equal ones."""
    pretokenized: bool = False
    """Whether the text is split at white space alone, as the corpus that it came from was."""
    file: str | os.PathLike[str] | None = field(default=None, compare=False, repr=False)
    line: int | None = field(default=None, compare=False, repr=False)


@dataclass(slots=True)
class Grammar:
    """Templates, the rules that they share, and the lists that fill them. `a + b` combines two grammars."""

    templates: list[Template] = field(default_factory=list)
    rules: dict[str, str] = field(default_factory=dict)
    lists: dict[str, Values] = field(default_factory=dict)

    def __add__(self, other: Grammar) -> Grammar:
        rules, lists = dict(self.rules), dict(self.lists)
        for name, rule in other.rules.items():
            rules[name] = rule if rules.get(name, rule) == rule else f"({rules[name]})|({rule})"
        for name, values in other.lists.items():
            lists[name] = _joined(name, lists.get(name, []), values)
        return Grammar(sum_templates(self.templates + other.templates), rules, lists)

    def slots(self) -> list[Slot]:
        """Return the slots of the templates and rules, each once."""
        texts = [*(template.text for template in self.templates), *self.rules.values()]
        return list(dict.fromkeys(slot for text in texts for slot in _slots_in(parse(text))))

    def mentions(self) -> dict[str, list[Mention]]:
        """Return what can fill each label, leaving out ranges of more than 10,000 numbers."""
        from .automaton import Automaton

        return Automaton(self).mentions()

    def count(self) -> int:
        """Return the number of ways to make a sentence, without listing them."""
        from .automaton import Automaton

        return Automaton(self).count()

    def save(self, path: str | os.PathLike[str]) -> None:
        from .yaml_writer import write_grammar

        write_grammar(self, path)


def sum_templates(templates: Iterable[Template]) -> list[Template]:
    """Add up the weights of equal templates, and put those of one intent together as a file does."""
    intents: dict[str | None, dict[tuple[str, bool, bool], Template]] = {}
    for template in templates:
        seen, key = intents.setdefault(template.intent, {}), (template.text, template.distinct, template.pretokenized)
        seen[key] = replace(seen[key], weight=seen[key].weight + template.weight) if key in seen else template
    return [template for seen in intents.values() for template in seen.values()]


def sum_mentions(mentions: Iterable[Mention]) -> list[Mention]:
    """Add up the weights of equal spellings. One with no value takes the value that it has elsewhere."""
    listed = list(mentions)
    values = {mention.text: mention.value for mention in reversed(listed) if mention.value is not None}
    seen: dict[tuple[str, str | None], Mention] = {}
    for mention in listed:
        if mention.value is None and mention.text in values:
            mention = mention._replace(value=values[mention.text])
        key = mention.text, mention.value
        seen[key] = seen[key]._replace(weight=seen[key].weight + mention.weight) if key in seen else mention
    return list(seen.values())


def listed(values: list[Mention] | range) -> list[Mention]:
    return values if isinstance(values, list) else [Mention.of(str(number)) for number in values]


def _slots_in(nodes: tuple[Node, ...]) -> Iterator[Slot]:
    for node in nodes:
        match node:
            case Choice():
                yield from (slot for option in node.options for slot in _slots_in(option))
            case Slot():
                yield node


def _joined(name: str, first: Values, second: Values) -> Values:
    if not first or not second or (isinstance(first, range) and first == second):
        return first or second
    if isinstance(first, Rows) and isinstance(second, Rows):
        return Rows(first.cells + second.cells, first.weights + second.weights)
    if isinstance(first, Rows) or isinstance(second, Rows):
        raise InputError(f"the list {name!r} is a table in one source and plain in another; name the table's column")
    if any(isinstance(values, range) and len(values) > MAX_LISTED_RANGE for values in (first, second)):
        raise InputError(f"the range {name!r} has over {MAX_LISTED_RANGE:,} numbers and cannot join another list")
    return sum_mentions(listed(first) + listed(second))
