"""MEDIA, from the user's licensed copy: ELRA's XML files, or BIO columns with the split in each file's name."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.slots.formats.reading import read_folder
from slotscribe.slots.tags import mention_tags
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
    return [utterance for name in XML_FILES[split] for utterance in read_xml(found[name])]


def _own_copy() -> Path:
    if (root := data_folder()) and (root / "media").is_dir():
        return root / "media"
    raise InputError(
        "MEDIA is licensed by ELRA (E0024) and cannot be downloaded; "
        "put your copy in a folder named media inside the one that SLOTSCRIBE_DATA names"
    )


def read_xml(path: Path) -> Iterator[Utterance]:
    """Yield the caller's turns that have words, labelled with their concepts, without the specifiers."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        turns = list(ElementTree.parse(path).getroot().iter("turn"))
    except ElementTree.ParseError as error:
        raise InputError(f"not valid XML: {str(error).split(':')[0]}", path, error.position[0]) from None
    except DefusedXmlException:
        raise InputError("the XML defines entities, which are not read", path) from None
    if not turns:
        raise InputError("found no <turn>; the only XML that is read is MEDIA's", path)
    for turn in turns:
        if turn.get("speaker") == "spk" and (utterance := _utterance(turn)).tokens:
            yield utterance


def _utterance(turn: Any) -> Utterance:
    tokens: list[str] = []
    tags: list[str] = []
    for annotation in turn.iter("semAnnotation"):
        if annotation.get("withContext") == "false":
            for segment in annotation.iter("sem"):
                words = [w for part in segment.iter("transcription") for text in part.itertext() for w in text.split()]
                concept = segment.get("concept") or "null"
                tokens += words
                tags += mention_tags(concept, len(words)) if words and concept != "null" else ["O"] * len(words)
            if tokens:
                break
    return Utterance.from_tags(tokens, tags)
