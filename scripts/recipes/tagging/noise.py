"""Varying examples towards what people will really say: new frames, new mentions, other case and punctuation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar

from slotscribe.modeling.tagger.lexicon import entry_key
from slotscribe.slots.words import split_words

from .evidence import Evidence
from .examples import Example, Segment, epochs
from .material import Material

T = TypeVar("T")
K = dict(
    splice=0.5,
    sins=0.3,
    novel=0.8,
    sib=0.3,
    oins=0.07,
    onb=0.1,
    hide=0.35,
    share=None,
    typo=0.03,
    join=0.03,
    case=1,
    punct=1,
    end=0.05,
    mix=0.6,
)


class Noise:
    def __init__(
        self, material: Material, evidence: Evidence, neighbours: dict[str, list[str]], random: Random
    ) -> None:
        self._material, self._evidence, self._neighbours, self._random = material, evidence, neighbours, random
        self._chance = random.random
        self._places: dict[tuple[str | None, str], list[tuple[list[Segment], int]]] = defaultdict(list)
        self._mentions: dict[str, list[Sequence[str]]] = defaultdict(list)
        for segments, intent in material.generated:
            for number, segment in enumerate(segments[:-1]):
                self._places[intent, segment.label].append((segments, number))
                self._mentions[segment.label].append(segment.mention)
        self._words = {label: [word for words in found for word in words] for label, found in self._mentions.items()}
        # Labels such as titles and names, whose mentions may be made of any words.
        self._open = {
            label
            for label, words in self._words.items()
            if evidence.novelty.get(label, 0) > 0.6 and len(words) > 1.5 * len(self._mentions[label])
        }
        self._open_words = [word for label in sorted(self._open) for word in self._words[label]]
        context = [word for row in material.generated for segment in row.segments for word in segment.context]
        self._fillers = [word for word in context if evidence.rarity(word) >= 0.5] or context or [","]

    def examples(self) -> Iterator[Example]:
        """Yield examples without end. The more real ones there are, the fewer are made up."""
        real, generated = (epochs(rows, self._random) for rows in (self._material.real, self._material.generated))
        made_up = min(0.9, (100 / self._evidence.size) ** 0.25) if K["share"] is None else K["share"]
        share = made_up if self._material.real and not self._material.written_templates else 0.9

        def draw() -> Example:
            if self._material.real and self._chance() > share:
                return hide_mentions(next(real), self._material, self._evidence, self._random)
            segments, intent = next(generated)
            varied = Example([self._vary(segment) for segment in self._recombine(segments, intent)], intent)
            return hide_mentions(varied, self._material, self._evidence, self._random)

        while True:
            segments, intent = draw()
            segments = self._retype(segments)
            while self._chance() < K["join"]:
                (first, *rest), intent = self._retype(draw().segments), None
                segments = [*segments[:-1], first._replace(context=[*segments[-1].context, *first.context]), *rest]
            yield Example(segments, intent)

    def _pick(self, items: Sequence[T]) -> T:
        return items[int(self._chance() * len(items))]

    def _recombine(self, segments: list[Segment], intent: str | None) -> list[Segment]:
        """Cross two sentences at a label that they share; borrow, drop or move a slot with its lead-in."""
        if len(segments) == 1:
            return segments
        if self._chance() < K["splice"]:
            at = int(self._chance() * (len(segments) - 1))
            other, place = self._pick(self._places[intent, segments[at].label])
            keep_start = self._chance() < 0.5
            segments = (
                segments[: at + 1] + other[place + 1 :] if keep_start else other[: place + 1] + segments[at + 1 :]
            )
        first, *middle, last = segments
        if self._chance() < K["sins"]:
            other, _ = self._pick(self._places[intent, self._pick(segments[:-1]).label])
            if len(other) > 2 and (new := self._pick(other[1:-1])).label not in [s.label for s in segments]:
                middle.insert(self._random.randint(0, len(middle)), new)
        if middle and (chance := self._chance()) < 0.2:
            taken = middle.pop(self._random.randrange(len(middle)))
            if chance < 0.1:
                middle.insert(self._random.randint(0, len(middle)), taken)
        return [first, *middle, last]

    def _vary(self, segment: Segment) -> Segment:
        context = []
        for word in segment.context:
            chance = self._chance()
            if chance < K["oins"]:
                context.append(self._filler())
            if chance < 0.99:
                swap = self._chance()
                context.append(
                    self._neighbour(word) if swap < K["onb"] and swap < K["onb"] * self._evidence.rarity(word) else word
                )
        if not segment.label:
            return Segment([*context, self._filler()] if self._chance() < K["end"] else context, "", [])
        return Segment(context, segment.label, self._mention(segment.label, segment.mention))

    def _filler(self) -> str:
        word = self._pick(self._fillers)
        return self._neighbour(word) if self._chance() < 0.5 else word

    def _mention(self, label: str, words: Sequence[str]) -> Sequence[str]:
        # Labels that share one value, like origin and destination, probably share the others.
        if self._chance() < K["sib"] and len(weights := self._evidence.labels_of.get(entry_key(words), {})) > 1:
            sibling = self._random.choices(list(weights), list(weights.values()))[0]
            words = self._pick(self._mentions.get(sibling) or [words])
        novelty = self._evidence.novelty.get(label, 0)
        if self._chance() > K["novel"] * (novelty + 0.1):
            return words
        new = []
        for word in words:
            if word[0].isalnum() and len(words) > 1 and self._chance() < K["mix"] * novelty:
                borrow = label in self._open and self._chance() < 0.5
                word = self._pick(self._open_words if borrow else self._words[label])
            if self._open_words and word.isalpha() and self._chance() < 0.1 * novelty:
                word = self._neighbour(self._pick(self._open_words))
            elif self._chance() < self._evidence.rarity(word) * (1 if len(words) > 1 else 2):
                word = self._neighbour(word)
            new.append(word)
        return new

    def _neighbour(self, word: str) -> str:
        """A word of like meaning, or else a mistyped one."""
        if word in self._neighbours and self._chance() > K["typo"]:
            return self._pick(self._neighbours[word])
        if not word.isalnum() or len(word) < 3:
            return word
        at = self._random.randrange(len(word))
        typed = self._pick(word[1:]) if at else self._pick(word).upper() if word[0].isupper() else self._pick(word)
        return word[:at] + typed + word[at + (self._chance() < 0.5) :]

    def _retype(self, segments: list[Segment]) -> list[Segment]:
        chance = self._chance() / K["case"]
        if chance < 0.2:
            context, mention = self._pick(_CASES)
            segments = [Segment(context(s.context), s.label, mention(s.mention), s.hidden) for s in segments]
        if chance > 0.95 or chance < 0.03:
            first = segments[0]
            segments = [first._replace(context=_titled(first.context[:1]) + list(first.context[1:])), *segments[1:]]
        chance = self._chance() / K["punct"]
        if chance < 0.12:
            *slots, last = segments
            unfinished = last.context[:-1] if last.context and last.context[-1] in ".?!" else None
            ending = [*last.context, self._pick("..??!")] if unfinished is None else unfinished
            return [*slots, last._replace(context=ending)]
        if chance < 0.16 and len(segments) > 1:
            at = int(self._chance() * (len(segments) - 1))
            opening, closing = self._pick(_AROUND)
            slot, after = segments[at : at + 2]
            pair = slot._replace(context=[*slot.context, *opening]), after._replace(context=[closing, *after.context])
            return [*segments[:at], *pair, *segments[at + 2 :]]
        return segments


def hide_mentions(example: Example, material: Material, evidence: Evidence, random: Random) -> Example:
    """Hide from the list features as many mentions as the lists will lack in use."""
    segments = []
    for context, label, mention, _ in example.segments:
        key = entry_key(mention)
        share = K["hide"] if key in material.listed else 1 if key in evidence.singles else 0.1
        segments.append(Segment(context, label, mention, random.random() < share))
    return Example(segments, example.intent)


def _each(change: Callable[[str], str]) -> Callable[[Sequence[str]], list[str]]:
    return lambda words: [change(word) for word in words]


_lowered, _titled, _raised = _each(str.lower), _each(str.capitalize), _each(str.upper)
_CASES = [(_lowered, _lowered)] * 6 + [(list, _titled)] * 2 + [(_titled, _titled), (_raised, _raised)]
_AROUND = [("", ","), ("", ","), ("", ";"), ('"', '"'), ("'", "'"), ("(", ")"), ("“", "”"), ("«", "»"), (":", ",")]
