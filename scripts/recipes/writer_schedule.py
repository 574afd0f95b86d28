"""A training run that fits a number of steps or a time limit, and the weights that it keeps."""

import logging
import time
from collections.abc import Callable
from typing import Any

import torch
from transformers import TrainerCallback

from ..processes import greatest

logger = logging.getLogger(__name__)

_CHECKPOINTS = 30
_DEV_EVERY = 3  # checkpoints


class Schedule(TrainerCallback):
    """Progress is the share of the steps or of the time that is spent, whichever is greater."""

    resumed = ("progress", "spent", "checkpoint", "recent", "best")

    def __init__(self, deadline: float | None, averaged: int, dev_loss: Callable[[], float] | None) -> None:
        self.deadline, self.averaged, self.dev_loss = deadline, averaged, dev_loss
        self.progress, self.spent, self.checkpoint = 0.0, 0.0, 0
        self.recent: list[list[torch.Tensor]] = []
        self.best: tuple[float, list[torch.Tensor]] | None = None

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.start, self.spent_earlier = time.monotonic(), self.spent

    def on_step_end(self, args: Any, state: Any, control: Any, model: Any, **_: Any) -> None:
        self.progress = state.global_step / state.max_steps
        if self.deadline is not None:
            spent = (time.monotonic() - self.start) / max(self.deadline - self.start, 1e-9)
            self.spent = self.spent_earlier + greatest(spent, args.device)
            self.progress = min(1.0, max(self.progress, self.spent))
        control.should_training_stop |= self.progress >= 1
        previous, self.checkpoint = self.checkpoint, int(self.progress * _CHECKPOINTS)
        if self.checkpoint == previous:
            return
        self.recent = [*self.recent, [weight.detach().to("cpu", copy=True) for weight in model.parameters()]][
            -self.averaged :
        ]
        if self.dev_loss and self.checkpoint // _DEV_EVERY > previous // _DEV_EVERY:
            model.eval()
            loss = self.dev_loss()
            logger.info("step %d: dev loss %.3f", state.global_step, loss)
            if self.best is None or loss < self.best[0]:
                self.best = loss, self._average()

    @torch.no_grad()
    def on_train_end(self, args: Any, state: Any, control: Any, model: Any, **_: Any) -> None:
        for weight, kept in zip(model.parameters(), self.best[1] if self.best else self._average(), strict=True):
            weight.copy_(kept)

    def _average(self) -> list[torch.Tensor]:
        return [torch.stack(versions).mean(0) for versions in zip(*self.recent, strict=True)]
