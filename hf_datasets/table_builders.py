"""Builders for the table-to-text benchmarks, all with the same features."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import datasets

from slotscribe.corpora.download import data_folder
from slotscribe.corpora.table_benchmarks import BENCHMARKS
from slotscribe.tables.files import arrow_schema
from slotscribe.tables.stored_form import table_row
from slotscribe.tables.table import Table

from .benchmark_builder import BenchmarkBuilder

FEATURES = datasets.Features.from_arrow_schema(arrow_schema())


def tables_dataset(tables: Iterable[Table]) -> datasets.Dataset:
    rows = [table_row(table, arrow=True) for table in tables]
    return datasets.Dataset.from_dict({name: [row[name] for row in rows] for name in FEATURES}, features=FEATURES)


class _TableBuilder(BenchmarkBuilder, datasets.GeneratorBasedBuilder):
    def __init__(self, **options: Any) -> None:
        super().__init__(BENCHMARKS[self.benchmark], FEATURES, _copy_in_use(self.benchmark), **options)

    def _generate_examples(self, split: str) -> Iterator[tuple[int, dict[str, Any]]]:
        return enumerate(table_row(table, arrow=True) for table in BENCHMARKS[self.benchmark].read_split(split))


class RotoWire(_TableBuilder):
    benchmark = "rotowire"


class E2E(_TableBuilder):
    benchmark = "e2e"


class WikiBio(_TableBuilder):
    benchmark = "wikibio"


def _copy_in_use(benchmark: str) -> str:
    """Part of the cache key, so that rows built from one copy of a corpus are not served for another."""
    if (folder := data_folder()) is None:
        return "pinned"
    files = sorted((folder / benchmark).resolve().glob("*"))
    state = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]
