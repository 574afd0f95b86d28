"""What may come before a sentence, so that its "they", "also" and "that" mean what they meant."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from ...writer.patterns import OPENING, Gist, History
from ...writer.probes import answers
from ...writer.truths import facts_of, fill
from .conditions import Bound, placed
from .units import Sentence
from .wordings import WORD, Usage, Wording

_CLEAR = 0.85  # of the uses of some words after the same kind of sentence, the share that must mean the same row


class Contexts:
    def __init__(
        self, usage: Usage, texts: Sequence[list[Sentence]], claims: Mapping[Sentence, list[tuple[int, Bound]]]
    ) -> None:
        self.usage, self.stack = usage, usage.stack
        self.gists: dict[Sentence, Gist] = {}
        self.repeats: dict[Sentence, int] = {}
        self._own: dict[Sentence, tuple[str, ...]] = {}
        self._seen: dict[Wording, list[set[str]]] = {}
        self._referents: dict[Hashable, Counter[str]] = defaultdict(Counter)
        for text in texts:
            history = History()
            for sentence in text:
                gist = self.gists[sentence] = self._gist(sentence)
                filled = [fill(self.stack, u.slot, u.row, u.other) for u in sentence.units if u.slot]
                claimed = [(bound.condition.probe.formula, bound.row) for _, bound in claims[sentence]]
                facts = facts_of(self.stack, filled, claimed)
                context = self._own[sentence] = history.context(sentence.rows[0], self.stack.series)
                self._referents[usage.gaps[sentence][0].run, *context[1:-1]][context[-1]] += 1
                self.repeats[sentence] = len(facts & history.facts)
                history = history.after(gist, tuple(sentence.rows), facts)

    def allowed(self, sentence: Sentence) -> tuple[tuple[str, ...], ...]:
        """The values that each item of `History.context` may have: those that all its words have followed."""
        wordings = (each for gap in self.usage.gaps[sentence] for each in gap.wordings())
        seen = [self._followed(each) for each in wordings if each.kind == WORD or not each.words]
        found = [set.intersection(*values) for values in zip(*seen, strict=True)]
        if sentence.rows[0] not in sentence.named and self._is_about_one(sentence):
            # With no name, it is about whomever the sentence before was.
            found[1:] = [{value} if self._is_clear(sentence) else set() for value in self._own[sentence][1:]]
        return tuple(tuple(sorted(values)) for values in found)

    def stands_alone(self, sentence: Sentence) -> bool:
        is_named = sentence.named.issuperset(sentence.rows) and bool(sentence.units[0].holders)
        return is_named or OPENING in self.allowed(sentence)[0]

    def _followed(self, wording: Wording) -> list[set[str]]:
        if wording not in self._seen:
            contexts = (self._own[gap.sentence] for gap in self.usage.uses[wording])
            self._seen[wording] = [set(values) for values in zip(*contexts, strict=True)]
        return self._seen[wording]

    def _is_about_one(self, sentence: Sentence) -> bool:
        """Rather than about the whole table, or about a day that it names."""
        slots, outline = [unit.slot for unit in sentence.units if unit.slot], self.stack.outline
        has_names = not outline.period or bool(outline.series)
        return not slots or (has_names and any(slot.formula.scope is None for slot in slots))

    def _is_clear(self, sentence: Sentence) -> bool:
        """Whether the sentence before tells which row it is about, or else its words do: "the hosts"."""
        first, context = self.usage.gaps[sentence][0], self._own[sentence]
        referents = self._referents[first.run, *context[1:-1]]
        if referents[context[-1]] >= _CLEAR * referents.total():
            return True
        claims = (claim for gap in self.usage.gaps[sentence] for claim in self.usage.explanations(gap))
        return any(claim.condition.probe.question in ("label", "spread") for claim in claims)

    def _gist(self, sentence: Sentence) -> Gist:
        slots = [(unit, unit.slot.formula.keys[0]) for unit in sentence.units if unit.slot]
        measure = next((key for unit, key in slots if not unit.holders), "")
        # A date is no name.
        name = next((key for unit, key in slots if unit.holders and "period" not in unit.forms[key]), "")
        is_late = name and sentence.named and sentence.rows[0] not in sentence.named
        return Gist(measure, f"another, then {name}" if is_late else name, self._tone(sentence))

    def _tone(self, sentence: Sentence) -> str:
        for gap in self.usage.gaps[sentence] if sentence not in self.usage.slips else ():
            for condition, *rows in (placed(claim, gap) for claim in self.usage.explanations(gap)):
                if condition.probe.question in ("sign", "top", "bottom"):
                    [answer] = answers(self.stack, condition.probe, *(self.stack.all[[row]] for row in rows))
                    return f"{condition.probe.question} {answer}"
        return ""
