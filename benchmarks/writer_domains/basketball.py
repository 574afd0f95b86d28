"""Two kinds of rows: two teams, and the players of each."""

from .oracle import MAIN, Fact, names, sometimes


def table(draw):
    teams = [f"{town} {draw.choice(['Hawks', 'Bears', 'Comets', 'Giants'])}" for town in names(draw, 2)]
    scores = draw.sample(range(70, 110), 2)
    rows = [{"team": t, "side": side, "score": n} for t, side, n in zip(teams, ("home", "away"), scores, strict=True)]
    for team, surname in zip(teams * 3, names(draw, 6), strict=True):
        player = f"{draw.choice(['Ana', 'Bo', 'Cy', 'Dee', 'Eli', 'Flo'])} {surname}"
        rows.append({"player": player, "club": team, "points": draw.randint(2, 32), "rebounds": draw.randint(2, 14)})
    return rows


def facts(rows):
    loser, winner = sorted(rows[:2], key=lambda row: row["score"])
    us, them, margin = winner["team"], loser["team"], winner["score"] - loser["score"]
    score = f"{winner['score']}-{loser['score']}"
    where = "at home" if winner["side"] == "home" else "away from home"
    yield Fact(MAIN, f"The {us} <beat|defeated|got past> the {them} {score}<| {where}>.")
    yield Fact(MAIN, f"The {them} fell to the {us}, {score}.")
    if margin > 1:
        yield Fact(MAIN, f"The {us} won by {margin} points against the {them}, {score}.")
    if margin >= 20:
        yield Fact(MAIN, f"The {us} <crushed|blew out> the {them} {score}.")
    for row in rows[2:]:
        player, points, others = row["player"], row["points"], [other for other in rows[2:] if other is not row]
        if all(points > other["points"] for other in others):
            yield Fact("star", f"{player} <scored a game-high|led all scorers with> {points} points.", player)
        if all(points > other["points"] for other in others if other["club"] == row["club"]):
            yield Fact("lead", f"{player} <led|paced> the {row['club']} with {points} points.", player)
            if row["club"] == them:
                yield Fact("lead", f"{player} had {points} points in <defeat|a losing effort>.", player)
        yield Fact("line", f"{player} <had|finished with> {points} points and {row['rebounds']} rebounds.", player)
        if min(points, row["rebounds"]) >= 10:
            yield Fact("line", f"{player} recorded a double-double.", player)
        yield Fact("boards", f"She <also had|added> {row['rebounds']} rebounds.", player, leans=True)


def plan(draw, rows):
    steps = (0.6, "star", None), (0.4, "boards", None), (0.8, "lead", None), (0.8, "line", None)
    return [(MAIN, None), *sometimes(draw, *steps)]
