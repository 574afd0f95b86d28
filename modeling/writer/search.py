"""One table's beam search.

A long text is searched a sentence at a time. In one search over all of it, the hypotheses would soon share everything
but their last words, and none could back out of a sentence that the table does not let it finish.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from torch import Tensor

from .choices import Choice, Choices, Hypothesis
from .discourse import Discourse, Scene, bit
from .layout import END, START, STOP, SUPPORTED, UNSUPPORTED

_MARGIN = 8.0  # a hypothesis this far behind the best does not recover
_PATIENCE = 0.1  # nor does one whose merit is this far behind a finished sentence's
_UNLIKELY_WORD = -5.0  # in a faithful text, such a word is the rules forcing a sentence out of shape
_WEAKEST_SENTENCE = -2.0  # mean log-probability; rather than write a worse one, the text ends early
_DELAY = 1.0  # the cost of each token between a fact such as "led the team" and the name of that team
_RETRIES = 3
_SENTENCE = 30  # tokens set aside for each entity that must still appear
_LONGEST_SENTENCE = 100
_REPEATED_PHRASE = 4  # tokens
_MOST_CANDIDATES = 300  # that one step tries before it gives up on filling a beam


@dataclass(frozen=True)
class Settings:
    num_beams: int = 4
    min_length: int = 0
    max_length: int = 600
    length_penalty: float = 1.0  # finished hypotheses are ranked by score / length ** this
    no_repeat_ngram_size: int = 0
    phrase_penalty: float = 0.0  # the cost of each token that completes a phrase which the text already has
    unsupported_penalty: float = 0.0  # the cost of one more unsupported sentence, for each that the text has
    omission_penalty: float = 0.0  # the cost of each cell that a finished text leaves out
    by_sentence: bool = False
    faithful: bool = False


class Demands(NamedTuple):
    """A user's wishes for one table."""

    include: tuple[int, ...] = ()  # entities
    exclude: frozenset[int] = frozenset()
    barred_tokens: frozenset[int] = frozenset()


