"""Long form: a row for each region and year, in any order, with revenue that the texts round."""

from .oracle import MAIN, Fact, fixed, sometimes


def table(draw):
    year, rows = draw.randint(2012, 2026), []
    for region in draw.sample(["North", "South", "East", "West", "Central", "Overseas"], draw.randint(2, 4)):
        revenue = draw.randint(1500, 9000) * 1000
        for age in range(2):
            rows.append({"region": region, "year": year - age, "revenue": revenue, "staff": draw.randint(20, 60)})
            revenue = revenue if draw.random() < 0.08 else round(revenue * draw.uniform(0.75, 1.3), -3).__int__()
    draw.shuffle(rows)
    return rows


def facts(rows):
    def money(amount):
        return f"${fixed(amount / 1e6, 1)}<M| million>"

    year = max(row["year"] for row in rows)
    new, old = ({row["region"]: row for row in rows if row["year"] == each} for each in (year, year - 1))
    now, before = (sum(row["revenue"] for row in each.values()) for each in (new, old))
    if now != before:
        verb, way = ("<rose|increased>", "up") if now > before else ("<fell|declined>", "down")
        change = fixed(100 * abs(now - before) / before, 1)
        yield Fact(MAIN, f"<Total|Group> revenue {verb} {change}% to {money(now)} in {year}.")
        yield Fact(
            MAIN, f"In {year} the company took {money(now)}, {way} from {money(before)} <in {year - 1}|a year earlier>."
        )
    growth = {region: row["revenue"] / old[region]["revenue"] - 1 for region, row in new.items()}
    for region, row in new.items():
        own, change, others = row["revenue"], fixed(100 * abs(growth[region]), 1), new.keys() - {region}
        if all(own > new[other]["revenue"] for other in others):
            yield Fact("top", f"{region} was the <largest|biggest> region, with {money(own)}.", region)
            yield Fact("top", f"{region} led with {fixed(100 * own / now)}% of revenue.", region)
        if growth[region] > max(0, *(growth[other] for other in others)):
            yield Fact("fast", f"{region} grew fastest, at {change}%.", region)
        if growth[region]:
            verb, noun = ("<grew|advanced>", "gain") if growth[region] > 0 else ("<shrank|slid>", "drop")
            yield Fact(
                "change", f"Revenue in {region} {verb} from {money(old[region]['revenue'])} to {money(own)}.", region
            )
            yield Fact("change", f"{region} <posted|saw> a {noun} of {change}%.", region)
        else:
            yield Fact("change", f"{region} was <flat|unchanged> at {money(own)}.", region)
        if abs(hired := row["staff"] - old[region]["staff"]) > 1:
            yield Fact("staff", f"It {'added' if hired > 0 else 'cut'} {abs(hired)} jobs.", region, leans=True)
        yield Fact("staff", f"{region} <employs|now has> {row['staff']} people.", region)
    if all(change > 0 for change in growth.values()):
        yield Fact("all", "<Every region grew|All regions improved on the year before>.")


def plan(draw, rows):
    region = draw.choice(rows)["region"]
    steps = (0.6, "all", None), (0.8, "top", None), (0.4, "fast", None), (0.9, "change", region), (0.5, "staff", region)
    return [(MAIN, None), *sometimes(draw, *steps)]
