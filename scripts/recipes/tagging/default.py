"""The default recipe: a BiLSTM-CRF over pretrained pieces, spelling and lists, trained on varied fillings."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.utils import parametrize

from slotscribe.modeling.tagger import SlotTaggerConfig, SlotTaggerForTokenClassification, SlotTaggerTokenizer
from slotscribe.modeling.tagger.lexicon import INSIDE_PIECE, SPELLING_COLUMNS, Lexicon, spelling, word_ids
from slotscribe.modeling.tagging import Tagger
from slotscribe.slots.utterance import Utterance
from slotscribe.slots.words import WORD_PATTERN

from .batches import Batches
from .evidence import Evidence
from .fitting import fit, label_settings
from .noise import Noise
from .pretrained import PieceVectors, load_encoder
from .segments import epochs
from .training_data import TrainingData

BATCH_SIZE = 32
_MOST_WORDS = 20_000
_MOST_SPELLINGS = 6_000
_MOST_NEIGHBOURHOODS = 5_000
_NETWORK = {"embedding_size": 128, "num_layers": 1, "dropout": 0.25, "label_smoothing": 0.03}


def train_default(
    material: TrainingData,
    dev: Sequence[Utterance],
    steps: int | None,
    seed: int,
    encoder: str | os.PathLike[str] | None,
    noisy: bool,
    callbacks: Sequence[Any] = (),
    **network: Any,
) -> Tagger:
    evidence, random = Evidence(material), Random(seed)
    examples = material.real + material.generated
    written = Counter(word for example in examples for word in example.words())
    network |= _NETWORK | {"intents": material.intents() or None}
    vectors = pretrained = None
    if encoder is None:
        context = Counter(word for row in examples for segment in row.segments for word in segment.context)
        vectors = PieceVectors.suiting(context or written, written)
        network |= {"piece_count": vectors.table.shape[0], "piece_size": vectors.table.shape[1]}
    elif encoder != "none":
        pretrained = load_encoder(encoder)
        network |= pretrained.settings | {"num_layers": 0, "dropout": 0.1}
    source = vectors or pretrained
    pieces = source.tokenizer if source else None
    words = sorted(evidence.counts, key=evidence.counts.__getitem__, reverse=True)[:_MOST_WORDS]
    lexicon = Lexicon(word_ids(words), _spellings(written), material.value_lists(), pieces)
    config = SlotTaggerConfig(
        vocab_size=len(lexicon.words),
        feature_count=lexicon.feature_count,
        **label_settings(material.labels()),
        **network,
    )
    model: Any = SlotTaggerForTokenClassification(config)
    if vectors:
        model.pieces.table.copy_(vectors.table)
    if pretrained:
        model.pieces.encoder.load_state_dict(pretrained.model.state_dict())
    if noisy:
        common = [word for word, _ in written.most_common(_MOST_NEIGHBOURHOODS)]
        stream = Noise(material, evidence, vectors.neighbours(common) if vectors else {}, random).examples()
    else:
        stream = (evidence.with_gaps(example, random) for example in epochs(examples, random))
    rarities = np.array([1, 1, *map(evidence.rarity, words)])
    blur = partial(_blur, rarities, np.random.default_rng(seed), pretrained is None)
    tagger = Tagger(model, SlotTaggerTokenizer.from_lexicon(lexicon, WORD_PATTERN))
    steps = steps or _steps(evidence.size, pretrained is not None)
    batches = Batches(stream, lexicon, config, BATCH_SIZE, random, blur)
    parametrize.register_parametrization(model.classifier, "weight", _SharedByName(config.tags))
    fit(tagger, batches, dev, steps, seed, callbacks, optimizers=(_optimizer(model), None), warmup_steps=0.04)
    parametrize.remove_parametrizations(model.classifier, "weight")
    if noisy:
        # From little data the noise invents more mentions than other words, so the model labels too readily.
        model.classifier.bias.data[0] += 0.5 * min(1, 200 / evidence.size)
    return tagger


class _SharedByName(torch.nn.Module):
    """In training, a tag's weights are a sum over the parts of its name: `from.city` also learns from `to.city`."""

    parts: torch.Tensor

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__()
        named = [{tag, f"{tag[0]}-", f"-{tag[2:]}", *re.split(r"[\W_]", tag[2:])} for tag in tags]
        names = sorted(set().union(*named))
        parts = torch.tensor([[float(name in own) for name in names] for own in named])
        self.register_buffer("parts", torch.nn.functional.normalize(parts, dim=1))

    def forward(self, weight: torch.Tensor) -> torch.Tensor:
        return self.parts @ weight

    def right_inverse(self, weight: torch.Tensor) -> torch.Tensor:
        return self.parts.T @ weight


def _steps(size: float, fine_tuning: bool) -> int:
    steps = min(max(1000 * (size / 100) ** 0.38, 800), 10_000)
    return int(round(steps / 2.5 if fine_tuning else steps, -2))


def _spellings(written: Counter[str]) -> list[str]:
    forms = (form for word in written for form in dict.fromkeys([word, word.lower(), word.capitalize(), word.upper()]))
    counts = Counter(feature for form in forms for feature in spelling(form))
    return [INSIDE_PIECE, *(feature for feature, _ in counts.most_common(_MOST_SPELLINGS))]


def _optimizer(model: Any) -> torch.optim.Optimizer:
    own: list[torch.Tensor] = []
    pretrained: list[torch.Tensor] = []
    for name, parameter in model.named_parameters():
        (pretrained if name.startswith("pieces.encoder.") else own).append(parameter)
    groups: list[dict[str, Any]] = [{"params": own}]
    if pretrained:
        # Wider encoders need smaller steps.
        groups.append({"params": pretrained, "lr": 2e-4 * (384 / max(model.config.embedding_size, 384)) ** 2})
    return torch.optim.AdamW(groups, lr=6e-3, betas=(0.9, 0.98), weight_decay=0.1, fused=True)


def _blur(rarities: NDArray, random: np.random.Generator, whole_words: bool, inputs: dict[str, NDArray]) -> None:
    """Make words look unknown, the rare ones most often, so that the model learns to read their context."""
    ids, features = inputs["input_ids"], inputs["feature_ids"]
    affixes = features[:, 2:SPELLING_COLUMNS]
    ids[random.random(len(ids)) < rarities[ids]] = 1
    features *= random.random(features.shape) > 0.2
    affixes *= (ids > 1)[:, None] | (random.random(affixes.shape) < 0.5)
    if whole_words:
        gone = random.random(len(ids)) < 0.07
        ids[gone], features[gone, 2:] = 1, 0
        if "piece_ids" in inputs:
            inputs["piece_ids"][gone] = 0
