"""How well the training data attests each word and mention, which says how often new ones will turn up."""

from collections import Counter, defaultdict

from slotscribe.modeling.tagger.lexicon import normalise

from .material import Material, mention_key

# About how many labelled utterances one written template, with its alternatives, is worth.
_PER_TEMPLATE = 3


class Evidence:
    def __init__(self, material: Material) -> None:
        frames = {tuple((*segment.context, segment.label) for segment in row.segments) for row in material.real}
        # Rows that were generated elsewhere repeat a few templates, and tell little more than those.
        worth = min(1, 2 * len(frames) / max(len(material.real), 1))
        self.size = max(len(material.real) * worth + _PER_TEMPLATE * material.written_templates, 1)
        self.counts: dict[str, float] = {}
        """For each normalised word, how often it would occur in `size` utterances, at least once."""
        written = material.generated if material.written_templates or material.listed or not material.real else []
        for examples, scale in ((material.real, worth), (written, self.size / max(len(written), 1))):
            for word, count in Counter(normalise(word) for row in examples for word in row.words()).items():
                self.counts[word] = max(self.counts.get(word, 1), count * scale)
        self.labels_of: dict[str, Counter[str]] = defaultdict(Counter)
        """For each mention's key, its weight under each label."""
        keys = {label: list(map(mention_key, mentions)) for label, mentions in material.mentions.items()}
        for label, mentions in material.mentions.items():
            for key, mention in zip(keys[label], mentions, strict=True):
                self.labels_of[key][label] += mention.weight
        self.singles = {key for key, weights in self.labels_of.items() if weights.total() * worth < 1.5}
        self.novelty = {
            label: len(self.singles.intersection(keys[label]))
            / max(sum(mention.weight for mention in mentions) * worth + 1, len(mentions) + 1)
            for label, mentions in material.mentions.items()
        }
        """For each label, Good and Turing's estimate of the chance that the next mention is a new one."""

    def rarity(self, word: str) -> float:
        """Near 0 for a common word, and 2/3 for one seen once."""
        return 2 / (2 + self.counts.get(normalise(word), 1))
