"""A wheel of the installed slotscribe, for exports that must run where it cannot be downloaded."""

import csv
import hashlib
import io
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# In an editable install each of these lies in a folder of its own.
_PACKAGES = ("", ".hf_datasets", ".metrics", ".model_cards", ".modeling", ".scripts", ".space")
_METADATA = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


def installed() -> metadata.Distribution:
    """Not the `.egg-info` that a build leaves in a checkout."""
    return next(each for each in metadata.distributions(name="slotscribe") if each.read_text("WHEEL"))


def write_wheel(folder: Path) -> str:
    """Return the wheel's file name. The same installed files give the same bytes."""
    distribution = installed()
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
    for package in (f"slotscribe{suffix}" for suffix in _PACKAGES):
        spec = find_spec(package)
        assert spec and spec.origin, package
        root = Path(spec.origin).parent
        for file in sorted(root.rglob("*")):
            parts = file.relative_to(root).parts
            if file.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in parts):
                yield "/".join([*package.split("."), *parts]), file.read_bytes()


def _hash(data: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
