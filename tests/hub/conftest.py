import re

import datasets
import pytest

from slotscribe import Utterance
from slotscribe.scripts import export_metric, export_space


@pytest.fixture(scope="module", autouse=True)
def short_rounds():
    """A full round of examples is more than these short trainings read."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("slotscribe.scripts.recipes.tagging.batches._ROUND", 4)
        yield


@pytest.fixture(autouse=True)
def own_datasets_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")


@pytest.fixture(scope="package")
def rows():
    cities = ["Oslo", "Rome", "Bern", "Lima", "Kyiv", "Quito"]
    trips = [f"{verb} me to {city}" for verb in ("fly", "take") for city in cities]
    return [Utterance.from_tags(trip.split(), ["O", "O", "O", "B-city"], "book") for trip in trips]


@pytest.fixture(scope="package")
def tables():
    shops = ["Oak", "Elm", "Ash", "Fir", "Yew", "Box", "Bay"]
    sales = [{"shop": shop, "units": str(600 + 7 * at)} for at, shop in enumerate(shops)]
    return [{"entities": [sale], "text": "{shop} sold {units} units.".format(**sale)} for sale in sales]


@pytest.fixture(scope="package")
def metric(tmp_path_factory):
    return export_metric("conlleval", tmp_path_factory.mktemp("exported") / "slot-f1")


@pytest.fixture(scope="package")
def space(tmp_path_factory):
    return export_space(tmp_path_factory.mktemp("exported") / "space")


@pytest.fixture
def run_usage(monkeypatch, capsys):
    """Run the Python blocks of a folder's card, or of `page`, from beside the folder, and return what each printed."""

    def run(folder, page=None):
        monkeypatch.chdir(folder.parent)
        printed = []
        for block in re.findall(r"^```python\n(.*?)^```$", (page or folder / "README.md").read_text(), re.S | re.M):
            capsys.readouterr()
            exec(block, {})
            printed.append(capsys.readouterr().out)
        return printed

    return run
