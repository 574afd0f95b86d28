"""SNIPS and SNIPS70. As in the paper, dev is the last 500 training utterances after a shuffle."""

import hashlib
import json
from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.slots.formats import snips
from slotscribe.slots.utterance import Utterance

from .download import CorpusFile, fetch, github_url

DEV_SIZE = 500

_COMMIT = "b86ac7f1577868c42158d0dec77db50956046696"
_FOLDER = "2017-06-custom-intent-engines"
_BLOBS = {
    "AddToPlaylist/train_AddToPlaylist.json": "ce905086b6f7d811903e7ec391367c4f06433c9e",
    "AddToPlaylist/train_AddToPlaylist_full.json": "ef7187d56c0f043ff5fe729613e2f376c9af3abd",
    "AddToPlaylist/validate_AddToPlaylist.json": "2b92bb09182bbb253ff8282afa69ac62d1167b90",
    "BookRestaurant/train_BookRestaurant.json": "8ae74d3d990ccc6ec30a53e345e3955f5b075ce1",
    "BookRestaurant/train_BookRestaurant_full.json": "c911b9ce8acf0ea9ecae067476d2644e2f389887",
    "BookRestaurant/validate_BookRestaurant.json": "74c37e372facdff494e0dcb900cef2c9721dde2c",
    "GetWeather/train_GetWeather.json": "394cdc91c5087f2cb944e5f5d0848d7770d2b78a",
    "GetWeather/train_GetWeather_full.json": "2ffc13b91c5676a34db11978cc0d1ff5d5813aac",
    "GetWeather/validate_GetWeather.json": "0dceb1a008d7e52c0b51cd4e5d5b23136624b5ca",
    "PlayMusic/train_PlayMusic.json": "e605ffc451904bd67fa4464ca34cdc19a2fe2658",
    "PlayMusic/train_PlayMusic_full.json": "5edfe98915eec8b920c120e6396e93c81ff39556",
    "PlayMusic/validate_PlayMusic.json": "d041130c5a4080a45449a357430f01241c3fb593",
    "RateBook/train_RateBook.json": "1a2a94acdf0719b16b8823aa8e3b33a87bf08df1",
    "RateBook/train_RateBook_full.json": "8d8357fa18c1691398f7946e4c029fb6423e6dd4",
    "RateBook/validate_RateBook.json": "1bf3c57098d1388387982cab156dfcd281745129",
    "SearchCreativeWork/train_SearchCreativeWork.json": "835aaf745f9d58d1de1649a30b3cb3ef379c9493",
    "SearchCreativeWork/train_SearchCreativeWork_full.json": "48564af826e0471c8baf921db3046f2f53c9c927",
    "SearchCreativeWork/validate_SearchCreativeWork.json": "d9fb087d5be5590db61ae733fa261b541f01f3e6",
    "SearchScreeningEvent/train_SearchScreeningEvent.json": "58b2852f9a238d20d57e536224593c43ce745848",
    "SearchScreeningEvent/train_SearchScreeningEvent_full.json": "4cdf0679de1ff75d6cc5d9a88a964a0972413d1a",
    "SearchScreeningEvent/validate_SearchScreeningEvent.json": "76d0d098b2c33282993bbd8b299d04e88df4cc92",
}
FILES = {
    name: CorpusFile(f"snips/{name}", github_url("sonos/nlu-benchmark", _COMMIT, f"{_FOLDER}/{name}"), blob)
    for name, blob in _BLOBS.items()
}
INTENTS = sorted({name.split("/")[0] for name in FILES})


def read_split(split: str, full: bool) -> list[Utterance]:
    pattern = "validate_{}.json" if split == "test" else "train_{}_full.json" if full else "train_{}.json"
    rows = [row for intent in INTENTS for row in _read(fetch(FILES[f"{intent}/{pattern.format(intent)}"]))]
    if split == "test":
        return rows
    # By a hash, which no release of Python or NumPy can change.
    order = sorted(range(len(rows)), key=lambda index: hashlib.sha256(b"%d" % index).digest())
    return [rows[index] for index in (order[:-DEV_SIZE] if split == "train" else order[-DEV_SIZE:])]


def _read(path: Path) -> list[Utterance]:
    try:
        # One file spells an emoji as two surrogates, each encoded as UTF-8.
        text = path.read_bytes().decode("utf-8-sig", "surrogatepass").encode("utf-16", "surrogatepass").decode("utf-16")
        document = json.loads(text)
    except ValueError as error:
        raise InputError(f"not the SNIPS file that was expected: {error}", path) from None
    return list(snips.read(document, path, pretokenized=True).utterances)
