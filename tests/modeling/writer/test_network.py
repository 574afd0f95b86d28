import random

import pytest
import torch

from slotscribe import Table
from slotscribe.modeling.writer.layout import PAD, UNK
from slotscribe.modeling.writer_data.corpus import training_rows
from slotscribe.scripts import train_writer
from slotscribe.scripts.recipes.writer_presets import PRESETS

HIERARCHICAL = ["hierarchical-k", "hierarchical-kv"]


def shuffled(table, seed):
    draw = random.Random(seed)
    entities = [dict(draw.sample(list(entity.items()), len(entity))) for entity in table.entities]
    return Table(draw.sample(entities, len(entities)), table.references)


@pytest.mark.parametrize("preset", HIERARCHICAL)
def test_likelihoods_and_gradients_equal_the_posters_equations(untrained, literal, preset):
    model, tokenizer, rows = untrained(preset)
    batch = tokenizer.pad(rows[:3])
    output = model(**batch)
    expected = [
        literal(model, torch.tensor(row["input_ids"]).long()).log_likelihoods(row["labels"]) for row in rows[:3]
    ]
    for found, wanted in zip(output.log_likelihoods, expected, strict=True):
        torch.testing.assert_close(found[: len(wanted)], wanted, atol=1e-4, rtol=1e-4)
    gradients = (torch.autograd.grad(loss, model.parameters()) for loss in (output.loss, -torch.cat(expected).mean()))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("preset", HIERARCHICAL)
def test_beam_search_equals_the_literal_one(untrained, literal, preset):
    model, tokenizer, rows = untrained(preset)
    found = model.generate(tokenizer.pad(rows[:3])["input_ids"], num_beams=3, min_length=4, max_length=9)
    for ids, row in zip(found, rows, strict=False):
        expected = literal(model, torch.tensor(row["input_ids"]).long()).beam_search(3, 4, 9)
        size = model.config.vocab_size
        assert [token % size for token in ids.tolist() if token != PAD] == [token % size for token in expected]


@pytest.mark.parametrize("preset", PRESETS)
def test_only_the_birnn_depends_on_order(untrained, matches, preset):
    model, tokenizer, _ = untrained(preset, ordered=True)
    tables = [matches.tables[0], shuffled(matches.tables[0], 1)]
    batch = tokenizer.pad(training_rows(tables, tokenizer))
    assert not torch.equal(*batch["input_ids"])
    assert torch.allclose(*model(**batch).log_likelihoods, atol=1e-4) == (preset != "wiseman")


def test_a_shuffled_table_gets_the_same_text_and_cells(writer, unseen):
    table, other = unseen[0], shuffled(unseen[0], 2)
    first, second = writer([table, other])
    assert first["text"] == second["text"]
    assert [table.entities[cell["entity"]] for cell in first["cells"]] == [
        other.entities[cell["entity"]] for cell in second["cells"]
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_padding_and_batch_mates_change_nothing(untrained, preset):
    model, tokenizer, rows = untrained(preset)
    batch = tokenizer.pad(rows[:4])
    batch["input_ids"] = torch.nn.functional.pad(batch["input_ids"], (0, 0, 0, 2, 0, 3))
    settings = {"num_beams": 3, "min_length": 5, "max_length": 12, "free": True}
    likelihoods, texts = model(**batch).log_likelihoods, model.generate(batch["input_ids"], **settings)
    for index, row in enumerate(rows[:4]):
        alone = tokenizer.pad([row])
        expected = model(**alone).log_likelihoods[0]
        torch.testing.assert_close(likelihoods[index, : len(expected)], expected, atol=1e-4, rtol=1e-4)
        assert texts[index][texts[index] != PAD].tolist() == model.generate(alone["input_ids"], **settings)[0].tolist()


def test_the_search_scores_texts_as_training_does(writer, unseen):
    # Greedy decoding picks each step's likeliest choice, so no label can beat it at the first step where they differ.
    batch = writer.tokenizer.pad(training_rows(unseen, writer.tokenizer))
    ids = writer.model.generate(batch["input_ids"], num_beams=1, free=True)
    with torch.no_grad():
        assert writer.model(batch["input_ids"], ids).loss < writer.model(**batch).loss + 0.02


def test_the_copy_gate_copies_values_that_it_has_never_seen(tmp_path):
    def table(number):
        return {
            "entities": [{"name": f"Place {number}", "code": f"x{number}"}],
            "text": f"Place {number} is x{number}.",
        }

    writer = train_writer(
        [table(n) for n in range(64)], tmp_path / "m", preset="hierarchical-k", width=64, steps=150, batch_size=16
    )
    assert writer.tokenizer.convert_tokens_to_ids(" x999") == UNK
    assert writer(table(999)) == {
        "text": "Place 999 is x999.",
        "cells": [
            {"start": 0, "end": 9, "entity": 0, "key": "name", "operation": None, "operands": []},
            {"start": 13, "end": 17, "entity": 0, "key": "code", "operation": None, "operands": []},
        ],
    }