class Search:
    def __init__(
        self,
        scene: Scene,
        choices: Choices,
        settings: Settings,
        demands: Demands,
        state: Tensor,
        has_sentences: bool,
    ) -> None:
        self.scene, self.choices, self.settings, self.demands = scene, choices, settings, demands
        self.has_sentences = has_sentences
        self.by_sentence = has_sentences and (settings.by_sentence or bool(demands.include))
        self.text = Hypothesis(0.0, (), "", START, -1, Discourse(scene), False, state)
        self.wanted = list(demands.include)
        self.shunned: set[int] = set()  # first words of attempts at this sentence that failed
        self.failures = 0
        self.beam: list[Hypothesis] = []
        self.finished: list[Hypothesis] = []
        self._begin()

    @property
    def is_desperate(self) -> bool:
        """There must be a sentence and known phrases give none, so any words of supported sentences will do."""
        return self.is_needed and self.failures >= 2 * _RETRIES

    def _blocked(self) -> int:
        """The entities that this sentence may not copy from."""
        scene, named, excluded = self.scene, self.text.discourse.named, sum(map(bit, self.demands.exclude))
        if self.target is not None:
            return excluded | scene.everyone & ~(bit(self.target) | bit(scene.head(self.target)))
        # An attempt that failed has usually gone back to someone of whom everything has been said.
        return excluded | (named if self.shunned and named != scene.everyone else 0)

    def advance(
        self, scores: np.ndarray, tokens: Sequence[int], attention: np.ndarray, states: Sequence[Tensor]
    ) -> None:
        """Extend the beam, given the score of each hypothesis with each of `tokens`. An empty beam means it is done."""
        previous, candidates = self.beam, self._best(_ranked(scores, tokens), attention)
        self.beam = []
        for score, row, token, choice in candidates:
            before = previous[row]
            unsupported = token == UNSUPPORTED or (before.unsupported and token != SUPPORTED)
            ids, trail = (*before.ids, choice.id), before.trail + choice.mark
            self._file(Hypothesis(score, ids, trail, token, choice.place, choice.discourse, unsupported, states[row]))
        is_racing = self.by_sentence and self.finished and self.beam
        if is_racing and max(map(self._merit, self.finished)) > self._merit(self.beam[0]) + _PATIENCE:
            self.beam = []
        if not self.beam:
            self._settle(previous[0])

    def _best(
        self, ranked: Iterable[tuple[float, int, int]], attention: np.ndarray
    ) -> list[tuple[float, int, int, Choice]]:
        width, floor = self._width(), -np.inf
        best: list[tuple[float, int, int, Choice]] = []
        for bound, row, token in ranked:
            # Every adjustment lowers a score, so nothing further down can get in.
            if bound <= floor:
                break
            before = self.beam[row]
            if not self._admits(before, token):
                continue
            for choice in self.choices(before, token, attention[row], self.blocked):
                score = bound + choice.score - self._penalty(before, choice, bound - before.score)
                if score > floor:
                    best.append((score, row, token, choice))
                    best.sort(key=lambda candidate: -candidate[0])
                    floor = max(best[0][0] - _MARGIN, best[width - 1][0] if len(best) >= width else -np.inf)
        return [candidate for candidate in best[:width] if candidate[0] >= floor]

    def _width(self) -> int:
        """Finished hypotheses give up their places in the beam."""
        finished = self.finished
        if finished and self.settings.faithful and not self.by_sentence:
            # Not poor ones: the last place would go to one more sentence that the rules bar, and not to the ending.
            leader = self._merit(self.beam[0])
            finished = [hypothesis for hypothesis in finished if self._merit(hypothesis) > leader]
        return max(1, self.settings.num_beams - len(finished))

    def _begin(self) -> None:
        self.beam, self.finished = [self.text._replace(score=0.0)], []
        length = len(self.text.ids)
        self.wanted = [entity for entity in self.wanted if not self.text.discourse.named & bit(entity)]
        is_due = length + _SENTENCE * len(self.wanted) >= self.settings.min_length or self.failures >= _RETRIES
        self.target = self.wanted[0] if self.wanted and length and is_due else None
        self.is_needed = not length or self.target is not None
        self.blocked, self.limit = self._blocked(), self.settings.max_length
        if self.by_sentence:
            room = length + _LONGEST_SENTENCE
            self.limit = room if self.is_needed else min(room, self.limit)

    def _admits(self, before: Hypothesis, token: int) -> bool:
        if token == STOP:
            return self.target is None or bool(before.discourse.here & bit(self.target))
        if token == END:
            return len(before.ids) >= max(self.settings.min_length, 1) and not self.wanted
        return token not in self.demands.barred_tokens

    def _penalty(self, before: Hypothesis, choice: Choice, log_probability: float) -> float:
        settings, trail = self.settings, before.trail
        if choice.id == UNSUPPORTED:
            return settings.unsupported_penalty * before.ids.count(UNSUPPORTED)
        if choice.id == END and settings.omission_penalty:
            return settings.omission_penalty * (self.scene.cell_count - before.discourse.used.bit_count())
        if len(before.ids) == len(self.text.ids) + 1 and choice.id in self.shunned:
            return np.inf
        is_inner_word = choice.place < 0 and before.token > STOP
        if settings.faithful and is_inner_word and log_probability < _UNLIKELY_WORD and not self.is_desperate:
            return np.inf
        if settings.no_repeat_ngram_size and _repeats(trail, choice.mark, settings.no_repeat_ngram_size):
            return np.inf
        delay = _DELAY if settings.faithful and before.discourse.unplaced and choice.discourse.unplaced else 0.0
        return delay + settings.phrase_penalty * _repeats(trail, choice.mark, _REPEATED_PHRASE)

    def _file(self, hypothesis: Hypothesis) -> None:
        if hypothesis.token == END or (hypothesis.token == STOP and self.by_sentence):
            self.finished.append(hypothesis)
        elif len(hypothesis.ids) < self.limit:
            self.beam.append(hypothesis)
        elif not self.has_sentences:
            self.finished.append(hypothesis)

    def _merit(self, hypothesis: Hypothesis) -> float:
        return hypothesis.score / (len(hypothesis.ids) - len(self.text.ids)) ** self.settings.length_penalty

    def _settle(self, last_attempt: Hypothesis) -> None:
        """The beam has run out: keep its best result, or try again in another way, or stop."""
        start = len(self.text.ids)
        results = self.finished
        if self.by_sentence and not self.is_needed:
            results = [result for result in results if result.score / (len(result.ids) - start) > _WEAKEST_SENTENCE]
        if results:
            self.text = max(results, key=self._merit)
            self.shunned, self.failures = set(), 0
            if self.text.token == STOP and (self.wanted or len(self.text.ids) < self.settings.max_length):
                self._begin()
        elif not self.has_sentences:
            self.text = last_attempt
        elif not self.by_sentence:
            self.by_sentence = True
            self._begin()
        elif self._has_retries():
            self.failures += 1
            self.shunned.update(last_attempt.ids[start + 1 : start + 2])
            if self.failures == 2 * _RETRIES:
                self.shunned.clear()
            self._begin()
        elif self.target is not None:
            self.wanted.remove(self.target)
            self.shunned, self.failures = set(), 0
            self._begin()

    def _has_retries(self) -> bool:
        if self.is_needed or self.wanted:
            return self.failures < 3 * _RETRIES
        return len(self.text.ids) < self.settings.min_length and self.failures < _RETRIES


def _repeats(trail: str, mark: str, size: int) -> bool:
    return len(trail) >= size and trail[len(trail) - size + 1 :] + mark in trail


def _ranked(totals: np.ndarray, tokens: Sequence[int]) -> Iterator[tuple[float, int, int]]:
    """(score, hypothesis, token) from the best down. Few are ever read, so each is found only when asked for."""
    scores = totals.reshape(-1)
    for _ in range(_MOST_CANDIDATES):
        place = int(scores.argmax())
        score, scores[place] = float(scores[place]), -np.inf
        yield score, place // len(tokens), tokens[place % len(tokens)]
