"""One training, described by everything that its result depends on."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from slotscribe.files.errors import InputError
from slotscribe.scripts.recipes.tagging.settings import BATCH_SIZE, LEARNING_RATE, STEPS, check_recipe

from .data import Packed

# Raise this when a change to training or sampling moves the scores, so that stored runs are not mixed with new ones.
METHOD = 1
ORIGINAL, LENGTH_ZIPF = "original", "length_zipf"
RECIPE = "recipe"
"""The condition in which the recipe prepares the data as `train tagger` does."""
ROWS = 20_000


@dataclass(frozen=True)
class Training:
    """What the runs of a study share. None leaves a choice to the recipe."""

    recipe: str = "paper"
    cell: str = "lstm"
    crf: bool | None = None
    steps: int | None = None
    learning_rate: float | None = None
    n: int | None = None
    encoder: str | os.PathLike[str] | None = None
    generated_dev: bool = False

    def __post_init__(self) -> None:
        check_recipe(self.recipe, self.encoder, self.cell)
        if self.recipe == "default" and (self.learning_rate is not None or self.generated_dev):
            raise InputError("the default recipe sets its own learning rate and uses no dev set")
        if any(value is not None and not 0 < value < 1e9 for value in (self.steps, self.n, self.learning_rate)):
            raise InputError("the steps, the learning rate and the number of generated utterances must be above 0")

    def settled(self, condition: str) -> Self:
        """Spell out the defaults, so that naming one does not make a new run. Conditions get equal steps."""
        paper = self.recipe == "paper"
        steps = self.steps or (None if condition == RECIPE and not paper else STEPS)
        return replace(
            self,
            crf=not paper if self.crf is None else self.crf,
            steps=steps,
            learning_rate=(self.learning_rate or LEARNING_RATE) if paper else None,
            # Rows beyond those that the steps read would only cost time.
            n=self.n or (ROWS if condition == RECIPE or not steps else min(ROWS, steps * BATCH_SIZE)),
            encoder=None if paper or self.encoder is None else os.fspath(self.encoder),
        )


@dataclass(frozen=True)
class Run:
    data: Packed = field(repr=False)
    condition: str
    size: int
    """How many real utterances it is built from."""
    seed: int
    training: Training
    templates: int | None = None
    """Use only so many templates, and half of each label's mentions."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "training", self.training.settled(self.condition))

    def settings(self) -> dict[str, Any]:
        own = {"size": self.size, "templates": self.templates, "condition": self.condition, "seed": self.seed}
        return own | asdict(self.training) | {"data": self.data.digest}

    def key(self) -> str:
        named = {name: value for name, value in self.settings().items() if value is not None}
        text = json.dumps([METHOD, named, _folder_state(self.training.encoder)], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:20]

    def __str__(self) -> str:
        amount = f"{self.size:,} utterances" if self.templates is None else f"{self.templates:,} templates"
        return f"{self.data.name}, {amount}, {self.condition}, seed {self.seed}"


def _folder_state(encoder: str | os.PathLike[str] | None) -> list[tuple[str, int, int]]:
    """A local encoder is an input too, and too large to hash for every run."""
    if not encoder or not os.path.isdir(encoder):  # noqa: PTH112 (Path raises on long text)
        return []
    return [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in sorted(Path(encoder).iterdir())]
