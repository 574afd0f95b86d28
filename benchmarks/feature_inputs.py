"""Inputs of any size, from data that no speed was tuned on: sentences of SEC filings, and a later NBA season."""

import json
import os
import string
from functools import cache
from importlib.resources import files
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import slotscribe
from slotscribe import Utterance


def write_utterances(folder: Path, size: int) -> None:
    """A third of the mention words and a fiftieth of the others are made up, so lists and templates keep growing."""
    random = Random(size)
    real = slotscribe.read_utterances(Path(os.environ["SLOTSCRIBE_DATA"], "user_files", "conll_sec_filings.txt"))

    def vary(token: str, tag: str) -> str:
        return made_up_word(random) if random.random() < (1 / 50 if tag == "O" else 1 / 3) else token

    drawn = random.choices(real, k=size)
    rows = [Utterance.from_tags(list(map(vary, r.tokens, r.ner_tags, strict=False)), r.ner_tags) for r in drawn]
    guesses = [row if random.random() < 0.9 else Utterance.from_spans(row.text, tokens=row.tokens) for row in rows]
    slotscribe.write_utterances(rows, folder / "gold.conll")
    slotscribe.write_utterances(guesses, folder / "predicted.jsonl")
    slotscribe.extract(real, output=folder / "grammar.yaml")
    _write_lines(folder / "lines.txt", [row.text for row in rows])
    # The builders read only benchmarks, so the rows also pose as ATIS.
    for split, part in {"train": rows, "dev": rows[:1], "test": rows[:1]}.items():
        _write_lines(folder / "atis" / split / "seq.in", [row.text for row in part])
        _write_lines(folder / "atis" / split / "seq.out", [" ".join(row.ner_tags) for row in part])
        _write_lines(folder / "atis" / split / "label", ["filing"] * len(part))


def write_games(folder: Path, size: int) -> None:
    games = list(islice(cycle(_season()), size, 2 * size))
    _write_lines(folder / "games.json", [json.dumps(games)])
    _write_lines(folder / "texts.txt", [" ".join(game["summary"][:-20]) for game in games])
    (folder / "templates.yaml").write_bytes(
        (files("slotscribe.scripts") / "examples/rotowire_templates.yaml").read_bytes()
    )
    for split, part in {"train": games, "valid": games[:1], "test": games[:1]}.items():
        _write_lines(folder / "rotowire" / f"{split}.json", [json.dumps(part)])


def made_up_word(random: Random) -> str:
    """One of 200,000, with a long tail."""
    words = _made_up_words()
    return words[int(len(words) ** random.random()) - 1]


@cache
def _made_up_words() -> list[str]:
    random = Random(0)
    return ["".join(random.choices(string.ascii_lowercase, k=random.randint(4, 10))).title() for _ in range(200_000)]


@cache
def _season() -> list[dict[str, Any]]:
    return json.loads(Path(os.environ["SLOTSCRIBE_DATA"], "rotowire_2017", "games.json").read_bytes())


def _write_lines(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
