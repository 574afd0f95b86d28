"""Outputs that appear whole or not at all, and never at the cost of a user's other files."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError

MANIFEST = ".slotscribe-files"
_STAGING = ".slotscribe-partial-"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def output_file(path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> Iterator[Path]:
    """Yield a temporary path with the same name, which becomes `path` if the block succeeds."""
    target = Path(path).resolve()
    if target.is_dir():
        raise InputError("the output is a folder; give a file name", path)
    refuse_inputs(path, inputs)
    with _staging(target.parent, path) as staging:
        yield (fresh := staging / Path(path).name)
        _keep_permissions(target, fresh)
        fresh.replace(target)


@contextmanager
def output_folder(path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> Iterator[Path]:
    """Yield an empty folder, which becomes `path` if the block succeeds.

    An existing folder is replaced only if an earlier call wrote everything in it.
    """
    target = Path(path).resolve()
    check_output_folder(path, inputs)
    with _staging(target if _must_stay(target) else target.parent, path) as staging:
        (fresh := staging / "new").mkdir()
        yield fresh
        (fresh / MANIFEST).write_text("\n".join(sorted(_files(fresh))) + "\n", encoding="utf-8")
        _refuse_foreign_files(target)
        _keep_permissions(target, fresh)
        if staging.parent == target:
            (old := staging / "old").mkdir()
            moves = [(entry, old / entry.name) for entry in target.iterdir() if entry != staging]
            _move_all(moves + [(entry, target / entry.name) for entry in fresh.iterdir()])
        else:
            _move_all([(target, staging / "old")] * target.exists() + [(fresh, target)])


def check_output_folder(path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> None:
    """Raise now what `output_folder` would raise after a long job."""
    refuse_inputs(path, inputs)
    _refuse_foreign_files(target := Path(path).resolve())
    with _staging(target if _must_stay(target) else target.parent, path):
        pass


def written_files(folder: Path) -> list[str]:
    """The names of the files that `output_folder` put there."""
    manifest = folder / MANIFEST
    return manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []


def refuse_inputs(path: str | os.PathLike[str], inputs: Iterable[object]) -> None:
    """Raise if writing `path` would replace one of `inputs`, or a file in one. Only files and folders count."""
    target = Path(path)
    for source in inputs:
        is_file = isinstance(source, str | os.PathLike) and os.path.exists(source)  # noqa: PTH110 (Path can raise)
        if is_file and target.exists() and _overlap(Path(str(source)), target):
            raise InputError(f"writing here would destroy the input {source}; choose another output", path)


def _overlap(source: Path, target: Path) -> bool:
    # Not by name: on macOS and Windows, Data.jsonl is data.jsonl.
    inner, outer = (target, source) if target.is_file() else (source, target)
    return any(map(outer.samefile, [inner, *inner.resolve().parents]))


def _must_stay(folder: Path) -> bool:
    """A mount point cannot be renamed, and a shell would be left in the old copy of its folder."""
    return folder.exists() and (os.path.ismount(folder) or folder.samefile(Path.cwd()))


@contextmanager
def _staging(parent: Path, output: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a hidden folder in `parent`, as a rename is atomic only within one file system. Errors name `output`."""
    try:
        with suppress(FileExistsError):  # The next line says it better: "Not a directory".
            parent.mkdir(parents=True)
        staging = Path(tempfile.mkdtemp(prefix=_STAGING, dir=parent))
    except OSError as error:
        raise _not_written(error, output) from None
    try:
        yield staging
    except OSError as error:
        places = [str(place) for place in (error.filename, error.filename2) if place]
        if any(staging.name in place for place in places) or (not places and error.errno in _NO_ROOM):
            raise _not_written(error, output) from None
        raise
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _not_written(error: OSError, output: str | os.PathLike[str]) -> OSError:
    return OSError(error.errno, f"not written: {os.strerror(error.errno or errno.EIO)}", os.fspath(output))


def _keep_permissions(earlier: Path, fresh: Path) -> None:
    if earlier.exists():
        with suppress(OSError):  # Some file systems have none to set.
            shutil.copymode(earlier, fresh)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """If one move fails or is interrupted, undo the others."""
    try:
        for source, destination in moves:
            source.rename(destination)
    except BaseException:
        for source, destination in reversed(moves):
            if destination.exists() and not source.exists():
                destination.rename(source)
        raise


def _files(folder: Path) -> set[str]:
    names = (file.relative_to(folder) for file in folder.rglob("*") if not file.is_dir())
    return {
        name.as_posix()
        for name in names
        if name.name not in (MANIFEST, ".DS_Store")
        and name.parent.name != "__pycache__"
        and not name.parts[0].startswith(_STAGING)
    }


def _refuse_foreign_files(target: Path) -> None:
    if not target.exists():
        return
    if not target.is_dir():
        raise InputError("the output is a file; give a folder name", target)
    if foreign := sorted(_files(target).difference(written_files(target))):
        cause = f"the folder holds files that slotscribe did not write, such as {foreign[0]}; choose a new folder"
        raise InputError(cause, target)
