import datasets
import pytest

from slotscribe import generate, parse_grammar, read_utterances
from slotscribe.hf_datasets import Atis, Media, utterances_dataset
from slotscribe.slots.grammar.distributions import CONDITIONS

GRAMMAR = parse_grammar("templates: {go: ['to {city}']}\nlists: {city: [Oslo, {value: New York, synonyms: [NYC]}]}")


@pytest.fixture
def build(tmp_path):
    (tmp_path / "copy").mkdir()
    (tmp_path / "copy/train.bio").write_text("".join(f"w{i % 4} O\nm{i} B-x\n\n" for i in range(10)))
    for split in ("dev", "test"):
        (tmp_path / f"copy/{split}.bio").write_text(f"{split} B-unseen\n")

    def run(**options):
        builder = Media(data_dir=str(tmp_path / "copy"), cache_dir=str(tmp_path / "cache"), **options)
        builder.download_and_prepare()
        return builder.as_dataset()

    return run


@pytest.mark.parametrize("name", CONDITIONS)
def test_each_config_fills_train_from_the_subset_alone(build, name):
    splits = build(config_name=name, subset_size=3, n=20, seed=1)
    assert len(splits["train"]) == (3 if name == "original" else 23 if name.startswith("augmented") else 20)
    assert len({tokens[1] for tokens in splits["train"]["tokens"]}) == 3
    assert splits["train"].features["ner_tags"].feature.names == ["O", "B-unseen", "I-unseen", "B-x", "I-x"]
    assert (splits["train"][0]["ner_tags"], splits["test"][0]["ner_tags"]) == ([0, 3], [1])


def test_the_cache_follows_the_parameters_and_the_corpus(build, tmp_path):
    first, second = (build(config_name="real", n=9, seed=seed)["train"]["text"][:] for seed in (0, 1))
    assert first != second
    (tmp_path / "copy/train.bio").write_text("new B-x\n")
    assert set(build(config_name="real", n=9, seed=0)["train"]["text"]) == {"new"}


def test_atis_builds(data, tmp_path):
    builder = Atis(cache_dir=str(tmp_path))
    builder.download_and_prepare()
    assert builder.as_dataset().num_rows == {"train": 4478, "dev": 500, "test": 893}
    assert len(builder.as_dataset("validation")) == 500


def test_stock_datasets_reads_our_parquet_with_its_class_labels(tmp_path):
    generated = generate(GRAMMAR, n=7)
    generated.write(tmp_path / "a.parquet")
    loaded = datasets.Dataset.from_parquet(str(tmp_path / "a.parquet"), cache_dir=str(tmp_path))
    assert loaded.features["ner_tags"].feature.names == ["O", "B-city", "I-city"]
    assert loaded.features == generated.to_dataset().features == utterances_dataset(generated).features
    assert read_utterances(loaded) == read_utterances(generated.to_dataset()) == list(generated)


def test_an_endless_stream_starts_at_once():
    generated = generate(GRAMMAR, n=10**12)
    stream = generated.to_iterable_dataset()
    assert isinstance(stream, datasets.IterableDataset) and stream.features["ner_tags"].feature.num_classes == 3
    assert read_utterances(stream.take(3))[0] == next(iter(generated))


def test_any_dataset_with_tokens_and_tags(tmp_path):
    tags = datasets.List(datasets.ClassLabel(names=["O", "PER"]))
    features = datasets.Features({"words": datasets.List(datasets.Value("string")), "tags": tags})
    dataset = datasets.Dataset.from_dict({"words": [["hi", "Ann", "Lee"]], "tags": [[0, 1, 1]]}, features=features)
    dataset.save_to_disk(tmp_path / "saved")
    for source in (dataset.with_format("numpy"), datasets.DatasetDict(train=dataset), tmp_path / "saved"):
        assert [row.ner_tags for row in read_utterances(source)] == [["O", "B-PER", "I-PER"]]
