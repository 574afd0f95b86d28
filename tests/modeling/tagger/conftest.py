import string

import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from slotscribe.scripts import train_tagger
from slotscribe.scripts.recipes.tagging import batches, pretrained

GRAMMAR = """
templates:
  book:
    - "[please] (fly|take) me from {city:origin} to {city:destination}"
    - "i want to go to {city:destination} [on {day}]"
  weather:
    - "(what is|tell me) the weather in {city} [on {day}]"
    - "东京以外{city}的天气"
  greet:
    - "(hello|good morning) [there]"
lists:
  city: [Oslo, Paris, New York, San Luis Obispo, Rome, 北京, 上海]
  day: [monday, tuesday, friday]
"""
SYNONYM = {"text": "fly me from NYC to Rome", "intent": "book",
           "spans": [{"start": 12, "end": 15, "label": "origin", "value": "New York"},
                     {"start": 19, "end": 23, "label": "destination"}]}  # fmt: skip


def shorten_rounds(patch):
    """A full round of examples is more than these short trainings read."""
    patch.setattr(batches, "_ROUND", 40)


@pytest.fixture(autouse=True)
def short_rounds(monkeypatch):
    shorten_rounds(monkeypatch)


@pytest.fixture(scope="package")
def grammar(tmp_path_factory):
    path = tmp_path_factory.mktemp("grammar") / "grammar.yaml"
    path.write_text(GRAMMAR, encoding="utf-8")
    return path


@pytest.fixture(scope="package")
def encoder(tmp_path_factory):
    """A tiny BERT with random weights, which reads 24 pieces at a time."""
    folder = tmp_path_factory.mktemp("encoder")
    words = "please fly take me from to i want go on what is tell the weather in hello good morning there oslo paris"
    letters = string.ascii_lowercase + string.digits
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words.split(), *letters, *(f"##{c}" for c in letters)]
    vocabulary = {piece: row for row, piece in enumerate(dict.fromkeys([*pieces, *"东京以外的天气北上海.,?"]))}
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=26, **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="package")
def trained(tmp_path_factory, grammar, encoder):
    """The default recipe's tagger and its folder, with the tiny encoder in place of MiniLM."""
    folder = tmp_path_factory.mktemp("trained") / "tagger"
    with pytest.MonkeyPatch.context() as patch:
        shorten_rounds(patch)
        patch.setattr(pretrained, "ENGLISH", str(encoder))
        patch.setattr(pretrained, "_choose", lambda context: str(encoder))
        return train_tagger(grammar, [SYNONYM], output=folder, n=1000, steps=300), folder


@pytest.fixture(scope="package")
def tagger(trained):
    return trained[0]


@pytest.fixture(scope="package")
def folder(trained):
    return trained[1]
