"""How a card names the data behind it: benchmarks with their terms, and users' files without their folders."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from slotscribe.corpora import slot_benchmarks, table_benchmarks
from slotscribe.corpora.benchmark import Benchmark
from slotscribe.files import hub
from slotscribe.tables.corpus import Corpus

BENCHMARKS: dict[str, Benchmark[Any]] = {**slot_benchmarks.BENCHMARKS, **table_benchmarks.BENCHMARKS}


class Origin(NamedTuple):
    name: str
    benchmark: Benchmark[Any] | None = None
    hub_id: str | None = None

    @classmethod
    def of(cls, source: str | os.PathLike[str]) -> Origin:
        if isinstance(source, str) and not Path(source).exists():
            if (first := source.partition(":")[0]) in BENCHMARKS:
                return cls(source, BENCHMARKS[first])
            if hub.is_hub_id(source):
                return cls(source, hub_id=first)
        path = Path(os.path.abspath(source))  # noqa: PTH100 (a link keeps its own name)
        return cls("a folder" if path == Path.home() else path.name)


def origins(sources: Iterable[Any]) -> list[Origin]:
    found: list[Origin] = []
    for source in sources:
        if isinstance(source, Corpus):
            found += map(Origin.of, source.name.split(" + "))
        elif isinstance(source, str | os.PathLike):
            found.append(Origin.of(source))
        elif isinstance(source, list | tuple) and all(isinstance(each, str | os.PathLike) for each in source):
            found += origins(source)
        else:
            found.append(Origin(type(source).__name__))
    return list(dict.fromkeys(found))
