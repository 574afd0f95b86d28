import json
import random
import shutil

import pytest

from slotscribe import InputError, Table
from slotscribe.checking.loading import load_extractor
from slotscribe.scripts import train_extractor

BIRDS = ["Heron", "Wren", "Osprey", "Puffin", "Rook", "Swift", "Tern", "Avocet"]
PLACES = ["Norway", "Peru", "Kenya", "Japan"]


def sightings(count):
    """No word in the texts names a column, so only training can tie them together."""
    rng = random.Random(0)
    for _ in range(count):
        birds = [
            {"name": name, "a": str(rng.randint(10, 99)), "b": str(rng.randint(10, 99)), "c": rng.choice(PLACES)}
            for name in rng.sample(BIRDS, 3)
        ]
        forms = ["{name} laid {a} eggs in {c}. It flew {b} miles.", "{name} flew {b} miles to {c} and laid {a} eggs."]
        sentences = [rng.choice(forms).format(**bird) for bird in birds[:2]]
        yield Table(birds, [" ".join(sentences) + f" We watched for {rng.randint(100, 200)} hours."])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return train_extractor(list(sightings(60)), tmp_path_factory.mktemp("models") / "birds")


def test_it_learns_a_new_domain_without_labels(claims_in, folder):
    table = Table(
        [{"name": "Kiwi", "a": "1", "b": "2", "c": "Peru"}, {"name": "Emu", "a": "7", "b": "30", "c": "Japan"}]
    )
    text = "Emu laid 30 eggs in Kenya. It flew 30 miles. Kiwi laid 1 eggs in Chile. We watched for 7 hours."
    assert claims_in([table], text, extractor=folder) == [
        ("30", 1, "a", "contradicted"),
        ("Kenya", 1, "c", "contradicted"),
        ("30", 1, "b", "supported"),
        ("1", 0, "a", "supported"),
        ("Chile", 0, "c", "contradicted"),
        ("7", None, None, "unverifiable"),
    ]


def test_the_folder_is_plain_data_with_a_card(folder):
    names = {file.name for file in folder.iterdir() if not file.name.startswith(".")}
    assert names == {"README.md", "config.json", "labels.json", "vocabulary.json", "model.safetensors"}
    assert "on 60 texts" in " ".join((folder / "README.md").read_text().split())


def test_tables_of_another_domain_are_refused(claims_in, folder):
    with pytest.raises(InputError, match=r"birds knows keys such as .* but the tables have name, price"):
        claims_in([{"name": "Widget", "price": "4"}], "Widget costs 4.", extractor=folder)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", "cut off", "damaged"),
        ("vocabulary.json", "[]", "damaged"),
        ("config.json", json.dumps({"model_type": "bert"}), "not a fact extractor"),
        ("config.json", json.dumps({"model_type": "slotscribe-extractor", "format_version": 2}), "upgrade slotscribe"),
    ],
)
def test_a_bad_folder_gets_one_message(folder, tmp_path, file, content, message):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / file).write_text(content)
    with pytest.raises(InputError, match=message):
        load_extractor(copy)


def test_texts_that_state_no_cell_are_refused(tmp_path):
    table = Table([{"name": "Kiwi", "a": "1"}, {"name": "Emu", "a": "7"}], ["Nothing to see."])
    with pytest.raises(InputError, match="nothing to learn from"):
        train_extractor([table], tmp_path / "out")
    assert list(tmp_path.iterdir()) == []
