"""Decides which of the cells that hold a figure's value it states, and when the match is a coincidence.

Expectation maximisation learns how often each context states each key, and of which entity: the one that the sentence
is about, or another. A figure that states no cell takes its value from the spread of all figures, so a matching 2 is
weak evidence and a matching 37 strong.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotscribe.tables.schema import Schema, key_words
from slotscribe.tables.table import Entity

from ..text.document import Document, Figure
from ..text.tokens import canonical, split

# Units before and after a figure, from the broadest context to the narrowest.
_CONTEXTS = ((0, 1), (1, 1), (1, 2), (2, 3), (2, 5), (4, 6))
_FOCUS, _NEARBY, _FAR, _PAIRED = range(4)
_ROLE_PRIORS = (1.0, 0.3, 0.1, 1.0)
_PAIRED_PRIOR = 0.2
_DISCOUNT = 0.4
_FEW = 2
_SMOOTHING = 4.0
_ROUNDS = 6
_MIN_POSTERIOR = 0.55
_MIN_RATE = 0.03


class Cell(NamedTuple):
    entity: int
    key: str


def match_figures(
    texts: Sequence[tuple[list[Entity], Document]], schema: Schema
) -> list[tuple[list[Cell | None], list[bool]]]:
    """For each text, each figure's cell, and whether the figure claims anything (a plain word may not)."""
    contexts: dict[tuple[str, ...], int] = {}
    labels: dict[tuple[str, int], int] = {}
    figures: list[Figure] = []
    context_ids: list[int] = []
    cells: list[Cell] = []
    rows: list[tuple[int, int, float]] = []
    hints = _Hints(schema)
    for entities, document in texts:
        holders = _Holders(entities, document, schema)
        symbols = ["", "", "", "", *document.symbols]
        for figure, candidates in zip(document.figures, holders.all_candidates(), strict=True):
            own, at = figure.value if figure.options else "", figure.at + 4
            context_ids += [
                contexts.setdefault((own, *symbols[at - before : at + 1 + after]), len(contexts))
                for before, after in (_CONTEXTS if figure.options is None else ((0, 0), *_CONTEXTS[:-1]))
            ]
            for cell, role in candidates.items():
                if prior := _ROLE_PRIORS[role] * hints.prior(document, figure, cell.key, len(entities[cell.entity])):
                    prior = max(prior, _PAIRED_PRIOR) if role == _PAIRED else prior
                    rows.append((len(figures), labels.setdefault((cell.key, role), len(labels)), prior))
                    cells.append(cell)
            figures.append(figure)
    chosen: list[Cell | None] = [None] * len(figures)
    is_claim = [figure.options is None for figure in figures]
    if rows:
        owners, label_ids, priors = (np.array(column) for column in zip(*rows, strict=True))
        ids = np.array(context_ids).reshape(len(figures), -1)
        posteriors, rates, idle = _fit(ids, owners, label_ids, priors, _chances(figures))
        for row in np.flatnonzero((posteriors >= _MIN_POSTERIOR) & (rates >= _MIN_RATE)):
            chosen[owners[row]] = cells[row]
        is_claim = [is_number or rate < 0.2 for is_number, rate in zip(is_claim, idle.tolist(), strict=True)]
    results, start = [], 0
    for _, document in texts:
        end = start + len(document.figures)
        proper = [_is_proper(document, figure) for figure in document.figures]
        results.append((chosen[start:end], [a or b for a, b in zip(is_claim[start:end], proper, strict=True)]))
        start = end
    return results


def _is_proper(document: Document, figure: Figure) -> bool:
    return not document.text[document.starts[figure.at]].islower()


