import csv
import re
import shutil
from pathlib import Path

import pytest

from slotscribe import InputError, write_utterances
from slotscribe.scripts import study_curve, study_templates
from slotscribe.scripts.studies.data import with_all_splits
from slotscribe.scripts.studies.summary import Estimate
from slotscribe.slots.analysis.plots import Plot
from slotscribe.slots.grammar.distributions import CONDITIONS
from slotscribe.slots.labelled_corpus import wording
from slotscribe.sources.corpus_splits import read_corpus

SMALL = {"sizes": [5, 20], "conditions": ["original", "real"], "seeds": 1}


@pytest.fixture
def study(source, tmp_path, pretend, monkeypatch):
    """Run a small study without its plots, which are slow, and return the runs that it asked for."""
    monkeypatch.setattr(Plot, "svg", lambda plot: "")

    def run(fails=lambda run: False, **options):
        executor = pretend(fails)
        study_curve(source, **{"output": tmp_path / "out", "scheduler": executor} | SMALL | options)
        return executor.runs

    return run


def results(folder):
    with (folder / "results.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_defaults_are_the_papers_grid(source, tmp_path, pretend):
    source = source.rename(tmp_path / "=cmd()<b>.jsonl")
    done = study_curve(source, output=tmp_path / "out", sizes=[5, 20], scheduler=pretend())
    found = results(tmp_path / "out")
    grid = [(size, name, seed) for seed in "012" for size in ("5", "20") for name in CONDITIONS]
    assert [(row["size"], row["condition"], row["seed"]) for row in found] == grid
    shared = {(row["corpus"], row["recipe"], row["crf"], row["steps"], row["n"]) for row in found}
    assert shared == {("'=cmd()<b>.jsonl", "paper", "False", "3000", "20000")}
    assert "With 5 utterances, generation changes F1 by +11.0 ± 2.5 on average: it helps." in str(done)
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2 and "15.0 ± 24.8" in page
    assert not re.search(r'<b>|<script|<img|<link|href="[^#]', page)


def test_the_interval_is_students():
    assert Estimate.of([1, 2, 6]) == pytest.approx((3, 4.302653 * (7 / 3) ** 0.5))
    assert not Estimate.of([1, 2, 6]).is_clear and not Estimate.of([50]).is_clear


def test_only_new_runs_are_done(study):
    assert len(study()) == 4
    assert study(steps=3000, crf=False, learning_rate=0.001) == []
    assert {(run.size, run.seed) for run in study(sizes=[5], seeds=2)} == {(5, 1)}


@pytest.mark.parametrize(
    "change", [{"steps": 5}, {"crf": True}, {"cell": "gru"}, {"recipe": "default"}, {"n": 9}, {"learning_rate": 0.1}]
)
def test_a_changed_setting_is_not_served_from_old_runs(study, tmp_path, change):
    study()
    assert len(study(**change)) == len(results(tmp_path / "out")) == 4


def test_a_changed_file_is_not_served_from_old_runs(study, source, rows):
    study()
    source.write_text(source.read_text().replace("Oslo", "Oulu", 2))
    assert len(study()) == 4
    assert len(study(test=rows[:9])) == len(study(test=rows[:8])) == len(study(test=rows[:8], dev=rows[9:20])) == 4


def test_a_changed_local_encoder_is_not_served_from_old_runs(study, tmp_path):
    (tmp_path / "encoder").mkdir()
    study(recipe="default", encoder=tmp_path / "encoder")
    (tmp_path / "encoder" / "config.json").write_text("{}")
    assert len(study(recipe="default", encoder=tmp_path / "encoder")) == 4


def test_a_failed_run_loses_no_other_and_is_tried_again(study, tmp_path):
    study(fails=lambda run: (run.size, run.condition) == (5, "real"))
    assert len(results(tmp_path / "out")) == 3
    assert "5 utterances, real, seed 0: MemoryError" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert [(run.size, run.condition) for run in study()] == [(5, "real")]


def test_when_every_run_fails_the_earlier_results_stay(study, tmp_path):
    study()
    with pytest.raises(InputError, match=r"every run failed.*out of memory"):
        study(fails=lambda run: True, steps=7)
    assert [row["steps"] for row in results(tmp_path / "out")] == ["3000"] * 4


@pytest.mark.parametrize("kept", [5, 60])
def test_a_study_killed_while_writing_resumes(study, tmp_path, kept):
    study()
    store = tmp_path / "out" / "runs.jsonl"
    lines = store.read_bytes().splitlines(keepends=True)
    store.write_bytes(b"".join(lines[:2]) + lines[2][:kept])
    assert len(study()) == 2
    assert study() == []


def test_runs_stored_by_the_first_release_are_reported(cli, tmp_path, study):
    shutil.copytree(Path(__file__).with_name("stored_v1"), tmp_path / "old")
    options = "--sizes", "4", "--conditions", "original,real", "--seeds", "1", "--steps", "10", "--stored-only"
    assert cli("study", "curve", tmp_path / "old" / "trips.conll", *options, "-o", tmp_path / "old").status == 0
    assert [(row["dev_f1"], row["seconds"]) for row in results(tmp_path / "old")] == [
        ("1.0", "0.338429"),
        ("1.0", "0.227211"),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("runs.jsonl", '{"format_version": 2, "key": "a"}', "line 1: a newer slotscribe"),
        ("runs.jsonl", '{"text": "mine"}', "line 1: this is not a stored run"),
        ("results.csv", "mine", "no study wrote"),
    ],
)
def test_files_of_others_are_left_alone(study, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        study(output=tmp_path)
    assert (tmp_path / name).read_text() == text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--sizes", "0"], "above 0"),
        (["--sizes", "ten"], "above 0"),
        (["--conditions", "reel"], "no condition 'reel'"),
        (["--seeds", "0"], "number of seeds"),
        (["--steps", "0"], "above 0"),
        (["--workers", "0"], "number of workers"),
        (["--generated-dev"], "without real rows"),
        (["--recipe", "default", "--learning-rate", "0.1"], "its own learning rate"),
        (["--stored-only"], "none of these runs"),
    ],
)
def test_mistakes_get_one_message_and_no_output(cli, source, tmp_path, options, cause):
    done = cli("study", "curve", source, "-o", tmp_path / "out", *options)
    assert done.status == 1 and cause in done.err and not (tmp_path / "out").exists()


