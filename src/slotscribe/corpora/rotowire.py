"""A game in RotoWire's JSON as a table: the players, the home team, the visiting team, the game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.tables.table import Entity, Table

_MAX_SQUAD = 15
_SIDES = {"home": "home", "vis": "away"}


def is_game(row: object) -> bool:
    """A user's own table may have a `box_score` too, but not with RotoWire's parts in or beside it."""
    if not isinstance(row, Mapping) or not isinstance(row.get("box_score"), Mapping):
        return False
    return isinstance(row["box_score"].get("PLAYER_NAME"), Mapping) or any(f"{side}_line" in row for side in _SIDES)


def games_as_tables(rows: Iterable[tuple[int | None, Any]], file: str) -> Iterator[tuple[int | None, Any]]:
    """Rows with their line numbers, where each game has become a table."""
    for count, (line, row) in enumerate(rows, 1):
        try:
            yield line, game_table(row) if is_game(row) else row
        except InputError as error:
            raise InputError(error.cause if line else f"row {count}: {error.cause}", file, line) from None


def game_table(game: Mapping[str, Any]) -> Table:
    """Adds `TEAM` (his team's name) to each player and `HOME_AWAY` to each team."""
    home, visitors = (_team(game, side) for side in _SIDES)
    players = _players(_part(game, "box_score"))
    _assign_teams(players, home, visitors, game)
    day = [{"day": str(game["day"])}] if game.get("day") else []
    summary = game.get("summary") or ""
    text = summary if isinstance(summary, str) else " ".join(map(str, summary))
    return Table([*players, home, visitors, *day], [text] if text else [])


def _part(game: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    if not isinstance(game, Mapping) or not isinstance(game.get(name), Mapping):
        raise InputError(f"a RotoWire game needs an object named {name!r}")
    return game[name]


def _team(game: Mapping[str, Any], side: str) -> Entity:
    team = {key: str(value) for key, value in _part(game, f"{side}_line").items() if value is not None}
    for key, fallback in (("TEAM-NAME", f"{side}_name"), ("TEAM-CITY", f"{side}_city")):
        if not team.setdefault(key, str(game.get(fallback) or "")):
            raise InputError(f"a RotoWire game needs {key} in {side}_line, or {fallback}")
    return team | {"HOME_AWAY": _SIDES[side]}


def _players(box_score: Mapping[str, Any]) -> list[Entity]:
    rows = list(_part(box_score, "PLAYER_NAME"))
    if not all(str(row).isdecimal() for row in rows):
        raise InputError("the rows of box_score must be numbered: 0, 1, 2 and so on")
    columns = [(key, column) for key, column in box_score.items() if isinstance(column, Mapping)]
    return [
        {key: str(value) for key, column in columns if (value := column.get(row)) is not None}
        for row in sorted(rows, key=int)
    ]


def _assign_teams(players: list[Entity], home: Entity, visitors: Entity, game: Mapping[str, Any]) -> None:
    home_cities = {home["TEAM-CITY"], game.get("home_city") or home["TEAM-CITY"]}
    away_cities = {visitors["TEAM-CITY"], game.get("vis_city") or visitors["TEAM-CITY"]}
    cities = [player.get("TEAM_CITY") for player in players]
    # The Clippers' city is sometimes "LA" in their line and "Los Angeles" in their rows.
    if home_cities & away_cities or (len(set(cities)) == 1 and len(players) > _MAX_SQUAD):
        boundary = _first_home_row(players, visitors)
        at_home = [row >= boundary for row in range(len(players))]
    elif home_cities.intersection(cities):
        at_home = [city in home_cities for city in cities]
    elif away_cities.intersection(cities):
        at_home = [city not in away_cities for city in cities]
    else:
        raise InputError("no TEAM_CITY in box_score is the city of either team")
    for player, is_home in zip(players, at_home, strict=True):
        player["TEAM"] = (home if is_home else visitors)["TEAM-NAME"]


def _first_home_row(players: list[Entity], visitors: Entity) -> int:
    """Where two teams share a city: the visitors come first, and each side opens with its five starters."""
    starters = [row for row, player in enumerate(players) if player.get("START_POSITION", "N/A") not in ("N/A", "")]
    points, fitting = 0, []
    for row, player in enumerate(players):
        if str(points) == visitors.get("TEAM-PTS"):
            fitting.append(row)
        points += int(player["PTS"]) if player.get("PTS", "").isdecimal() else 0
    if len(starters) == 10 and (starters[5] in fitting or not fitting):
        return starters[5]
    if not fitting:
        raise InputError("both teams share a city, and neither the starters nor the points tell their players apart")
    return fitting[-1]
