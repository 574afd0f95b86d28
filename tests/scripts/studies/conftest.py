from concurrent.futures import Executor, Future
from itertools import product

import pytest

from slotscribe import Utterance, write_utterances

CITIES = ["Oslo", "Rome", "Lima", "Bern", "New York", "Cape Town", "San Juan", "Rio de Janeiro"]
OPENINGS = ["fly to", "take me to", "a train to", "book", "how far is", "weather in", "leave", "map of", "visit", "see"]


@pytest.fixture(scope="session")
def rows():
    """80 utterances: 10 templates by 8 cities."""
    found = []
    for opening, city in product(OPENINGS, CITIES):
        tags = ["O"] * len(opening.split()) + ["B-city"] + ["I-city"] * city.count(" ")
        found.append(Utterance.from_tags(f"{opening} {city}".split(), tags))
    return found


@pytest.fixture
def source(rows, tmp_path):
    write_utterances(rows, tmp_path / "trips.jsonl")
    return tmp_path / "trips.jsonl"


class Pretend(Executor):
    """Trains nothing. Generating gains about 10 points, and runs for which `fails` is true fail."""

    def __init__(self, fails=lambda run: False):
        self.runs, self.fails = [], fails

    def submit(self, function, run):
        self.runs.append(run)
        future = Future()
        if self.fails(run):
            future.set_exception(MemoryError("out of memory"))
        else:
            f1 = run.size / 100 + run.seed / 10 + (run.condition != "original") * (0.1 + run.seed / 100)
            future.set_result(dict.fromkeys(["f1", "precision", "recall", "dev_f1", "coverage", "seconds"], f1))
        return future


@pytest.fixture
def pretend():
    return Pretend
