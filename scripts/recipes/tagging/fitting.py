"""Running the stock `Trainer` on a tagger, and keeping the weights that did best on development data."""

import logging
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from transformers import TrainerCallback

from slotscribe.metrics.conlleval.chunk_scores import conll_scores
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts.training import run_trainer
from slotscribe.slots.tags import tag_names
from slotscribe.slots.utterance import Utterance

from .batches import Batches

CHECKS = 10

logger = logging.getLogger(__name__)


def label_settings(labels: Iterable[str]) -> dict[str, Any]:
    tags = tag_names(labels)
    return {"id2label": dict(enumerate(tags)), "label2id": {tag: number for number, tag in enumerate(tags)}}


def fit(
    tagger: Tagger,
    batches: Batches,
    dev: Sequence[Utterance],
    steps: int,
    seed: int,
    callbacks: Sequence[TrainerCallback] = (),
    checks: int = CHECKS,
    **settings: Any,
) -> None:
    run_trainer(
        tagger.model,
        batches,
        itemgetter(0),
        callbacks=[*callbacks, KeepBest(tagger, dev, checks)] if dev else callbacks,
        max_steps=steps,
        seed=seed,
        per_device_train_batch_size=1,
        accelerator_config={"dispatch_batches": False},
        logging_nan_inf_filter=False,
        **settings,
    )


class KeepBest(TrainerCallback):
    """Unlike `load_best_model_at_end`, this scores on the corpus's own tokens and writes nothing to disk."""

    resumed = ("f1", "step", "weights")

    def __init__(self, tagger: Tagger, dev: Sequence[Utterance], checks: int = CHECKS) -> None:
        self.tagger, self.dev, self.checks = tagger, dev, checks
        self.f1, self.step, self.weights = -1.0, 0, dict[str, Any]()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        interval = max(state.max_steps // self.checks, 1)
        if (state.max_steps - state.global_step) % interval and not control.should_training_stop:
            return
        model, f1 = self.tagger.model, self._score()
        logger.debug("step %d: development F1 %.2f", state.global_step, 100 * f1)
        if f1 >= self.f1:
            self.f1, self.step = f1, state.global_step
            self.weights = {name: weight.detach().clone() for name, weight in model.named_parameters()}

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.tagger.model.load_state_dict(self.weights, strict=False)
        logger.info("Kept step %d, with F1 %.1f on %d development utterances.", self.step, 100 * self.f1, len(self.dev))

    def _score(self) -> float:
        self.tagger.model.eval()
        predicted = [row.ner_tags for row in self.tagger.tag(self.dev)]
        self.tagger.model.train()
        return conll_scores(predicted, [row.ner_tags for row in self.dev]).f1
