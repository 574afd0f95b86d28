"""How the benchmarks time a process or a call."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

SLOTSCRIBE = (sys.executable, "-m", "slotscribe.scripts")


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0
    """The peak of the largest process."""

    def scaled(self, factor: float) -> Usage:
        return Usage(self.wall * factor, self.cpu * factor, self.megabytes)


def time_process(*command: object, runs: int = 1, cwd: os.PathLike[str] | None = None) -> Usage:
    """The median run, start-up included. A small process starts it, since a child inherits its parent's peak memory."""
    words, usages = list(map(str, command)), []
    for _ in range(runs):
        done = subprocess.run([sys.executable, __file__, *words], capture_output=True, text=True, cwd=cwd)
        if done.returncode:
            sys.exit(f"failed: {' '.join(words)}\n{done.stderr[-2000:]}")
        usages.append(Usage(*json.loads(done.stdout)))
    return sorted(usages)[runs // 2]


def time_call(call: Callable[..., object], /, *arguments: Any, **options: Any) -> Usage:
    wall, cpu = time.perf_counter(), time.process_time()
    call(*arguments, **options)
    return Usage(time.perf_counter() - wall, time.process_time() - cpu)


def compare(name: str, ours: Usage, peer: Usage, unit: str = "s") -> None:
    print(
        f"{name}: {ours.wall:.2f} {unit} against {peer.wall:.2f} {unit}, {peer.wall / ours.wall:.1f} times as fast"
        f" (CPU: {ours.cpu:.2f} against {peer.cpu:.2f}, {peer.cpu / ours.cpu:.1f} times)",
        flush=True,
    )


if __name__ == "__main__":
    start = time.perf_counter()
    _, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
    print(json.dumps([time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024]))
    sys.exit(status != 0)
