import json

import evaluate
import pytest

from slotscribe import read_tables
from slotscribe.files.errors import InputError
from slotscribe.files.sheets import read_sheet
from slotscribe.metrics import corpus_bleu, module_path
from slotscribe.tables.texts import read_texts

TEXTS = ["the cat sat on the mat", "A dog ran in the park"]
REFERENCES = [["a cat lay on a rug", "the cat sat on the mat"], "a dog ran in the park"]


def test_each_text_has_its_own_number_of_references():
    score = corpus_bleu(TEXTS, REFERENCES)
    assert score["bleu"] == pytest.approx(100 * (11 / 12 * 9 / 10 * 7 / 8 * 5 / 6) ** 0.25)
    assert "nrefs:var|case:mixed" in score["signature"]
    assert corpus_bleu(TEXTS, REFERENCES, lowercase=True)["bleu"] == 100


def test_empty_text_scores_zero():
    assert corpus_bleu(["", ""], REFERENCES)["bleu"] == 0


def test_an_empty_reference_does_not_lift_the_brevity_penalty():
    assert corpus_bleu(["a b c d"], [["a b c d e f g h i j", ""]])["brevity_penalty"] < 0.3


@pytest.mark.parametrize(("texts", "references"), [(["a"], []), ([], []), (["a"], [[]])])
def test_nothing_to_compare(texts, references):
    with pytest.raises(InputError):
        corpus_bleu(texts, references)


def test_evaluate_module(tmp_path):
    metric = evaluate.load(module_path("bleu"), cache_dir=str(tmp_path))
    expected = json.loads(json.dumps(corpus_bleu(TEXTS, REFERENCES, lowercase=True)))
    assert metric.compute(predictions=TEXTS, references=REFERENCES, lowercase=True) == expected
    combined = evaluate.combine([metric])
    for text, references in zip(TEXTS, REFERENCES, strict=True):
        combined.add(prediction=text, reference=references)
    assert combined.compute(lowercase=True) == expected
    assert metric.compute(predictions=[""], references=["a b"])["bleu"] == 0


@pytest.mark.parametrize(("system", "published"), [("tgen", 65.93), ("slug", 66.19)])
def test_published_e2e_scores(data, system, published):
    texts = [row.cells["output"] for row in read_sheet(data / "e2e" / f"output_{system}.tsv").rows]
    references = [table.references for table in read_tables("e2e:test").tables]
    assert round(corpus_bleu(texts, references, lowercase=True)["bleu"], 2) == published


@pytest.mark.parametrize(("system", "expected"), [("li2021_auxiliary", 18.02), ("template", 8.58)])
def test_released_rotowire_scores(data, system, expected):
    texts = read_texts(data / "rotowire_outputs" / "test" / f"{system}.txt")
    references = [table.references for table in read_tables("rotowire:test").tables]
    assert round(corpus_bleu(texts, references)["bleu"], 2) == expected
