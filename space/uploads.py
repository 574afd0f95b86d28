"""A visitor's file, made safe to hand to readers that also take folders, benchmarks and Hub ids."""

from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory

from slotscribe import InputError

from . import limits


@contextmanager
def opened(upload: str, suffixes: Sequence[str]) -> Iterator[Path]:
    """Yield a copy that is alone in the working folder, so that messages name it and no path of the server.

    It changes the process's folder, so it is for confined jobs.
    """
    file = Path(upload)
    if file.suffix.lower() not in suffixes or not file.is_file():
        raise InputError(f"upload a file whose name ends in {', '.join(suffixes)}", file.name)
    limits.at_most(limits.UPLOAD_BYTES, file.stat().st_size, "bytes", file.name)
    with TemporaryDirectory(prefix="slotscribe-") as folder:
        copyfile(file, Path(folder, file.name))
        with chdir(folder):
            yield Path(file.name)
