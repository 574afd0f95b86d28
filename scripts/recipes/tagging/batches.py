"""Training batches with no padding, which go through an RNN several times as fast as packed ones."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils.data import IterableDataset

from slotscribe.modeling.tagger import SlotTaggerConfig
from slotscribe.modeling.tagger.lexicon import Lexicon

from .segments import Example

LONGEST = 80
_ROUND = 256


class _Row(NamedTuple):
    words: list[str]
    tags: list[int]
    hidden: list[int]
    intent: int


class Batches(IterableDataset):
    """Each item is a whole batch. `blur` may blank some of the inputs, in place."""

    def __init__(
        self,
        examples: Iterator[Example],
        lexicon: Lexicon,
        config: SlotTaggerConfig,
        size: int,
        random: Random,
        blur: Callable[[dict[str, NDArray]], None] | None = None,
    ) -> None:
        self._examples, self._lexicon, self._size, self._random, self._blur = examples, lexicon, size, random, blur
        self._tags = config.label2id
        self._inner = {number for tag, number in self._tags.items() if tag.startswith("I-")}
        self._intents: dict[str | None, int] = {name: number for number, name in enumerate(config.intents or ())}

    def __iter__(self) -> Iterator[dict[str, torch.Tensor]]:
        while True:
            rows: list[_Row] = []
            while len(rows) < _ROUND * self._size:
                rows += self._rows(next(self._examples))
            batches = list(self._batches(sorted(rows, key=lambda row: len(row.words))))
            self._random.shuffle(batches)
            yield from batches

    def _rows(self, example: Example) -> Iterator[_Row]:
        """One row, or for a long document several, cut between mentions."""
        words: list[str] = []
        tags: list[int] = []
        hidden: list[int] = []
        for context, label, mention, is_hidden in example.segments:
            words += context
            words += mention
            tags += [0] * len(context)
            hidden += [0] * (len(context) + len(mention))
            if mention:
                tags += [self._tags["B-" + label]] + [self._tags["I-" + label]] * (len(mention) - 1)
                hidden[-len(mention)] = len(mention) * is_hidden
        start = 0
        while start < len(words):
            end = start + LONGEST
            while end < len(words) and tags[end] in self._inner:
                end += 1
            yield _Row(words[start:end], tags[start:end], hidden[start:end], self._intents.get(example.intent, -100))
            start = end

    def _batches(self, rows: list[_Row]) -> Iterator[dict[str, torch.Tensor]]:
        sentences, tags, hidden, intents = zip(*rows, strict=True)
        inputs = self._lexicon.encode(sentences, np.fromiter(chain.from_iterable(hidden), np.int32))
        if self._blur:
            self._blur(inputs)
        inputs["labels"] = np.fromiter(chain.from_iterable(tags), np.int64)
        word = row = 0
        for length, count in Counter(map(len, sentences)).items():
            group = {
                name: torch.tensor(values[word : word + length * count]).unflatten(0, (count, length))
                for name, values in inputs.items()
            }
            if self._intents:
                group["intent_ids"] = torch.tensor(intents[row : row + count])
            word, row = word + length * count, row + count
            wanted = count / self._size * max(length / 32, 1)
            # A step weighs the same however few its rows, so a rare length gets one only now and then.
            if self._random.random() < 2 * wanted:
                pieces = (values.tensor_split(max(round(min(wanted, count)), 1)) for values in group.values())
                yield from (dict(zip(group, batch, strict=True)) for batch in zip(*pieces, strict=True))
