"""What release 0.1 stored must open in every later one. Never rewrite v1/: a new format gets a folder beside it."""

from pathlib import Path

import pytest

from slotscribe import generate, read_grammar, read_tables
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import check, write

V1 = Path(__file__).parent / "v1"
SENTENCES = {"North Tunnel led with 725 kg", "Old Vinery picked 310 kg of lettuce", "Orchard lost peppers to aphids"}


@pytest.fixture(scope="module")
def week():
    return read_tables(V1 / "week.csv", V1 / "schema.yaml", table_per_file=True)


def verdicts(week, text, extractor=None):
    [result] = check(week, [text], extractor=extractor)
    return [(claim["entity"], claim["key"], claim["verdict"]) for claim in result.claims]


def test_grammar():
    assert read_grammar(V1 / "grammar.yaml").count() == 108
    rows = {row.text: (row.intent, [span[2:4] for span in row.spans]) for row in generate(V1 / "grammar.yaml", n=2000)}
    assert len(rows) == 108
    assert rows["could you renew my Advil for 60 days"] == ("refill", [("drug", "ibuprofen"), ("days", None)])
    assert rows["swap vitamin D for metformin"] == ("refill", [("old", "D3"), ("new", None)])
    assert rows["is Mill Lane in Perth open (today)?"] == ("hours", [("name", None), ("town", None)])


def test_schema(week):
    text = "The glasshouse led. It had a surplus of -90. Orchard plans to pick 500 kg."
    expected = [(0, "best", "contradicted"), (0, "surplus", "supported"), (None, None, "unverifiable")]
    assert verdicts(week, text) == expected


@pytest.mark.parametrize("model", ["templates.yaml", "writer"])
def test_templates_and_writer(week, model):
    [written] = write(V1 / model, week)
    assert set(written.text.removesuffix(".").split(". ")) == SENTENCES
    linked = {(written.text[cell.start : cell.end], cell.entity, cell.key) for cell in written.cells}
    assert {("North Tunnel", 1, "house"), ("725", 1, "harvest"), ("peppers", 2, "crop")} <= linked


def test_tagger():
    tagged = Tagger.load(V1 / "tagger")("swap vitamin D for aspirin")
    assert tagged.intent == "refill"
    assert [span[:4] for span in tagged.spans] == [(5, 14, "old", "D3"), (19, 26, "new", None)]
    assert [span.score for span in tagged.spans] == pytest.approx([0.9934, 0.9778], abs=1e-3)


def test_extractor(week):
    found = verdicts(week, "North Tunnel led with 752 kg. Old Vinery picked 310 kg.", V1 / "extractor")
    assert found == [(1, "best", "supported"), (1, "harvest", "contradicted"), (0, "harvest", "supported")]


def test_a_writer_s_rules_read_the_cells_that_they_did(tmp_path):
    (tmp_path / "week.csv").write_text((V1 / "week.csv").read_text().replace("310", "2.4k"))
    [written] = write(V1 / "writer", read_tables(tmp_path / "week.csv", V1 / "schema.yaml", table_per_file=True))
    assert set(written.text.removesuffix(".").split(". ")) == {each.replace("310", "2.4k") for each in SENTENCES}
