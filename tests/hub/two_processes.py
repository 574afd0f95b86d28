"""What each process of test_processes.py runs."""

import json
import os
import sys
from pathlib import Path

import torch

from slotscribe.scripts import checkpoints, train_tagger, train_writer, training
from slotscribe.scripts.recipes.tagging import batches

rows, tables = json.loads(Path("inputs.json").read_text())
batches._ROUND, checkpoints.INTERVAL_SECONDS, checkpoints._TRAINING_PER_SAVING = 4, 0, 0
report = {"saved": [], "batches": [], "steps": []}
save_model, stop_at = training.save_model, [None]


class StoppedError(Exception):
    pass


def saving(model, tokenizer, folder):
    report["saved"].append(model.config.model_type)
    save_model(model, tokenizer, folder)


def stepping(self, args, state, control, **_):
    report["steps"].append(state.global_step)
    if state.global_step == stop_at[0]:
        raise StoppedError


def reading(module, args, kwargs, output):
    if module.training and "labels" in kwargs:
        report["batches"].append(int(kwargs["input_ids"].sum() + kwargs["labels"].sum()))


training.save_model, training.Progress.on_step_end = saving, stepping
torch.nn.modules.module.register_module_forward_hook(reading, with_kwargs=True)
trainings = {
    "tagger": lambda: train_tagger(rows, dev=rows[:5], output="tagger", encoder="none", n=20, steps=8),
    "writer": lambda: train_writer(tables, "writer", dev=tables[:3], width=8, steps=8, batch_size=4),
}
for name, train in trainings.items():
    stop_at[0] = None
    train()
    whole = Path(name, "model.safetensors").read_bytes()
    stop_at[0] = 6
    try:
        train()
    except StoppedError:
        stop_at[0] = None
        torch.distributed.barrier()
        model = train().model
    assert Path(name, "model.safetensors").read_bytes() == whole, name
    report[name] = sum(float(weight.detach().sum()) for weight in model.parameters())
report["world"] = torch.distributed.get_world_size()
Path(sys.argv[1], f"{os.environ['RANK']}.json").write_text(json.dumps(report))
