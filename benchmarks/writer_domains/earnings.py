"""One wide row for a company's quarter. The texts join several facts in a sentence, and round them all."""

from .oracle import MAIN, Fact, fixed, name, sometimes


def table(draw):
    revenue = draw.randint(1200, 95000) * 1000
    before = revenue if draw.random() < 0.07 else round(revenue * draw.uniform(0.7, 1.3))
    row = {"company": f"{name(draw)} {draw.choice(['Foods', 'Labs', 'Steel'])}", "quarter": f"Q{draw.randint(1, 4)}"}
    row |= {"revenue": revenue, "revenue_prev": before, "forecast": round(revenue * draw.uniform(0.9, 1.1))}
    row |= {"net_income": draw.choice([-1, 1, 1]) * draw.randint(150, 9000) * 1000}
    return [row | {"retention": draw.randint(700, 990) / 1000, "customers": draw.randint(300, 9000)}]


def facts(rows):
    def money(key):
        return f"${fixed(abs(row[key]) / 1e6, 1)}M"

    [row] = rows
    company, quarter, change = row["company"], row["quarter"], 100 * (row["revenue"] / row["revenue_prev"] - 1)
    size, revenue = f"{fixed(abs(change), 1)}%", money("revenue")
    versus = "<beating|ahead of|above>" if row["revenue"] > row["forecast"] else "<missing|short of|below>"
    forecast = f"<|, {versus} the forecast of {money('forecast')}>"
    if change:
        verb, noun = ("<rose|grew|increased>", "an increase") if change > 0 else ("<fell|declined>", "a decrease")
        if abs(change) >= 20:
            verb = f"<{verb}|{'<soared|jumped>' if change > 0 else '<plunged|tumbled>'}>"
        elif abs(change) < 4:
            verb = f"<{verb}|edged {'up' if change > 0 else 'down'}>"
        yield Fact(MAIN, f"{company}'s revenue {verb} {size} to {revenue} in {quarter}{forecast}.")
        yield Fact(MAIN, f"{company} <reported|posted> {quarter} revenue of {revenue}, {noun} of {size}.")
        yield Fact(MAIN, f"Revenue at {company} {verb} to {revenue} from {money('revenue_prev')}{forecast}.")
    else:
        yield Fact(MAIN, f"{company}'s revenue was <unchanged|flat> at {revenue} in {quarter}{forecast}.")
    result = "<a profit|net earnings>" if row["net_income"] > 0 else "<a loss|a deficit>"
    yield Fact("profit", f"<The company|It|The firm> <made|recorded|booked> {result} of {money('net_income')}.")
    if row["net_income"] < 0 < change:
        yield Fact("profit", f"Despite the growth, it lost {money('net_income')}.")
    kept = f"{fixed(100 * row['retention'], 1)}%"
    yield Fact(
        "kept", f"<Retention|Customer retention> <stood at|was> {kept}<| across {row['customers']:,} customers>."
    )
    if not 0.78 <= row["retention"] <= 0.92:
        yield Fact(
            "kept", f"Retention was <{'strong|excellent' if row['retention'] > 0.9 else 'weak|poor'}> at {kept}."
        )
    yield Fact("more", f"<Shares rose after the news|{company} raised its outlook>.", is_founded=False)


def plan(draw, rows):
    return [(MAIN, None), *sometimes(draw, (0.85, "profit", None), (0.7, "kept", None), (0.2, "more", None))]
