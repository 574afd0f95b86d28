"""The writer's presets, which writer_presets.yaml lists: settings of one model, and how each is trained and decoded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, inf
from pathlib import Path
from statistics import mean, median
from typing import Any

import yaml

from slotscribe.files.errors import InputError

_LONG_TEXT = 100  # tokens
_FEW_TEXTS = 2000
_THOROUGH = 0.6
_BATCH_TOKENS = 2800

RATES: dict[str, Callable[[float], float]] = {
    "linear": lambda progress: min(0.02 + progress / 0.02, 1.0, (1 - progress) / 0.7),
    "halving": lambda progress: 0.5 ** int(3 * progress),
}
"""The share of the learning rate to use at a share of the training."""


@dataclass(frozen=True, kw_only=True)
class Preset:
    model: dict[str, Any] = field(default_factory=dict)
    ordered: bool = False  # the encoder reads records in the order given
    learning_rate: float
    weight_decay: float
    rate: str
    averaged: int = 1  # how many of the last checkpoints, which lie a thirtieth of the training apart
    epochs: dict[str, int] = field(default_factory=dict)  # for `short` and for `long` texts
    least_steps: int
    fixed_batch: int | None = None
    cpu_batch: int | None = None  # a CPU gains nothing from a larger one at once, and a laptop has no room for it
    widths: dict[str, dict[str, int]]  # the sizes that a width sets, as so many `times` it, and at `most`
    full_width: int = 0  # below it, the full dropout and a low learning rate would smother the network
    search: dict[str, dict[str, Any]]  # for `long` or `short` texts, and for `few` or `thorough` short ones
    long_span: list[float]  # a long text's least and greatest length, as shares of the usual one
    short_slack: int = 0  # tokens beyond the longest training text

    @property
    def copying(self) -> str:
        return self.model.get("copying", "typed")

    def with_width(self, width: int | None) -> Preset:
        if width is None:
            return self
        if width < 4 or width % 4:
            raise InputError(f"the width must be a positive multiple of 4, not {width}")
        sizes = {name: min(width * size.get("times", 1), size.get("most", inf)) for name, size in self.widths.items()}
        share = width / max(width, self.full_width)
        dropouts = {name: share * value for name, value in self.model.items() if name.endswith("dropout")}
        return replace(self, model=self.model | sizes | dropouts, learning_rate=self.learning_rate / max(share, 0.2))

    def batch_size(self, lengths: Sequence[int]) -> int:
        return self.fixed_batch or max(2, min(round(_BATCH_TOKENS / mean(lengths)), len(lengths) // 16))

    def steps(self, lengths: Sequence[int], batch_size: int) -> int:
        epochs = self.epochs.get("long" if median(lengths) > _LONG_TEXT else "short", 0)
        return max(self.least_steps, epochs * ceil(len(lengths) / batch_size))

    def decoding(self, lengths: Sequence[int], stated: float) -> dict[str, Any]:
        """Beam search favours short texts. So long ones get a least length, and thorough ones pay for what they omit.

        `stated` is the share of its table's cells that a training text states.
        """
        if (usual := median(lengths)) > _LONG_TEXT:
            least, most = (round(share * usual) for share in self.long_span)
            return self.search["long"] | {"min_length": least, "max_length": most}
        search = self.search["short"] | {"min_length": 0, "max_length": max(lengths) + self.short_slack}
        for case, holds in (("few", len(lengths) < _FEW_TEXTS), ("thorough", stated > _THOROUGH)):
            search |= self.search.get(case, {}) if holds else {}
        return search


_LISTED = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
PRESETS = {name: Preset(**fields) for name, fields in _LISTED.items()}
