"""MEDIA, from the user's licensed copy: ELRA's XML files, or BIO columns with the split in each file's name."""

from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.slots.formats import media_xml
from slotscribe.slots.formats.utterance_files import read_folder
from slotscribe.slots.utterance import Utterance

from .download import data_folder

XML_FILES = {
    "train": [f"media_lot{number}.xml" for number in range(1, 5)],
    "dev": ["media_testHC_a_blanc.xml"],
    "test": ["media_testHC.xml"],
}


def read_split(split: str, folder: Path | None = None) -> list[Utterance]:
    folder = folder or _own_copy()
    found = {file.name: file for file in sorted(folder.rglob("media_*.xml"))}
    if not found:
        return list(read_folder(folder, split).utterances)
    if missing := [name for name in XML_FILES[split] if name not in found]:
        raise InputError(f"the {split} split needs {', '.join(missing)}", folder)
    return [utterance for name in XML_FILES[split] for utterance in media_xml.read(found[name])]


def _own_copy() -> Path:
    if (root := data_folder()) and (root / "media").is_dir():
        return root / "media"
    raise InputError(
        "MEDIA is licensed by ELRA (E0024) and cannot be downloaded; "
        "put your copy in a folder named media inside the one that SLOTSCRIBE_DATA names"
    )
