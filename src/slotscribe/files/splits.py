"""What a split is: its names, and which files of a folder belong to it."""

import re
from pathlib import Path

SPLITS = ("train", "dev", "test")


def canonical_split(name: str) -> str:
    return "dev" if name in ("valid", "validation", "val") else name


def splits_named(file: Path, folder: Path) -> set[str]:
    """Those of `SPLITS` that are words of the file's path. The outermost part decides: `train/test_drives.csv`."""
    named = (_words(part).intersection(SPLITS) for part in file.relative_to(folder).parts)
    return next(filter(None, named), set())


def folder_files(folder: Path, split: str | None = None, any_depth: bool = True) -> list[Path]:
    """The files that are not hidden, in name order. Without `any_depth`, only a split's own sub-folder is entered."""
    files = []
    for parent, folders, names in folder.walk():
        folders[:] = [
            name for name in folders if name[0] != "." and (any_depth or canonical_split(name.lower()) in SPLITS)
        ]
        files += [parent / name for name in names if not name.startswith((".", "~$")) and (parent / name).is_file()]
    return sorted(file for file in files if split is None or _is_in(canonical_split(split.lower()), file, folder))


def _is_in(split: str, file: Path, folder: Path) -> bool:
    return split in (splits_named(file, folder) if split in SPLITS else _words(str(file.relative_to(folder))))


def _words(name: str) -> set[str]:
    return {canonical_split(word) for word in re.split(r"[\W_]+", name.lower())}
