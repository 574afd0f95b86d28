import json

import pytest
from datasets import DatasetDict

from slotscribe import InputError, Table, Utterance, convert, read_tables, read_utterances, write_utterances
from slotscribe.hf_datasets import export_dataset, utterances_dataset
from slotscribe.sources.corpus_splits import read_corpus
from slotscribe.sources.location import locate

LAYOUTS = [
    ("train", "valid", "test"),
    ("trips.train", "Trips_VAL", "test-00000-of-00001"),
    ("train/test_drives", "validation/a", "test/train_times"),
]
SPLITS = ("train", "dev", "test")


def utterance(word):
    return Utterance.from_tags(["to", word], ["O", "B-city"])


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("names", LAYOUTS)
def test_tables_utterances_studies_and_exports_agree_on_a_folders_splits(tmp_path, names):
    for split, name in zip(SPLITS, names, strict=True):
        for folder in ("rows [v2]", "cells [v2]"):
            (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_utterances([utterance(split)], f"rows [v2]/{name}.jsonl")
        (tmp_path / "cells [v2]" / f"{name}.csv").write_text(f"name,units\n{split},1\n")
    corpus = read_corpus("rows [v2]")
    rows, cells = (export_dataset(f"{name} [v2]", output=f"{name} [out]", n=5) for name in ("rows", "cells"))
    for split in SPLITS:
        found = [read_utterances(f"{source}:{split}") for source in ("rows [v2]", rows)]
        assert [*found, getattr(corpus, split)] == [[utterance(split)]] * 3
        found = [read_tables(f"{source}:{split}").tables for source in ("cells [v2]", cells)]
        assert found == [[Table([{"name": split, "units": "1"}])]] * 2


def test_a_saved_dataset_in_a_folder_with_brackets():
    DatasetDict(validation=utterances_dataset([utterance("Oslo")])).save_to_disk("data [v2]")
    assert read_utterances("data [v2]:dev") == [utterance("Oslo")]


def test_a_file_in_two_splits_is_refused(tmp_path):
    for name in ("train_and_test", "test"):
        write_utterances([utterance("Oslo")], f"{name}.jsonl")
    with pytest.raises(InputError, match=r"train_and_test\.jsonl: the folder has splits"):
        read_corpus(tmp_path)


def test_a_folder_named_as_a_benchmark_keeps_its_own_splits(tmp_path):
    (tmp_path / "snips").mkdir()
    for split in SPLITS:
        write_utterances([utterance(split)], f"snips/{split}.jsonl")
    assert read_corpus("snips").test == read_utterances("./snips:test") == [utterance("test")]
    assert locate("snips:test", ["snips"]).kind == "benchmark"


@pytest.mark.parametrize("name", ["", "no such file.csv", "snips:a:b", "many words " * 1000, "a\0b"], ids=len)
def test_what_names_nothing_is_refused(name):
    with pytest.raises(InputError, match="no such file or folder"):
        locate(name, ["snips"])


def test_a_column_named_box_score_is_a_column(tmp_path):
    (tmp_path / "films.csv").write_text("name,box_score\nUp,7\n")
    (tmp_path / "films.jsonl").write_text(json.dumps({"name": "Up", "box_score": 7}))
    assert convert("films.jsonl", "out.jsonl") == 1
    for name in ("films.csv", "out.jsonl"):
        assert read_tables(name).tables == [Table([{"name": "Up", "box_score": "7"}])]
