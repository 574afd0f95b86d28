"""Which runs a study is made of."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from slotscribe.files.errors import InputError
from slotscribe.slots.grammar.distributions import CONDITIONS, DISTRIBUTIONS
from slotscribe.slots.grammar.extraction import extract_grammar
from slotscribe.slots.labelled_corpus import LabelledCorpus

from .data import Packed, pack, with_all_splits
from .runs import LENGTH_ZIPF, RECIPE, Run, Training

ALL = "all"
SIZES = (10, 50, 200, 1000, ALL)
TEMPLATE_COUNTS = (10, 25, 50, 100, 250, 500, 1000, ALL)

type Amounts = Sequence[int | str]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Planner:
    """Makes the runs of one corpus."""

    corpus: LabelledCorpus
    packed: Packed

    @classmethod
    def of(cls, corpus: LabelledCorpus) -> Self:
        whole = with_all_splits(corpus)
        return cls(whole, pack(whole))

    def curve(self, sizes: Amounts, conditions: Sequence[str], seeds: Iterable[int], training: Training) -> list[Run]:
        _check_names(conditions, (*CONDITIONS, LENGTH_ZIPF, RECIPE))
        if training.generated_dev and not DISTRIBUTIONS.keys() >= set(conditions):
            raise InputError(f"a generated dev set needs conditions without real rows: {', '.join(DISTRIBUTIONS)}")
        fitting = self._within(sizes, len(self.corpus.train), "training utterances")
        return [
            Run(self.packed, condition, size, seed, training)
            for seed in seeds
            for size in fitting
            for condition in dict.fromkeys(conditions)
        ]

    def templates(self, counts: Amounts, distribution: str, seeds: Iterable[int], training: Training) -> list[Run]:
        _check_names([distribution], tuple(DISTRIBUTIONS))
        train = self.corpus.train
        fitting = self._within(counts, len(extract_grammar(train).templates), "templates")
        return [
            Run(self.packed, distribution, len(train), seed, training, count) for seed in seeds for count in fitting
        ]

    def _within(self, amounts: Amounts, most: int, what: str) -> list[int]:
        if not amounts or any(each != ALL and not (isinstance(each, int) and each > 0) for each in amounts):
            raise InputError(f"numbers of {what} must be whole, above 0, or {ALL!r}; got {list(amounts)}")
        numbers = [most if each == ALL else int(each) for each in amounts]
        if max(numbers) > most:
            logger.info("%s has %s %s, so larger numbers run at that.", self.corpus.name, f"{most:,}", what)
        return sorted({min(number, most) for number in numbers})


def _check_names(names: Sequence[str], known: Sequence[str]) -> None:
    for name in names or [""]:
        if name not in known:
            raise InputError(f"no condition {name!r}; there are {', '.join(known)}")
