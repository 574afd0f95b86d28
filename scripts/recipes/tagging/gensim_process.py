"""gensim has no build for this Python, so uv runs it on an older one, in a process that stays for the next call."""

import atexit
import json
import logging
import os
import subprocess
import tempfile
import threading
from base64 import b64decode
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np
from uv import find_uv_bin

from slotscribe.files.errors import InputError

PYTHONS = ">=3.11,<3.14"
_SCRIPT = Path(__file__).with_name("gensim_script.py")
_ADVICE = (
    "The paper recipe has uv install gensim for Python 3.11, 3.12 or 3.13, once. Put one of those on the PATH or let "
    "uv download it, and check that PyPI or UV_DEFAULT_INDEX can be reached. The default recipe needs no gensim"
)

logger = logging.getLogger(__name__)


class GensimProcess:
    """It ends when its input does, so it cannot outlive this process."""

    def __init__(self) -> None:
        self.seconds = 0.0
        """The processor time that it has spent on training."""
        self._process: Any = None
        self._resources, self._lock = ExitStack(), threading.Lock()
        atexit.register(self.stop)

    def word2vec(self, sentences: list[list[str]], **settings: int) -> tuple[list[str], np.ndarray]:
        """Return the words and their vectors. The `settings` are those of `gensim.models.Word2Vec`."""
        with self._lock:
            try:
                reply = self._ask({"sentences": sentences, **settings})
            except BaseException:  # After Ctrl-C, the next call would read this call's reply.
                self.stop()
                raise
        self.seconds += reply["seconds"]
        return reply["words"], np.frombuffer(b64decode(reply["vectors"]), np.float32).reshape(len(reply["words"]), -1)

    def stop(self) -> None:
        self._process = None
        with suppress(OSError):
            self._resources.close()

    def _ask(self, request: dict[str, Any]) -> Any:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._start()
        with suppress(OSError):  # It has ended, and its log says why.
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if (reply := self._process.stdout.readline()).endswith("\n"):
            return json.loads(reply)
        status = self._process.wait()
        self._log.seek(0)
        raise InputError(f"gensim could not run ({_cause(self._log.read()) or f'exit status {status}'}). {_ADVICE}")

    def _start(self) -> None:
        logger.info("Starting gensim. The first time, uv downloads it.")
        # This Python's settings would hand its libraries to the older one.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        # `--python` outranks a `.python-version` or a UV_PYTHON that is meant for the user's own project.
        command = [find_uv_bin(), "run", "--quiet", "--color=never", "--python", PYTHONS, "--script", str(_SCRIPT)]
        self._log = self._resources.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace"))  # noqa: SIM115
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._log}
        self._process = self._resources.enter_context(subprocess.Popen(command, env=environment, text=True, **pipes))
        self._resources.callback(self._process.terminate)


def _cause(log: str) -> str:
    """All of uv's message on one line, or the end of a traceback."""
    return " ".join((log.strip().splitlines()[-1] if "Traceback" in log else log).split())[:600]


GENSIM = GensimProcess()
