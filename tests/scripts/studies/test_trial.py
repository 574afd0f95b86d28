from collections import Counter

import pytest

from slotscribe.scripts.studies.data import pack
from slotscribe.scripts.studies.runs import Run, Training
from slotscribe.scripts.studies.trial import coverage, perform, prepare
from slotscribe.slots.labelled_corpus import LabelledCorpus


@pytest.fixture(scope="module")
def run(rows):
    packed = pack(LabelledCorpus("trips", rows[1::2], rows[::8], rows[::2]))
    return lambda condition, templates=None, **training: Run(packed, condition, 40, 0, Training(**training), templates)


def frames(examples):
    return {tuple(example.segments[0].context) for example in examples}


def mentions(examples):
    return Counter(" ".join(example.segments[0].mention) for example in examples)


@pytest.mark.parametrize(
    ("condition", "recipe", "counts"),
    [
        ("original", "paper", (320, 0)),
        ("original", "default", (20, 0)),
        ("uniform", "paper", (0, 320)),
        ("real", "default", (0, 320)),
        ("augmented_real", "paper", (20, 320)),
        ("recipe", "paper", (20, 0)),
    ],
)
def test_what_each_condition_trains_on(run, rows, condition, recipe, counts):
    material, dev = prepare(run(condition, recipe=recipe, steps=10), rows[:20], rows[70:])
    assert (len(material.real), len(material.generated)) == counts and dev == rows[70:]


def test_length_zipf_does_not_see_frequencies(run, rows):
    drawn = mentions(prepare(run("length_zipf", n=900), [rows[0]] + [rows[4]] * 50, [])[0].generated)
    assert drawn == {"Oslo": 600, "New York": 300}


def test_more_templates_include_the_fewer_and_keep_the_same_half_of_the_mentions(run, rows):
    few, more = (prepare(run("uniform", count, n=200), rows, [])[0] for count in (3, 6))
    assert (len(frames(few.generated)), len(frames(more.generated))) == (3, 6)
    assert frames(few.generated) < frames(more.generated)
    assert mentions(few.generated).keys() == mentions(more.generated).keys() == {m.text for m in few.mentions["city"]}
    assert coverage(few, rows) == 0.5


def test_a_generated_dev_set_shares_nothing_with_the_training_set(run, rows):
    material, dev = prepare(run("real", n=200, generated_dev=True), rows, rows)
    assert coverage(material, dev) == 0
    assert frames(material.generated).isdisjoint(tuple(row.tokens[: row.ner_tags.index("B-city")]) for row in dev)


def test_the_default_recipe_runs_without_its_own_noise(run, monkeypatch):
    monkeypatch.delattr("slotscribe.scripts.recipes.tagging.default.Noise")
    assert perform(run("original", recipe="default", encoder="none", steps=20))["dev_f1"] > 0.5


def test_utterances_without_a_slot_score_zero(rows):
    plain = [type(rows[0]).from_spans("hello there")]
    assert perform(Run(pack(LabelledCorpus("trips", plain, rows, rows)), "real", 1, 0, Training(steps=1)))["f1"] == 0
