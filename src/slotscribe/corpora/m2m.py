"""M2M: the user turns of the simulated dialogues about movies (sim-M) and restaurants (sim-R)."""

from slotscribe.files.inputs import read_json
from slotscribe.slots.tags import mention_tags
from slotscribe.slots.utterance import Utterance

from .download import CorpusFile, fetch, github_url

_REPOSITORY = "google-research-datasets/simulated-dialogue"
_COMMIT = "9c5752ffa60d00c58efe52ce2ec6a29f2c2bb47b"
_BLOBS = {
    "sim-M/dev.json": "019a305955164de635798a6303a80ab4b0ab7888",
    "sim-M/test.json": "fb9afe86b2f12d3af19fc08434513c83122e030b",
    "sim-M/train.json": "1cea2ab361790e0ead8b0b0457c9eb6ee776fb84",
    "sim-R/dev.json": "79dfa38f43fa9a2bc6551d6da48a7732c357d90b",
    "sim-R/test.json": "a3e31387b7ec45085af659dc484e9894fa74fc3d",
    "sim-R/train.json": "937ebea7afef872a7b7bc9f2aa1802a8830767c7",
}
FILES = {name: CorpusFile(f"m2m/{name}", github_url(_REPOSITORY, _COMMIT, name), blob) for name, blob in _BLOBS.items()}


def read_split(split: str) -> list[Utterance]:
    utterances = []
    for domain in ("sim-M", "sim-R"):
        for dialogue in read_json(fetch(FILES[f"{domain}/{split}.json"])):
            for turn in dialogue["turns"]:
                tokens = turn["user_utterance"]["tokens"]
                tags = ["O"] * len(tokens)
                for slot in turn["user_utterance"]["slots"]:
                    start, end = slot["start"], slot["exclusive_end"]
                    tags[start:end] = mention_tags(slot["slot"], end - start)
                utterances.append(Utterance.from_tags(tokens, tags))
    return utterances
