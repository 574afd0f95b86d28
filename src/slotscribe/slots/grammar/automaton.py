"""A grammar as a graph of decisions, with all spacing and word splitting settled in advance.

A sentence is a path. Each state either picks an alternative or fills a slot, and each edge adds the fixed text up to
the next decision. Paths that differ only in their past share their states, so the graph stays small.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import TopologicalSorter
from typing import NamedTuple

from slotscribe.files.errors import InputError

from ..words import split_words
from .grammar import Grammar, Mention, Template, sum_mentions
from .pools import Pool
from .references import References, Target
from .syntax import Choice, Literal, Node, Rule, Slot, parse

END = 0
MAX_EXTRA_EDGES = 1_000_000
MAX_DRAWS = 200
MAX_WORD_STEMS = 1_000


class Edge(NamedTuple):
    literal: int
    to: int


class Fill(NamedTuple):
    pool: Pool
    column: int
    label: str
    register: int = -1
    """Where the draw is remembered, if a later slot needs it."""
    avoid: int = 0
    """How many draws, in the registers just before, this one must differ from."""
    linked: bool = False
    """Whether this is another column of the row in the register, and so no draw at all."""


@dataclass(slots=True)
class State:
    edges: list[Edge] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    fill: Fill | None = None


class Automaton:
    def __init__(self, grammar: Grammar) -> None:
        self.references = References(grammar)
        self.states = [State()]
        self.literals: dict[tuple[str, tuple[str, ...]], int] = {("", ()): 0}
        self.pools: dict[tuple[str, tuple[str, ...]], Pool] = {}
        self.templates: list[Template] = []
        self.starts: list[Edge] = []
        self.unfilled: dict[Template, list[str]] = {}
        """The templates left out, with the lists that have no values."""
        self.edges_left = MAX_EXTRA_EDGES + sum(len(template.text) for template in grammar.templates)
        for template in grammar.templates:
            try:
                self._add(template)
            except InputError as error:
                raise InputError(error.cause, template.file, template.line) from None

    def _add(self, template: Template) -> None:
        nodes = parse(template.text)
        slots = self.references.needs(nodes).slots
        pools = {target.list: self._pool(target.list, slots) for target in slots}
        if empty := [name for name, (pool, _) in pools.items() if not pool]:
            self.unfilled[template] = empty
        else:
            self.starts.append(_Compiler(self, template, pools, slots).compile(nodes))
            self.templates.append(template)

    def _pool(self, name: str, slots: dict[Target, int]) -> tuple[Pool, tuple[str, ...]]:
        columns = tuple(sorted({target.column for target in slots if target.list == name and target.column}))
        if (name, columns) not in self.pools:
            self.pools[name, columns] = Pool.of(name, self.references.grammar.lists[name], columns)
        return self.pools[name, columns], columns

    def fills(self) -> list[Fill]:
        return [state.fill for state in self.states if state.fill]

    def mentions(self) -> dict[str, list[Mention]]:
        found: dict[str, list[Mention]] = {}
        for pool, column, label in dict.fromkeys(fill[:3] for fill in self.fills()):
            found.setdefault(label, []).extend(pool.columns[column])
        return {label: sum_mentions(mentions) for label, mentions in found.items()}

    def count(self) -> int:
        factors: dict[tuple[Pool, int], int | Fraction] = {}
        paths: dict[int, int | Fraction] = {}
        following = {number: [edge.to for edge in state.edges] for number, state in enumerate(self.states)}
        for number in TopologicalSorter(following).static_order():
            paths[number] = 1 if number == END else sum(paths[to] for to in following[number])
            if (fill := self.states[number].fill) and not fill.linked:
                pool, avoid = key = fill.pool, fill.avoid
                if key not in factors:
                    ways = pool.arrangements(avoid + 1)
                    factors[key] = Fraction(ways, pool.arrangements(avoid)) if avoid else ways
                paths[number] *= factors[key]
        return int(sum(paths[start.to] for start in self.starts))


@dataclass(frozen=True, slots=True, eq=False)
class _Place:
    """A node, and what is left of the template after it."""

    node: Node
    rest: _Place | None


class _Past(NamedTuple):
    """All that the rest of a sentence needs to know of its beginning."""

    pending: str = ""
    """White space or an unfinished word, which waits for what follows."""
    started: bool = False
    draws: tuple[tuple[str, int, frozenset[int]], ...] = ()
    """For each list that is used again: the number of draws, and the columns taken from the last."""


class _Compiler:
    def __init__(
        self,
        automaton: Automaton,
        template: Template,
        pools: dict[str, tuple[Pool, tuple[str, ...]]],
        slots: dict[Target, int],
    ) -> None:
        self.automaton, self.template, self.pools = automaton, template, pools
        self.split: Callable[[str], list[str]] = str.split if template.pretokenized else split_words
        self.numbers: dict[tuple[_Place, _Past], int] = {}
        self.places: dict[tuple[int, _Place | None], _Place | None] = {}
        self.stems: Counter[_Place] = Counter()
        self.unbuilt: list[tuple[State, _Place, _Past]] = []
        self.first_register: dict[str, int] = {}
        registers = 0
        for name, (_, columns) in pools.items():
            uses = sum(count for target, count in slots.items() if target.list == name)
            if uses > 1 and (template.distinct or columns):
                self.first_register[name] = registers
                registers += uses
        if registers > MAX_DRAWS:
            raise InputError(f"a sentence could have more than {MAX_DRAWS} slots that must differ or share a row")

    def compile(self, nodes: tuple[Node, ...]) -> Edge:
        start = self.edge(self.place(nodes, None), _Past())
        while self.unbuilt:
            state, place, past = self.unbuilt.pop()
            if isinstance(place.node, Slot):
                state.fill, past = self.fill(place.node, past)
                state.edges.append(self.edge(place.rest, past))
            elif isinstance(place.node, Choice):
                ways: dict[Edge, float] = {}
                for option, weight in zip(place.node.options, place.node.weights, strict=True):
                    edge = self.edge(self.place(option, place.rest), past)
                    if past.started or edge != (0, END):  # Never an empty sentence.
                        ways[edge] = ways.get(edge, 0) + weight
                state.edges, state.weights = list(ways), list(ways.values())
        return start

    def place(self, nodes: tuple[Node, ...], rest: _Place | None) -> _Place | None:
        key = id(nodes), rest
        if key not in self.places:
            for node in reversed(nodes):
                rest = _Place(node, rest)
            self.places[key] = rest
        return self.places[key]

    def edge(self, place: _Place | None, past: _Past) -> Edge:
        """Gather the text from `place` up to the next decision."""
        parts = [past.pending]
        while place and not isinstance(place.node, Slot | Choice):
            node, place = place.node, place.rest
            self.automaton.edges_left -= 1
            if isinstance(node, Rule):
                place = self.place(self.automaton.references.rules[node.name], place)
            else:
                _append(parts, node)
        self.automaton.edges_left -= 1
        if self.automaton.edges_left < 0:
            raise InputError(f"the grammar unfolds into more than {MAX_EXTRA_EDGES:,} branches; move some into lists")
        if not past.started:
            while len(parts) > 1 and not parts[0].strip():
                del parts[0]
            parts[0] = parts[0].lstrip()
        pending = ""
        if place is None or isinstance(place.node, Choice):
            pending = self.unfinished(parts[-1], place)
            parts[-1] = parts[-1].removesuffix(pending)
        text = "".join(parts)
        literals = self.automaton.literals
        tokens = tuple(token for part in parts for token in self.split(part))
        literal = literals.setdefault((text, tokens), len(literals))
        if place is None:
            return Edge(literal, END)
        started = past.started or bool(text) or isinstance(place.node, Slot)
        return Edge(literal, self.state(place, _Past(pending, started, past.draws)))

    def unfinished(self, text: str, place: _Place | None) -> str:
        """Return the end of `text` that the alternatives at `place` may yet change, as `light` in `light[s]`."""
        space = text[len(text.rstrip()) :]
        # Spelling out every stem of (0|1|...)(0|1|...)(0|1|...) would never end; such a word is cut into tokens.
        if space or place is None or not text or self.stems[place] > MAX_WORD_STEMS:
            return space
        word = self.split(text)[-1]
        return word if len(self.split(word + "x")) == 1 else ""

    def state(self, place: _Place, past: _Past) -> int:
        if (place, past) not in self.numbers:
            self.numbers[place, past] = len(self.automaton.states)
            self.automaton.states.append(State())
            self.unbuilt.append((self.automaton.states[-1], place, past))
            self.stems[place] += bool(past.pending.strip())
        return self.numbers[place, past]

    def fill(self, slot: Slot, past: _Past) -> tuple[Fill, _Past]:
        name, column_name, label = self.automaton.references.target(slot)
        pool, columns = self.pools[name]
        column = columns.index(column_name) if column_name else 0
        if name not in self.first_register:
            return Fill(pool, column, label), past
        count, taken = next((draw[1:] for draw in past.draws if draw[0] == name), (0, frozenset[int]()))
        # Slots share a row until a column comes again.
        linked = bool(taken) and column not in taken
        draw = (name, count, taken | {column}) if linked else (name, count + 1, frozenset([column]))
        earlier = draw[1] - 1
        avoid = earlier % pool.value_count if self.template.distinct and not linked else 0
        draws = tuple(sorted([draw, *(other for other in past.draws if other[0] != name)]))
        return Fill(pool, column, label, self.first_register[name] + earlier, avoid, linked), past._replace(draws=draws)


def _append(parts: list[str], literal: Literal) -> None:
    first, *others = literal.parts
    if literal.clings or first[:1].isspace():
        parts[-1] = parts[-1].rstrip()
    parts[-1] += first
    parts += others
