"""Writes with patterns: they say what is true of the table, and the network picks among those sentences."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf, log

import numpy as np
from torch import Tensor

from .choices import Hypothesis
from .discourse import Discourse, Scene
from .layout import END, START, STOP, SUPPORTED, UNSUPPORTED, Role, unpack
from .patterns import History
from .search import Demands, Settings
from .truths import Sentence, Truths

_TINY = 1e-30


class PatternSearch:
    """Every path ends in a whole sentence, so one hypothesis is enough."""

    def __init__(self, scene: Scene, truths: Truths, settings: Settings, demands: Demands, state: Tensor) -> None:
        self.scene, self.truths, self.settings = scene, truths, settings
        self.wanted = [truths.rows[entity] for entity in demands.include]
        self.barred = {truths.rows[entity] for entity in demands.exclude}
        self.text = Hypothesis(0.0, (), "", START, -1, Discourse(scene), False, state)
        self.beam = [self.text]
        self.history = History()
        self.open: list[Sentence] = []  # those that begin with the words so far
        self.topics = Counter[int]()
        self.at = 0
        self.is_done = False  # the network has once wanted to stop

    def advance(
        self, scores: np.ndarray, tokens: Sequence[int], attention: np.ndarray, states: Sequence[Tensor]
    ) -> None:
        discourse, place = self.text.discourse, -1
        if not self.open:
            self.open, self.at = self._next_sentences(scores[0]), 0
            chosen = SUPPORTED if self.open else END
        else:
            options = dict.fromkeys(map(self._next_id, self.open))
            chosen = max(options, key=lambda option: self._merit(option, scores[0], attention[0]))
            self.open = [sentence for sentence in self.open if self._next_id(sentence) == chosen]
            self.at += 1
        token, entity, record = unpack(chosen, len(self.truths.vocabulary))
        if token == STOP:
            said, self.open, discourse = self.open[0], [], discourse.next_sentence()
            self.truths.written[said.ids] = said
            self.topics[said.pattern.topic] += 1
            self.history = self.history.after(said.pattern.gist, said.rows, said.facts)
            self.wanted = [row for row in self.wanted if not self._names(said, row)]
        elif entity >= 0:
            cell = self.scene.cell(entity, record)
            discourse, place = discourse.after(Role.ANY, cell), self.scene.place(cell)
        self.text = Hypothesis(0.0, (*self.text.ids, chosen), "", token, place, discourse, False, states[0])
        self.beam = [] if token == END else [self.text]

    def _next_id(self, sentence: Sentence) -> int:
        return sentence.ids[self.at] if self.at < len(sentence.ids) else STOP

    def _merit(self, option: int, scores: np.ndarray, attention: np.ndarray) -> float:
        token, entity, record = unpack(option, len(self.truths.vocabulary))
        if entity < 0:
            return scores[token]
        cell = self.scene.cell(entity, record)
        whole = sum(attention[self.scene.place(each)] for each in self.scene.by_key[cell.key].values())
        return scores[token] + log((attention[self.scene.place(cell)] + _TINY) / (whole + _TINY))

    def _next_sentences(self, scores: np.ndarray) -> list[Sentence]:
        length = len(self.text.ids)
        self.is_done |= bool(length) and scores[END] > np.logaddexp(scores[SUPPORTED], scores[UNSUPPORTED])
        is_short = length < max(1, self.settings.min_length)
        if is_short or not self.is_done:
            found = self._allowed(anywhere=False) or (self._allowed(anywhere=True) if is_short else [])
            found = [each for each in found if is_short or self.topics[each.pattern.topic] < each.pattern.most]
            room = self.settings.max_length - length - 2 if length else inf
            if found := [sentence for sentence in found if len(sentence.ids) <= room]:
                return _surest(found)
        for row in self.wanted:
            for anywhere in (False, True):
                if found := [sentence for sentence in self._allowed(anywhere) if self._names(sentence, row)]:
                    return _surest(found)
        return []

    def _allowed(self, anywhere: bool) -> list[Sentence]:
        return [
            sentence
            for sentence in self.truths.following(self.history, anywhere)
            if not any(each.cell.entity in self.barred for each in sentence.filled if each and not each.is_pooled)
        ]

    def _names(self, sentence: Sentence, row: int) -> bool:
        series = self.truths.stack.series
        return any(
            each and not each.expression.operation and series[each.cell.entity] == series[row]
            for each in sentence.filled
        )


def _surest(sentences: list[Sentence]) -> list[Sentence]:
    """Of the ways to say the same of the same rows, those closest to how the training texts used their words."""
    least: dict[object, float] = defaultdict(lambda: inf)
    keys = [(sentence.pattern.topic, frozenset(sentence.rows)) for sentence in sentences]
    for key, sentence in zip(keys, sentences, strict=True):
        least[key] = min(least[key], sentence.doubt)
    return [sentence for key, sentence in zip(keys, sentences, strict=True) if sentence.doubt == least[key]]
