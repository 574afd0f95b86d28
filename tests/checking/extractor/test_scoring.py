import json

import evaluate
import pytest

from slotscribe import InputError, Table
from slotscribe.checking.text.reading import Reader
from slotscribe.metrics import content_ordering, content_selection, fact_scores, module_path, relation_generation

TEAM = Table([{"name": "Ann", "goals": "3", "fouls": "1"}, {"name": "Bo", "goals": "2", "fouls": "4"}])
REFERENCE = "Ann had 3 goals and 1 foul. Bo had 2 goals and 4 fouls."
TEXT = "Ann had 1 foul and 3 goals. Bo had 9 goals. Ann had three goals. It rained for 20 minutes."


def test_the_published_definitions():
    scores = fact_scores([TEXT], [TEAM], [REFERENCE])
    # Three distinct facts, two of them true and shared; one swap, one change and one deletion from four.
    expected = {"rg_count": 3, "rg_precision": 200 / 3, "cs_precision": 200 / 3, "cs_recall": 50, "cs_f1": 400 / 7}
    expected |= {"co": 25, "unverifiable_count": 1}
    assert {key: scores[key] for key in expected} == pytest.approx(expected)
    assert scores["signature"].startswith("extractor:columns|")


def test_cs_is_pooled_and_co_is_averaged():
    texts, references = [REFERENCE, "Bo had 9 goals."], [REFERENCE, "Ann had 3 goals."]
    assert content_selection(texts, [TEAM] * 2, references)["cs_precision"] == 80
    assert content_ordering(texts, [TEAM] * 2, references)["co"] == 50


def test_the_closest_reference_counts():
    assert fact_scores(["Bo had 2 goals."], [TEAM], [[REFERENCE, "Bo got two goals."]])["cs_f1"] == 100


def test_no_facts_and_hundreds_of_facts():
    empty = fact_scores([""], [TEAM], [REFERENCE])
    assert (empty["rg_count"], empty["rg_precision"], empty["cs_f1"], empty["co"]) == (0, 0, 0, 0)
    many = " ".join(f"Ann had {n} goals." for n in range(600))
    scores = fact_scores([many], [TEAM], [many])
    assert (scores["rg_count"], scores["co"]) == (600, 100)


def test_derived_facts_are_counted_beside_rg(game):
    scores = relation_generation(["The Magic beat the 76ers on Friday. Green had 34 points."], [game])
    assert (scores["rg_count"], scores["rg_precision"]) == (1, 100)
    assert (scores["derived_count"], scores["derived_precision"]) == (2, 50)
    assert scores["signature"].startswith("extractor:rotowire")


def test_intervals_narrow_as_texts_are_added():
    few, many = (relation_generation([TEXT, REFERENCE] * n, [TEAM] * 2 * n) for n in (3, 100))
    assert few["rg_precision_low"] < many["rg_precision_low"] < many["rg_precision"] < many["rg_precision_high"]


def test_texts_must_match_tables():
    with pytest.raises(InputError, match="2 texts for 1 tables"):
        relation_generation([TEXT, TEXT], [TEAM])
    with pytest.raises(InputError, match="table 1 has no reference"):
        content_selection([TEXT], [TEAM])


def test_evaluate_modules_give_the_functions_scores(game, tmp_path):
    modules = [evaluate.load(module_path(name), cache_dir=str(tmp_path)) for name in ("rg", "cs", "co")]
    text, reference = "Green had 34 points and 12 rebounds.", "Green had 34 points."
    expected = fact_scores([text], [game], [reference])
    modules[0].add(prediction=text, tables=game)
    assert modules[0].compute()["rg_precision"] == expected["rg_precision"] == 50
    scores = evaluate.combine(modules).compute(predictions=[text], references=[reference], tables=[game])
    assert [scores[key] for key in ("rg_count", "cs_f1", "co")] == [
        expected[key] for key in ("rg_count", "cs_f1", "co")
    ]
    assert json.loads(json.dumps(scores)) == scores


def test_evaluate_modules_read_a_text_once_and_again_when_its_table_changes(game, tmp_path, monkeypatch):
    combined = evaluate.combine([evaluate.load(module_path(name), cache_dir=str(tmp_path)) for name in ("rg", "co")])
    inputs = {"predictions": ["Greene had 14 points."], "references": ["Voss sat."], "tables": [game]}
    read, original = [], Reader.read
    monkeypatch.setattr(Reader, "read", lambda self, text, names: read.append(text) or original(self, text, names))
    assert combined.compute(**inputs)["rg_count"] == 1
    assert read == ["Greene had 14 points.", "Voss sat."]
    game["box_score"]["PLAYER_NAME"]["1"], game["box_score"]["SECOND_NAME"]["1"] = "Bo Lund", "Lund"
    assert combined.compute(**inputs)["rg_count"] == 0