class _Holders:
    """The cells that hold a value, among the entities that a sentence may be about."""

    def __init__(self, entities: list[Entity], document: Document, schema: Schema) -> None:
        self._entities, self._document = entities, document
        self._skipped = {*schema.unstated, *schema.facts}
        self._keys_by_value: dict[int, dict[str, list[str]]] = {}
        sizes = Counter(document.kinds)
        self._kinds = [kind for kind in sizes if kind]
        self._always = {
            entity: _FAR if kind else _FOCUS for entity, kind in enumerate(document.kinds) if sizes[kind] <= _FEW
        }

    def all_candidates(self) -> list[dict[Cell, int]]:
        figures = self._document.figures
        found = [{} if figure.at in self._document.topics else self._candidates(figure) for figure in figures]
        for (left, lefts), (right, rights) in pairwise(zip(figures, found, strict=True)):
            # "44 to 35": two entities hardly match under one key by chance, unless the numbers are tiny.
            if right.at - left.at == 2 and len(left.value + right.value) > 2:
                pairs = list(product(lefts, rights))
                if not any(one.entity == other.entity and lefts[one] == _FOCUS for one, other in pairs):
                    for one, other in pairs:
                        if one.key == other.key and one.entity != other.entity:
                            lefts[one] = rights[other] = _PAIRED
        return found

    def _candidates(self, figure: Figure) -> dict[Cell, int]:
        document = self._document
        before, after = document.around(figure.at)
        roles = self._always | {mention.entity: _NEARBY for mention in before + after}
        roles |= {document.focus(figure.at, kind): _FOCUS for kind in self._kinds}
        values = [figure.value] if figure.options is None else dict.fromkeys(figure.options.values())
        return {
            Cell(entity, key): role
            for entity, role in roles.items()
            if entity is not None
            for value in values
            for key in self._keys(entity).get(value, ())
            if figure.under(key) == value
        }

    def _keys(self, entity: int) -> dict[str, list[str]]:
        if entity not in self._keys_by_value:
            keys = self._keys_by_value[entity] = {}
            for key, value in self._entities[entity].items():
                if key not in self._skipped:
                    keys.setdefault(canonical(value), []).append(key)
        return self._keys_by_value[entity]


class _Hints:
    """What the schema's words say before the corpus has had its say, which matters when the corpus is small."""

    def __init__(self, schema: Schema) -> None:
        self._words = {key: {word for text in texts for word in split(text)} for key, texts in schema.words.items()}
        self._all = set().union(*self._words.values())

    def prior(self, document: Document, figure: Figure, key: str, width: int) -> float:
        if key not in self._words:
            self._words[key] = set()
        words = self._words[key] or set(key_words(key))
        near = document.words[max(0, figure.at - 2) : figure.at + 3]
        following = document.words[figure.at + 1 : figure.at + 2]
        if not words.isdisjoint(following):
            return 0.8
        if figure.options is None and not self._all.isdisjoint(following):
            return 0
        return 0.5 if figure.options else 0.2 if not words.isdisjoint(near) else 0.4 / width


def _chances(figures: list[Figure]) -> NDArray[np.float64]:
    """How likely each figure's value is if it states no cell."""
    counts = Counter(figure.value for figure in figures if figure.is_number)
    total = counts.total() + 100
    return np.array([0.02 if figure.options else (counts[figure.value] + 1) / total for figure in figures])


def _fit(
    contexts: NDArray[np.int64],
    owners: NDArray[np.int64],
    labels: NDArray[np.int64],
    priors: NDArray[np.float64],
    chances: NDArray[np.float64],
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """Each candidate's posterior and its rate in its context, and each figure's rate of stating no cell."""
    count = len(contexts)
    pairs = [np.unique(level[owners] * (labels.max() + 1) + labels, return_inverse=True)[1] for level in contexts.T]
    # Each figure is left out of its own counts, or a context seen once would confirm whatever it matched.
    others = [np.bincount(level)[level] - 1 + _SMOOTHING for level in contexts.T]
    rates, idle = priors, np.full(count, 0.3)
    for _ in range(_ROUNDS):
        totals = np.bincount(owners, rates, count) + idle * chances
        posteriors, unmatched = rates / totals[owners], idle * chances / totals
        rates, idle = priors, np.full(count, 0.3)
        for level, pair, size in zip(contexts.T, pairs, others, strict=True):
            seen = (np.bincount(pair, posteriors)[pair] - posteriors - _DISCOUNT).clip(min=0)
            rates = (seen + _SMOOTHING * rates) / size[owners]
            idle = (np.bincount(level, unmatched)[level] - unmatched + _SMOOTHING * idle) / size + 1e-12
    totals = np.bincount(owners, rates, count) + idle * chances
    return rates / totals[owners], rates, idle
