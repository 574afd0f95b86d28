"""The sentences that a writer's patterns can truly say of a table."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from slotscribe.facts.evaluation import cells_of, value_of
from slotscribe.facts.expressions import Cell, Expression
from slotscribe.values.value import Quantity

from .features import EncodedTable
from .formulas import expression
from .layout import pack
from .patterns import History, Need, Pattern, Slot
from .probes import answers, claim
from .stack import Stack
from .styles import spell_label
from .vocabulary import Vocabulary

_MOST_BINDINGS = 60  # of one pattern in one table
_MOST_TRIES = 5000


class Filled(NamedTuple):
    text: str
    expression: Expression
    cell: Cell  # the one that the network points to
    fact: Hashable
    is_pooled: bool  # a total is about no row in particular
    unlinked: tuple[int, int]  # the lengths of signs at its ends that its cell lacks, such as "$"


class Sentence(NamedTuple):
    pattern: Pattern
    rows: tuple[int, ...]
    ids: tuple[int, ...]
    filled: tuple[Filled | None, ...]
    facts: frozenset[Hashable]
    doubt: int


def fill(stack: Stack, slot: Slot, row: int, other: int) -> Filled | None:
    formula, style = slot
    stated, text = expression(stack, formula, row, other), None
    if not isinstance(style, str):
        value = value_of(stated, stack.value)
        text = style.spell(value) if isinstance(value, Quantity) else None
    elif label := stack.entities[row].get(key := formula.keys[0]):
        text = spell_label(label, style, stack.outline.convention(key))
    if text is None:
        return None
    cells = list(cells_of(stated))
    own = Cell(row, formula.keys[0])
    unlinked = 0, 0
    if not isinstance(style, str) and formula.is_cell and not style.power:
        written = stack.texts(own.key)[cells[0].entity]
        before, after = (len(sign) * (sign.strip() not in written) for sign in (style.before, style.after))
        unlinked = before * text.startswith(style.before), after * text.endswith(style.after)
    fact = stated.operation, frozenset(cells)
    return Filled(text, stated, own if own in cells else cells[0], fact, formula.scope is not None, unlinked)


def facts_of(stack: Stack, filled: Sequence[Filled | None], claims: Sequence[Hashable]) -> frozenset[Hashable]:
    """What a sentence tells: its numbers, or with none its claims and its labels."""
    stated = [each for each in filled if each]
    numbers = [each.fact for each in stated if each.cell.key in stack.outline.measures]
    return frozenset(numbers or [*claims, *(each.fact for each in stated)])


class Truths:
    """Of one table. The tables of a batch share a stack, so that each question is asked once."""

    def __init__(self, vocabulary: Vocabulary, stack: Stack, table: int) -> None:
        assert vocabulary.patterns, "only a writer with patterns has these"
        self.vocabulary, self.book, self.stack = vocabulary, vocabulary.patterns, stack
        self.rows = stack.rows_of(table)
        self.written: dict[tuple[int, ...], Sentence] = {}

    @classmethod
    def of(cls, vocabulary: Vocabulary, tables: Sequence[EncodedTable]) -> list[Truths]:
        """None for a writer with no patterns."""
        if not vocabulary.patterns:
            return []
        stack = Stack(vocabulary.patterns.outline, tables)
        return [cls(vocabulary, stack, table) for table in range(len(tables))]

    @cached_property
    def sentences(self) -> list[Sentence]:
        found = (
            self._sentence(pattern, rows)
            for number, pattern in enumerate(self.book.patterns)
            for rows in islice(self._bindings(number), _MOST_BINDINGS)
        )
        return [sentence for sentence in found if sentence]

    def following(self, history: History, anywhere: bool = False) -> list[Sentence]:
        """Those that add a fact and fit after `history`, or with `anywhere`, that need nothing before them."""
        return [
            sentence
            for sentence in self.sentences
            if len(sentence.facts & history.facts) <= min(sentence.pattern.repeats, len(sentence.facts) - 1)
            and (sentence.pattern.stands_alone if anywhere else self._fits(sentence, history))
        ]

    def claims(self, sentence: Sentence) -> Iterator[tuple[int, Expression]]:
        for at, need in sentence.pattern.claims:
            rows = sentence.rows[need.row], sentence.rows[need.other]
            if stated := claim(self.stack, self.book.conditions[need.condition], *rows):
                yield at, stated

    def _fits(self, sentence: Sentence, history: History) -> bool:
        context = history.context(sentence.rows[0], self.stack.series)
        return all(map(tuple.__contains__, sentence.pattern.contexts, context, strict=True))

    def _bindings(self, number: int) -> Iterator[tuple[int, ...]]:
        masks, pairs = self.stack.cached(("pattern", number), lambda: self._split(self.book.patterns[number]))
        own = ((1 << len(self.rows)) - 1) << self.rows.start
        open_rows: list[tuple[int, ...]] = [()] if all(mask & own for mask in masks) else []
        for _ in range(_MOST_TRIES):
            if not open_rows:
                return
            if len(rows := open_rows.pop()) == len(masks):
                yield rows
                continue
            mask = masks[len(rows)] & own
            for need in pairs[len(rows)]:
                is_first = need.row < need.other
                mask = mask and mask & self._partners(need.condition, rows[min(need[1:])], is_first)
            open_rows += [(*rows, row) for row in reversed(self.rows) if mask >> row & 1 and row not in rows]

    def _split(self, pattern: Pattern) -> tuple[list[int], list[list[Need]]]:
        """For each of its rows, the bits of those that it may be, and what it needs of an earlier one."""
        masks, pairs = [-1] * pattern.size, [list[Need]() for _ in range(pattern.size)]
        for need in pattern.needs:
            if need.row == need.other:
                masks[need.row] &= self._holders(need.condition)
            else:
                pairs[max(need[1:])].append(need)
        return masks, pairs

    def _holders(self, number: int) -> int:
        return self.stack.cached(("holders", number), lambda: self._bits(number, self.stack.all, self.stack.all))

    def _partners(self, number: int, row: int, is_first: bool) -> int:
        def find() -> int:
            pair = np.full(len(self.rows), row), np.array(self.rows)
            return self._bits(number, *(pair if is_first else pair[::-1])) << self.rows.start

        return self.stack.cached(("partners", number, row, is_first), find)

    def _bits(self, number: int, rows: Any, others: Any) -> int:
        condition = self.book.conditions[number]
        holds = condition.holds(answers(self.stack, condition.probe, rows, others))
        return int.from_bytes(np.packbits(holds, bitorder="little").tobytes(), "little")

    def _holds(self, need: Need, rows: tuple[int, ...]) -> bool:
        row, other = rows[need.row], rows[need.other]
        mask = self._holders(need.condition) if row == other else self._partners(need.condition, row, True)
        return bool(mask >> other & 1)

    def _sentence(self, pattern: Pattern, rows: tuple[int, ...]) -> Sentence | None:
        ids, filled, words = [], list[Filled | None](), len(self.vocabulary.words)
        for token, row, other in pattern.parts:
            found = None
            if token >= words:
                if not (found := self.fill(token, rows[row], rows[other])):
                    return None
                token = pack(token, *self.stack.place(found.cell), len(self.vocabulary))
            ids.append(token)
            filled.append(found)
        claims = [(self.book.conditions[need.condition].probe.formula, rows[need.row]) for _, need in pattern.claims]
        doubt = pattern.doubt + sum(not self._holds(wish, rows) for wish in pattern.wishes)
        return Sentence(pattern, rows, tuple(ids), tuple(filled), facts_of(self.stack, filled, claims), doubt)

    def fill(self, token: int, row: int, other: int) -> Filled | None:
        slot = self.book.slots[int(self.vocabulary.copies[token - len(self.vocabulary.words)].form)]
        return self.stack.cached(("filled", token, row, other), lambda: fill(self.stack, slot, row, other))
