"""Where runs go: local processes or a Dask cluster, both behind the standard `Executor`."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import loky
from tqdm import tqdm

from slotscribe.files.errors import InputError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
# loky takes 300 MB of growth for a leak, and a larger training set needs more than that.
_ENVIRONMENT = _ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}
_CONNECT_SECONDS = 15

logger = logging.getLogger(__name__)


@contextmanager
def open_executor(scheduler: str | Executor | None, workers: int | None) -> Iterator[Executor]:
    if isinstance(scheduler, Executor):
        yield scheduler
    elif scheduler is None:
        with LocalWorkers(workers or loky.cpu_count()) as local:
            yield local
    else:
        with _connect(scheduler) as client:
            if not client.nthreads():
                logger.info("The scheduler has no workers yet. The runs start when some join.")
            yield client.get_executor(pure=False)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask; in slotscribe's folder, run: pip install '.[dask]'") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError, ValueError, TypeError:
        raise InputError("no Dask scheduler answers here; an address looks like tcp://HOST:8786", address) from None


class LocalWorkers(Executor):
    """A process for each worker. Each is a pool of its own, because one death breaks a whole pool.

    Unlike a local Dask cluster, these open no port through which the machine's other users could run code.
    """

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._pools: dict[int, Any] = {}
        self._lock, self._closed = threading.Lock(), False

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._threads.submit(self._call, function, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Stop at once: Ctrl-C should not wait for a training to end."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            for pool in self._pools.values():
                pool.shutdown(kill_workers=True)

    def _call(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        try:
            return self._send(function, *args, **kwargs).result()
        except BrokenExecutor:
            return self._send(function, *args, **kwargs).result()

    def _send(self, function: Callable[..., Any], *args: Any, **kwargs: Any) -> Future[Any]:
        thread = threading.get_ident()
        with self._lock:
            if self._closed:
                raise RuntimeError("the workers have been stopped")
            if thread in self._pools:
                try:
                    return self._pools[thread].submit(function, *args, **kwargs)
                except BrokenExecutor:
                    self._pools[thread].shutdown()
            pool = loky.ProcessPoolExecutor(1, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT)
            self._pools[thread] = pool
            return pool.submit(function, *args, **kwargs)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the study, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    tqdm.set_lock(threading.RLock())  # Its own is a semaphore, which a stopped worker would leave behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
