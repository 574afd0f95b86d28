"""Builders for the slot-tagging benchmarks, and utterances as `datasets` objects."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import datasets
import pyarrow as pa
from datasets.builder import Key

from slotscribe.corpora import media
from slotscribe.corpora.slot_benchmarks import BENCHMARKS
from slotscribe.files.splits import SPLITS
from slotscribe.slots import arrow
from slotscribe.slots.arrow import Layout
from slotscribe.slots.grammar.distributions import CONDITIONS
from slotscribe.slots.subsets import subset
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.generation import generate

from .benchmark_builder import BenchmarkBuilder


def utterances_dataset(utterances: Iterable[Utterance], labels: Iterable[str] = ()) -> datasets.Dataset:
    """`labels` are numbered along with those that occur, so that several splits can share their `ClassLabel`."""
    rows = list(utterances)
    layout = Layout.of(rows) | Layout(frozenset(labels))
    return arrow.to_dataset(arrow.to_batches(rows, layout), layout)


@dataclass
class SlotConfig(datasets.BuilderConfig):
    """The name says how `train` is made. `dev` and `test` are always the benchmark's own."""

    subset_size: int | None = None
    """How many real training utterances to start from; all, if None."""
    n: int = 20_000
    seed: int = 0


class _SlotBuilder(BenchmarkBuilder, datasets.ArrowBasedBuilder):
    BUILDER_CONFIG_CLASS = SlotConfig
    BUILDER_CONFIGS: ClassVar = [SlotConfig(name=name, version=datasets.Version("1.0.0")) for name in CONDITIONS]
    DEFAULT_CONFIG_NAME = "original"

    def __init__(self, **options: Any) -> None:
        # The features name every label, so the corpus must be read first.
        self.real = {split: self._read(split, options.get("data_dir")) for split in SPLITS}
        self.layout = Layout.of(row for rows in self.real.values() for row in rows)
        spelled = repr([[(row.text, row.ner_tags, row.intent) for row in rows] for rows in self.real.values()])
        digest = hashlib.sha256(spelled.encode()).hexdigest()[:16]
        features = datasets.Features.from_dict(self.layout.features())
        super().__init__(BENCHMARKS[self.benchmark], features, digest, **options)

    def _read(self, split: str, folder: str | None) -> list[Utterance]:
        return list(BENCHMARKS[self.benchmark].read_split(split))

    def _generate_tables(self, split: str) -> Iterator[tuple[Key, pa.Table]]:
        rows, config = self.real[split], self.config
        if split == "train" and config.subset_size is not None:
            rows = subset(rows, config.subset_size, config.seed)
        if split != "train" or config.name == "original":
            return arrow.keyed_tables(arrow.to_batches(rows, self.layout))
        generated = generate(rows, n=config.n, distribution=config.name, seed=config.seed)
        generated.layout = self.layout
        return arrow.keyed_tables(generated.batches())


class Atis(_SlotBuilder):
    benchmark = "atis"


class M2M(_SlotBuilder):
    benchmark = "m2m"


class Snips(_SlotBuilder):
    benchmark = "snips"


class Snips70(_SlotBuilder):
    benchmark = "snips70"


class Media(_SlotBuilder):
    """`data_dir` names the folder of your licensed copy, unless SLOTSCRIBE_DATA holds it as `media`."""

    benchmark = "media"

    def _read(self, split: str, folder: str | None) -> list[Utterance]:
        return media.read_split(split, Path(folder) if folder else None)
