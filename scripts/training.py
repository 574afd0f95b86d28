"""What the recipes share around the stock `Trainer`: quiet settings, one progress bar, resuming and saving."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from slotscribe.files.outputs import check_output_folder, output_folder
from slotscribe.modeling.saved_models import quiet_transformers

from .checkpoints import Checkpoint
from .processes import wait_for_all


def has_fast_bf16() -> bool:
    """Emulated bf16 is slower than fp32, so ask for the instructions. SLOTSCRIBE_BF16=0 turns it off."""
    if os.environ.get("SLOTSCRIBE_BF16") == "0":
        return False
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return not torch.backends.mps.is_available() and torch.cpu._is_avx512_bf16_supported()


def training_arguments(output_dir: str, **overrides: Any) -> TrainingArguments:
    """Settings that write no checkpoint, report to no service and leave the collator's input whole."""
    defaults = {
        "bf16": has_fast_bf16(),
        "use_cpu": not torch.accelerator.is_available(),
        "dataloader_pin_memory": torch.cuda.is_available(),
        "disable_tqdm": True,
        "logging_steps": 50,
        "remove_unused_columns": False,
        "report_to": "none",
        "save_strategy": "no",
    }
    return TrainingArguments(output_dir, **defaults | overrides)


class Progress(TrainerCallback):
    """A bar on stderr with the latest loss. The stock callbacks print their logs to stdout."""

    def __init__(self, description: str) -> None:
        self.description = description

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.bar = tqdm(desc=self.description, total=state.max_steps, unit="step", mininterval=1,
                        disable=not state.is_world_process_zero)  # fmt: skip

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.bar.total = state.max_steps
        self.bar.update(state.global_step - self.bar.n)

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if "loss" in logs:
            self.bar.set_postfix(loss=f"{logs['loss']:.3f}", refresh=False)

    def close(self) -> None:
        """Also after an interruption, so that its message starts a line."""
        if hasattr(self, "bar"):
            self.bar.close()


class Output(TrainerCallback):
    """A training's folder. Give `callbacks` to `run_trainer`, which then resumes if it can, and `save` afterwards.

    `files` were read, and must not be replaced. `inputs` are those of a `Checkpoint`.
    """

    def __init__(self, path: str | os.PathLike[str], files: Sequence[object], inputs: Iterable[object]) -> None:
        check_output_folder(path, files)
        self.path = Path(path).resolve()
        self._checkpoint = Checkpoint(self.path, inputs)
        self.callbacks = [self, self._checkpoint]

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._is_main = state.is_world_process_zero
        precision = "bf16" if args.bf16 else "fp32"
        self.settings = {"steps": state.global_step, "precision": precision, "processes": args.world_size}

    def save(self, model: Any, tokenizer: Any, write_card: Callable[[Path], None]) -> None:
        """Of several processes one saves, and all return when it has."""
        if self._is_main:
            with output_folder(self.path) as folder:
                save_model(model, tokenizer, folder)
                write_card(folder)
            self._checkpoint.remove()
        wait_for_all()


def run_trainer(
    model: Any,
    dataset: Any,
    collate: Callable[[list[Any]], dict[str, Any]],
    *,
    description: str = "training",
    callbacks: Sequence[TrainerCallback] = (),
    optimizers: tuple[Any, Any] = (None, None),
    **arguments: Any,
) -> Trainer:
    """Train `model` in place and leave it in evaluation mode. `arguments` go to `TrainingArguments`."""
    with (
        tempfile.TemporaryDirectory(prefix="slotscribe-") as scratch,
        quiet_transformers(),
        closing(Progress(description)) as progress,
    ):
        trainer = Trainer(
            model=model,
            args=training_arguments(scratch, **arguments),
            train_dataset=dataset,
            data_collator=collate,
            callbacks=[*callbacks, progress],
            optimizers=optimizers,
        )
        trainer.remove_callback(PrinterCallback)
        checkpoint = next((each for each in callbacks if isinstance(each, Checkpoint)), None)
        trainer.train(checkpoint and checkpoint.resume(trainer, Path(scratch)))
    # Mixed precision wraps `forward`; without this the trained model would differ from its saved copy.
    trainer.accelerator.unwrap_model(model, keep_fp32_wrapper=False).eval()
    return trainer


def save_model(model: Any, tokenizer: Any, folder: str | os.PathLike[str]) -> None:
    """Unlike `Trainer.save_model`, this writes no pickle."""
    with quiet_transformers():
        try:
            model.save_pretrained(folder)
            tokenizer.save_pretrained(folder)
        except Exception as error:  # safetensors and tokenizers raise no OSError for a full disk
            if code := re.search(r"\(os error (\d+)\)", str(error)):
                raise OSError(int(code[1]), os.strerror(int(code[1])), os.fspath(folder)) from None
            raise
    # safetensors leaves its files readable by their owner alone, which locks out a server's account.
    for weights in Path(folder).glob("*.safetensors"):
        shutil.copymode(Path(folder, "config.json"), weights)
