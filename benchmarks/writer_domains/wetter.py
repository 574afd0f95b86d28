"""Weather in German: a row for each town, with decimal commas and frost."""

from .oracle import MAIN, Fact, fixed, sometimes

TOWNS = "Aachen Bremen Cottbus Dresden Erfurt Freiburg Göttingen Halle Jena Kiel Lübeck Mainz Passau Rostock Ulm"
DECIMAL_COMMA = True


def table(draw):
    season, rows = draw.uniform(-2, 26), []
    for town in draw.sample(TOWNS.split(), draw.randint(3, 5)):
        high = round(season + draw.uniform(-5, 5), 1) + 0.0
        before = high if draw.random() < 0.1 else round(high + draw.uniform(-6, 6), 1) + 0.0
        rain = 0.0 if draw.random() < 0.4 else round(draw.uniform(0.2, 25), 1)
        low = round(high - draw.uniform(4, 11), 1) + 0.0
        rows.append({"Ort": town, "Höchstwert": high, "Tiefstwert": low, "Vortag": before, "Regen": rain})
    return rows


def facts(rows):
    def de(amount):
        return fixed(amount, 1, comma=True)

    for row in rows:
        town, high, rain, others = row["Ort"], row["Höchstwert"], row["Regen"], [r for r in rows if r is not row]
        degrees, step = f"{de(high)} <Grad|°C>", round(high - row["Vortag"], 1)
        if all(high > other["Höchstwert"] for other in others):
            yield Fact(MAIN, f"Am wärmsten war es <heute |>in {town} mit {degrees}.", town)
            yield Fact(MAIN, f"{town} <meldete|verzeichnete> mit {degrees} den höchsten Wert.", town)
            yield Fact(MAIN, f"Spitzenreiter war {town}: {degrees}.", town)
        if all(high < other["Höchstwert"] for other in others):
            yield Fact("kalt", f"Am <kühlsten|kältesten> blieb es in {town} mit {degrees}.", town)
        if step:
            verb, than = ("stieg", "<wärmer|milder>") if step > 0 else ("<sank|fiel>", "<kälter|kühler>")
            yield Fact("trend", f"In {town} {verb} die Temperatur um {de(abs(step))} Grad auf {degrees}.", town)
            yield Fact("trend", f"In {town} war es {de(abs(step))} Grad {than} als <gestern|am Vortag>.", town)
            yield Fact(
                "trend",
                f"Das <sind|waren> {de(abs(step))} Grad {'mehr' if step > 0 else 'weniger'} als gestern.",
                town,
                leans=True,
            )
        else:
            yield Fact("trend", f"In {town} blieb die Temperatur <unverändert|konstant> bei {degrees}.", town)
        if not rain:
            yield Fact("regen", f"In {town} <blieb es trocken|fiel kein Regen>.", town)
        else:
            yield Fact("regen", f"In {town} fielen {de(rain)} <mm|Millimeter> Regen.", town)
            if all(rain > other["Regen"] for other in others):
                yield Fact("regen", f"Den meisten Regen bekam {town} ab ({de(rain)} mm).", town)
        night = "gab es nachts Frost bei" if row["Tiefstwert"] < 0 else "blieb die Nacht frostfrei bei"
        yield Fact("nacht", f"In {town} {night} {de(row['Tiefstwert'])} Grad.", town)
    yield Fact(
        "mittel", f"Im <Mittel|Schnitt> wurden {de(sum(r['Höchstwert'] for r in rows) / len(rows))} Grad erreicht."
    )
    yield Fact("morgen", "Morgen <ziehen Gewitter auf|wird es sonnig>.", is_founded=False)


def plan(draw, rows):
    warmest = max(rows, key=lambda row: row["Höchstwert"])["Ort"]
    steps = (0.4, "trend", warmest), (0.5, "kalt", None), (0.5, "trend", draw.choice(rows)["Ort"]), (0.8, "regen", None)
    return [(MAIN, None), *sometimes(draw, *steps, (0.4, "nacht", None), (0.3, "mittel", None), (0.2, "morgen", None))]
