"""Train a slot tagger from labelled utterances, grammars and lists."""

import logging
import os
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from transformers import TrainerCallback, set_seed

from slotscribe.corpora.slot_benchmarks import BENCHMARKS
from slotscribe.files.errors import InputError
from slotscribe.metrics.conlleval.chunk_scores import conll_scores
from slotscribe.model_cards.provenance import Origin, origins
from slotscribe.model_cards.training_cards import Measured, write_tagger_card
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts.training import Output
from slotscribe.slots.grammar.distributions import AUGMENTED, DEFAULT_DISTRIBUTION
from slotscribe.slots.tags import mention_tags
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.grammars import Sources, read_sources
from slotscribe.sources.location import locate
from slotscribe.sources.utterances import read_utterances, stream_utterances

from .tagging.settings import check_recipe
from .tagging.training_data import ORIGINAL, TrainingData

logger = logging.getLogger(__name__)

_FIT_UTTERANCES = 300


def train_tagger(
    *sources: Any,
    output: str | os.PathLike[str] | None = None,
    dev: Any = None,
    recipe: str = "default",
    encoder: str | os.PathLike[str] | None = None,
    lists: Mapping[str, Any] | None = None,
    distribution: str | None = None,
    n: int = 20_000,
    steps: int | None = None,
    cell: str = "lstm",
    crf: bool | None = None,
    seed: int = 0,
    callbacks: Sequence[TrainerCallback] = (),
) -> Tagger:
    """Return the trained tagger. With `output`, save it there with its card, and resume if the call was interrupted.

    `encoder` is "none" for no pretrained model, or a Hub id or folder to fine-tune. With a `distribution`, the
    recipe's own generation and noise are off: it trains on the labelled utterances ("original"), on `n` rows drawn
    from that distribution, or on both ("augmented_...").

    `callbacks` go to the `Trainer`. One may follow `state.global_step` up to `state.max_steps`, or end the training
    early by setting `control.should_training_stop`.
    """
    check_recipe(recipe, encoder, cell)
    if n < 1 or (steps is not None and steps < 1):
        raise InputError("the numbers of steps and of generated utterances must be at least 1")
    sources, seed = tuple(map(_without_test_split, sources)), seed % 2**32
    read = read_sources(*sources, lists=lists)
    held_out = [] if dev is None else list(stream_utterances(dev, read.files))
    if dev is not None and not any(row.spans for row in held_out):
        raise InputError("the development data has no labelled slots, so it cannot rank checkpoints")
    if recipe == "paper" and dev is None:
        held_out = _paper_dev(sources, read, seed)
    dev_sources = [dev] if dev is not None else [*filter(None, map(_dev_source, sources))] or sources
    labelled_only = not read.grammar.templates and not read.grammar.lists
    own = ORIGINAL if recipe == "paper" and labelled_only else AUGMENTED + DEFAULT_DISTRIBUTION
    material = TrainingData.of(read, distribution or own, n, seed)
    if not material.labels() and (recipe == "paper" or not material.intents()):
        raise InputError(
            "there is nothing to learn: the sources have no slots and no intents that this recipe predicts"
        )
    network: dict[str, Any] = {"cell": cell, "crf": recipe == "default" if crf is None else crf}
    settings = {"recipe": recipe, "distribution": distribution, **network, "seed": seed}
    inputs = chain([settings, n, encoder, _file_states(encoder), read.grammar], read.utterances, ["dev"], held_out)
    target = None if output is None else Output(output, [*read.files, encoder], inputs)
    callbacks = [*callbacks, *(target.callbacks if target else ())]
    set_seed(seed)
    if recipe == "paper":
        from .tagging.paper import train_paper

        tagger = train_paper(material, held_out, steps, seed, callbacks, **network)
    else:
        from .tagging.default import train_default

        tagger = train_default(material, held_out, steps, seed, encoder, distribution is None, callbacks, **network)
    if target is None:
        return tagger

    def write_card(folder: Path) -> None:
        scored = held_out or _training_sample(material)
        scores = conll_scores([row.ner_tags for row in tagger.tag(scored)], [row.ner_tags for row in scored])
        measured = Measured(origins(dev_sources if held_out else sources), len(scored), held_out=bool(held_out))
        sizes = {
            "labelled utterances": len(read.utterances),
            "written templates": len(read.grammar.templates),
            "generated utterances": len(material.generated),
        }
        base = None if encoder is None else Origin.of(encoder)
        stated = settings | {"encoder": base and base.name} | target.settings
        config = tagger.model.config
        write_tagger_card(folder, target.path.name, config, origins(sources), sizes, stated, scores, measured, base)

    target.save(tagger.model, tagger.tokenizer, write_card)
    return tagger


def _file_states(encoder: str | os.PathLike[str] | None) -> list[tuple[str, int]]:
    return [] if encoder is None else sorted((file.name, file.stat().st_mtime_ns) for file in Path(encoder).glob("*"))


def _training_sample(material: TrainingData) -> list[Utterance]:
    examples, sample = material.real or material.generated, []
    for example in examples[:: len(examples) // _FIT_UTTERANCES + 1]:
        tags: list[str] = []
        for context, label, mention, _ in example.segments:
            tags += ["O"] * len(context) + (mention_tags(label, len(mention)) if mention else [])
        sample.append(Utterance.from_tags(example.words(), tags))
    return sample


def _without_test_split(source: Any) -> Any:
    if isinstance(source, str) and source in BENCHMARKS and locate(source, BENCHMARKS).kind == "benchmark":
        logger.info("Training on %s:train, so that the other splits can still score the model.", source)
        return f"{source}:train"
    return source


def _dev_source(source: Any) -> str | None:
    """`snips:dev` for `snips:train`."""
    location = locate(source, BENCHMARKS)
    return location.with_split("dev").name if (location.kind, location.split) == ("benchmark", "train") else None


def _paper_dev(sources: tuple[Any, ...], read: Sources, seed: int) -> list[Utterance]:
    """A benchmark's own split, or else a tenth of the utterances, which this takes out of `read`."""
    if splits := [split for source in sources if (split := _dev_source(source))]:
        return [row for split in splits for row in read_utterances(split)]
    chosen = set(Random(seed).sample(range(len(read.utterances)), len(read.utterances) // 10))
    held_out = [read.utterances[number] for number in sorted(chosen)]
    read.utterances = [row for number, row in enumerate(read.utterances) if number not in chosen]
    return held_out
