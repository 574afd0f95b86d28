"""What a recipe learns from: real examples, generated ones, and value lists."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from slotscribe.files.errors import InputError
from slotscribe.modeling.tagger.lexicon import entry_key
from slotscribe.slots.grammar.distributions import AUGMENTED
from slotscribe.slots.grammar.generated import Generated
from slotscribe.slots.grammar.grammar import Mention, Template
from slotscribe.slots.grammar.syntax import slot_text
from slotscribe.slots.utterance import Utterance
from slotscribe.slots.words import split_words
from slotscribe.sources.grammars import Sources

from .segments import Example

ORIGINAL = "original"


@dataclass
class TrainingData:
    real: list[Example]
    generated: list[Example]
    mentions: dict[str, list[Mention]]
    """By label: those of the labelled utterances, and the entries of the lists."""
    listed: set[str]
    """The keys of the entries of the lists that the user gave."""
    catalogued: set[str]
    """The labels of utterances for which the user gave a list, unless written templates show how lists are used."""
    written_templates: int

    @classmethod
    def of(cls, sources: Sources, distribution: str, n: int, seed: int) -> TrainingData:
        given = sources.grammar
        if distribution == ORIGINAL and not sources.utterances:
            raise InputError("the distribution 'original' trains on labelled utterances, and the sources hold none")
        grammar = sources.combined()
        real = sources.utterances if distribution == ORIGINAL or distribution.startswith(AUGMENTED) else []
        generated: Iterable[Utterance] = [] if distribution == ORIGINAL else Generated(grammar, n, distribution, seed)
        # One short template a label finds the same mentions as the thousands that a corpus has.
        labels = sorted({span.label for row in sources.utterances for span in row.spans})
        slots = [Template(slot_text(label)) for label in labels]
        mentions = replace(grammar, templates=given.templates + slots).mentions()
        seen = {row.text[span.start : span.end] for row in sources.utterances for span in row.spans}
        entries = [entry for values in given.lists.values() if isinstance(values, list) for entry in values]
        entries += [mention for values in mentions.values() for mention in values if mention.text not in seen]
        real_examples, generated_examples = ([Example.of(r) for r in rows if r.tokens] for rows in (real, generated))
        if not real_examples and not generated_examples:
            raise InputError("there is nothing to train on: the sources hold no words")
        catalogued = set() if given.templates else {name for name, values in given.lists.items() if values}
        listed = set(map(mention_key, entries))
        return cls(real_examples, generated_examples, mentions, listed, catalogued, len(given.templates))

    def labels(self) -> set[str]:
        found = {segment.label for example in self.real + self.generated for segment in example.segments}
        return (found - {""}) | set(self.mentions)

    def intents(self) -> list[str]:
        return sorted({example.intent for example in self.real + self.generated if example.intent is not None})

    def value_lists(self) -> dict[str, dict[str, str | None]]:
        """An entry of a given list with no value of its own stands for its own spelling."""
        lists: dict[str, dict[str, str | None]] = {}
        for label, mentions in sorted(self.mentions.items()):
            entries = lists[label] = {}
            for mention in sorted(mentions, key=lambda mention: (mention.value is not None, mention.weight)):
                key = mention_key(mention)
                entries[key] = mention.text if mention.value is None and key in self.listed else mention.value
        return lists


def mention_key(mention: Mention) -> str:
    return entry_key(split_words(" ".join(mention.tokens)))
