"""Spreading a model's work over the cores. Much of it is Python's, which torch's threads cannot share."""

import multiprocessing
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import torch
from torch.utils.data import DataLoader, Dataset

_MOST_WORKERS = 8  # Beyond this, reading the input is the slowest part.


def map_on_cores[Batch, Result](
    work: Callable[[Batch], Result], batches: Iterable[Batch], device: torch.device
) -> Iterator[Result]:
    """Like `map`. A large job goes to one process a core, where processes can be forked."""
    batches, workers = iter(batches), min(torch.get_num_threads(), _MOST_WORKERS)
    opening = list(islice(batches, 3))
    can_fork = sys.platform == "linux" and device.type == "cpu" and not multiprocessing.current_process().daemon
    if len(opening) < 3 or workers == 1 or not can_fork:
        yield from map(work, chain(opening, batches))
        return
    # The loader keeps the order, bounds the work in hand, and notices a worker that dies.
    options: dict[str, Any] = {"num_workers": workers, "multiprocessing_context": "fork", "collate_fn": lambda own: own}
    for result in DataLoader(_Job(work), batch_size=None, sampler=chain(opening, batches), **options):
        if isinstance(result, ValueError):
            raise result
        yield result


class _Job(Dataset):
    def __init__(self, work: Callable[[Any], Any]) -> None:
        self.work = work

    def __getitem__(self, batch: Any) -> Any:
        try:
            return self.work(batch)
        except ValueError as error:  # A user's mistake. Raised in a worker, its message would gain a traceback.
            return error
