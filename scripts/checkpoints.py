"""A checkpoint from which an interrupted training goes on to the result that it would have had.

The stock one pickles the optimiser and the random state, so here the `Trainer` gets only the weights and the step.
"""

import hashlib
import json
import logging
import shutil
import time
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import gather
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from transformers import Trainer, TrainerCallback

from slotscribe.files.outputs import output_file

from .processes import greatest

FORMAT_VERSION = 1
INTERVAL_SECONDS = 10.0
_TRAINING_PER_SAVING = 50  # so that a large model spends no more than 2% of its time on checkpoints

logger = logging.getLogger(__name__)


class Checkpoint(TrainerCallback):
    """Lies in a hidden folder beside `output`. The reprs of `inputs` must spell out the run's data and settings.

    Of other callbacks, the attributes named in their `resumed` are kept.
    """

    def __init__(self, output: Path, inputs: Iterable[object]) -> None:
        self._file = output.with_name(f".{output.name}.checkpoint") / "state.safetensors"
        self._inputs = cache(lambda: _digest(repr(item).encode() for item in inputs))
        self._stored: dict[str, Any] = {}

    def resume(self, trainer: Trainer, scratch: Path) -> str | None:
        """Return the `resume_from_checkpoint` for `trainer`, which is None unless this very run was interrupted."""
        self._start, self._interval = _starting_point(trainer), INTERVAL_SECONDS
        self._stateful = [each for each in trainer.callback_handler.callbacks if hasattr(each, "resumed")]
        self._stored = self._read()
        # Processes on machines that share no disk would start from different steps.
        if greatest(not self._stored, trainer.args.device):
            self._stored = {}
            return None
        logger.info("Resuming from step %s.", f"{self._stored['trainer']['global_step']:,}")
        for callback, attributes in zip(self._stateful, self._stored["callbacks"], strict=True):
            vars(callback).update(attributes)
        (scratch / "model.safetensors").write_bytes(save(self._stored["model"]))
        (scratch / "trainer_state.json").write_text(json.dumps(self._stored["trainer"]), encoding="utf-8")
        return str(scratch)

    def remove(self) -> None:
        shutil.rmtree(self._file.parent, ignore_errors=True)

    def on_train_begin(self, args: Any, state: Any, control: Any, optimizer: Any, lr_scheduler: Any, **_: Any) -> None:
        self._saved_at = time.monotonic()
        if self._stored:
            optimizer.load_state_dict(self._stored["optimizer"])
            lr_scheduler.load_state_dict(self._stored["scheduler"])

    def on_epoch_begin(self, args: Any, state: Any, control: Any, train_dataloader: Any, **_: Any) -> None:
        """The epoch's order is drawn next, and must be drawn again as it was."""
        self._generators = [torch.default_generator, *filter(None, [train_dataloader.synchronized_generator])]
        if self._stored:
            self._restore(self._stored["epoch_random"][args.process_index])
        self._epoch_random = self._random_state()

    def on_step_begin(self, args: Any, state: Any, control: Any, **parts: Any) -> None:
        """By now every callback has dealt with the step before."""
        if self._stored:
            self._restore(self._stored["random"][args.process_index])
            self._stored = {}
        elif greatest(time.monotonic() - self._saved_at, args.device) >= self._interval:
            self._save(args, state, **parts)

    def _random_state(self) -> torch.Tensor:
        return torch.stack([generator.get_state() for generator in self._generators])

    def _restore(self, states: torch.Tensor) -> None:
        for generator, state in zip(self._generators, states, strict=True):
            generator.set_state(state.clone())

    def _save(self, args: Any, state: Any, model: Any, optimizer: Any, lr_scheduler: Any, **_: Any) -> None:
        began = time.monotonic()
        contents = {
            "trainer": asdict(state) | {"log_history": []},
            "model": model.state_dict(),
            "optimizer": optimizer.state_dict(),
            "scheduler": lr_scheduler.state_dict(),
            "callbacks": [{name: getattr(each, name) for name in each.resumed} for each in self._stateful],
            "epoch_random": gather(self._epoch_random[None].to(args.device)),
            "random": gather(self._random_state()[None].to(args.device)),
        }
        if state.is_world_process_zero:
            tensors: dict[str, torch.Tensor] = {}
            metadata = self._identity() | {"contents": json.dumps(_packed(contents, tensors))}
            with output_file(self._file) as partial:
                partial.write_bytes(save(tensors, metadata))  # `save_file` hides a full disk's OSError
        self._saved_at = time.monotonic()
        self._interval = max(INTERVAL_SECONDS, _TRAINING_PER_SAVING * greatest(self._saved_at - began, args.device))

    def _read(self) -> dict[str, Any]:
        if not self._file.is_file():
            return {}
        try:
            with safe_open(self._file, "pt") as file:
                if self._identity().items() <= (metadata := file.metadata() or {}).items():
                    return _unpacked(json.loads(metadata["contents"]), file)
            logger.info("The data or the settings have changed since the checkpoint, so training starts afresh.")
        except SafetensorError:
            logger.warning("The checkpoint is damaged, so training starts afresh.")
        return {}

    def _identity(self) -> dict[str, str]:
        return {"format_version": str(FORMAT_VERSION), "inputs": self._inputs(), "start": self._start}


def _starting_point(trainer: Trainer) -> str:
    """What the recipe made of its inputs. The first weights also stand for any pretrained model."""
    arguments = trainer.args
    settings = [arguments.max_steps, arguments.bf16, arguments.world_size, arguments.device.type, trainer.model.config]
    settings += map(version, ("slotscribe", "torch", "transformers"))
    weights = (each.cpu().flatten().view(torch.uint8).numpy() for each in trainer.model.state_dict().values())
    return _digest([repr(settings).encode(), *weights])


def _digest(parts: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(b"%d:" % len(part))
        digest.update(part)
    return digest.hexdigest()


def _packed(value: Any, tensors: dict[str, torch.Tensor]) -> Any:
    """`value` for JSON, with its tensors moved to `tensors`. Mappings become pairs, as their keys may be numbers."""
    match value:
        case torch.Tensor():
            tensors[name := str(len(tensors))] = value.to("cpu", copy=True).contiguous()
            return {"tensor": name}
        case dict():
            return {"pairs": [[key, _packed(item, tensors)] for key, item in value.items()]}
        case [*items]:
            return [_packed(item, tensors) for item in items]
    return value


def _unpacked(value: Any, file: Any) -> Any:
    match value:
        case {"tensor": name}:
            return file.get_tensor(name).clone()  # not mapped from a file that the next checkpoint replaces
        case {"pairs": pairs}:
            return {key: _unpacked(item, file) for key, item in pairs}
        case [*items]:
            return [_unpacked(item, file) for item in items]
    return value
