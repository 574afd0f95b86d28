"""The writer's presets: settings of one model, and how each is trained and decoded."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from statistics import mean, median
from typing import Any

from slotscribe.files.errors import InputError

_LONG_TEXT = 100  # tokens
_FEW_TEXTS = 2000
_THOROUGH = 0.6


@dataclass(frozen=True)
class Preset:
    model: dict[str, Any] = field(default_factory=dict)  # where it differs from `WriterConfig`'s defaults
    learning_rate: float = 0.003
    weight_decay: float = 0.1
    averaged: int = 1  # how many of the last checkpoints, which lie a thirtieth of the training apart

    @property
    def is_paper(self) -> bool:
        return self.model.get("copying") == "gate"

    @property
    def is_ordered(self) -> bool:
        return self.model.get("encoder") == "birnn"

    def with_width(self, width: int | None) -> Preset:
        if width is None:
            return self
        if width < 4 or width % 4:
            raise InputError(f"the width must be a positive multiple of 4, not {width}")
        if not self.is_paper:
            return replace(self, model={"hidden_size": width, "embedding_size": min(width, 192)})
        # The authors' other settings hold from width 300 up. Below it they would smother the network.
        share = min(1.0, width / 300)
        model = self.model | dict.fromkeys(("encoder_size", "embedding_size", "hidden_size"), width)
        model |= {"encoder_feedforward_size": min(1024, 4 * width)}
        model |= dict.fromkeys(("dropout", "encoder_dropout"), 0.5 * share)
        return replace(self, model=model, learning_rate=self.learning_rate / max(share, 0.2))

    def batch_size(self, lengths: Sequence[int]) -> int:
        if self.is_paper:
            return 64
        return max(2, min(round(2800 / mean(lengths)), len(lengths) // 16))

    def steps(self, lengths: Sequence[int], batch_size: int) -> int:
        # Trained longer on long texts, the model takes up one author's habits, and its dev BLEU falls.
        epochs = 4 if median(lengths) > _LONG_TEXT else 12
        return 30_000 if self.is_paper else max(400, epochs * ceil(len(lengths) / batch_size))

    def rate(self, progress: float) -> float:
        """The share of the learning rate to use at this share of the training."""
        if self.is_paper:
            return 0.5 ** int(3 * progress)
        return min(0.02 + progress / 0.02, 1.0, (1 - progress) / 0.7)

    def decoding(self, lengths: Sequence[int], stated: float) -> dict[str, Any]:
        """Beam search favours short texts. So long ones get a least length, and thorough ones pay for what they omit.

        `stated` is the share of its table's cells that a training text states.
        """
        usual = median(lengths)
        is_long = usual > _LONG_TEXT
        if self.is_paper:
            # On RotoWire these shares give about the authors' 275 to 600 tokens.
            span = (0.86 * usual, 1.9 * usual) if is_long else (0, max(lengths))
            limits = {"min_length": round(span[0]), "max_length": round(span[1])}
            return limits | {"num_beams": 10, "length_penalty": 0.0, "no_repeat_ngram_size": 10}
        if not is_long:
            # Few texts give few phrases, and more ways into a sentence that cannot be finished.
            search: dict[str, Any] = {"num_beams": 6 if len(lengths) < _FEW_TEXTS else 3, "length_penalty": 0.7}
            search["omission_penalty"] = 2.0 if stated > _THOROUGH else 0.0
            return search | {"min_length": 0, "max_length": max(lengths) + 20}
        free = {"length_penalty": 1.0, "phrase_penalty": 0.6, "unsupported_penalty": 0.45}
        search = {"num_beams": 4, "length_penalty": 1.2, "phrase_penalty": 0.3, "free_settings": free}
        return search | {"by_sentence": True, "min_length": round(0.96 * usual), "max_length": round(1.13 * usual)}


def _paper(encoder: str, record_attention: str = "state") -> Preset:
    model = {
        "encoder": encoder,
        "record_attention": record_attention,
        "copying": "gate",
        "input_feeding": True,
        "encoder_layers": 2,
        "encoder_heads": 2,
        "encoder_feedforward_size": 1024,
        "decoder_layers": 2,
        "key_size": 20,
        "encoder_size": 600,
        "embedding_size": 600,
        "hidden_size": 600,
        "dropout": 0.5,
        "encoder_dropout": 0.5,
    }
    return Preset(model, learning_rate=0.001, weight_decay=0.0, averaged=5)


PRESETS = {
    "default": Preset(),
    "hierarchical-k": _paper("hierarchical", "key"),
    "hierarchical-kv": _paper("hierarchical"),
    "flat": _paper("flat"),
    "wiseman": _paper("birnn"),
}
