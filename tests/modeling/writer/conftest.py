import random
import runpy
from pathlib import Path

import pytest
import torch

from slotscribe import Schema, Table
from slotscribe.modeling.writer import WriterTokenizer
from slotscribe.modeling.writer_data.corpus import prepare
from slotscribe.scripts import train_writer
from slotscribe.scripts.recipes.train_writer import new_writer
from slotscribe.scripts.recipes.writer_presets import PRESETS
from slotscribe.tables.corpus import Corpus

SCHEMA = Schema.from_dict(
    {
        "entities": {"player": {"name": "player", "links": {"club": {"to": "club"}}}, "club": {"name": "name"}},
        "words": {"goals": ["goals"], "passes": ["passes"]},
        "facts": {"won": {"about": "club", "highest": "score", "ties": False, "phrases": ["*beat* {object}"]}},
        "off_table": {"streaks": {"scope": "sentence", "phrases": ["in a row"]}},
    }
)


def invent_match(seed):
    """A made-up match whose names no other match has, with a report that ends in a claim the table lacks."""
    draw = random.Random(seed)

    def name():
        return "".join(draw.choice("bdfgklmnprstvz") + draw.choice("aeiou") for _ in range(4)).title()

    clubs = [{"name": name(), "score": str(score)} for score in sorted(draw.sample(range(60, 99), 2), reverse=True)]
    goals = sorted(draw.sample(range(2, 20), draw.randint(3, 5)), reverse=True)
    players = [
        {"player": name(), "club": draw.choice(clubs)["name"], "goals": str(n), "passes": str(draw.randint(20, 59))}
        for n in goals
    ]
    text = f"{clubs[0]['name']} beat {clubs[1]['name']} {clubs[0]['score']}-{clubs[1]['score']}."
    # Most reports name the two best players. A model that had seen nothing else could write of nobody else.
    for player in players[-1:] * (seed % 10 == 9) + players[:2]:
        text += f" {player['player']} had {player['goals']} goals and {player['passes']} passes for {player['club']}."
    entities = clubs + players
    draw.shuffle(entities)
    return Table(entities, [text + " It was their fifth win in a row." * (seed % 5 > 0)])


@pytest.fixture(scope="session")
def matches():
    return Corpus([invent_match(seed) for seed in range(150)], SCHEMA, "matches")


@pytest.fixture(scope="session")
def unseen():
    return [invent_match(seed) for seed in range(1000, 1008)]


@pytest.fixture(scope="session")
def saved_writer(matches, tmp_path_factory):
    folder = tmp_path_factory.mktemp("writer") / "model"
    return folder, train_writer(matches, folder, width=64, steps=300)


@pytest.fixture(scope="session")
def writer(saved_writer):
    return saved_writer[1]


@pytest.fixture
def untrained(matches):
    """Build a small model of a preset, with weights large enough for every input to matter."""

    def build(preset, ordered=False):
        recipe = PRESETS[preset]
        vocabulary, rows = prepare(matches.tables[:12], SCHEMA, recipe.copying == "typed", ordered or recipe.ordered)
        torch.manual_seed(0)
        model = new_writer(vocabulary, rows, recipe.with_width(16)).eval()
        for weight in model.parameters():
            weight.data *= 2
        return model, WriterTokenizer(vocabulary=vocabulary), rows

    return build


@pytest.fixture(scope="session")
def literal():
    return runpy.run_path(str(Path(__file__).with_name("literal.py")))["Literal"]
