"""Long form with unlike measures: a row for each metric, with its value and its target."""

from .oracle import MAIN, Fact, fixed, name, sometimes


def table(draw):
    team, rows = name(draw), []
    for metric, low, high in (("Orders", 400, 3000), ("Complaints", 10, 90), ("Signups", 50, 700)):
        value = draw.randint(low, high)
        target = value if draw.random() < 0.08 else round(value * draw.uniform(0.75, 1.25))
        rows.append({"team": team, "metric": metric, "actual": value, "target": target})
    draw.shuffle(rows)
    return rows


def facts(rows):
    by_metric = {row["metric"]: (row["actual"], row["target"]) for row in rows}
    team, (orders, target) = rows[0]["team"], by_metric["Orders"]
    verb = "<beat|exceeded>" if orders > target else "<missed|fell short of>" if orders < target else "exactly met"
    yield Fact(MAIN, f"{team} {verb} its target of {target:,} <orders|sales>, <with|closing> {orders:,}.")
    yield Fact(MAIN, f"{team} took {orders:,} orders, {fixed(100 * orders / target)}% of its target.")
    count, limit = by_metric["Complaints"]
    verdict = "which is worse than" if count > limit else "which is better than" if count < limit else "right on"
    yield Fact("complaints", f"<There were|Customers made> {count} complaints, {verdict} the target of {limit}.")
    count, goal = by_metric["Signups"]
    if count != goal:
        gap = f"{abs(count - goal)} {'above' if count > goal else 'below'}"
        yield Fact("signups", f"Signups <came in at|reached> {count}, {gap} <plan|target>.")
    yield Fact("signups", f"{count} new users joined.")


def plan(draw, rows):
    return [(MAIN, None), *sometimes(draw, (0.8, "complaints", None), (0.8, "signups", None))]
