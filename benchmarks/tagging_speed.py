"""Tagging against CRFsuite and the MiniLM pipeline. Needs SLOTSCRIBE_DATA. Usage: tagging_speed.py [LINES]

The lines are SNIPS utterances in which a third of the mention words are replaced by made-up ones with a long tail.
Both commands are timed whole, start-up included. The pipeline is timed on 1,500 lines, after loading.
"""

import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from feature_inputs import made_up_word
from tagger_peers import MINILM, train_crfsuite
from timing import SLOTSCRIBE, Usage, compare, time_call, time_process
from transformers import pipeline

from slotscribe import Utterance, read_utterances
from slotscribe.modeling.saved_models import quiet_transformers
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import train_tagger


def new_lines(rows: list[Utterance], count: int) -> list[str]:
    random = Random(0)

    def vary(token: str, tag: str) -> str:
        return made_up_word(random) if tag != "O" and random.random() < 1 / 3 else token

    return [" ".join(map(vary, row.tokens, row.ner_tags, strict=False)) for row in random.choices(rows, k=count)]


def main(count: int, folder: Path) -> None:
    train = Random(0).sample(read_utterances("snips:train"), 400)
    lines = new_lines(read_utterances("snips:dev") + read_utterances("snips:train"), count)
    (text := folder / "lines.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    train_tagger(train, output=folder / "tagger", steps=600)
    train_crfsuite(train, str(folder / "crf"), iterations=30)
    ours = time_process(*SLOTSCRIBE, "tag", folder / "tagger", text, "-o", folder / "ours.jsonl")
    peer = Path(__file__).with_name("tagger_peers.py")
    crfsuite = time_process(sys.executable, peer, folder / "crf", text, folder / "crf.jsonl")
    compare(f"{count:,} lines, CRFsuite", ours, crfsuite)
    print(f"peak memory of the largest process: {ours.megabytes:.0f} MB against {crfsuite.megabytes:.0f} MB")
    tagger = Tagger.load(folder / "tagger")
    with quiet_transformers():
        # Its head is untrained, which does not change the work of the network.
        settings = {"num_labels": tagger.model.config.num_labels}
        minilm = pipeline("token-classification", MINILM, model_kwargs=settings, aggregation_strategy="simple")
    sample = time_call(minilm, lines[:1500], batch_size=64)
    compare(f"{count:,} lines, MiniLM pipeline", ours, sample.scaled(count / 1500))
    singles = [[time_call(call, line) for line in lines[:300]] for call in (tagger, minilm)]
    medians = [Usage(*map(median, zip(*times, strict=True))).scaled(1000) for times in singles]
    compare("one sentence, MiniLM pipeline", medians[0], medians[1], unit="ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 300_000, Path(scratch))
