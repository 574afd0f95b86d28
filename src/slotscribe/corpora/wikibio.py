"""WikiBio (Lebret et al. 2016): one infobox a table, described by its article's first sentence."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_lines
from slotscribe.tables.table import Entity, Table

from .download import CorpusFile, data_folder, fetch

_URL = (
    "https://huggingface.co/datasets/michaelauli/wiki_bio/resolve/3a00c01f03c79c4799a4b884bd9508a1eea47b6a"
    "/data/wikipedia-biography-dataset.zip"
)
_SHA256 = "0de0fef4cc6c9182138939134b81b6ac33ffbc989b6d23a2d9ef1e50c49b8032"


def read_split(split: str) -> Iterator[Table]:
    stem = "valid" if split == "dev" else split
    boxes = _file(stem, "box")
    for box, sentence in zip_longest(read_lines(boxes), _first_sentences(stem)):
        if box is None or sentence is None:
            raise InputError("the infoboxes and their sentences differ in number", boxes)
        yield Table([_entity(box[1])], [sentence.strip()] if sentence.strip() else [])


def _file(stem: str, kind: str) -> Path:
    name = f"{stem}.{kind}"
    return fetch(CorpusFile(f"wikibio/{name}", _URL, _SHA256, member=f"wikipedia-biography-dataset/{stem}/{name}"))


def _first_sentences(stem: str) -> Iterator[str]:
    # Prepared copies keep only first sentences; the archive has whole paragraphs and their sentence counts.
    if (folder := data_folder()) and (prepared := folder / "wikibio" / f"{stem}.summary").is_file():
        yield from (sentence for _, sentence in read_lines(prepared))
        return
    sentences = (sentence for _, sentence in read_lines(_file(stem, "sent")))
    for _, count in read_lines(_file(stem, "nb")):
        yield next(iter(list(islice(sentences, int(count)))), "")


def _entity(box: str) -> Entity:
    """Join `name_1:ada`, `name_2:byron` into one record; `image:<none>` is an empty field."""
    words: dict[str, list[str]] = {}
    for item in box.split("\t"):
        field, _, word = item.partition(":")
        key, _, position = field.rpartition("_")
        if key and position.isdecimal() and word not in ("", "<none>"):
            words.setdefault(key, []).append(word)
    return {key: " ".join(value) for key, value in words.items()}
