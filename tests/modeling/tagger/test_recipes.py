from collections import Counter
from itertools import islice
from random import Random

import huggingface_hub
import pytest
import torch

from slotscribe import InputError, Utterance, generate, write_utterances
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import score_tags, train_tagger
from slotscribe.scripts.recipes.tagging import batches, fitting, paper, pretrained
from slotscribe.scripts.recipes.tagging.evidence import Evidence
from slotscribe.scripts.recipes.tagging.noise import Noise
from slotscribe.scripts.recipes.tagging.training_data import TrainingData
from slotscribe.sources.grammars import read_sources


@pytest.fixture(scope="module")
def rows(grammar):
    return list(generate(grammar, n=100))


@pytest.fixture
def paper_input(monkeypatch):
    """What the paper recipe is given, without training."""
    given = {}
    monkeypatch.setattr(paper, "train_paper", lambda material, dev, *_, **__: given.update(material=material, dev=dev))
    return given


def test_the_paper_recipe_trains_the_papers_network(cli, rows, tmp_path):
    write_utterances(rows, data := tmp_path / "rows.conll")
    done = cli("train", "tagger", data, "--recipe", "paper", "--steps", 150, "-o", tmp_path / "model")
    assert (done.status, done.out) == (0, "")
    assert "150/150" in done.err and "on 10 development utterances" in done.err
    model = Tagger.load(tmp_path / "model").model
    assert repr(model.rnn) == "LSTM(300, 128, num_layers=2, bidirectional=True)"
    assert {name.split(".")[0] for name in model.state_dict()} == {"words", "rnn", "classifier"}
    assert cli("tag", tmp_path / "model", data, "-o", tmp_path / "tagged.conll").status == 0
    assert score_tags(data, tmp_path / "tagged.conll").f1 > 0.8


def test_the_paper_recipe_sets_a_tenth_aside_before_extraction(paper_input):
    rows = [Utterance.from_tags([f"w{number}", f"m{number}"], ["O", "B-x"]) for number in range(30)]
    train_tagger(rows, recipe="paper", distribution="uniform", n=500)
    material, held_out = paper_input["material"], {word for row in paper_input["dev"] for word in row.tokens}
    trained_on = {word for example in material.generated for word in example.words()}
    assert (len(material.real), len(material.generated), len(held_out), len(trained_on)) == (0, 500, 6, 54)
    assert not held_out & trained_on


def test_a_bare_benchmark_trains_on_its_training_split_alone(data, paper_input):
    train_tagger("atis", recipe="paper")
    assert (len(paper_input["material"].real), len(paper_input["dev"])) == (4478, 500)


def test_the_best_checkpoint_is_kept(rows, monkeypatch):
    weights, scores = [], iter([0.1, 0.9, 0.2])

    def scripted(self):
        weights.append(self.tagger.model.classifier.weight.detach().clone())
        return next(scores)

    monkeypatch.setattr(fitting.KeepBest, "_score", scripted)
    tagger = train_tagger(rows, recipe="paper", steps=3)
    assert [torch.equal(tagger.model.classifier.weight, weight) for weight in weights] == [False, True, False]


@pytest.mark.parametrize("options", [{"recipe": "paper", "cell": "gru", "crf": True}, {"encoder": "none", "n": 200}])
def test_a_seed_gives_the_same_model(rows, options):
    first, again, other = (train_tagger(rows, steps=3, seed=seed, **options).model for seed in (1, 1, 2))
    torch.testing.assert_close(first.state_dict(), again.state_dict(), atol=0, rtol=0)
    assert not torch.equal(first.classifier.weight, other.classifier.weight)
    assert (first.rnn.mode, first.config.crf) == (options.get("cell", "lstm").upper(), True)


