"""What a worker does for one run: build the training set, train, and score."""

import atexit
import gc
import io
import threading
import time
from collections.abc import Sequence
from contextlib import redirect_stderr
from dataclasses import replace
from functools import cache

from transformers import set_seed

from slotscribe.metrics.conlleval.chunk_scores import TagScores, conll_scores
from slotscribe.modeling.tagger.lexicon import entry_key
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts.recipes.tagging.default import train_default
from slotscribe.scripts.recipes.tagging.fitting import CHECKS
from slotscribe.scripts.recipes.tagging.gensim_process import GENSIM
from slotscribe.scripts.recipes.tagging.paper import train_paper
from slotscribe.scripts.recipes.tagging.segments import Example
from slotscribe.scripts.recipes.tagging.training_data import TrainingData
from slotscribe.slots.analysis.lengths import without_frequencies
from slotscribe.slots.grammar.distributions import AUGMENTED, DEFAULT_DISTRIBUTION
from slotscribe.slots.grammar.extraction import extract_grammar
from slotscribe.slots.grammar.generated import Generated
from slotscribe.slots.grammar.grammar import Grammar
from slotscribe.slots.grammar.held_out import split_grammar
from slotscribe.slots.subsets import resample, subset
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.grammars import Sources

from .data import DEV_SHARE, MOST_DEV, unpack
from .runs import LENGTH_ZIPF, ORIGINAL, RECIPE, ROWS, Run

_LEAST_STEPS_BETWEEN_CHECKS = 100
# Seeds are global to a process, so a worker with several threads must still train one model at a time.
_ONE_AT_A_TIME = threading.Lock()


def perform(run: Run) -> dict[str, float]:
    """Return the scores, from 0 to 1, and the processor time."""
    with _ONE_AT_A_TIME:
        _freeze_imports()
        started, corpus = _processor_seconds(), unpack(run.data)
        with redirect_stderr(io.StringIO()):  # The study reports its own progress.
            material, dev = prepare(run, subset(corpus.train, run.size, run.seed), corpus.dev)
            tagger = _train(run, material, dev) if material.labels() else None
        scores = _score(tagger, corpus.test)
        return {
            "f1": scores.f1,
            "precision": scores.precision,
            "recall": scores.recall,
            "dev_f1": _score(tagger, dev).f1,
            "coverage": coverage(material, corpus.test),
            "seconds": _processor_seconds() - started,
        }


def _processor_seconds() -> float:
    return time.process_time() + GENSIM.seconds


@cache
def _freeze_imports() -> None:
    """Otherwise each full garbage collection walks all of torch and transformers, a tenth of a short run."""
    gc.freeze()
    atexit.register(gc.unfreeze)  # triton reports what is never collected as leaks.


def prepare(run: Run, rows: list[Utterance], dev: list[Utterance]) -> tuple[TrainingData, list[Utterance]]:
    """Return what the run trains on, and the dev set that picks its checkpoint."""
    paper, n, seed = run.training.recipe == "paper", run.training.n or ROWS, run.seed
    if run.condition == RECIPE:
        return TrainingData.of(
            Sources(rows, Grammar(), []), ORIGINAL if paper else AUGMENTED + DEFAULT_DISTRIBUTION, n, seed
        ), dev
    if run.templates is None and run.condition != LENGTH_ZIPF and not run.training.generated_dev:
        material = TrainingData.of(Sources(rows, Grammar(), []), run.condition, n, seed)
        if paper and run.condition == ORIGINAL:
            # As in the paper's Figure 2. Word2Vec then reads as much text, and knows the same words, in each condition.
            material.real = resample(material.real, max(n, len(material.real)), seed)
        return material, dev
    grammar = extract_grammar(rows)
    if run.templates is not None:
        halves = {label: subset(each, (len(each) + 1) // 2, seed) for label, each in grammar.mentions().items()}
        grammar = Grammar(subset(grammar.templates, run.templates, seed), lists={**halves})
    if run.condition == LENGTH_ZIPF:
        grammar = replace(
            grammar, lists={label: without_frequencies(each) for label, each in grammar.mentions().items()}
        )
    if run.training.generated_dev:
        parts = split_grammar(grammar, dev=DEV_SHARE, test=0, seed=seed)
        grammar, dev = parts["train"], list(Generated(parts["dev"], MOST_DEV, run.condition, seed))
    return TrainingData.of(Sources([], grammar, []), run.condition, n, seed), dev


def coverage(material: TrainingData, test: Sequence[Utterance]) -> float:
    """The share of the test set's mentions that occur under the same label in the training set."""

    def mentions(examples: list[Example]) -> list[tuple[str, str]]:
        return [(each.label, entry_key(each.mention)) for row in examples for each in row.segments if each.mention]

    seen, wanted = set(mentions(material.real + material.generated)), mentions([Example.of(row) for row in test])
    return sum(mention in seen for mention in wanted) / max(len(wanted), 1)


def _train(run: Run, material: TrainingData, dev: list[Utterance]) -> Tagger:
    own = run.training
    set_seed(run.seed)
    if own.recipe == "default":
        return train_default(
            material, [], own.steps, run.seed, own.encoder, run.condition == RECIPE, cell=own.cell, crf=own.crf
        )
    checks = min(max((own.steps or 0) // _LEAST_STEPS_BETWEEN_CHECKS, 1), CHECKS)
    return train_paper(
        material, dev, own.steps, run.seed, learning_rate=own.learning_rate, checks=checks, cell=own.cell, crf=own.crf
    )


def _score(tagger: Tagger | None, gold: Sequence[Utterance]) -> TagScores:
    """A few utterances may hold no slot. There is then no tagger, and nothing is found."""
    predicted = [row.ner_tags for row in tagger.tag(gold)] if tagger else [["O"] * len(row.tokens) for row in gold]
    return conll_scores(predicted, [row.ner_tags for row in gold])
