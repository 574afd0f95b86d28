"""The tokens of a writer with patterns, and its training texts in those tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...writer.layout import END, SPECIAL_TOKENS, STOP, SUPPORTED, UNK, UNSUPPORTED, Role, pack
from ...writer.patterns import Slot
from ...writer.stack import Stack
from ...writer.truths import fill
from ...writer.vocabulary import Copy, Vocabulary
from .units import Sentence, Unit


def with_tokens(vocabulary: Vocabulary, sentences: Sequence[Sentence], most: int) -> tuple[Vocabulary, list[Slot]]:
    slots = list(dict.fromkeys(unit.slot for sentence in sentences for unit in sentence.units if unit.slot))
    counts = Counter(token for _, token in _tokens(sentences, slots))
    words = [token for token, _ in counts.most_common() if isinstance(token, str)][:most]
    copies = sorted(token for token in counts if isinstance(token, Copy))
    return replace(vocabulary, words=list(dict.fromkeys([*SPECIAL_TOKENS, *words])), copies=copies), slots


def token_ids(vocabulary: Vocabulary, sentences: Sequence[Sentence], slots: list[Slot]) -> dict[Unit, int]:
    """Of the units that the vocabulary has."""
    ids = vocabulary.token_ids
    return {unit: ids[token] for unit, token in _tokens(sentences, slots) if token in ids}


def labels(stack: Stack, text: Sequence[Sentence], tokens: dict[Unit, int], size: int) -> list[int]:
    found = []
    for sentence in text:
        ids = []
        for unit in sentence.units:
            token = tokens.get(unit, UNK)
            if unit.slot and token != UNK:
                filled = fill(stack, unit.slot, unit.row, unit.other)
                token = pack(token, *stack.place(filled.cell), size) if filled else UNK
            ids.append(token)
        found += [UNSUPPORTED if sentence.doubts or UNK in ids else SUPPORTED, *ids, STOP]
    return [*found, END]


def _tokens(sentences: Sequence[Sentence], slots: list[Slot]) -> Iterator[tuple[Unit, str | Copy]]:
    numbers = {slot: str(number) for number, slot in enumerate(slots)}
    for sentence in sentences:
        for at, unit in enumerate(sentence.units):
            space = sentence.text[unit.start - 1] if unit.start else " "
            if unit.slot:
                yield unit, Copy(unit.slot.formula.keys[0], Role.ANY, space.isspace(), form=numbers.get(unit.slot, ""))
            else:
                # A line with no stop, such as a headline, keeps its break.
                yield unit, ("\n" if space == "\n" and at else " " * space.isspace()) + sentence.words(unit)
