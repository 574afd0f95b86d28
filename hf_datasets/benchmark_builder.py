"""What the builders of both jobs share."""

from typing import Any, ClassVar

import datasets

from slotscribe.corpora.benchmark import Benchmark
from slotscribe.files.splits import SPLITS, canonical_split


class BenchmarkBuilder(datasets.DatasetBuilder):
    VERSION = datasets.Version("1.0.0")
    benchmark: ClassVar[str]

    def __init__(self, about: Benchmark[Any], features: datasets.Features, digest: str, **options: Any) -> None:
        """`digest` tells one copy of the corpus from another, and keys the cache."""
        self._about = datasets.DatasetInfo(
            about.description, homepage=about.homepage, license=about.terms, features=features
        )
        super().__init__(**{"dataset_name": self.benchmark, "hash": digest, **options})

    def as_dataset(self, split: Any = None, **options: Any) -> Any:
        return super().as_dataset(canonical_split(str(split)) if isinstance(split, str) else split, **options)

    def _info(self) -> datasets.DatasetInfo:
        return self._about

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(split, {"split": split}) for split in SPLITS]
