"""Utterances as the tagger sees them: in its own words, whatever tokens the corpus had."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from slotscribe.slots.tags import chunks
from slotscribe.slots.utterance import Utterance
from slotscribe.slots.words import split_words


class Segment(NamedTuple):
    """A mention and the words that lead up to it. An example's last segment has no mention and the label ""."""

    context: Sequence[str]
    label: str
    mention: Sequence[str]
    hidden: bool = False
    """Whether the model is not told that a list holds this mention."""


class Example(NamedTuple):
    segments: list[Segment]
    intent: str | None

    @classmethod
    def of(cls, utterance: Utterance) -> Example:
        def words(first: int, after: int | None) -> list[str]:
            return split_words(" ".join(utterance.tokens[first:after]))

        segments, done = [], 0
        for first, after, label in chunks(utterance.ner_tags):
            segments.append(Segment(words(done, first), label, words(first, after)))
            done = after
        return cls([*segments, Segment(words(done, None), "", [])], utterance.intent)

    def words(self) -> list[str]:
        return [word for segment in self.segments for part in (segment.context, segment.mention) for word in part]


def epochs[T](items: Sequence[T], random: Random) -> Iterator[T]:
    """Yield the items without end, in a new order each time round."""
    order = list(items)
    while order:
        random.shuffle(order)
        yield from order
