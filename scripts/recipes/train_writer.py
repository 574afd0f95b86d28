"""Train a model that writes text from tables."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from torch.optim.lr_scheduler import LambdaLR
from transformers import GenerationConfig, TrainerCallback, set_seed

from slotscribe.files.errors import InputError
from slotscribe.model_cards.provenance import origins
from slotscribe.model_cards.training_cards import Measured, write_writer_card
from slotscribe.modeling.writer import TableToTextPipeline, WriterConfig, WriterModel, WriterTokenizer
from slotscribe.modeling.writer.layout import END, PAD, START, Column
from slotscribe.modeling.writer.strategies import COPYING
from slotscribe.modeling.writer.vocabulary import Vocabulary
from slotscribe.modeling.writer_data.corpus import Row, prepare, training_rows
from slotscribe.modeling.writer_data.tokens import faithful_language
from slotscribe.sources.tables import read_tables

from ..processes import process_count
from ..training import Output, run_trainer
from .write import naming
from .writer_presets import PRESETS, RATES, Preset
from .writer_schedule import Schedule

logger = logging.getLogger(__name__)

_DEV_TEXTS = 400  # enough to rank checkpoints, and quick
_FIT_TEXTS = 64
_MAX_WIDTH = 4096


def train_writer(
    tables: Any,
    output: str | os.PathLike[str],
    *,
    dev: Any = None,
    preset: str = "default",
    minutes: float | None = None,
    steps: int | None = None,
    width: int | None = None,
    batch_size: int | None = None,
    seed: int = 0,
) -> TableToTextPipeline:
    """Train on anything that `read_tables` reads, and save to the folder `output`.

    Training ends after `steps` or `minutes`, whichever comes first. With `dev`, the weights with the least loss on
    it are kept. After an interruption, the same call goes on from its last checkpoint.
    """
    deadline = None if minutes is None else time.monotonic() + 60 * minutes
    if preset not in PRESETS:
        raise InputError(f"no preset {preset!r}; choose one of {', '.join(PRESETS)}")
    for name, value in (("minutes", minutes), ("steps", steps), ("the batch size", batch_size)):
        if value is not None and not value > 0:
            raise InputError(f"{name} must be above 0, not {value}")
    if width is not None and width > _MAX_WIDTH:
        raise InputError(f"the width can be at most {_MAX_WIDTH:,}, not {width:,}")
    seed %= 2**32
    recipe, corpus = PRESETS[preset].with_width(width), read_tables(tables)
    dev_corpus = None if dev is None else read_tables(dev, corpus.schema)
    dev_tables, dev_files = (dev_corpus.with_texts(), dev_corpus.files) if dev_corpus else ([], [])
    schema = replace(corpus.schema, extractor=None)  # It may be a path, and the schema is saved with the model.
    settings = {"preset": preset, "width": width, "batch size": batch_size, "minutes": minutes, "seed": seed}
    inputs = chain([settings, recipe, schema], corpus.tables, ["dev"], dev_tables)
    target = Output(output, [*corpus.files, *dev_files], inputs)
    logger.info("Reading the texts of %s", corpus.name)
    with naming(corpus):
        vocabulary, rows = prepare(corpus.with_texts(), schema, COPYING[recipe.copying].typed, recipe.ordered)
    tokenizer, dev_rows = WriterTokenizer(vocabulary=vocabulary), []
    if dev_corpus is not None:
        with naming(dev_corpus):
            dev_rows = _spread(training_rows(dev_tables, tokenizer), _DEV_TEXTS)
    set_seed(seed)
    model = new_writer(vocabulary, rows, recipe)
    model.config.grouped_rows = all(len(table.entities) > 1 for table in corpus.with_texts())
    fit(model, tokenizer, rows, recipe, dev_rows, deadline, steps, batch_size, seed, target.callbacks)

    def write_card(folder: Path) -> None:
        scored = dev_rows or _spread(rows, _FIT_TEXTS)
        measured = Measured(origins([dev_corpus or corpus]), len(scored), held_out=bool(dev_rows))
        loss = mean_loss(model, tokenizer, scored)
        write_writer_card(folder, target.path.name, model, corpus, settings | target.settings, loss, measured)

    target.save(model, tokenizer, write_card)
    logger.info("Saved the writer in %s.", output)
    return TableToTextPipeline(model, tokenizer, device=model.device)


def _spread(rows: list[Row], least: int) -> list[Row]:
    return rows[:: max(1, len(rows) // least)]


def new_writer(vocabulary: Vocabulary, rows: Sequence[Row], recipe: Preset) -> WriterModel:
    """An untrained model for these rows."""
    if not vocabulary.typed:
        model = WriterModel(WriterConfig(**recipe.model, **vocabulary.sizes()))
        # Left to learn the words' frequencies itself, the decoder saturates and stalls for hundreds of steps.
        tokens = torch.cat([torch.from_numpy(row["labels"]) for row in rows]) % len(vocabulary)
        model.copier.words.bias.data = (tokens.bincount(minlength=len(vocabulary)) / len(tokens) + 1e-6).log()
    else:
        traits, phrases = faithful_language(vocabulary, rows)
        sizes: dict[str, Any] = vocabulary.sizes() | {"num_phrases": len(phrases), "phrase_length": phrases.shape[1]}
        model = WriterModel(WriterConfig(**recipe.model, **sizes))
        model.copier.token_traits.copy_(torch.from_numpy(traits))
        model.copier.phrases.copy_(torch.from_numpy(phrases))
    decoding = recipe.decoding([len(row["labels"]) for row in rows], _stated_share(rows, len(vocabulary)))
    model.generation_config = GenerationConfig(pad_token_id=PAD, bos_token_id=START, eos_token_id=END, **decoding)
    return model


def _stated_share(rows: Sequence[Row], vocab_size: int) -> float:
    stated = sum(len(set((row["labels"] // vocab_size).tolist()) - {0}) for row in rows)
    return stated / sum(int((row["input_ids"][..., Column.KEY] > 0).sum()) for row in rows)


def fit(
    model: WriterModel,
    tokenizer: WriterTokenizer,
    rows: Sequence[Row],
    recipe: Preset,
    dev_rows: Sequence[Row] | None = None,
    deadline: float | None = None,
    steps: int | None = None,
    batch_size: int | None = None,
    seed: int = 0,
    callbacks: Sequence[TrainerCallback] = (),
) -> None:
    lengths = [len(row["labels"]) for row in rows]
    batch_size = batch_size or recipe.batch_size(lengths)
    schedule = Schedule(deadline, recipe.averaged, partial(mean_loss, model, tokenizer, dev_rows) if dev_rows else None)
    groups: list[dict[str, Any]] = [
        {"params": [weight for weight in model.parameters() if weight.dim() > 1]},
        {"params": [weight for weight in model.parameters() if weight.dim() <= 1], "weight_decay": 0.0},
    ]
    optimizer = torch.optim.AdamW(groups, recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
    share = ceil(batch_size / process_count())
    parts = ceil(share / recipe.cpu_batch) if recipe.cpu_batch and not torch.cuda.is_available() else 1
    run_trainer(
        model,
        Dataset.from_dict({"row": range(len(rows)), "length": lengths}),
        lambda batch: tokenizer.pad([rows[item["row"]] for item in batch]),
        description="training the writer",
        callbacks=[schedule, *callbacks],
        optimizers=(optimizer, LambdaLR(optimizer, lambda _: RATES[recipe.rate](schedule.progress))),
        max_steps=steps or recipe.steps(lengths, batch_size),
        per_device_train_batch_size=ceil(share / parts),
        gradient_accumulation_steps=parts,
        train_sampling_strategy="group_by_length",
        seed=seed,
    )


@torch.no_grad()
def mean_loss(model: WriterModel, tokenizer: WriterTokenizer, rows: Sequence[Row]) -> float:
    """Per token."""
    ordered = sorted(rows, key=lambda row: len(row["labels"]))
    batches = (tokenizer.pad(ordered[start : start + 8]).to(model.device) for start in range(0, len(rows), 8))
    total = sum(float(model(**batch).log_likelihoods.sum()) for batch in batches)
    return -total / sum(len(row["labels"]) for row in rows)
