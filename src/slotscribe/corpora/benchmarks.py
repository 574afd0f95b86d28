"""Every benchmark by name."""

from typing import Any

from . import slot_benchmarks, table_benchmarks
from .benchmark import Benchmark

BENCHMARKS: dict[str, Benchmark[Any]] = {**slot_benchmarks.BENCHMARKS, **table_benchmarks.BENCHMARKS}
