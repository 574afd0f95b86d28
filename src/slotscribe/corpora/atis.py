"""ATIS. Its dev split is the last 500 utterances of the original training set, as in the paper."""

from slotscribe.slots.formats import seq_files
from slotscribe.slots.utterance import Utterance

from .download import CorpusFile, fetch, github_url

_COMMIT = "00324f60dda4a491b2913bc3065ae93966caea3f"
_BLOBS = {
    "dev/label": "d0cb00ebe144c0339fecc798996d9cae98af09ae",
    "dev/seq.in": "6260037562c9928f0840212fc6053cdcb9bbaa87",
    "dev/seq.out": "70774932d1d2d20f4cab135a193f8c0f64ea6ebd",
    "test/label": "f8dbb0ce2251731428345162e2c30df9bb409b1b",
    "test/seq.in": "360b8788c92bb80545235ef31471b8b66fcfdbab",
    "test/seq.out": "5ce23c4ee2550c31db7dd2e58b54cd484570c8b6",
    "train/label": "049ea60019c7d6b992b970fc2c273f8c053abde9",
    "train/seq.in": "cb0fa5ab4e47561e9eb076d09ff6ce84a8cb0e76",
    "train/seq.out": "faad1b379d8461fe3c039b658d3a312f674bf7e2",
}
FILES = {
    name: CorpusFile(f"atis/{name}", github_url("monologg/JointBERT", _COMMIT, f"data/atis/{name}"), blob)
    for name, blob in _BLOBS.items()
}


def read_split(split: str) -> list[Utterance]:
    return list(seq_files.read(*(fetch(FILES[f"{split}/{name}"]) for name in seq_files.NAMES)))
