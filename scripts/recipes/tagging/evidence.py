"""How well the training data attests each word and mention, which says how often new ones will turn up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from slotscribe.modeling.tagger.lexicon import entry_key, normalise

from .segments import Example, Segment
from .training_data import TrainingData, mention_key

# About how many labelled utterances one written template, with its alternatives, is worth.
_PER_TEMPLATE = 3
# A list this long stands for an open class, such as artists, and so is incomplete.
_LONG_LIST = 300


class Evidence:
    size: float
    """How many labelled utterances the data is worth."""
    counts: dict[str, float]
    """How often each normalised word would occur in that many, and at least once."""
    labels_of: dict[str, dict[str, float]]
    """Each mention's weight under each label."""
    novelty: dict[str, float]
    """For each label, Good and Turing's estimate of the chance that the next mention is a new one."""

    def __init__(self, material: TrainingData) -> None:
        frames = {tuple((*segment.context, segment.label) for segment in row.segments) for row in material.real}
        # Rows that were generated elsewhere repeat a few templates, and tell little more than those.
        worth = min(1, 2 * len(frames) / len(material.real)) if material.real else 1
        self.size = max(len(material.real) * worth + _PER_TEMPLATE * material.written_templates, 1)
        self.counts = {}
        written = material.generated if material.written_templates or material.listed or not material.real else []
        for examples, scale in ((material.real, worth), (written, self.size / max(len(written), 1))):
            for word, count in Counter(normalise(word) for row in examples for word in row.words()).items():
                self.counts[word] = max(self.counts.get(word, 1), count * scale)
        self.labels_of = defaultdict(lambda: defaultdict(float))
        keys = {label: list(map(mention_key, mentions)) for label, mentions in material.mentions.items()}
        for label, mentions in material.mentions.items():
            for key, mention in zip(keys[label], mentions, strict=True):
                self.labels_of[key][label] += mention.weight
        singles = {key for key, weights in self.labels_of.items() if sum(weights.values()) * worth < 1.5}
        self._unlisted = dict.fromkeys(singles, 1.0)
        self.novelty = {}
        said = Counter(segment.label for row in material.real for segment in row.segments)
        for label in sorted(keys, key=lambda label: len(keys[label])):
            openness = min(1, len(keys[label]) / _LONG_LIST) ** 0.5
            listed = material.listed.intersection(keys[label])
            self._unlisted |= dict.fromkeys(listed, 0.35 * openness)
            new = singles.intersection(keys[label])
            if said[label]:
                self.novelty[label] = min(1, len(new - listed) / (said[label] * worth + 1))
            else:
                # A long list brings its own variety.
                total = max(sum(mention.weight for mention in material.mentions[label]), len(keys[label]))
                self.novelty[label] = len(new) / (total + 1) * (1 - 0.8 * openness * bool(listed))

    def rarity(self, word: str) -> float:
        """Near 0 for a common word, and 2/3 for one seen once."""
        return 2 / (2 + self.counts.get(normalise(word), 1))

    def segment(self, context: Sequence[str], label: str, mention: Sequence[str], random: Random) -> Segment:
        """Hide the mention from the list features as often as the lists will lack one like it."""
        return Segment(context, label, mention, random.random() < self._unlisted.get(entry_key(mention), 0.1))

    def with_gaps(self, example: Example, random: Random) -> Example:
        return Example([self.segment(*segment[:3], random) for segment in example.segments], example.intent)
