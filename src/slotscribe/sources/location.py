"""The one resolver of SOURCE and TABLES: what a name or an object stands for, and which split of it."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from slotscribe.files import hub
from slotscribe.files.errors import InputError
from slotscribe.files.splits import SPLITS, canonical_split, splits_named

_NAME_CONFIG_SPLIT = re.compile(r"(.+?)(?::([\w.-]+))??(?::([\w.-]+))?", re.DOTALL)


@dataclass(frozen=True)
class Location:
    kind: Literal["file", "folder", "dataset", "benchmark", "object"]
    place: Any
    """A `Path`, a Hub id, a benchmark's name, or the user's object. A dataset is a `Path`, an id or a `DatasetDict`."""
    name: str
    """As it was given, for messages."""
    split: str | None = None
    config: str | None = None

    def with_split(self, split: str | None) -> Location:
        whole = self.name.rpartition(":")[0] if self.split else self.name
        return replace(self, name=f"{whole}:{split}" if split else whole, split=split)

    def datasets(self) -> dict[str, Any]:
        """The `datasets.Dataset` of the split, or of every split."""
        loaded = self.place if isinstance(self.place, dict) else hub.load_splits(self.place, self.config)
        splits = {canonical_split(str(name)): dataset for name, dataset in loaded.items()}
        if self.split and self.split not in splits:
            raise InputError(f"no split {self.split!r}; the splits are {', '.join(splits)}", self.place)
        return {self.split: splits[self.split]} if self.split else splits

    @property
    def dataset_folders(self) -> list[Path]:
        """The folder of a dataset on disk, which no output may replace."""
        return [self.place] if self.kind == "dataset" and isinstance(self.place, Path) else []

    def own_splits(self, data_files: Callable[[Location], list[Path]], whole: bool = False) -> dict[str, Any]:
        """A source for each split that this one has, and none if it names a split.

        `data_files` lists what a reader takes from a folder. With `whole`, every such file must be in a split.
        """
        if self.split or self.kind in ("file", "object"):
            return {}
        if self.kind == "dataset":
            return self.datasets()
        found = SPLITS if self.kind == "benchmark" else _folder_splits(self.place, data_files(self), whole)
        return {split: self.with_split(split) for split in SPLITS if split in found}


def locate(source: Any, benchmarks: Collection[str]) -> Location:
    """A path that exists comes first, then one of `benchmarks`, a local name with a split, and a Hub id."""
    if isinstance(source, Location):
        return source
    name = source_name(source)
    if not isinstance(source, str | os.PathLike):
        has_splits = isinstance(source, dict) and source and all(hasattr(each, "features") for each in source.values())
        return Location("dataset" if has_splits else "object", source, name)
    # `os.path` says no where `Path` raises, as on a whole text that was given for a name.
    if os.path.isdir(name):  # noqa: PTH112
        return Location("dataset" if hub.is_dataset_folder(Path(name)) else "folder", Path(name), name)
    if os.path.exists(name):  # noqa: PTH110
        return Location("file", Path(name), name)
    if len(name) < 4096 and (parts := _NAME_CONFIG_SPLIT.fullmatch(name)):
        place, config, split = parts[1], parts[2], parts[3] and canonical_split(parts[3])
        if isinstance(source, str) and place in benchmarks and not config:
            return Location("benchmark", place, name, split)
        if os.path.isdir(folder := name.rpartition(":")[0]) and not hub.is_dataset_folder(Path(folder)):  # noqa: PTH112
            return Location("folder", Path(folder), name, split)
        if os.path.isdir(place) and hub.is_dataset_folder(Path(place)):  # noqa: PTH112
            return Location("dataset", Path(place), name, split, config)
        if hub.is_hub_id(place):
            return Location("dataset", place, name, split, config)
    raise InputError(f"no such file or folder, and not a benchmark ({', '.join(benchmarks)})", name[:200])


def local_paths(sources: Iterable[Any], benchmarks: Collection[str]) -> list[Path]:
    """The files and folders that these sources name, with or without a split."""
    return [place for source in sources if isinstance(place := locate(source, benchmarks).place, Path)]


def source_name(source: Any) -> str:
    if isinstance(source, Location):
        return source.name
    return os.fspath(source) if isinstance(source, str | os.PathLike) else type(source).__name__


def _folder_splits(folder: Path, files: list[Path], whole: bool) -> set[str]:
    named = {file: splits_named(file, folder) for file in files}
    found = set().union(*named.values())
    if found <= {"train"} and not all(named.values()):
        return set()
    for file, splits in named.items():
        if len(splits) > 1 or (whole and not splits):
            cause = "the folder has splits, but this file's path does not name exactly one of train, dev and test"
            raise InputError(f"{cause}; give the files one by one, with `dev=` and `test=`", file)
    return found
