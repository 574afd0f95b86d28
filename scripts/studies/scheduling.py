"""Do the runs that are not stored yet, wherever the executor puts them."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, as_completed
from importlib.metadata import version
from typing import Any

from tqdm import tqdm

from slotscribe.files.errors import InputError

from .runs import Run
from .store import Record, RunStore
from .workers import open_executor

logger = logging.getLogger(__name__)


def perform_run(run: Run) -> Record:
    """Import torch in the worker alone."""
    from .trial import perform

    return perform(run) | {"slotscribe": version("slotscribe")}


def complete(
    runs: Sequence[Run],
    store: RunStore,
    scheduler: str | Executor | None = None,
    workers: int | None = None,
    perform: Callable[[Run], Record] = perform_run,
) -> dict[Run, str]:
    """Store each missing run as it finishes. Return the cause for each that failed; the next call tries those again."""
    keys = {run.key(): run for run in runs}
    missing = {key: run for key, run in keys.items() if key not in store.records}
    logger.info("%d runs, of which %d are stored.", len(keys), len(keys) - len(missing))
    failures: dict[Run, str] = {}
    if not missing:
        return failures
    progress = _Progress(len(missing))
    with open_executor(scheduler, workers) as executor:
        store.create()
        futures = {executor.submit(perform, run): key for key, run in missing.items()}
        try:
            for future in as_completed(futures):
                run = missing[futures[future]]
                try:
                    result = future.result()
                except Exception as error:  # Whatever ends one run must not end the others.
                    failures[run] = _cause(error)
                    progress.tell(run, f"failed: {failures[run]}", logging.WARNING)
                else:
                    rounded = {
                        name: round(each, 6) if isinstance(each, float) else each for name, each in result.items()
                    }
                    store.add(futures[future], {"corpus": run.data.name} | run.settings() | rounded)
                    progress.tell(run, f"F1 {100 * result['f1']:.1f}")
        finally:
            for future in futures:
                future.cancel()
    return failures


def _cause(error: Any) -> str:
    first_line = (str(error).strip() or "no message").splitlines()[0]
    return first_line if isinstance(error, InputError) else f"{type(error).__name__}: {first_line}"


class _Progress:
    """A line a run, which also reads well in a batch job's log."""

    def __init__(self, total: int) -> None:
        self.total, self.done, self.started = total, 0, time.monotonic()

    def tell(self, run: Run, outcome: str, level: int = logging.INFO) -> None:
        self.done += 1
        left = (time.monotonic() - self.started) / self.done * (self.total - self.done)
        logger.log(level, "[%d/%d, %s left] %s: %s", self.done, self.total, tqdm.format_interval(left), run, outcome)
