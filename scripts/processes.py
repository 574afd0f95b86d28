"""Agreement between the processes that `torchrun` or `accelerate launch` starts."""

import os

import torch
from torch import distributed


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def greatest(value: float, device: torch.device) -> float:
    """Over all processes. Any that acted on a clock of its own would leave the others waiting for ever."""
    if not distributed.is_initialized():
        return value
    values = torch.tensor(float(value), device=device)
    distributed.all_reduce(values, distributed.ReduceOp.MAX)
    return float(values)


def wait_for_all() -> None:
    if distributed.is_initialized():
        distributed.barrier()
