"""Several rows with scores out of ten, prices and rates. Nothing was tuned on this domain."""

from .oracle import MAIN, Fact, fixed, name, names, sometimes


def table(draw):
    town, rows = name(draw), []
    for hotel in names(draw, draw.randint(2, 5)):
        rooms, price = draw.randint(20, 180), draw.randint(60, 320)
        before = price if draw.random() < 0.15 else round(price * draw.uniform(0.8, 1.2))
        row = {"Town": town, "Hotel": f"{hotel} {draw.choice(['Inn', 'Lodge', 'House'])}", "Rooms": rooms}
        row |= {"Booked": draw.randint(rooms // 3, rooms), "Rate 2025": f"£{price}", "Rate 2024": f"£{before}"}
        rows.append(row | {"Score": draw.randint(55, 98) / 10, "Pool": draw.choice(["yes", "no"])})
    return rows


def facts(rows):
    def rate(row, year=2025):
        return int(row[f"Rate {year}"][1:])

    town = rows[0]["Town"]
    for row in rows:
        hotel, score, now, others = row["Hotel"], row["Score"], rate(row), [each for each in rows if each is not row]
        step, best = now - rate(row, 2024), max(other["Score"] for other in others)
        if score > best:
            yield Fact(MAIN, f"Guests <rate|rank> {hotel} highest in {town}, at {score} out of 10.", hotel)
            yield Fact(MAIN, f"With a score of {score}, {hotel} is {town}'s <favourite|best-liked> hotel.", hotel)
            yield Fact(MAIN, f"{hotel} heads the list for {town} with {score}, {score - best:.1f} clear.", hotel)
        if step:
            verb, than = ("<raised|put up>", "dearer") if step > 0 else ("<cut|lowered>", "cheaper")
            percent = fixed(100 * abs(step) / rate(row, 2024))
            yield Fact("rate", f"{hotel} has {verb} its rate <by £{abs(step)}|by {percent}%> to £{now}.", hotel)
            yield Fact("rate", f"A night there costs £{now}, £{abs(step)} {than} than last year.", hotel, leans=True)
        else:
            yield Fact("rate", f"{hotel} has <frozen|kept> its rate at £{now}.", hotel)
        if all(now < rate(other) for other in others):
            yield Fact("cheap", f"<The cheapest stay is|For a bargain, try> {hotel}, at £{now} a night.", hotel)
        full = fixed(100 * row["Booked"] / row["Rooms"])
        yield Fact("full", f"{hotel} is {full}% <full|booked>.", hotel)
        if row["Rooms"] - row["Booked"] > 1:
            yield Fact("full", f"{hotel} has {row['Rooms'] - row['Booked']} rooms <free|left>.", hotel)
        yield Fact("pool", f"It has {'a' if row['Pool'] == 'yes' else 'no'} pool.", hotel, leans=True)
        yield Fact("more", f"{hotel} <was refurbished recently|is close to the station>.", hotel, is_founded=False)
    yield Fact("mean", f"<The average rate is|Rates average> £{fixed(sum(map(rate, rows)) / len(rows))}.")
    yield Fact("mean", f"{town} has {sum(row['Rooms'] for row in rows):,} rooms in all.")


def plan(draw, rows):
    best, other = max(rows, key=lambda row: row["Score"])["Hotel"], draw.choice(rows)["Hotel"]
    steps = (0.6, "rate", best), (0.4, "pool", best), (0.6, "cheap", None), (0.6, "full", other), (0.2, "more", None)
    return [(MAIN, None), *sometimes(draw, *steps, (0.6, "mean", None))]
