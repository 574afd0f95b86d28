import re

import numpy as np
import pytest

from slotscribe import InputError
from slotscribe.scripts.recipes.tagging import gensim_process
from slotscribe.scripts.recipes.tagging.gensim_process import GENSIM, GensimProcess

SENTENCES = [["fly", "to", city] for city in ("zürich", "東京", "oslo")] * 5
SETTINGS = {"vector_size": 8, "min_count": 1, "workers": 1}


@pytest.fixture
def own():
    yield (process := GensimProcess())
    process.stop()


def test_a_seed_gives_the_same_vectors_in_any_process(own, monkeypatch):
    monkeypatch.setenv("UV_PYTHON", "3.15")
    words, vectors = own.word2vec(SENTENCES, seed=1, **SETTINGS)
    assert sorted(words) == ["fly", "oslo", "to", "zürich", "東京"] and vectors.shape == (5, 8)
    assert not np.array_equal(GENSIM.word2vec(SENTENCES, seed=2, **SETTINGS)[1], vectors)
    assert np.array_equal(GENSIM.word2vec(SENTENCES, seed=1, **SETTINGS)[1], vectors)


def test_it_starts_once_and_again_after_a_failure(own, caplog):
    caplog.set_level("INFO", "slotscribe")
    with pytest.raises(InputError, match="RuntimeError: you must first build vocabulary"):
        own.word2vec([], **SETTINGS)
    for _ in range(3):
        own.word2vec(SENTENCES, **SETTINGS)
    assert caplog.text.count("Starting gensim") == 2


def test_a_failed_start_says_why_and_what_to_do(own, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path))
    with pytest.raises(InputError, match=r"gensim could not run \(.*network.*\).*on the PATH"):
        own.word2vec(SENTENCES * 10_000, **SETTINGS)


def test_the_script_asks_for_the_same_pythons():
    assert re.search('requires-python = "(.*)"', gensim_process._SCRIPT.read_text())[1] == gensim_process.PYTHONS
