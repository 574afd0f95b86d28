"""Chunk precision, recall and F1 as the CoNLL-2000 script counts them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np

from slotscribe.files.errors import InputError
from slotscribe.slots.tags import parse_tag


@dataclass(frozen=True)
class Counts:
    gold: int
    predicted: int
    correct: int

    @property
    def precision(self) -> float:
        return self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct / max(self.gold + self.predicted, 1)

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("precision", "recall", "f1", "gold", "predicted", "correct")}

    def _percentages(self) -> str:
        return f"precision: {100 * self.precision:6.2f}%; recall: {100 * self.recall:6.2f}%; FB1: {100 * self.f1:6.2f}"


@dataclass(frozen=True)
class TagScores(Counts):
    """Scores from 0 to 1 over all mentions, and in `labels` for each label. Prints as conlleval's report."""

    tokens: int
    correct_tokens: int
    labels: dict[str, Counts]

    @property
    def accuracy(self) -> float:
        return self.correct_tokens / max(self.tokens, 1)

    def to_dict(self) -> dict[str, Any]:
        labels = {label: counts.to_dict() for label, counts in self.labels.items()}
        return {**super().to_dict(), "accuracy": self.accuracy, "labels": labels}

    def __str__(self) -> str:
        lines = [
            f"processed {self.tokens} tokens with {self.gold} phrases; "
            f"found: {self.predicted} phrases; correct: {self.correct}.",
            f"accuracy: {100 * self.accuracy:6.2f}%; {self._percentages()}",
            *(f"{label:>17}: {counts._percentages()}  {counts.predicted}" for label, counts in self.labels.items()),
        ]
        return "\n".join(lines)


def conll_scores(predictions: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> TagScores:
    """Score one list of tags an utterance, in IOB1, IOB2, BIOES or BILOU."""
    lengths = _equal_lengths(predictions, references)
    ids: dict[str, int] = defaultdict(count().__next__)
    total = int(lengths.sum())
    predicted_tags, gold_tags = (
        np.fromiter(map(ids.__getitem__, chain.from_iterable(side)), np.int32, total)
        for side in (predictions, references)
    )
    parsed = [parse_tag(tag) for tag in ids]
    names = sorted({label for _, label in parsed} | {""})
    numbers = {name: number for number, name in enumerate(names)}
    label_of = np.array([numbers[label] for _, label in parsed], np.int32)
    opens, closes = (np.array([position in kinds for position, _ in parsed], bool) for kinds in ("BS", "ES"))

    def mentions(tags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the mentions' labels, and for each a number made of its first and last token."""
        labels = label_of[tags]
        edge = np.zeros(total + 1, bool)
        edge[1:-1] = (labels[1:] != labels[:-1]) | opens[tags[1:]] | closes[tags[:-1]]
        edge[0] = edge[lengths.cumsum()] = True
        first, last = np.flatnonzero(edge[:-1] & (labels > 0)), np.flatnonzero(edge[1:] & (labels > 0))
        return labels[first], first * total + last

    (predicted, predicted_places), (gold, gold_places) = mentions(predicted_tags), mentions(gold_tags)
    _, in_predicted, in_gold = np.intersect1d(predicted_places, gold_places, assume_unique=True, return_indices=True)
    correct = gold[in_gold][gold[in_gold] == predicted[in_predicted]]
    table = np.array([np.bincount(side, minlength=len(names)) for side in (gold, predicted, correct)]).T.tolist()
    labels = {name: Counts(*counts) for name, counts in zip(names, table, strict=True) if name}
    return TagScores(len(gold), len(predicted), len(correct), total, int((predicted_tags == gold_tags).sum()), labels)


def _equal_lengths(predictions: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> np.ndarray:
    if len(predictions) != len(references):
        raise InputError(f"{len(predictions)} predictions have {len(references)} references")
    if len(references) and (isinstance(predictions[0], str) or isinstance(references[0], str)):
        raise InputError("expected a list of tags for each utterance, not one flat list")
    predicted, gold = (np.fromiter(map(len, side), np.int64, len(side)) for side in (predictions, references))
    if len(wrong := np.flatnonzero(predicted != gold)):
        row = wrong[0]
        raise InputError(f"utterance {row + 1} has {predicted[row]} predicted tags and {gold[row]} gold ones")
    return gold
