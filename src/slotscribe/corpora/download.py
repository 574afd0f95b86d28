"""A benchmark's files: from the folder that SLOTSCRIBE_DATA names, or downloaded once and checked."""

import hashlib
import os
import shutil
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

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
    """The file's name in the tar or zip archive, if `url` serves one."""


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
    cached = cache_folder() / file.checksum / Path(file.path).name
    if file.member is None:
        return _download_once(file, cached)
    if not cached.is_file():
        _unpack(_download_once(file, cached.with_name("archive")), file.member, cached)
    return cached


def _download_once(file: CorpusFile, target: Path) -> Path:
    if not target.is_file() or _checksum(target, like=file.checksum) != file.checksum:
        _download(file, target)
    return target


def _unpack(path: Path, member: str, target: Path) -> None:
    is_zip = zipfile.is_zipfile(path)
    with zipfile.ZipFile(path) if is_zip else tarfile.open(path) as archive, output_file(target) as partial:
        source = archive.open(member) if isinstance(archive, zipfile.ZipFile) else archive.extractfile(member)
        assert source is not None
        with source, partial.open("wb") as out:
            shutil.copyfileobj(source, out)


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
