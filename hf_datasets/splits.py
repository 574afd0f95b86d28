"""A source's own splits, which an export must keep apart."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from slotscribe.corpora.benchmark import SPLITS
from slotscribe.files import hub
from slotscribe.files.errors import InputError
from slotscribe.model_cards.provenance import Origin
from slotscribe.sources.utterances import open_source
from slotscribe.tables.files import folder_files


def split_sources(sources: Iterable[Any], of_tables: bool) -> dict[str, list[Any]]:
    """What to read for each split. A source with no splits, or that names one, is training data."""
    splits: dict[str, list[Any]] = {"train": []}
    for source in sources:
        own = _own_splits(source, of_tables)
        for split, parts in own.items() if len(own) > 1 else [("train", [source])]:
            splits.setdefault(split, []).extend(parts)
    if not splits["train"]:
        raise InputError(f"the source has no train split; name one of {', '.join(list(splits)[1:])} as SOURCE:SPLIT")
    return splits


def _own_splits(source: Any, of_tables: bool) -> dict[str, list[Any]]:
    if isinstance(source, dict) and all(hasattr(split, "features") for split in source.values()):
        return {hub.canonical_split(str(name)): [split] for name, split in source.items()}
    if not isinstance(source, str | os.PathLike):
        return {}
    name = os.fspath(source)
    if Origin.of(source).benchmark:
        return {} if ":" in name else {split: [f"{name}:{split}"] for split in SPLITS}
    if hub.is_dataset_folder(name) or hub.is_hub_id(name):
        return _own_splits(hub.load_splits(name), of_tables)
    return _folder_splits(Path(name), of_tables) if Path(name).is_dir() else {}


def _folder_splits(folder: Path, of_tables: bool) -> dict[str, list[Any]]:
    read = folder_files(folder, None) if of_tables else open_source(folder).files
    # A grammar's list files may lie outside the folder.
    names = {file: _splits_named(os.path.relpath(str(file), folder)) for file in read}
    counts = Counter(split for splits in names.values() for split in splits)
    if not counts.keys() - {"train"} or (all(names.values()) and len(counts) == 1):
        return {}
    for file, splits in names.items():
        if len(splits) != 1:
            cause = "the folder has splits, but this file's path does not name exactly one of train, dev and test"
            raise InputError(f"{cause}; give the files one by one, with `dev=` and `test=`", str(file))
    if of_tables:
        return {split: [file for file in names if split in names[file]] for split in SPLITS if split in counts}
    return {split: [f"{folder}:{split}"] for split in SPLITS if split in counts}


def _splits_named(path: str) -> set[str]:
    return set(SPLITS).intersection(map(hub.canonical_split, re.split(r"[\W_]+", path.lower())))
