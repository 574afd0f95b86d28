import json

import evaluate
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from seqeval.metrics import accuracy_score, classification_report

from slotscribe import InputError
from slotscribe.metrics import conll_scores, module_path
from slotscribe.slots.tags import chunks


def test_the_report_is_the_perl_scripts(data):
    blocks = (data / "conlleval/output.txt").read_text().strip().split("\n\n")
    gold, predicted = ([[line.split()[at] for line in block.split("\n")] for block in blocks] for at in (-2, -1))
    assert str(conll_scores(predicted, gold)) == (data / "conlleval/expected.txt").read_text().rstrip("\n")


def sentences(prefixes):
    tag = st.sampled_from(["O", *(f"{prefix}-{label}" for prefix in prefixes for label in ("a", "b-c"))])
    return st.lists(st.lists(st.tuples(tag, tag), max_size=6), min_size=1, max_size=4)


def sides(pairs):
    return ([[pair[side] for pair in sentence] for sentence in pairs] for side in (0, 1))


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(sentences("BI"))
def test_equals_seqeval_on_iob(pairs):
    predicted, gold = sides([*pairs, [("B-a", "B-a")]])
    scores, expected = (
        conll_scores(predicted, gold),
        classification_report(gold, predicted, output_dict=True, zero_division=0),
    )
    assert scores.accuracy == pytest.approx(accuracy_score(gold, predicted))
    for name, counts in {**scores.labels, "micro avg": scores}.items():
        assert [counts.precision, counts.recall, counts.f1, counts.gold] == pytest.approx(list(expected[name].values()))


@settings(derandomize=True, database=None, max_examples=150)
@given(sentences("BIESLU"))
def test_the_scorer_finds_the_mentions_that_the_readers_find(pairs):
    found = [{(row, chunk) for row, tags in enumerate(side) for chunk in chunks(tags)} for side in sides(pairs)]
    scores = conll_scores(*sides(pairs))
    assert (scores.predicted, scores.gold, scores.correct) == (*map(len, found), len(found[0] & found[1]))


@pytest.mark.parametrize(
    ("gold", "predicted", "counts"),
    [
        ("B E B E", "B I I E", (2, 1, 0)),
        ("B-a E-a B-a E-a", "B-a I-a I-a E-a", (2, 1, 0)),
        ("B-a I-b", "B-a B-b", (2, 2, 2)),
        ("U-a U-a", "B-a B-a", (2, 2, 2)),
        ("O", "O", (0, 0, 0)),
        ("", "", (0, 0, 0)),
    ],
)
def test_exact_counts(gold, predicted, counts):
    scores = conll_scores([predicted.split()], [gold.split()])
    assert (scores.gold, scores.predicted, scores.correct, scores.f1) == (*counts, float(counts[2] > 0))


@pytest.mark.parametrize(
    ("predicted", "gold", "cause"),
    [
        ([["PER"]], [["B-PER"]], "no prefix"),
        ([["O"]], [["O", "O"]], "utterance 1 has 1 predicted tags and 2"),
        ([], [["O"]], "0 predictions have 1"),
        (["O"], ["O"], "flat list"),
    ],
)
def test_mistakes_are_refused(predicted, gold, cause):
    with pytest.raises(InputError, match=cause):
        conll_scores(predicted, gold)


def test_the_evaluate_module_scores_given_and_added_rows(tmp_path):
    predicted, gold = [["B-a", "O"], ["B-b"]], [["B-a", "B-a"], ["B-b"]]
    expected = json.loads(json.dumps(conll_scores(predicted, gold).to_dict()))
    metric = evaluate.load(module_path("conlleval"), cache_dir=str(tmp_path))
    assert metric.compute(predictions=predicted, references=gold) == expected
    metric.add(prediction=predicted[0], reference=gold[0])
    assert metric.compute(predictions=predicted[1:], references=gold[1:]) == expected
    assert evaluate.combine([metric]).compute(predictions=predicted, references=gold)["f1"] == 0.8
