"""Tagging against CRFsuite and the MiniLM pipeline. Needs SLOTSCRIBE_DATA. Usage: tagging_speed.py [LINES]

The lines are SNIPS utterances in which a third of the mention words are replaced by made-up ones with a long tail.
Both commands are timed whole, start-up included. The pipeline is timed on 1,500 lines, after loading.
"""

import os
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from tagger_peers import MINILM, train_crfsuite
from transformers import pipeline

from slotscribe import Utterance, read_utterances
from slotscribe.modeling.loading import quiet_transformers
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import train_tagger


def new_lines(rows: list[Utterance], count: int) -> list[str]:
    random = Random(0)
    words = ["".join(random.choices(string.ascii_lowercase, k=random.randint(4, 10))).title() for _ in range(200_000)]

    def vary(token: str, tag: str) -> str:
        return words[int(len(words) ** random.random()) - 1] if tag != "O" and random.random() < 1 / 3 else token

    return [" ".join(map(vary, row.tokens, row.ner_tags)) for row in random.choices(rows, k=count)]


def run(*words: object) -> tuple[float, float]:
    """Return a command's wall and CPU seconds."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, words)], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {words}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def seconds(call: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    call(*arguments, **options)
    return time.perf_counter() - wall, time.process_time() - cpu


def compare(name: str, ours: tuple[float, ...], peer: tuple[float, ...], unit: str = "s") -> None:
    print(
        f"{name}: {ours[0]:.2f} {unit} against {peer[0]:.2f} {unit}, {peer[0] / ours[0]:.1f} times as fast"
        f" (CPU: {ours[1]:.2f} against {peer[1]:.2f}, {peer[1] / ours[1]:.1f} times)",
        flush=True,
    )


def main(count: int, folder: Path) -> None:
    train = Random(0).sample(read_utterances("snips:train"), 400)
    lines = new_lines(read_utterances("snips:dev") + read_utterances("snips:train"), count)
    (text := folder / "lines.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    train_tagger(train, output=folder / "tagger", steps=600)
    train_crfsuite(train, str(folder / "crf"), iterations=30)
    ours = run("-m", "slotscribe.scripts", "tag", folder / "tagger", text, "-o", folder / "ours.jsonl")
    crfsuite = run(Path(__file__).with_name("tagger_peers.py"), folder / "crf", text, folder / "crf.jsonl")
    compare(f"{count:,} lines, CRFsuite", ours, crfsuite)
    tagger = Tagger.load(folder / "tagger")
    with quiet_transformers():
        # Its head is untrained, which does not change the work of the network.
        settings = {"num_labels": tagger.model.config.num_labels}
        minilm = pipeline("token-classification", MINILM, model_kwargs=settings, aggregation_strategy="simple")
    sample = seconds(minilm, lines[:1500], batch_size=64)
    compare(f"{count:,} lines, MiniLM pipeline", ours, tuple(part * count / 1500 for part in sample))
    singles = [[seconds(call, line) for line in lines[:300]] for call in (tagger, minilm)]
    medians = [tuple(1000 * median(column) for column in zip(*times, strict=True)) for times in singles]
    compare("one sentence, MiniLM pipeline", medians[0], medians[1], unit="ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 300_000, Path(scratch))
