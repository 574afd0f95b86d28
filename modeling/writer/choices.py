"""What may follow a hypothesis, under each way of copying."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from math import log
from typing import NamedTuple

import numpy as np
from torch import Tensor

from .discourse import NAME_ROLES, Cell, Discourse, Scene, bit
from .layout import END, START, STOP, SUPPORTED, UNK, UNSUPPORTED, Column, Role, Trait, pack

_TINY = 1e-30


class Hypothesis(NamedTuple):
    score: float
    ids: tuple[int, ...]
    trail: str  # a character a token, so that finding a phrase is a substring search
    token: int
    place: int  # of the cell that the token copied, or -1
    discourse: Discourse
    unsupported: bool
    state: Tensor


class Choice(NamedTuple):
    score: float  # added to the token's log-probability, and never positive
    id: int
    mark: str
    place: int
    discourse: Discourse


type Choices = Callable[[Hypothesis, int, np.ndarray, int], Iterator[Choice]]
"""From a hypothesis, a token, the attention and the entities that are barred."""


class GateChoices:
    """Any word or value. A word that cells hold is credited to the one with the most attention."""

    def __init__(self, scene: Scene, vocab_size: int) -> None:
        self.scene, self.vocab_size = scene, vocab_size
        self.cells: dict[int, list[int]] = {}
        firsts: dict[int, int] = {}
        for place, (key, token, twin) in enumerate(
            scene.table[..., [Column.KEY, Column.MATCH, Column.TWIN]].reshape(-1, 3).tolist()
        ):
            if key:
                column = vocab_size + firsts.setdefault(twin, place) if token == UNK else token
                self.cells.setdefault(column, []).append(place)

    def __call__(self, before: Hypothesis, token: int, attention: np.ndarray, blocked: int) -> Iterator[Choice]:
        if token in self.cells:
            place = self.cells[token][attention[self.cells[token]].argmax()]
            word = token if token < self.vocab_size else UNK
            packed = pack(word, place // self.scene.width, place % self.scene.width, self.vocab_size)
            yield Choice(0.0, packed, chr(token), place, before.discourse)
        elif token < self.vocab_size:
            yield Choice(0.0, token, chr(token), -1, before.discourse)


class Phrasebook:
    """What a typed model may say in a faithful text: the tokens and phrases of its supported training sentences."""

    def __init__(self, token_traits: Tensor, phrases: Tensor) -> None:
        traits = token_traits.cpu().numpy()
        self.traits: list[list[int]] = traits[:, [Trait.KEY, Trait.MATCH, Trait.ROLE]].tolist()
        self.marks = [chr(token) for token in traits[:, Trait.CLASS].tolist()]
        self._nesting = {chr(token): int(step) for token, step in enumerate(traits[:, Trait.NESTING]) if step}
        self.tokens = np.flatnonzero((traits[:, Trait.SUPPORTED] > 0) | (np.arange(len(traits)) <= STOP))
        self.anything = np.ones(len(self.tokens), bool)
        self._classes, self._length = traits[self.tokens, Trait.CLASS], phrases.size(1) - 1
        self._endings: dict[str, list[int]] = defaultdict(list)
        for *beginning, ending in phrases.tolist():
            self._endings["".join(map(chr, beginning))].append(ending)
        self._masks: dict[str, np.ndarray] = {}

    def following(self, before: Hypothesis) -> np.ndarray:
        """Which of `tokens` complete a known phrase. Near a sentence's start, its opening token pads the phrase."""
        if before.token in (START, STOP):
            return self.anything
        opening = chr(SUPPORTED)
        beginning = before.trail[-self._length :].rpartition(opening)[2].rjust(self._length, opening)
        if beginning not in self._masks:
            self._masks[beginning] = np.isin(self._classes, self._endings.get(beginning, ()))
        return self._masks[beginning]

    def is_balanced(self, before: Hypothesis) -> bool:
        """Known phrases can chain into a sentence that leaves a bracket open."""
        sentence = before.trail.rpartition(chr(SUPPORTED))[2]
        return not sum(step * sentence.count(mark) for mark, step in self._nesting.items())


class TypedChoices:
    """A copy token takes any cell that its role describes. In a faithful text it must also be clear and new."""

    def __init__(self, scene: Scene, phrasebook: Phrasebook, faithful: bool, reuses_cells: bool) -> None:
        self.scene, self.phrasebook, self.faithful, self.reuses_cells = scene, phrasebook, faithful, reuses_cells
        self.cells: dict[int, tuple[list[Cell], np.ndarray]] = {}

    def __call__(self, before: Hypothesis, token: int, attention: np.ndarray, blocked: int) -> Iterator[Choice]:
        discourse, mark = before.discourse, self.phrasebook.marks[token]
        if (before.token in (START, STOP)) != (token in (SUPPORTED, UNSUPPORTED, END)):
            return
        role = self.phrasebook.traits[token][2]
        if token == STOP:
            is_whole = discourse.is_complete() and not discourse.unplaced and self.phrasebook.is_balanced(before)
            if is_whole or not self.faithful:
                yield Choice(0.0, token, mark, -1, discourse.next_sentence())
        elif role == Role.WORD:
            yield Choice(0.0, token, mark, -1, discourse)
        else:
            yield from self._copies(discourse, token, role, attention, blocked)

    def _copies(
        self, discourse: Discourse, token: int, role: int, attention: np.ndarray, blocked: int
    ) -> Iterator[Choice]:
        cells, places = self.cells.get(token) or self._find_cells(token)
        weights = attention[places]
        if blocked:
            # Only the pointing is turned aside. Masking the attention itself shows the model what it never trained on.
            weights = (weights + _TINY) * [not blocked & bit(cell.entity) for cell in cells]
        total, found = float(weights.sum()), 0
        for index in (-weights).argsort(kind="stable").tolist():
            cell, weight = cells[index], float(weights[index])
            if weight <= 1e-5 * total:
                return
            if not discourse.fits(role, cell) or (discourse.repeats(cell) and not self.reuses_cells):
                continue
            if not self.faithful or (discourse.is_clear(role, cell) and not discourse.digresses(cell)):
                packed = pack(token, cell.entity, cell.record, len(self.phrasebook.marks))
                mark, after = self.phrasebook.marks[token], discourse.after(role, cell)
                yield Choice(log(weight / total), packed, mark, int(places[index]), after)
            found += 1
            if found == (3 if role in (*NAME_ROLES, Role.NEXT, Role.ANY) else 1):
                return

    def _find_cells(self, token: int) -> tuple[list[Cell], np.ndarray]:
        key, match, _ = self.phrasebook.traits[token]
        cells = [cell for cell in self.scene.by_key[key].values() if match in (0, cell.match)]
        self.cells[token] = cells, np.array([self.scene.place(cell) for cell in cells], dtype=np.int64)
        return self.cells[token]
