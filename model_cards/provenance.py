"""How a card names the data behind it: benchmarks with their terms, and users' files without their folders."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from slotscribe.corpora.benchmark import Benchmark
from slotscribe.corpora.benchmarks import BENCHMARKS
from slotscribe.files.errors import InputError
from slotscribe.sources.location import locate
from slotscribe.tables.corpus import Corpus


class Origin(NamedTuple):
    name: str
    benchmark: Benchmark[Any] | None = None
    hub_id: str | None = None

    @classmethod
    def of(cls, source: str | os.PathLike[str]) -> Origin:
        with suppress(InputError):  # A corpus that was read from an object, or from a file that is gone.
            location = locate(source, BENCHMARKS)
            if location.kind == "benchmark":
                return cls(location.name, BENCHMARKS[location.place])
            if location.kind == "dataset" and isinstance(location.place, str):
                return cls(location.name, hub_id=location.place)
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
