"""The poster's comparison at equal width and budget, with the template writer as a baseline, and its attention picture.

SLOTSCRIBE_DATA=... python benchmarks/writer_comparison.py OUT. Finished runs in OUT are not repeated.
"""

import argparse
from html import escape
from importlib.resources import files
from pathlib import Path

from slotscribe import read_tables
from slotscribe.scripts import score_text, train_writer, write
from slotscribe.scripts.recipes.write import load_writer

PRESETS = ["hierarchical-k", "hierarchical-kv", "flat", "wiseman"]
COLUMNS = ["bleu", "rg_count", "rg_precision", "cs_precision", "cs_recall", "cs_f1", "co"]


def bars(title: str, weights: dict[str, float], x: int, y: int) -> str:
    top = sorted(weights.items(), key=lambda item: -item[1])[:5]
    return f'<text x="{x}" y="{y}" font-weight="bold">{escape(title)}</text>' + "".join(
        f'<text x="{x}" y="{y + 18 * row}">{escape(name)}</text>'
        f'<rect x="{x + 140}" y="{y + 18 * row - 11}" width="{150 * weight:.1f}" height="13" fill="#3b6fb6"/>'
        f'<text x="{x + 145 + 150 * weight:.1f}" y="{y + 18 * row}">{weight:.2f}</text>'
        for row, (name, weight) in enumerate(top, 1)
    )


def attention_panel(title: str, model: str | Path, y: int) -> str:
    """The attention over entities, and over the records of the likeliest, at the first number that is copied."""
    game = read_tables(files("slotscribe.scripts") / "examples" / "game.json")
    result, entities = load_writer(model)(game.tables[0], attention=True), game.tables[0].entities
    cell = next(cell for cell in result["cells"] if result["text"][cell["start"] : cell["end"]].isdigit())
    step = next(step for step in result["attention"] if step["start"] == cell["start"])
    by_entity: dict[int, float] = {}
    for seen in step["cells"]:
        by_entity[seen["entity"]] = by_entity.get(seen["entity"], 0) + seen["weight"]
    best = max(by_entity, key=by_entity.__getitem__)
    records = {seen["key"]: seen["weight"] / by_entity[best] for seen in step["cells"] if seen["entity"] == best}
    names = {game.schema.name_of(entities[index]) or "the game": weight for index, weight in by_entity.items()}
    before, number = result["text"][: cell["start"]][-70:], result["text"][cell["start"] : cell["end"]]
    words = f'{title}: {escape(before)}<tspan font-weight="bold">{number}</tspan>'
    heading = f'<text x="10" y="{y}" font-size="14">{words}</text>'
    return heading + bars("entities", names, 10, y + 24) + bars("its records", records, 360, y + 24)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    for option, default in (("--width", 96), ("--steps", 600), ("--batch-size", 4), ("--games", 100)):
        parser.add_argument(option, type=int, default=default)
    args = parser.parse_args()
    test = read_tables("rotowire:test")
    test.tables = test.tables[: args.games]
    models = {preset: args.out / preset for preset in PRESETS}
    models |= {"templates": files("slotscribe.scripts") / "examples" / "rotowire_templates.yaml", "shipped": "rotowire"}
    print(f"| system | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for name, model in models.items():
        if name in PRESETS and not (args.out / name).exists():
            budget = {"width": args.width, "steps": args.steps, "batch_size": args.batch_size}
            train_writer("rotowire:train", model, preset=name, **budget)
        if not (texts := args.out / f"{name}.txt").exists():
            write(model, test, texts, tokenized=True)
        scores = score_text(test, texts)
        print(f"| {name} | {' | '.join(f'{scores[key]:.1f}' for key in COLUMNS)} |", flush=True)
    panels = [attention_panel(name, models[name], 22 + 150 * row) for row, name in enumerate([*PRESETS[:2], "shipped"])]
    (args.out / "attention.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="450" font-family="sans-serif" font-size="12">'
        f'<rect width="720" height="450" fill="white"/>{"".join(panels)}</svg>\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
