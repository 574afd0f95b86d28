"""Runs a job on a visitor's input in a process of its own.

A few lines of YAML, or a small workbook, can stand for gigabytes, and a thread cannot be stopped.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from logging import getLogger
from logging.handlers import BufferingHandler
from typing import Any

from slotscribe import InputError

from . import limits

_TOO_BIG = f"this needs more memory than the page allows. {limits.NO_LIMIT_ELSEWHERE}"


def confined[Result](job: Callable[..., Result], *arguments: Any) -> tuple[Result, list[str]]:
    """Return the job's result and the warnings that slotscribe logged during it."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((limits.JOB_BYTES, job, arguments)),
            stdout=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1"},  # Each thread reserves memory that counts towards the limit.
            timeout=limits.JOB_SECONDS,
        )
    except subprocess.TimeoutExpired:
        cause = f"this took more than the {limits.JOB_SECONDS} seconds that the page allows"
        raise InputError(f"{cause}. {limits.NO_LIMIT_ELSEWHERE}") from None
    if done.returncode < 0:  # Compiled code aborts when it is denied memory.
        raise InputError(_TOO_BIG)
    done.check_returncode()
    result, notes = pickle.loads(done.stdout)
    if isinstance(result, InputError):
        raise result
    return result, notes


def _main() -> None:
    memory, job, arguments = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    warnings = BufferingHandler(sys.maxsize)
    getLogger("slotscribe").addHandler(warnings)
    try:
        result = job(*arguments)
    except InputError as error:
        result = error
    except MemoryError:
        result = InputError(_TOO_BIG)
    pickle.dump((result, [record.getMessage() for record in warnings.buffer]), sys.stdout.buffer)


if __name__ == "__main__":
    _main()
