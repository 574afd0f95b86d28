import gc
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from slotscribe.scripts.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


def pytest_collection_finish():
    """Otherwise each full garbage collection walks all of torch and transformers."""
    gc.freeze()


def pytest_unconfigure():
    gc.unfreeze()


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora."""
    if not os.environ.get("SLOTSCRIBE_DATA"):
        pytest.skip("needs a corpus: set SLOTSCRIBE_DATA")
    return Path(os.environ["SLOTSCRIBE_DATA"]).resolve()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    flags = ["gpu", "quic", "background-networking", "component-update", "sync"]
    with sync_playwright() as playwright:
        arguments = ["--no-first-run", *(f"--disable-{flag}" for flag in flags)]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture
def cli(capsys):
    """Run a command in this process: `cli("convert", source, "-o", out)`."""

    def run(*words):
        capsys.readouterr()
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run
