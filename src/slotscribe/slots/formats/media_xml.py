"""The XML of the MEDIA corpus."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError

from ..tags import mention_tags
from ..utterance import Utterance


def read(path: Path) -> Iterator[Utterance]:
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
