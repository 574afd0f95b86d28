"""A series: a row for each of a museum's last months."""

from calendar import month_name

from .oracle import MAIN, Fact, fixed, name, sometimes


def table(draw):
    museum, count, rows = f"{name(draw)} Museum", draw.randint(2000, 20000), []
    start = draw.randint(1, 6)
    for month in range(start, start + draw.randint(4, 7)):
        rows.append({"museum": museum, "month": month_name[month], "visitors": count})
        count = count if draw.random() < 0.08 else round(count * draw.uniform(0.75, 1.3))
    return rows


def facts(rows):
    museum, counts = rows[0]["museum"], [row["visitors"] for row in rows]
    (*_, before, now), (first, *_, previous, month) = counts, [row["month"] for row in rows]
    opening = f"{museum} <welcomed|had|drew> {now:,} visitors in {month}"
    if now == before:
        yield Fact(MAIN, f"{opening}, <the same as in|unchanged from> {previous}.")
    else:
        more, verb = ("more", "<rose|went up>") if now > before else ("fewer", "<fell|went down>")
        change = fixed(100 * abs(now - before) / before)
        yield Fact(MAIN, f"{opening}, {abs(now - before):,} {more} than <in {previous}|the month before>.")
        yield Fact(MAIN, f"Attendance at {museum} {verb} <by |>{change}% in {month}, to {now:,}.")
    for row in rows:
        own = row["visitors"]
        if counts.count(own) == 1 and own == max(counts):
            yield Fact("peak", f"<The busiest month was|Numbers peaked in> {row['month']}, <with|at> {own:,}.")
        if counts.count(own) == 1 and own == min(counts):
            yield Fact("low", f"{row['month']} was the <quietest|slowest> month ({own:,}).")
    if now != counts[0]:
        way = "higher" if now > counts[0] else "lower"
        yield Fact("trend", f"Attendance is now {fixed(100 * abs(now / counts[0] - 1))}% {way} than in {first}.")
    if now > before > counts[-3]:
        yield Fact("run", "It was the second rise in a row.")
    yield Fact("sum", f"The monthly average was {fixed(sum(counts) / len(counts))}.")
    yield Fact("sum", f"In all, <about|roughly> {fixed(round(sum(counts) + 0.1, -3))} people came.")


def plan(draw, rows):
    steps = (0.5, "run", None), (0.7, "peak", None), (0.5, "low", None), (0.5, "trend", None), (0.6, "sum", None)
    return [(MAIN, None), *sometimes(draw, *steps)]
