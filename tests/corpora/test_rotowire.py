import pytest

from slotscribe import InputError, read_tables
from slotscribe.corpora.rotowire import game_table


def derby(home_city="Los Angeles"):
    rows = [str(row) for row in reversed(range(22))]
    return {
        "box_score": {
            "PLAYER_NAME": {row: f"Player {row}" for row in rows},
            "TEAM_CITY": dict.fromkeys(rows, "Los Angeles"),
            "START_POSITION": {row: "G" if int(row) % 12 < 5 else "N/A" for row in rows},
            "PTS": dict.fromkeys(rows, 2),
        },
        "home_line": {"TEAM-NAME": "Clippers", "TEAM-CITY": home_city, "TEAM-PTS": "20"},
        "vis_line": {"TEAM-NAME": "Lakers", "TEAM-CITY": "Los Angeles", "TEAM-PTS": "24"},
        "day": "01_02_15",
    }


@pytest.mark.parametrize("home_city", ["Los Angeles", "LA"])
def test_in_a_derby_the_visitors_come_first(home_city):
    table = game_table(derby(home_city) | {"summary": ["Well", "played", "."], "extra": 1})
    *players, home, visitors, game = table.entities
    assert [player["PLAYER_NAME"] for player in players] == [f"Player {row}" for row in range(22)]
    assert [player["TEAM"] for player in players] == ["Lakers"] * 12 + ["Clippers"] * 10
    assert (home["HOME_AWAY"], visitors["HOME_AWAY"], game) == ("home", "away", {"day": "01_02_15"})
    assert table.references == ["Well played ."]


def test_a_missing_part_is_named():
    with pytest.raises(InputError, match="vis_line"):
        game_table(derby() | {"vis_line": None})


def test_each_teams_players_add_up_to_its_score(data):
    for table in read_tables("rotowire:valid").tables:
        *players, home, visitors, _ = table.entities
        for team in (home, visitors):
            points = [int(p["PTS"]) for p in players if p["TEAM"] == team["TEAM-NAME"] and p["PTS"] != "N/A"]
            assert sum(points) == int(team["TEAM-PTS"])
