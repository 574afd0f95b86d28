"""The zip archives of XML that workbooks and Word documents are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lxml import etree

from slotscribe.files.errors import InputError

MAX_UNPACKED_BYTES = 300_000_000


@contextmanager
def opened(path: Path, kind: str, limit: int = MAX_UNPACKED_BYTES) -> Iterator[zipfile.ZipFile]:
    """Whatever goes wrong with its parts inside the block is reported as damage."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename) > limit:
                    raise InputError(f"the file unpacks to more than the {limit // 10**6} MB allowed", path)
                yield archive
        except InputError:
            raise
        except zipfile.BadZipFile, zlib.error, etree.LxmlError, LookupError, ValueError, RuntimeError, EOFError:
            raise damaged(path, kind) from None


def damaged(path: Path, kind: str) -> InputError:
    return InputError(f"not {kind}, or damaged or locked; open it and save it again", path)


def elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[Any]:
    """The elements of these names in any namespace, each freed once it has been used."""
    with archive.open(part) as file:
        for _, element in etree.iterparse(file, tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False):
            yield element
            element.clear()
            while (before := element.getprevious()) is not None:
                before.getparent().remove(before)


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
