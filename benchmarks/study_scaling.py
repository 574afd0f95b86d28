"""Runs a minute with one local worker and with two. Needs an idle machine, and takes about 90 seconds.

python benchmarks/study_scaling.py [SOURCE]
"""

import sys
import tempfile
import time
from pathlib import Path

from slotscribe.scripts.studies.plans import Planner
from slotscribe.scripts.studies.runs import Training
from slotscribe.scripts.studies.scheduling import complete
from slotscribe.scripts.studies.store import RunStore
from slotscribe.scripts.studies.workers import LocalWorkers
from slotscribe.sources.corpus_splits import read_corpus

RUNS = 6


def seconds(planner: Planner, workers: int) -> list[float]:
    """The time to start the workers, which a study pays once, and the time of the runs."""
    times = []
    with tempfile.TemporaryDirectory() as folder, LocalWorkers(workers) as executor:
        for count, steps in ((workers, 1), (RUNS, 250)):
            started = time.perf_counter()
            runs = planner.curve([200], ["real"], range(count), Training(steps=steps))
            if failures := complete(runs, RunStore(Path(folder)), executor):
                sys.exit(str(failures))
            times.append(time.perf_counter() - started)
    return times


if __name__ == "__main__":
    planner = Planner.of(read_corpus(sys.argv[1] if sys.argv[1:] else "atis"))
    one, two = seconds(planner, 1), seconds(planner, 2)
    for name, (start, work) in {"1 worker": one, "2 workers": two}.items():
        print(f"{name}: {60 * RUNS / work:.1f} runs a minute, after {start:.1f} s to start")
    print(f"ratio: {one[1] / two[1]:.2f}; with the start, over {RUNS} runs: {sum(one) / sum(two):.2f}")
