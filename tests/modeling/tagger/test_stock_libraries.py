import json
import os
import subprocess
import sys

import pytest
import torch
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    DataCollatorForTokenClassification,
    Trainer,
    TrainingArguments,
    pipeline,
)

from slotscribe.modeling.tagging import Tagger

TEXTS = ["Fly me from New York to (Oslo).", "hello", "东京以外北京的天气", "what’s the weather in Tromsø on friday?"]

WITHOUT_SLOTSCRIBE = """
import json, sys
sys.modules["slotscribe"] = None
from transformers import pipeline
found = pipeline("token-classification", sys.argv[1], trust_remote_code=True, aggregation_strategy="simple")
print(json.dumps([[[e["start"], e["end"], e["entity_group"]] for e in row] for row in found(sys.argv[2:])]))
"""


def test_every_tensor_and_output_survives_saving(tagger, folder):
    loaded = Tagger(AutoModelForTokenClassification.from_pretrained(folder), AutoTokenizer.from_pretrained(folder))
    torch.testing.assert_close(loaded.model.state_dict(), tagger.model.state_dict(), atol=0, rtol=0)
    outputs = [each.model(**each.tokenizer(TEXTS, padding=True, return_tensors="pt")) for each in (loaded, tagger)]
    torch.testing.assert_close(*map(dict, outputs), atol=0, rtol=0)
    assert list(loaded.tag(TEXTS)) == list(tagger.tag(TEXTS))
    assert {path.suffix for path in folder.iterdir()} == {".json", ".md", ".py", ".safetensors", ""}


@pytest.mark.parametrize(("strategy", "batch_size"), [("simple", 1), ("simple", 3), ("first", 1)])
def test_the_stock_pipeline_finds_the_same_spans(tagger, folder, strategy, batch_size):
    stock = pipeline("token-classification", str(folder), aggregation_strategy=strategy)
    for entities, ours in zip(stock(TEXTS, batch_size=batch_size), tagger.tag(TEXTS), strict=True):
        assert [(e["start"], e["end"], e["entity_group"]) for e in entities] == [span[:3] for span in ours.spans]
        assert [e["score"] for e in entities] == pytest.approx([span.score for span in ours.spans], abs=0.02)


def test_the_model_loads_where_slotscribe_is_not_installed(tagger, folder, tmp_path):
    environment = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-c", WITHOUT_SLOTSCRIBE, str(folder), *TEXTS]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [[list(span[:3]) for span in row.spans] for row in tagger.tag(TEXTS)]


def test_a_users_trainer_teaches_it_new_labels(folder, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForTokenClassification.from_pretrained(
        folder, id2label={0: "O", 1: "B-person", 2: "I-person"}, ignore_mismatched_sizes=True
    )
    labelled = {"call Ada King now": [0, 1, 2, 0], "ring Bo": [0, 1], "stop it .": [0, 0, -100]}
    rows = [{**tokenizer(text), "labels": labels} for text, labels in labelled.items()]
    arguments = TrainingArguments(tmp_path, max_steps=25, learning_rate=0.01, report_to="none", use_cpu=True)
    collator = DataCollatorForTokenClassification(tokenizer)
    trainer = Trainer(model, arguments, collator, train_dataset=rows, processing_class=tokenizer)
    trainer.train()
    assert trainer.predict(rows).predictions.argmax(-1)[0].tolist() == [0, 1, 2, 0]
    trainer.save_model(tmp_path / "tuned")
    assert Tagger.load(tmp_path / "tuned")("call Ada King now").spans[0][:3] == (5, 13, "person")


def test_a_batch_with_no_entity_or_no_label_has_a_finite_loss(tagger):
    inputs = tagger.tokenizer(["hello there", ""], padding=True, return_tensors="pt")
    for label in (0, -100):
        labels, intents = torch.full((2, 2), label), torch.full((2,), -100)
        assert tagger.model(**inputs, labels=labels, intent_ids=intents).loss.isfinite()
