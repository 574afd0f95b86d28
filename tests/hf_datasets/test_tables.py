import json

import pytest

from slotscribe import read_tables
from slotscribe.hf_datasets import E2E, RotoWire, WikiBio, tables_dataset


def build(builder_class, tmp_path):
    builder = builder_class(cache_dir=str(tmp_path / "cache"))
    builder.download_and_prepare()
    return builder


@pytest.mark.parametrize("builder_class", [E2E, WikiBio])
def test_builders_hold_the_benchmark(data, tmp_path, builder_class):
    builder = build(builder_class, tmp_path)
    tables = read_tables(f"{builder.benchmark}:dev").tables
    assert list(builder.as_dataset()) == ["train", "dev", "test"]
    assert read_tables(builder.as_dataset("validation")).tables == tables
    assert builder.as_dataset("dev").to_list() == tables_dataset(tables).to_list()


def test_another_copy_of_a_corpus_is_not_served_from_the_cache(data, tmp_path, monkeypatch):
    games = json.loads((data / "rotowire" / "test.json").read_text())
    (tmp_path / "rotowire").mkdir()
    monkeypatch.setenv("SLOTSCRIBE_DATA", str(tmp_path))
    for count in (1, 2):
        for split in ("train", "valid", "test"):
            (tmp_path / "rotowire" / f"{split}.json").write_text(json.dumps(games[:count]))
        dataset = build(RotoWire, tmp_path).as_dataset("test")
        assert len(dataset) == count
        assert dataset[0]["entities"][0][0].keys() == {"key", "value"}
