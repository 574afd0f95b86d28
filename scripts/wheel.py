"""A wheel of the installed slotscribe, for exports that must run where it cannot be downloaded."""

import csv
import hashlib
import io
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import slotscribe

_METADATA = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


def write_wheel(folder: Path) -> str:
    """Return the wheel's file name. The same installed files give the same bytes."""
    distribution = metadata.distribution("slotscribe")
    stem = f"slotscribe-{distribution.version}"
    files = dict(_package_files())
    files |= {f"{stem}.dist-info/{name}": (distribution.read_text(name) or "").encode() for name in _METADATA}
    record, record_name = io.StringIO(), f"{stem}.dist-info/RECORD"
    csv.writer(record).writerows(
        [*((name, _hash(data), len(data)) for name, data in files.items()), (record_name, "", "")]
    )
    with ZipFile(path := folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for name, data in (files | {record_name: record.getvalue().encode()}).items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, data, ZIP_DEFLATED)
    return path.name


def _package_files() -> Iterator[tuple[str, bytes]]:
    root = Path(slotscribe.__file__).parent
    for file in sorted(root.rglob("*", recurse_symlinks=True)):  # A checkout links to its top-level folders.
        parts = file.relative_to(root.parent).parts
        if file.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in parts):
            yield "/".join(parts), file.read_bytes()


def _hash(data: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
