import json

import pytest
from datasets import DatasetDict, load_dataset
from huggingface_hub import DatasetCard

from slotscribe import InputError, Schema, Utterance, extract, generate, read_tables, read_utterances, write_utterances
from slotscribe.corpora.restricted_corpora import FINGERPRINTS, recognised, stored_form
from slotscribe.hf_datasets import export_dataset, utterances_dataset
from slotscribe.slots.grammar.distributions import CONDITIONS

DAY = Utterance.from_tags(["on", "friday"], ["O", "B-`day` <b>"])


def texts(rows):
    return [row.text for row in rows]


def test_the_stock_library_reads_every_config(cli, rows, run_usage, tmp_path):
    (source := tmp_path / "private").mkdir()
    write_utterances(rows, source / "train.conll")
    write_utterances([DAY], source / "valid.jsonl")
    out = tmp_path / "trips"
    assert cli("export", "dataset", source, "-n", 30, "--seed", 4, "-o", out).status == 0
    for config in CONDITIONS:
        loaded = load_dataset(str(out), config)
        expected = rows if config == "original" else generate(rows, n=30, distribution=config, seed=4)
        assert list(loaded["train"]["text"]) == texts(expected)
        assert read_utterances(loaded["dev"]) == [DAY]
        assert loaded["train"].features == loaded["dev"].features
    streamed = load_dataset(str(out), "augmented_real", split="train", streaming=True)
    assert list(streamed) == loaded["train"].to_list()
    assert streamed.features["ner_tags"].feature.int2str(next(iter(streamed))["ner_tags"][-1]) == "B-city"
    assert texts(read_utterances(f"{out}:train")) == texts(rows)
    card = DatasetCard.load(out / "README.md")
    assert [config["config_name"] for config in card.data.configs] == list(CONDITIONS)
    assert "| `augmented_real` | 42 | 1 |" in card.text and "seed 4" in card.text and "`'day' <b>`" in card.text
    assert str(tmp_path) not in card.content
    assert "fly me to Oslo" in run_usage(out)[0]


def test_a_grammar_has_only_generated_configs(rows, tmp_path):
    out = export_dataset(extract(rows), output=tmp_path / "trips", test=[DAY], license="mit")
    assert load_dataset(str(out)).num_rows == {"train": 20_000, "test": 1}
    card = DatasetCard.load(out / "README.md").data
    assert [config["config_name"] for config in card.configs] == ["uniform", "real_mentions", "real_templates", "real"]
    assert card.license == "mit"


def test_held_out_rows_never_reach_the_training_data(rows, tmp_path):
    source = DatasetDict(train=utterances_dataset(rows), test=utterances_dataset([DAY]))
    out = export_dataset(source, output=tmp_path / "trips", n=200)
    assert DAY.text not in texts(read_utterances(f"{out}:uniform:train"))
    (folder := tmp_path / "mixed").mkdir()
    for name in ("train", "test", "more"):
        write_utterances(rows, folder / f"{name}.jsonl")
    with pytest.raises(InputError, match=r"more\.jsonl: the folder has splits"):
        export_dataset(folder, output=out)
    assert read_utterances(f"{out}:test") == [DAY]


def test_tables_keep_their_schema(tables, run_usage, tmp_path):
    schema = Schema.from_dict({"words": {"units": ["no", "1.0"]}, "extractor": str(tmp_path)})
    out = export_dataset(tables[:5], output=tmp_path / "sales", test=tables[5:], schema=schema)
    assert read_tables(f"{out}:test").tables == read_tables(tables[5:]).tables
    stored = Schema.read(out / "schema.yaml")
    assert (stored.words, stored.extractor) == (schema.words, None)
    assert "Oak sold 600 units." in run_usage(out)[0]


def test_the_output_never_replaces_its_source(rows, tmp_path):
    out = export_dataset(rows, output=tmp_path / "trips", n=5)
    for source in (out, f"{out}:real:train", out / "data" / "train.parquet"):
        with pytest.raises(InputError, match="would destroy the input"):
            export_dataset(source, output=out)


def test_a_benchmark_brings_its_splits_and_terms(data, tmp_path):
    card = DatasetCard.load(export_dataset("snips70", output=tmp_path / "snips", n=10) / "README.md")
    assert card.data.license == "cc0-1.0"
    assert "| `original` | 1,600 | 500 | 700 |" in card.text and "Coucke" in card.text


def test_restricted_corpora_are_recognised_by_their_rows(data, rows):
    atis = read_utterances("atis")
    assert json.loads(FINGERPRINTS.read_text())["atis"] == stored_form(atis)
    assert recognised(list(generate(atis[:100], n=5000))) == ["atis"]
    assert recognised(read_utterances("m2m:dev")[:200] + rows) == ["m2m"]
    assert recognised(read_tables("rotowire:dev").tables[:1]) == ["rotowire"]
    media = Utterance.from_tags(["a", "b", "c"], ["B-command-tache", "B-chambre-type", "B-localisation-ville"])
    assert recognised([media]) == ["media"]
    assert recognised(read_utterances("snips70") + read_utterances(data / "user_files" / "snips_flights.json")) == []
