"""Outputs that appear whole or not at all, and never at the cost of a user's other files."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

MANIFEST = ".slotscribe-files"


@contextmanager
def output_file(path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> Iterator[Path]:
    """Yield a temporary path with the same name, which becomes `path` if the block succeeds."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError("the output is a folder; give a file name", path)
    refuse_inputs(path, inputs)
    with _staging(target) as staging:
        yield staging / Path(path).name
        (staging / Path(path).name).replace(target)


@contextmanager
def output_folder(path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> Iterator[Path]:
    """Yield an empty folder, which becomes `path` if the block succeeds.

    An existing folder is replaced only if an earlier call wrote everything in it.
    """
    target = Path(path).resolve()
    check_output_folder(path, inputs)
    with _staging(target) as staging:
        fresh = staging / "new"
        fresh.mkdir()
        yield fresh
        (fresh / MANIFEST).write_text("\n".join(sorted(_files(fresh))) + "\n", encoding="utf-8")
        _refuse_foreign_files(target)
        if target.exists():
            target.rename(staging / "old")
        fresh.rename(target)


def check_output_folder(path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> None:
    """Raise now what `output_folder` would raise after a long job."""
    refuse_inputs(path, inputs)
    _refuse_foreign_files(target := Path(path).resolve())
    with _staging(target):
        pass


def written_files(folder: Path) -> list[str]:
    """The names of the files that `output_folder` put there."""
    manifest = folder / MANIFEST
    return manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []


def refuse_inputs(path: str | os.PathLike[str], inputs: Iterable[object]) -> None:
    """Raise if writing `path` would replace one of `inputs`. Those that are not files or folders do not count."""
    for source in inputs:
        is_file = isinstance(source, str | os.PathLike) and os.path.exists(source)  # noqa: PTH110 (Path can raise)
        if is_file and Path(str(source)).resolve().is_relative_to(Path(path).resolve()):
            raise InputError(f"writing here would destroy the input {source}; choose another output", path)


@contextmanager
def _staging(target: Path) -> Iterator[Path]:
    # Beside the target, because a rename is atomic only within one file system.
    target.parent.mkdir(parents=True, exist_ok=True)
    staging = Path(tempfile.mkdtemp(prefix=f".{target.name}.partial-", dir=target.parent))
    try:
        yield staging
    finally:
        if (staging / "old").exists() and not target.exists():
            (staging / "old").rename(target)
        shutil.rmtree(staging, ignore_errors=True)


def _files(folder: Path) -> set[str]:
    return {
        file.relative_to(folder).as_posix()
        for file in folder.rglob("*")
        if not file.is_dir() and file.name not in (MANIFEST, ".DS_Store") and file.parent.name != "__pycache__"
    }


def _refuse_foreign_files(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise InputError("the output is a file; give a folder name", target)
    if foreign := sorted(_files(target).difference(written_files(target))):
        cause = f"the folder holds files that slotscribe did not write, such as {foreign[0]}; choose a new folder"
        raise InputError(cause, target)