def test_an_encoder_is_fine_tuned_and_reads_past_its_window(grammar, encoder, tmp_path):
    trained = train_tagger(grammar, encoder=encoder, n=500, steps=120, output=tmp_path / "model")
    original = pretrained.load_encoder(encoder).model.embeddings.word_embeddings.weight
    assert 0 < (trained.model.pieces.encoder.embeddings.word_embeddings.weight - original).abs().max() < 0.05
    text = "hello there " * 40 + "on friday 北京"
    tagged = Tagger.load(tmp_path / "model")(text)
    assert tagged == trained(text)
    assert ("day", "friday") in [(span.label, text[span.start : span.end]) for span in tagged.spans]


def test_long_documents_are_cut_between_mentions_and_nothing_is_lost(tagger):
    tags = ["O"] * 79 + ["B-city", "I-city", "I-city"] + ["O"] * 100
    example = TrainingData.of(read_sources([Utterance.from_tags(["a"] * 182, tags)]), "original", 1, 0).real[0]
    cut = batches.Batches(iter([]), tagger.tokenizer.lexicon, tagger.model.config, 32, Random(0))._rows(example)
    assert [len(row.words) for row in cut] == [82, 80, 20]


def test_noise_invents_mentions_for_open_labels_more_than_for_closed_ones():
    names = ["Ada King", "Bo Diddley", "Cyrus Vance", "Dana Scully", "Edith Piaf", "Frank Zappa"]
    rows = [Utterance.from_tags(f"call {name} today".split(), ["O", "B-who", "I-who", "B-when"]) for name in names]
    rows = [Utterance.from_tags([f"w{at}", *row.tokens], ["O", *row.ner_tags]) for at, row in enumerate(rows)]
    material = TrainingData.of(read_sources(rows), "augmented_real", 100, 0)
    examples = islice(Noise(material, Evidence(material), {}, Random(0)).examples(), 500)
    known = {"today", *map(str.lower, names)}
    new = Counter(s.label for e in examples for s in e.segments[:-1] if " ".join(s.mention).lower() not in known)
    assert new["who"] > 200 > 50 > new["when"]


@pytest.mark.parametrize(
    ("text", "english"),
    [("please tell me the weather", True), ("quel temps fait il", False), ("东 京 的 天 气", False)],
)
def test_the_table_suits_the_language(encoder, monkeypatch, text, english):
    monkeypatch.setattr(pretrained, "ENGLISH", str(encoder))
    assert pretrained._choose(Counter(text.split())) == (str(encoder) if english else pretrained.MULTILINGUAL)


def test_without_a_network_the_default_names_the_way_out(rows, monkeypatch, tmp_path):
    def offline(*_, **__):
        raise huggingface_hub.errors.LocalEntryNotFoundError("offline")

    monkeypatch.setattr(huggingface_hub, "snapshot_download", offline)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    with pytest.raises(InputError, match="encoder='none'"):
        train_tagger(rows, n=10, output=tmp_path / "model")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"recipe": "best"}, "no recipe 'best'"),
        ({"recipe": "paper", "encoder": "bert"}, "no pretrained model"),
        ({"distribution": "normal"}, "no distribution 'normal'"),
        ({"steps": 0}, "at least 1"),
        ({"dev": [{"text": "no labels here"}]}, "no labelled slots"),
    ],
)
def test_mistaken_options(rows, options, message):
    with pytest.raises(InputError, match=message):
        train_tagger(rows, **options)


def test_unlabelled_text_is_refused():
    with pytest.raises(InputError, match="no slots and no intents"):
        train_tagger([{"text": "just some text"}], encoder="none")


@pytest.mark.parametrize(
    "source",
    [
        'templates: {pay: ["pay {amount}"]}\nlists: {amount: {range: [1, 1000000]}}',
        'templates: {yes: ["yes"], no: ["no"]}',
        'templates: {name: ["{who}"]}\nlists: {who: [Al]}',
    ],
)
def test_the_smallest_grammars_train(source, tmp_path):
    (tmp_path / "grammar.yaml").write_text(source)
    tagger = train_tagger(tmp_path / "grammar.yaml", encoder="none", n=50, steps=2)
    assert tagger("pay 7").intent in tagger.model.config.intents
