import json
import re
from importlib.resources import files
from pathlib import Path

from slotscribe import read_tables
from slotscribe.scripts import check, write

FOLDER = Path(str(files("slotscribe.model_cards"))) / "rotowire"
GAME = Path(str(files("slotscribe.scripts"))) / "examples" / "game.json"


def test_the_shipped_writer_reports_a_made_up_game_truthfully(cli, tmp_path):
    assert cli("write", "rotowire", GAME, "-o", tmp_path / "out.jsonl").status == 0
    row = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8"))
    linked = {offset for cell in row["cells"] for offset in range(cell["start"], cell["end"])}
    assert all(number.start() in linked for number in re.finditer(r"\b\d+\b", row["text"]))
    [checked] = check(GAME, tmp_path / "out.jsonl")
    assert len(checked.claims) > 20
    assert {claim["verdict"] for claim in checked.claims} == {"supported"}


def test_its_length_and_cast_can_be_set():
    entities = read_tables(GAME).tables[0].entities
    players = sorted((e for e in entities if e.get("PTS", "").isdigit()), key=lambda player: int(player["PTS"]))
    worst, best = players[0]["PLAYER_NAME"], players[-1]["PLAYER_NAME"]
    [written] = write("rotowire", GAME, words=80, include=[worst], exclude=[best])
    assert worst in written.text
    assert best.split()[-1] not in written.text
    assert 55 <= len(written.text.split()) <= 100


def test_its_folder_is_small():
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) < 15e6


def test_a_rank_within_a_team_never_leaves_the_team_to_guess(data):
    games = read_tables("rotowire:dev")
    games.tables = games.tables[:6]
    ranks = 0
    for table, written in zip(games.tables, write("rotowire", games, tokenized=True), strict=True):
        before, start = set(), 0
        for sentence in re.findall(r".*? \.(?: |$)", written.text):
            cells = [cell for cell in written.cells if start <= cell.start < start + len(sentence)]
            entities = [games.schema.derive(table.entities)[cell.entity] for cell in cells]
            named = {entity["TEAM-NAME"] for entity in entities if "TEAM-NAME" in entity}
            for cell, entity in zip(cells, entities, strict=True):
                if cell.key.startswith(("LED_", "SECOND_PTS")):
                    ranks += 1
                    assert entity["TEAM"] in named or before == {entity["TEAM"]}, sentence
            assert sentence.count("(") == sentence.count(")")
            assert not {"LED_BENCH", "BENCH"} <= {cell.key for cell in cells if cell.entity == cells[0].entity}
            before, start = named | {entity["TEAM"] for entity in entities if "TEAM" in entity}, start + len(sentence)
    assert ranks >= 10
