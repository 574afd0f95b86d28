"""Parallel files: tokens in `seq.in`, tags in `seq.out` and intents in `label`."""

from collections.abc import Iterator
from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_lines

from ..utterance import Utterance
from .contents import Reading

NAMES = ("seq.in", "seq.out", "label")


def read(words: Path, tags: Path, intents: Path | None) -> Iterator[Utterance]:
    files = [words, tags, *([intents] if intents and intents.is_file() else [])]
    columns = [[(number, line) for number, line in read_lines(file) if line.strip()] for file in files]
    for file, column in zip(files, columns, strict=True):
        if len(column) != len(columns[0]):
            raise InputError(f"has {len(column)} lines and {words.name} has {len(columns[0])}", file)
    with Reading(tags) as reading:
        for (_, text), (reading.line, line), *intent in zip(*columns, strict=True):
            yield Utterance.from_tags(text.split(), line.split(), intent[0][1].strip() if intent else None)
