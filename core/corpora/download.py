"""A benchmark's files: from the folder that SLOTSCRIBE_DATA names, or downloaded once and checked."""

import hashlib
import os
import shutil
import tarfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from ..errors import InputError
from ..outputs import output_file

MAX_BYTES = 2_000_000_000
TIMEOUT_SECONDS = 30

_ADVICE = "or set SLOTSCRIBE_DATA to a folder that holds the corpus"


@dataclass(frozen=True, slots=True)
class CorpusFile:
    path: str
    """Where the file lies under SLOTSCRIBE_DATA."""
    url: str
    checksum: str
    """Of what `url` serves: a git blob id (40 hex digits) or a SHA-256 (64)."""
    member: str | None = None
    """The file's name in the tar archive, if `url` serves one."""


def github_url(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{quote(path)}"


def data_folder() -> Path | None:
    return Path(folder).expanduser() if (folder := os.environ.get("SLOTSCRIBE_DATA")) else None


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "slotscribe"


def fetch(file: CorpusFile) -> Path:
    """Return the file's place on disk. A user's own copy is taken unchecked, as it may be rebuilt or corrected."""
    if folder := data_folder():
        if not (folder / file.path).is_file():
            raise InputError("not in the folder that SLOTSCRIBE_DATA names; add it, or unset that", folder / file.path)
        return folder / file.path
    cache = cache_folder() / file.checksum
    download = cache / ("archive" if file.member else Path(file.path).name)
    if not download.is_file() or _checksum(download, like=file.checksum) != file.checksum:
        _download(file, download)
    if file.member is None:
        return download
    unpacked = cache / Path(file.path).name
    if not unpacked.is_file():
        with tarfile.open(download) as archive, output_file(unpacked) as partial, partial.open("wb") as out:
            member = archive.extractfile(file.member)
            assert member is not None
            shutil.copyfileobj(member, out)
    return unpacked


def _checksum(path: Path, like: str) -> str:
    digest = hashlib.sha256() if len(like) == 64 else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: digest).hexdigest()


def _download(file: CorpusFile, target: Path) -> None:
    import requests
    from tqdm import tqdm

    try:
        response = requests.get(file.url, stream=True, timeout=TIMEOUT_SECONDS)
    except requests.RequestException:
        raise InputError(f"cannot reach the server; check the network, {_ADVICE}", file.url) from None
    with response, output_file(target) as partial:
        if not response.ok:
            raise InputError(f"the server answered {response.status_code}; try again later, {_ADVICE}", file.url)
        with partial.open("wb") as out, tqdm(desc=file.path, unit="B", unit_scale=True, disable=None) as progress:
            try:
                for chunk in response.iter_content(1 << 16):
                    progress.update(out.write(chunk))
                    if out.tell() > MAX_BYTES:
                        break
            except requests.RequestException:
                raise InputError(f"the download was cut off; try again, {_ADVICE}", file.url) from None
        if _checksum(partial, like=file.checksum) != file.checksum:
            raise InputError(f"the download was cut off or is not the pinned file; try again, {_ADVICE}", file.url)
