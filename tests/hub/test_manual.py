from pathlib import Path

import evaluate
import pytest
import torch
from transformers import DataCollatorForTokenClassification, Trainer, TrainingArguments

from slotscribe import Utterance, read_tables, write_tables
from slotscribe.hf_datasets import export_dataset
from slotscribe.metrics import module_path
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import score_tags, train_tagger, train_writer
from slotscribe.scripts.recipes.write import load_writer

MANUAL = Path(__file__).parents[2] / "docs" / "hub.md"


@pytest.fixture(scope="module")
def tagger(rows, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual") / "tagger"
    return train_tagger(rows, output=folder, encoder="none", distribution="original", steps=20), folder


@pytest.fixture(scope="module")
def gold(rows):
    """With one mention that the tagger cannot get right."""
    return [*rows[:3], Utterance.from_tags(["fly", "me", "to", "Rome"], ["B-city", "O", "O", "B-city"])]


def test_the_manuals_examples_run(tagger, gold, rows, tables, run_usage):
    tagger, folder = tagger[0], tagger[1].parent
    export_dataset(rows, test=gold, output=folder / "trips", n=5)
    writer = train_writer(tables, folder / "writer", width=8, steps=1)
    write_tables(read_tables(tables).tables, folder / "more_sales.jsonl")
    dataset, _, _, evaluated = run_usage(folder / "trips", MANUAL)
    assert "B-city" in dataset
    assert Tagger.load(folder / "tuned-tagger")("call Ada King now").spans[0][:3] == (5, 13, "person")
    tuned = load_writer(folder / "tuned-writer")
    assert not torch.equal(tuned.model.decoder.output.weight, writer.model.decoder.output.weight)
    assert tuned(tables[0])["cells"]
    assert 0 < float(evaluated) == score_tags(gold, tagger.tag(gold)).f1 < 1


def test_a_metric_serves_in_compute_metrics(tagger, gold, tmp_path):
    tagger, metric = tagger[0], evaluate.load(module_path("conlleval"), cache_dir=str(tmp_path))
    config = tagger.model.config
    rows = [{**tagger.tokenizer(row.text), "labels": [config.label2id[tag] for tag in row.ner_tags]} for row in gold]

    def compute_metrics(outputs):
        sides = outputs.predictions.argmax(-1), outputs.label_ids
        predictions, references = ([[config.id2label[tag] for tag in row] for row in side] for side in sides)
        return metric.compute(predictions=predictions, references=references)

    collator, arguments = (
        DataCollatorForTokenClassification(tagger.tokenizer),
        TrainingArguments(tmp_path, use_cpu=True),
    )
    scores = Trainer(tagger.model, arguments, collator, compute_metrics=compute_metrics).evaluate(rows)
    assert scores["eval_f1"] == score_tags(gold, tagger.tag(gold)).f1
