import pytest

from slotscribe import read_tables
from slotscribe.scripts import check

COLUMNS = "PLAYER_NAME TEAM_CITY START_POSITION MIN PTS REB AST STL BLK FGM FGA FG3M FG3A FTM FTA"
PLAYERS = [
    "Ada Green|Orlando|G|38|34|11|5|2|1|12|20|4|7|6|8",
    "Bo Greene|Orlando|N/A|21|14|3|7|0|0|5|9|1|2|3|4",
    "Orlando Johnson|Philadelphia|F|35|22|9|4|1|3|8|17|2|6|4|5",
    "Cy Marsh Jr.|Philadelphia|N/A|18|9|6|1|0|2|4|10|0|1|1|2",
    "Dee Voss|Philadelphia|N/A|N/A|N/A|N/A|N/A|N/A|N/A|N/A|N/A|N/A|N/A|N/A|N/A",
]


@pytest.fixture
def game():
    """A made-up game in RotoWire's JSON, played on a Monday."""
    rows = [dict(zip(COLUMNS.split(), player.split("|"), strict=True)) for player in PLAYERS]
    for row in rows:
        row["FIRST_NAME"], row["SECOND_NAME"] = row["PLAYER_NAME"].split()[:2]

    def line(city, name, points, wins, losses):
        records = {"CITY": city, "NAME": name, "PTS": points, "WINS": wins, "LOSSES": losses}
        records |= {"REB": points - 60, "FG_PCT": points - 55, **{f"PTS_QTR{n}": points // 4 for n in range(1, 5)}}
        return {f"TEAM-{key}": str(value) for key, value in records.items()}

    return {
        "box_score": {key: {str(i): row[key] for i, row in enumerate(rows)} for key in rows[0]},
        "home_line": line("Orlando", "Magic", 104, 11, 6),
        "vis_line": line("Philadelphia", "76ers", 96, 4, 14),
        "day": "11_28_16",
    }


@pytest.fixture
def claims_in():
    """Each claim in a text about one table, as (words, entity, key, verdict)."""

    def read(table, text, **options):
        corpus = read_tables(table, options.pop("schema", None), table_per_file=options.pop("joined", False))
        (result,) = check(corpus, [text], **options)
        return [(text[c["start"] : c["end"]], c["entity"], c["key"], c["verdict"]) for c in result.claims]

    return read
