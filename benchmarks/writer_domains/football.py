"""One row for a match, with draws, and the winner's goals first."""

from datetime import date

from .oracle import MAIN, Fact, name, names, sometimes


def table(draw):
    home, away = (town + draw.choice(["", " United", " City", " Rovers"]) for town in names(draw, 2))
    goals = [draw.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 5]) for _ in range(2)]
    row = {"date": date.fromordinal(draw.randint(738_000, 739_000)), "home": home, "away": away}
    row |= {"home_goals": goals[0], "away_goals": goals[1], "venue": f"{name(draw)} Park"}
    row |= {f"{side}_shots": n + draw.randint(2, 14) for side, n in zip(("home", "away"), goals, strict=True)}
    return [row | {"home_possession": draw.randint(300, 700) / 1000, "attendance": draw.randint(2000, 48000)}]


def facts(rows):
    [row] = rows
    home, away, venue, day = row["home"], row["away"], row["venue"], row["date"]
    when = f"<| at {venue}| on {day:%A}| on {day.day} {day:%B}>"
    for side, other in (("home", "away"), ("away", "home")):
        us, them, ours, theirs = row[side], row[other], row[f"{side}_goals"], row[f"{other}_goals"]
        score, where = f"{ours}-{theirs}", "at home" if side == "home" else "on the road"
        if ours > theirs:
            yield Fact(MAIN, f"{us} <beat|defeated|saw off> {them} {score}{when}.", us)
            yield Fact(MAIN, f"{us} won {score} {where} against {them}.", us)
            yield Fact(MAIN, f"{them} <lost|went down> {theirs}-{ours} to {us}{when}.", them)
            if ours - theirs == 1:
                yield Fact(MAIN, f"{us} <edged|squeezed past> {them} {score}{when}.", us)
            if ours - theirs >= 3:
                yield Fact(MAIN, f"{us} <thrashed|routed> {them} {score}{when}.", us)
            yield Fact("points", f"The <{'hosts|home side' if side == 'home' else 'visitors'}> took all three points.")
            if not theirs:
                yield Fact("sheet", f"{us} kept a clean sheet.", us)
                yield Fact("sheet", f"{them} failed to score.", them)
        elif ours == theirs:
            yield Fact(MAIN, f"{us} and {them} <drew|finished level at> {score}{when}.")
            if side == "home":
                yield Fact(MAIN, f"{us} were held to a {score} draw by {them}{when}.", us)
                yield Fact("points", "<The points were shared|Each side took a point>.")
            if not ours:
                yield Fact(MAIN, f"{us} and {them} played out a goalless draw{when}.")
        shots, fewer = row[f"{side}_shots"], row[f"{other}_shots"]
        if shots > fewer:
            yield Fact("shots", f"{us} had more shots, {shots} to {fewer}.", us)
            yield Fact("shots", f"{us} outshot {them} {shots}-{fewer}.", us)
            if ours < theirs:
                yield Fact("shots", f"{us} lost despite having {shots} shots to {fewer}.", us)
        elif shots == fewer:
            yield Fact("shots", f"Both sides had {shots} shots.")
    share = f"{100 * row['home_possession']:.1f}%"
    yield Fact("ball", f"<{home}|The hosts> had {share} of <the ball|possession>.", home)
    if row["home_possession"] > 0.6:
        yield Fact("ball", f"{home} dominated possession with {share}.", home)
    yield Fact("crowd", f"<A crowd of {row['attendance']:,} watched|{row['attendance']:,} fans saw> the <match|game>.")
    yield Fact("crowd", f"The attendance at {venue} was {row['attendance']:,}.")
    yield Fact("more", f"<{home}|{away}> <are unbeaten in five games|face a cup tie next week>.", is_founded=False)


def plan(draw, rows):
    middle = sometimes(draw, (0.4, "sheet", None), (0.6, "shots", None), (0.4, "ball", None), (0.3, "points", None))
    draw.shuffle(middle)
    return [(MAIN, None), *middle, *sometimes(draw, (0.7, "crowd", None), (0.2, "more", None))]
