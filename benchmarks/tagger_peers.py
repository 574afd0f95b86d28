"""What the tagger is compared with. Run as a script, it tags a text file with CRFsuite: MODEL TEXT OUT."""

import json
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pycrfsuite

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def crf_features(tokens: list[str]) -> list[list[str]]:
    """The word, its affixes and case, and the two words on either side."""
    lower = ["<s>", "<s>", *(token.lower() for token in tokens), "</s>", "</s>"]
    return [
        [
            f"w={lower[at]}",
            *(f"p={lower[at][:size]}" for size in (2, 3)),
            *(f"s={lower[at][-size:]}" for size in (2, 3)),
            f"title={token.istitle()}",
            f"upper={token.isupper()}",
            f"digit={token.isdigit()}",
            *(f"w{step}={lower[at + step]}" for step in (-2, -1, 1, 2)),
        ]
        for at, token in enumerate(tokens, 2)
    ]


def train_crfsuite(utterances: Iterable[Any], path: str, iterations: int = 100) -> pycrfsuite.Tagger:
    trainer = pycrfsuite.Trainer(params={"c1": 0.01, "c2": 0.05, "max_iterations": iterations}, verbose=False)
    for utterance in utterances:
        trainer.append(crf_features(utterance.tokens), utterance.ner_tags)
    trainer.train(path)
    return open_crfsuite(path)


def open_crfsuite(path: str) -> pycrfsuite.Tagger:
    tagger = pycrfsuite.Tagger()
    tagger.open(path)
    return tagger


def tag_file(model: str, source: str, output: str) -> None:
    """It writes less than `slotscribe tag` does: no offsets and no confidences."""
    tagger, split = open_crfsuite(model), re.compile(r"\w+|\S").findall
    with Path(source).open(encoding="utf-8") as lines, Path(output).open("w", encoding="utf-8") as rows:
        for line in lines:
            tokens = split(line)
            row = {"text": line.rstrip("\n"), "tokens": tokens, "ner_tags": tagger.tag(crf_features(tokens))}
            rows.write(json.dumps(row) + "\n")


if __name__ == "__main__":
    tag_file(*sys.argv[1:])
