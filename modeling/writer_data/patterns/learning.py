"""From the sentences of a corpus to a writer's patterns."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import reduce
from operator import or_

from slotscribe.checking.text.tokens import FUNCTION_WORDS
from slotscribe.facts.lexicon import EXTREMES
from slotscribe.tables.schema import Schema

from ...writer.patterns import Need, Part, Pattern, Patterns, Slot
from ...writer.probes import AMOUNTS, Condition
from ...writer.stack import Stack
from .conditions import Bound, Conditions, placed, topic_of
from .contexts import Contexts
from .cues import SENSES
from .doubts import add_doubts
from .questions import questions
from .slips import find_slips
from .units import Sentence, Unit
from .wordings import WORD, Usage

logger = logging.getLogger(__name__)

_MOST_SENTENCES = 5000
_FEW_USES = 5
_CLAIMS = ("sign", "top", "bottom", "label", *AMOUNTS)


class Learner:
    """Finds what is in doubt at once, and makes the patterns when the vocabulary has its tokens."""

    def __init__(self, stack: Stack, texts: Sequence[list[Sentence]], schema: Schema, keys: Sequence[str]) -> None:
        self.stack = stack
        sentences = [sentence for text in texts for sentence in text]
        self.texts = texts[:: len(sentences) // _MOST_SENTENCES + 1]
        sentences = [sentence for text in self.texts for sentence in text]
        slots = (unit.slot for sentence in sentences for unit in sentence.units if unit.slot)
        self.usage = Usage(stack, sentences, questions(stack, slots))
        self.usage.leave_out(find_slips(self.usage))
        # A word used once or twice could mean anything, but a small corpus has few others.
        unexplained = add_doubts(self.usage, schema, keys, least_uses=min(3, 1 + len(texts) // 50))
        if unexplained:
            named = ", ".join(f"{wording!r} ({count:,})" for wording, count in unexplained.most_common(20))
            more = f" and {len(unexplained) - 20:,} more" * (len(unexplained) > 20)
            logger.warning("No fact in the tables explains these wordings, so they are not written: %s%s", named, more)
        if self.usage.slips:
            example = min(self.usage.slips, key=lambda sentence: sentence.table)
            said = example.text[example.units[0].start : example.units[-1].end]
            count = len(self.usage.slips)
            logger.info("%d sentences are left out as unlike the others with their words, such as %r.", count, said)

    def patterns(self, slots: list[Slot], tokens: dict[Unit, int]) -> Patterns:
        conditions, numbers, topics = Conditions(self.usage), dict[Condition, int](), dict[Hashable, int]()
        claims = {s: [] if s in self.usage.slips else list(self._claims(s)) for s in self.usage.gaps}
        contexts = Contexts(self.usage, self.texts, claims)

        def need(bound: Bound, rows: list[int]) -> Need:
            return Need(
                numbers.setdefault(bound.condition, len(numbers)), rows.index(bound.row), rows.index(bound.other)
            )

        most = reduce(or_, (Counter(map(topic_of, text)) for text in self.texts))
        found: dict[Pattern, None] = {}
        for sentence, gaps in self.usage.gaps.items():
            if sentence.doubts or not all(unit in tokens for unit in sentence.units):
                continue
            rows, wordings = sentence.rows, [each for gap in gaps for each in gap.wordings() if each.kind == WORD]
            needs, wishes = ([need(bound, rows) for bound in bounds] for bounds in conditions.of(sentence))
            parts = (
                Part(tokens[u], rows.index(u.row), rows.index(u.other)) if u.slot else Part(tokens[u])
                for u in sentence.units
            )
            pattern = Pattern(
                tuple(parts),
                tuple(sorted(needs)),
                tuple(sorted(wishes)),
                tuple((at, need(bound, rows)) for at, bound in claims[sentence]),
                contexts.allowed(sentence),
                contexts.gists[sentence],
                topics.setdefault(topic_of(sentence), len(topics)),
                most[topic_of(sentence)],
                contexts.repeats[sentence],
                int(any(len(self.usage.uses[each]) < _FEW_USES for each in wordings)),
                contexts.stands_alone(sentence),
            )
            found[pattern] = None
        return Patterns(self.stack.outline, slots, list(numbers), list(found))

    def _claims(self, sentence: Sentence) -> Iterator[tuple[int, Bound]]:
        """For each condition, the word that says it: an English one that is known to, or else the rarest."""
        usage, options = self.usage, []
        for gap in usage.gaps[sentence]:
            anyone = usage.finding(gap.frame).explanations
            for unit, word in zip(gap.units, gap.run.words, strict=True):
                for rank, claim in enumerate(usage.finding(gap.word(word)).explanations):
                    is_telling = word in SENSES or (claim not in anyone and word not in FUNCTION_WORDS)
                    if word[0].isalnum() and is_telling and claim.condition.probe.question in _CLAIMS:
                        is_rank = claim.condition.probe.question in ("top", "bottom")
                        merit = word not in SENSES, is_rank != (word in EXTREMES), rank, usage.counts[word]
                        options.append((merit, sentence.units.index(unit), placed(claim, gap)))
        taken = Counter[Hashable]()
        for _, at, bound in sorted(options, key=lambda option: option[:2]):
            about = frozenset(bound.condition.probe.formula.keys), bound.row
            if not taken[at] and not taken[about]:
                taken.update([at, about])
                yield at, bound
