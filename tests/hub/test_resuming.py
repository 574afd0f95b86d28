import logging

import pytest
from safetensors import safe_open

from slotscribe.scripts import checkpoints, train_tagger, train_writer
from slotscribe.scripts.training import Progress


@pytest.fixture
def interrupt(monkeypatch, caplog):
    """Run a training that has a checkpoint at every step, and break it off after `step`."""
    caplog.set_level(logging.INFO, "slotscribe")

    def run(train, step):
        def stop(self, args, state, control, **_):
            if state.global_step > step:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(checkpoints, "INTERVAL_SECONDS", 0)
            patch.setattr(checkpoints, "_TRAINING_PER_SAVING", 0)
            patch.setattr(Progress, "on_step_end", stop)
            train()

    return run


@pytest.fixture
def trainings(rows, tables):
    return {
        "tagger": lambda output: train_tagger(rows, dev=rows[:5], output=output, encoder="none", n=20, steps=12),
        "writer": lambda output: train_writer(tables, output, dev=tables[:3], width=8, steps=12, batch_size=2),
        "averaged": lambda output: train_writer(tables, output, preset="flat", width=8, steps=12, batch_size=2),
    }


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("kind", ["tagger", "writer", "averaged"])
def test_an_interrupted_training_resumes_to_the_same_files(kind, trainings, interrupt, caplog, tmp_path):
    train, output = trainings[kind], tmp_path / "model"
    train(output)
    whole = contents(output)
    for step in (4, 5, 10):  # For the writer: between two epochs, and twice within one.
        interrupt(lambda: train(output), step)
    assert contents(output) == whole
    [stored] = (file for file in (tmp_path / ".model.checkpoint").iterdir())
    with safe_open(stored, "pt") as file:
        assert file.metadata()["format_version"] == "1"
    train(output)
    assert [text for text in caplog.messages if "Resuming" in text] == [f"Resuming from step {n}." for n in (4, 5, 10)]
    assert contents(output) == whole
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("change", ["rows", "dev", "lists", "steps", "seed", "distribution"])
def test_a_changed_tagger_training_starts_afresh(change, rows, interrupt, caplog, tmp_path):
    def train(rows=rows, dev=rows[:2], steps=3, **options):
        train_tagger(rows, dev=dev, output=tmp_path / "model", encoder="none", n=20, steps=steps, **options)

    interrupt(train, 1)
    changes = {"rows": rows[::-1], "dev": rows[:3], "lists": {"city": ["Oslo"]}, "steps": 4, "seed": 1}
    train(**{change: changes.get(change, "augmented_real")})
    assert "have changed since the checkpoint" in caplog.text and "Resuming" not in caplog.text


@pytest.mark.parametrize("change", [{"batch_size": 3}, {"minutes": 5}, {"order": -1}])
def test_a_changed_writer_training_starts_afresh(change, tables, interrupt, caplog, tmp_path):
    def train(order=1, **options):
        train_writer(tables[::order], tmp_path / "model", width=8, steps=3, **options)

    interrupt(train, 1)
    train(**change)
    assert "have changed since the checkpoint" in caplog.text and "Resuming" not in caplog.text


def test_a_damaged_checkpoint_is_passed_over(trainings, interrupt, caplog, tmp_path):
    interrupt(lambda: trainings["writer"](tmp_path / "model"), 1)
    [stored] = (tmp_path / ".model.checkpoint").iterdir()
    stored.write_bytes(stored.read_bytes()[:-100])
    trainings["writer"](tmp_path / "model")
    assert "The checkpoint is damaged" in caplog.text
