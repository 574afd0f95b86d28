"""Varying generated examples towards what people will really say: new frames, new mentions and new words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from slotscribe.modeling.tagger.lexicon import entry_key

from .evidence import Evidence
from .segments import Example, Segment, epochs
from .training_data import TrainingData
from .typing_noise import mistype, retype


class Noise:
    """The rates were set on development data, for corpora of 100 utterances."""

    def __init__(
        self, material: TrainingData, evidence: Evidence, neighbours: dict[str, list[str]], random: Random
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
            if evidence.novelty[label] > 0.6 and len(words) > 1.5 * len(self._mentions[label])
        }
        self._open_words = [word for label in sorted(self._open) for word in self._words[label]]
        # A few names said again and again are still a few of many, which counting mentions does not show.
        self._renaming = {
            label: 0.3 * _name_likeness(found, neighbours) - evidence.novelty[label] / 2
            for label, found in self._mentions.items()
        }
        self._strangers = sorted({word.lower() for near in neighbours.values() for word in near if word.isalpha()})
        self._catalogued = sorted(material.catalogued.intersection(self._mentions))
        context = [word for row in material.generated for segment in row.segments for word in segment.context]
        self._fillers = [word for word in context if evidence.rarity(word) >= 0.4] or context or [","]

    def examples(self) -> Iterator[Example]:
        """Yield real and made-up examples without end. The more real ones there are, the fewer are made up."""
        material, random = self._material, self._random
        real, generated = epochs(material.real, random), epochs(material.generated, random)
        made_up = min(0.9, (100 / self._evidence.size) ** 0.45)
        made_up = 1 if not material.real else max(made_up, 0.7) if material.written_templates else made_up

        def draw() -> Example:
            if self._chance() >= made_up:
                segments, intent = self._evidence.with_gaps(next(real), random)
            else:
                segments, intent = next(generated)
                if self._chance() < 0.9:
                    segments = [self._vary(segment) for segment in self._recombine(segments, intent)]
            return Example(retype([self._renamed(segment) for segment in segments], random), intent)

        while True:
            segments, intent = draw()
            # A model that has only seen one request at a time finds little after the first.
            for _ in range(random.randint(1, 3) if self._chance() < 0.025 else 0):
                (first, *rest), intent = draw().segments, None
                segments = [*segments[:-1], first._replace(context=[*segments[-1].context, *first.context]), *rest]
            yield Example(segments, intent)

    def _pick[T](self, items: Sequence[T]) -> T:
        return items[int(self._chance() * len(items))]

    def _recombine(self, segments: list[Segment], intent: str | None) -> list[Segment]:
        """Cross two sentences at a label that they share; borrow, drop or move a slot with its lead-in."""
        if len(segments) == 1:
            return segments
        if self._chance() < 0.5:
            at = self._random.randrange(1, len(segments))
            other, place = self._pick(self._places[intent, segments[at - 1].label])
            segments = (
                segments[:at] + other[place + 1 :] if self._chance() < 0.5 else other[: place + 1] + segments[at:]
            )
        first, *middle, last = segments
        if self._chance() < 0.3:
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
            if self._chance() < 0.09:
                context.append(self._filler())
            chance = self._chance()
            if chance < 0.1 and chance < 0.1 * self._evidence.rarity(word):
                context.append(self._neighbour(word))
            elif chance < 0.99:
                context.append(word)
        if not segment.label:
            return Segment([*context, self._filler()] if self._chance() < 0.05 else context, "", [])
        if self._catalogued and self._chance() < 0.2:
            # A value in another label's frame teaches the model to trust a catalogue where the frame is unfamiliar.
            label = self._pick(self._catalogued)
            mention = self._pick(self._mentions[label])
            if len(self._evidence.labels_of.get(entry_key(mention), ())) == 1:
                return Segment(context, label, mention)
        mention = self._mention(segment.label, segment.mention)
        return self._evidence.segment(context, segment.label, mention, self._random)

    def _filler(self) -> str:
        word = self._pick(self._fillers)
        return self._neighbour(word) if self._chance() < 0.5 else word

    def _mention(self, label: str, words: Sequence[str]) -> Sequence[str]:
        # Labels that share one value, like origin and destination, probably share the others.
        if self._chance() < 0.3 and len(weights := self._evidence.labels_of.get(entry_key(words), {})) > 1:
            sibling = self._random.choices(list(weights), list(weights.values()))[0]
            words = self._pick(self._mentions.get(sibling) or [words])
        novelty = self._evidence.novelty[label]
        if self._chance() > 0.8 * (novelty + 0.1):
            return words
        new = []
        for word in words:
            if len(words) > 1 and word[0].isalnum() and self._chance() < 0.6 * novelty:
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
        if word in self._neighbours and self._chance() < 0.97:
            return self._pick(self._neighbours[word])
        return mistype(word, self._random)

    def _renamed(self, segment: Segment) -> Segment:
        if self._chance() >= self._renaming.get(segment.label, 0):
            return segment
        words = [self._stranger(word) if word.isalpha() and self._chance() < 0.9 else word for word in segment.mention]
        return segment._replace(mention=words)

    def _stranger(self, word: str) -> str:
        if not self._strangers or self._chance() < 0.2:
            return mistype(mistype(word, self._random), self._random)
        if self._chance() < 0.3:
            return self._neighbour(word)
        return self._pick(self._strangers).capitalize() if word[0].isupper() else self._pick(self._strangers)


def _name_likeness(mentions: list[Sequence[str]], neighbours: dict[str, list[str]]) -> float:
    """Near 1 for a dozen values with unrelated words; 0 for numbers, weekdays, and lists long enough to vary."""
    values = {entry_key(words): words for words in mentions}
    counts = Counter(word.lower() for words in values.values() for word in words)
    related = {
        near.lower()
        for words in values.values()
        for word in words
        for near in neighbours.get(word, ())
        if near.lower() != word.lower()
    }
    own = sum(count == 1 and word.isalpha() and word not in related for word, count in counts.items()) / counts.total()
    return own * min(1, len(values) / 12) * max(0, 1 - len(values) / 100)
