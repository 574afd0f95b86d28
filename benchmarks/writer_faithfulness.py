"""Counts a RotoWire output's plain errors with patterns of its own, sharing nothing with the extractor or the schema.

Usage: python benchmarks/writer_faithfulness.py GAMES.json TOKENISED_TEXTS
"""

import json
import re
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path

WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
NUMBER = rf"\b(\d+|{'|'.join(WORDS)})"
NOUNS = {"points": "PTS", "rebounds": "REB", "boards": "REB", "assists": "AST", "steals": "STL", "blocks": "BLK"}
NOUNS |= {"minutes": "MIN", "turnovers": "TO"}
LINES = {"FG": "FG", "from the field": "FG", "from the floor": "FG", "3Pt": "FG3", "FT": "FT"}
LINES |= {"from the three": "FG3", "from three": "FG3", "from beyond": "FG3", "from the free": "FT"}
OTHER_GAMES = re.compile(
    r"\b(next game|up next|(?-i:will)|'ll|averag\w+|streak|straight|in a row|season|career|"
    r"(last|past) \w+ games|playoffs?)\b",
    re.I,
)


def statistics(sentence: str) -> list[tuple[str, str]]:
    counts = [(NOUNS[noun], value) for value, noun in re.findall(rf"{NUMBER} ({'|'.join(NOUNS)})", sentence)]
    for made, tried, words in re.findall(rf"(\d+) - (?:(?:of|for) - )?(\d+) ({'|'.join(LINES)})", sentence):
        counts += [(f"{LINES[words]}M", made), (f"{LINES[words]}A", tried)]
    return [(key, str(WORDS.index(value)) if value in WORDS else value) for key, value in counts]


def errors(game: dict, text: str, teams: set[str]) -> Counter[str]:
    box, found = game["box_score"], Counter({"words": len(text.split())})
    weekday = datetime.strptime(game["day"], "%m_%d_%y").strftime("%A")
    strangers = teams - {game["home_name"], game["vis_name"]}
    for sentence in re.split(r" \. ", text):
        if OTHER_GAMES.search(sentence) or any(f" {team} " in f"{sentence} " for team in strangers):
            found["off-table sentences"] += 1
            continue
        found["wrong weekdays"] += sum(day != weekday for day in re.findall(r"\b[MTWFS]\w+day(?<!Holiday)\b", sentence))
        rows = [row for row, name in box["PLAYER_NAME"].items() if name in sentence]
        rest = sentence.replace(box["PLAYER_NAME"][rows[0]], "") if rows else sentence
        rows += [row for row, name in box["SECOND_NAME"].items() if re.search(rf"\b{re.escape(name)}\b", rest)]
        if len(set(rows)) == 1:
            stated = statistics(sentence)
            found["plain statistics"] += len(stated)
            found["wrong statistics"] += sum(box[key][rows[0]] != value for key, value in stated)
    return found


def main() -> None:
    games = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    texts = Path(sys.argv[2]).read_text(encoding="utf-8").splitlines()
    teams, total = {game["home_name"] for game in games}, Counter[str]()
    for game, text in zip(games, texts, strict=False):
        total.update(errors(game, text, teams))
    for name in ("words", "plain statistics", "wrong statistics", "wrong weekdays", "off-table sentences"):
        print(f"{name:22}{total[name] / len(texts):8.3f} a summary")


if __name__ == "__main__":
    main()
