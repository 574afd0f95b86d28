"""Several rows and a totals row, with this week's and last week's sales side by side."""

from .oracle import MAIN, Fact, fixed, names, sometimes


def table(draw):
    rows = []
    for shop in names(draw, draw.randint(3, 6)):
        sales = (
            draw.choice([row["sales"] for row in rows]) if rows and draw.random() < 0.05 else draw.randint(900, 9900)
        )
        before = sales if draw.random() < 0.1 else round(sales * draw.uniform(0.7, 1.35))
        rows.append({"shop": shop, "sales": sales, "last_week": before, "returns": draw.randint(0, 40)})
    return [*rows, {"shop": "Total", **{key: sum(row[key] for row in rows) for key in list(rows[0])[1:]}}]


def facts(rows):
    *shops, total = rows
    amounts = sorted((row["sales"] for row in shops), reverse=True)
    leaders = [row["shop"] for row in shops if row["sales"] == amounts[0]]
    for row in shops:
        shop, now, old = row["shop"], row["sales"], row["last_week"]
        money, step, change = f"${now:,}", f"${abs(now - old):,}", fixed(abs(now - old) / old * 100, 1)
        if leaders == [shop]:
            yield Fact(MAIN, f"{shop} <led|came first|topped the table> <this week |>with {money}<| in sales>.", shop)
            yield Fact(MAIN, f"<The best shop|Our top seller> was {shop}, <at|on> {money}.", shop)
            yield Fact(MAIN, f"{shop} sold the most ({money}), ${now - amounts[1]:,} more than any other shop.", shop)
        if len(leaders) == 2 and shop in leaders:
            [other] = set(leaders) - {shop}
            yield Fact(MAIN, f"{shop} and {other} <shared the lead|tied for first place> with {money} each.")
        share = fixed(100 * now / total["sales"])
        yield Fact("share", f"That <was|is> {share}% of <the total|all sales>.", shop, leans=True)
        yield Fact("share", f"{shop} <accounted for|brought in> {share}% of the week's takings.", shop)
        if now == old:
            yield Fact("change", f"Sales at {shop} <were unchanged|held steady|stayed flat> at {money}.", shop)
        else:
            verb, way = ("<rose|grew|climbed>", "up") if now > old else ("<fell|dropped|slipped>", "down")
            yield Fact("change", f"Sales at {shop} {verb} <{change}%|by {step}|from ${old:,}> to {money}.", shop)
            yield Fact("change", f"{shop} was {way} {change}% on <last week|the week before>.", shop)
            why = "thanks to a promotion" if now > old else "because of roadworks"
            yield Fact("why", f"Sales at {shop} {verb} {change}% {why}.", shop, is_founded=False)
        if now == amounts[-1] < amounts[-2]:
            yield Fact("last", f"{shop} <trailed|came last|brought up the rear> with <just |only |>{money}.", shop)
        for other in shops:
            if now < other["sales"]:
                gap = other["sales"] - now
                yield Fact("gap", f"{shop} <trailed|lagged behind> {other['shop']} by ${gap:,}.", shop)
        if row["returns"] > max(other["returns"] for other in shops if other is not row):
            yield Fact("returns", f"{shop} had the most returns<, at|:> {row['returns']}.", shop)
    now, old = total["sales"], total["last_week"]
    yield Fact("total", f"<Together|In all>, the {len(shops)} shops took ${now:,}.")
    if now != old:
        change = f"{'up' if now > old else 'down'} {fixed(abs(now - old) / old * 100, 1)}%"
        yield Fact("total", f"<Total|Overall> sales <came to|were> ${fixed(now / 1000, 1)}k, {change}.")
    yield Fact("why", "<Staff morale is high|The weather kept shoppers away>.", is_founded=False)


def plan(draw, rows):
    first, second = (row["shop"] for row in draw.sample(rows[:-1], 2))
    leader = max(rows[:-1], key=lambda row: row["sales"])["shop"]
    steps = (0.5, "share", leader), (0.9, "change", first), (0.4, "change", second), (0.4, "gap", None)
    rest = (0.5, "last", None), (0.3, "returns", None), (0.15, "why", None), (0.7, "total", None)
    return [(MAIN, None), *sometimes(draw, *steps, *rest)]
