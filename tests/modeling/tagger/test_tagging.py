import json
import shutil
from itertools import count, islice

import pytest
import torch

from slotscribe import InputError, Utterance, read_utterances
from slotscribe.modeling import tagging
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import tag


def slots(utterance):
    return [(span.label, utterance.text[span.start : span.end]) for span in utterance.spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fly me from New York to Oslo", [("origin", "New York"), ("destination", "Oslo")]),
        ('  Fly me from "Oslo", to\tNew  York!', [("origin", "Oslo"), ("destination", "New  York")]),
        ("FLY ME FROM ROME TO PARIS", [("origin", "ROME"), ("destination", "PARIS")]),
        ("take me from Bergen to Lisbon", [("origin", "Bergen"), ("destination", "Lisbon")]),
        ("东京以外上海的天气", [("city", "上海")]),
        ("hello there", []),
        ("", []),
        (" \n", []),
    ],
)
def test_spans_are_exact_slices(tagger, text, expected):
    tagged = tagger(text)
    assert slots(tagged) == expected
    assert all(0 < span.score <= 1 for span in tagged.spans)
    assert tagged.ner_tags == Utterance.from_spans(text, tagged.spans).ner_tags


def test_intents_and_canonical_values(tagger):
    booking, weather = tagger.tag(["fly me from nyc to oslo", "what is the weather in Bergen"])
    assert (booking.intent, [span.value for span in booking.spans]) == ("book", ["New York", "Oslo"])
    assert (weather.intent, [span.value for span in weather.spans]) == ("weather", [None])


def test_long_input_is_read_to_its_end(tagger):
    text = "hello there. " * 700 + "fly me from Rome to San Luis Obispo"
    assert slots(tagger(text)) == [("origin", "Rome"), ("destination", "San Luis Obispo")]
    with pytest.raises(InputError, match="over 100,000 words"):
        tagger("a " * 100_001)


def test_a_corpus_keeps_its_own_tokens_and_loses_its_labels(tagger):
    gold = Utterance.from_tags(["fly", "me", "from", "(Oslo)", "to", "New", "York."], ["B-x", *"OOOOOO"], "other")
    tagged = tagger(gold)
    assert (tagged.tokens, tagged.intent) == (gold.tokens, "book")
    assert tagged.ner_tags == ["O", "O", "O", "B-origin", "O", "B-destination", "I-destination"]
    assert [span.value for span in tagged.spans] == ["Oslo", "New York"]


def test_results_stream_in_order_whatever_their_batch_mates(tagger, monkeypatch):
    monkeypatch.setattr(tagging, "_CHUNK_CHARACTERS", 100)
    texts = ["i want to go to Oslo", "", "hello", "tell me the weather in New York on friday"]
    streamed = list(islice(tagger.tag(texts[number % 4] for number in count()), 20))
    assert [slots(row) for row in streamed] == [slots(tagger(text)) for text in texts] * 5


def test_the_command_reads_lines_and_writes_rows(cli, folder, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"\xef\xbb\xbfi want to go to Oslo.\r\nhello\r\n")
    assert cli("tag", folder, tmp_path / "in.txt", "-o", tmp_path / "out.jsonl")[:2] == (0, "")
    first, second = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert first["spans"] == [
        {"start": 16, "end": 20, "label": "destination", "value": "Oslo", "score": pytest.approx(1, abs=0.3)}
    ]
    assert (second["ner_tags"], second["intent"]) == (["O"], "greet")


@pytest.mark.parametrize("name", ["out.jsonl", "out.conll"])
def test_worker_processes_write_what_one_process_would(tagger, monkeypatch, tmp_path, name):
    monkeypatch.setattr(tagging, "_CHUNK_CHARACTERS", 100)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    lines = [f"fly me from Oslo to Rome {number}" for number in range(30)]
    (source := tmp_path / "in.txt").write_text("\n".join(lines))
    tag(tagger, source, output := tmp_path / name)
    assert read_utterances(output) == tag(tagger, source)
    monkeypatch.setattr(tagging, "MAX_WORDS", 3)
    with pytest.raises(
        InputError, match=r"^the utterance that begins 'fly me from Oslo to' has over 3 words; split it$"
    ):
        tag(tagger, source, output)
    assert len(read_utterances(output)) == 30


def test_the_command_never_writes_over_its_inputs(cli, folder, tmp_path):
    (tmp_path / "in.txt").write_text("hello\n")
    for output in (tmp_path / "in.txt", folder / "lexicon.json"):
        assert "would destroy" in cli("tag", folder, tmp_path / "in.txt", "-o", output).err


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("config.json", None, "no config.json"),
        ("config.json", lambda data: data.replace(b"slotscribe-tagger", b"bert"), "but this is a bert model"),
        ("config.json", lambda data: data.replace(b'"format_version": 1', b'"format_version": 2'), "upgrade"),
        ("model.safetensors", lambda data: data[:2000], "damaged"),
        (
            "model.safetensors",
            lambda data: data.replace(b"classifier.bias", b"classifier.lost"),
            "lack classifier.bias",
        ),
        ("lexicon.json", None, "lexicon.json is missing"),
        ("tokenizer.json", lambda data: data[:50], "damaged"),
        ("tokenizer_config.json", None, "damaged"),
    ],
)
def test_a_damaged_folder_gets_one_message(folder, tmp_path, file, change, message):
    path = shutil.copytree(folder, tmp_path / "copy") / file
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(InputError, match=message):
        Tagger.load(tmp_path / "copy")


def test_code_in_the_folder_is_never_run(folder, tmp_path):
    for module in shutil.copytree(folder, tmp_path / "copy").glob("*.py"):
        module.write_text("raise SystemExit")
    assert slots(Tagger.load(tmp_path / "copy")("i want to go to Oslo")) == [("destination", "Oslo")]


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: no such model folder"):
        Tagger.load(str(tmp_path / "absent"))
