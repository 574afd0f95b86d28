"""Training times of both recipes against plain PyTorch loops. Needs SLOTSCRIBE_DATA. Imports are not timed.

default: 100 SNIPS utterances, against 400 steps of fine-tuning MiniLM on generated data (batch 32, fp32).
paper: the time until ATIS development F1 first passes 94, against the same network with the same Word2Vec vectors in a
loop over packed sequences (batch 32, fp32). Neither side's time includes scoring.
"""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

import torch
from tagger_peers import MINILM
from timing import Usage, compare, time_call
from torch.nn.utils.rnn import pack_sequence
from transformers import AutoModelForTokenClassification, AutoTokenizer

from slotscribe import Utterance, generate, read_utterances
from slotscribe.metrics import conll_scores
from slotscribe.modeling.saved_models import quiet_transformers
from slotscribe.scripts import train_tagger
from slotscribe.scripts.recipes.tagging import default, fitting, paper  # noqa: F401 (imported before the clock starts)
from slotscribe.scripts.recipes.tagging.segments import Example, epochs
from slotscribe.slots.tags import tag_names

TARGET_F1, CHECK_EVERY = 0.94, 50


def batches(rows: list[Utterance]) -> Iterator[list[Utterance]]:
    stream = epochs(rows, Random(0))
    while True:
        yield list(islice(stream, 32))


def fine_tune_minilm(rows: list[Utterance]) -> None:
    tags = tag_names(span.label for row in rows for span in row.spans)
    with quiet_transformers():
        tokenizer = AutoTokenizer.from_pretrained(MINILM)
        model = AutoModelForTokenClassification.from_pretrained(MINILM, num_labels=len(tags)).train()
    optimizer = torch.optim.AdamW(model.parameters(), lr=2e-4, fused=True)
    for batch in islice(batches(list(generate(rows, n=12_800))), 400):
        inputs = tokenizer([row.tokens for row in batch], is_split_into_words=True, padding=True, return_tensors="pt")
        labels = [
            [-100 if word is None else tags.index(row.ner_tags[word]) for word in inputs.word_ids(number)]
            for number, row in enumerate(batch)
        ]
        model(**inputs, labels=torch.tensor(labels)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()


class Race:
    """A clock that stops while a model is scored, and for good once the score passes the target."""

    def __init__(self) -> None:
        self.wall, self.cpu = -time.perf_counter(), -time.process_time()

    def finished(self, score: Callable[[], float]) -> bool:
        self.wall, self.cpu = self.wall + time.perf_counter(), self.cpu + time.process_time()
        if score() >= TARGET_F1:
            return True
        self.wall, self.cpu = self.wall - time.perf_counter(), self.cpu - time.process_time()
        return False


def plain_loop(train: list[Utterance], dev: list[Utterance]) -> Race:
    race, tags = Race(), tag_names(span.label for row in train for span in row.spans)
    vocabulary, vectors = paper.word2vec([Example.of(row) for row in train], seed=0)
    words = torch.nn.Embedding.from_pretrained(vectors, freeze=False)
    lstm, head = torch.nn.LSTM(300, 128, 2, bidirectional=True), torch.nn.Linear(256, len(tags))
    optimizer = torch.optim.Adam(torch.nn.ModuleList([words, lstm, head]).parameters(), lr=1e-3)

    def pack(rows: list[list[int]]) -> Any:
        return pack_sequence([torch.tensor(row) for row in rows], enforce_sorted=False)

    def scores(rows: list[Utterance]) -> Any:
        ids = pack([[vocabulary.get(token, 1) for token in row.tokens] for row in rows])
        return ids._replace(data=head(lstm(ids._replace(data=words(ids.data)))[0].data))

    @torch.no_grad()
    def dev_f1() -> float:
        predicted = [[tags[tag] for tag in row.argmax(1)] for row in torch.nn.utils.rnn.unpack_sequence(scores(dev))]
        return conll_scores(predicted, [row.ner_tags for row in dev]).f1

    numbers = {tag: number for number, tag in enumerate(tags)}
    for step, batch in enumerate(batches(train), 1):
        labels = pack([[numbers[tag] for tag in row.ner_tags] for row in batch]).data
        torch.nn.functional.cross_entropy(scores(batch).data, labels).backward()
        optimizer.step()
        optimizer.zero_grad()
        if step % CHECK_EVERY == 0 and race.finished(dev_f1):
            break
    print(f"the plain loop took {step} steps")
    return race


def paper_recipe(train: list[Utterance], dev: list[Utterance]) -> Race:
    race = Race()

    class StopAtTarget(fitting.KeepBest):
        def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
            if state.global_step % CHECK_EVERY == 0 and race.finished(self._score):
                print(f"the recipe took {state.global_step} steps")
                control.should_training_stop = True

        def on_train_end(self, *_: Any, **__: Any) -> None:
            pass

    fitting.KeepBest = StopAtTarget
    train_tagger(train, dev=dev, recipe="paper")
    return race


def main(parts: list[str]) -> None:
    if "default" in parts:
        rows = Random(0).sample(read_utterances("snips:train"), 100)
        compare("default recipe, MiniLM", time_call(train_tagger, rows), time_call(fine_tune_minilm, rows))
    if "paper" in parts:
        train, dev = read_utterances("atis:train"), read_utterances("atis:dev")
        paper.word2vec([Example.of(train[0])], seed=0)  # Starts gensim, so that neither side pays for its import.
        ours, plain = paper_recipe(train, dev), plain_loop(train, dev)
        compare("paper recipe, plain loop", Usage(ours.wall, ours.cpu), Usage(plain.wall, plain.cpu))


if __name__ == "__main__":
    main(sys.argv[1:] or ["default", "paper"])