def test_the_output_may_not_lie_in_an_input_folder(source, pretend):
    with pytest.raises(InputError, match="part of the input"):
        study_curve(source.parent, output=source.parent / "out", scheduler=pretend())


def test_sizes_beyond_the_corpus_run_once_at_its_size(study):
    assert [run.size for run in study(sizes=[100, 1000, "all"], conditions=["real"])] == [58]


def texts(rows):
    return set(map(wording, rows))


def test_splits_that_are_set_aside_share_no_text(rows):
    corpus = with_all_splits(read_corpus(rows * 2))
    assert [len(part) for part in (corpus.train, corpus.dev, corpus.test)] == [116, 12, 32]
    assert sum(len(texts(part)) for part in (corpus.train, corpus.dev, corpus.test)) == len(rows)


@pytest.mark.parametrize("dev", [None, slice(50, 80), slice(40, 70)])
def test_dev_never_comes_from_the_test_set(rows, dev):
    corpus = with_all_splits(read_corpus(rows[:70], test=rows[50:], dev=dev and rows[dev]))
    assert corpus.test == rows[50:] and corpus.dev and texts(corpus.dev).isdisjoint(texts(corpus.test))


def test_testing_on_the_training_data_is_refused(rows, tmp_path):
    write_utterances(rows[:10], tmp_path / "part.conll")
    with pytest.raises(InputError, match="every test utterance is also in the training data"):
        with_all_splits(read_corpus(rows, test=tmp_path / "part.conll"))


def test_a_benchmark_brings_its_own_dev_and_test_splits(data):
    corpus = with_all_splits(read_corpus("atis:train"))
    assert (len(corpus.train), len(corpus.test)) == (4478, 893)
    assert texts(corpus.dev) == texts(read_corpus("atis").dev) - texts(corpus.test)


def test_the_template_study_reports_f1_and_coverage(source, tmp_path, pretend):
    done = study_templates(source, output=tmp_path / "out", sizes=[2, "all"], seeds=1, scheduler=pretend())
    assert [(row["templates"], row["condition"]) for row in results(done.folder)] == [
        ("2", "uniform"),
        ("10", "uniform"),
    ]
    assert "coverage</text>" in (done.folder / "report.html").read_text(encoding="utf-8")
