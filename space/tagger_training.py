"""Training a visitor's tagger, with a progress bar and a time limit."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from shutil import make_archive
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from transformers import TrainerCallback

from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import train_tagger

from .grammar_jobs import SENTENCES

QUICK_STEPS = 200

type Progress = Callable[[int, int], bool]
"""Told the steps done and planned; returns whether to go on."""


class Trained(NamedTuple):
    tagger: Tagger
    archive: bytes
    summary: str


def train(sources: Sequence[Any], quick: bool, minutes: float, progress: Progress) -> Trained:
    watch = _Watch(minutes, progress)
    options: dict[str, Any] = {"encoder": "none", "steps": QUICK_STEPS} if quick else {}
    with TemporaryDirectory(prefix="slotscribe-") as folder:
        tagger = train_tagger(*sources, output=Path(folder, "tagger"), n=SENTENCES, callbacks=[watch], **options)
        archive = Path(make_archive(str(Path(folder, "archive")), "zip", folder, "tagger")).read_bytes()
    summary = f"Trained for {watch.step:,} steps in {time.monotonic() - watch.start:.0f} seconds"
    if not watch.is_wanted:
        summary = f"Stopped at step {watch.step:,} of {watch.steps:,}; the tagger is kept as it stands"
    elif watch.step < watch.steps:
        summary = (
            f"Training reached this page's limit of {minutes:g} minutes at step {watch.step:,} of {watch.steps:,}, "
            "so the tagger is weaker than it could be. `slotscribe train tagger` has no limit"
        )
    return Trained(tagger, archive, summary)


class _Watch(TrainerCallback):
    def __init__(self, minutes: float, progress: Progress) -> None:
        self.start, self.seconds, self.progress = time.monotonic(), 60 * minutes, progress
        self.step, self.steps, self.is_wanted = 0, 0, True

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.step, self.steps = state.global_step, state.max_steps
        self.is_wanted = self.progress(self.step, self.steps)
        if not self.is_wanted or time.monotonic() - self.start > self.seconds:
            control.should_training_stop = True
