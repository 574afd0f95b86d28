"""Time `slotscribe generate` against a plain Python loop and Chatette, each as a whole process.

    python benchmarks/generation.py [--chatette PYTHON] [-n ROWS]

PYTHON is an interpreter that has Chatette (`pip install chatette`). Chatette writes Rasa JSON, as it has no Parquet.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from timing import SLOTSCRIBE, Usage, time_process

TEMPLATES = [
    "book a flight from {city:origin} to {city:destination} on {day:day}",
    "i need {seats:seats} seats on {airline:airline} to {city:destination}",
    "what does {airline:airline} charge from {city:origin} to {city:destination} next {day:day}",
    "show me flights leaving {city:origin} on {day:day} for {seats:seats} people",
    "is there a cheap ticket to {city:destination} with {airline:airline}",
]
LISTS = {
    "city": [f"{['', 'port ', 'san el '][i % 3]}town{i}" for i in range(2000)],
    "airline": [f"air carrier{i}" for i in range(200)],
    "day": ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"],
    "seats": [str(i) for i in range(1, 10)],
}

PLAIN_LOOP = r"""
import json, random, re, sys
import pyarrow as pa, pyarrow.parquet as pq
grammar, n, out = json.load(open(sys.argv[1])), int(sys.argv[2]), sys.argv[3]
lists = grammar["lists"]
templates = [[p[1:-1].split(":") if p[0] == "{" else p for p in re.split(r"(\{.*?\})", t) if p]
             for t in grammar["templates"]["book"]]
ids = {"O": 0}
columns = {"text": [], "tokens": [], "ner_tags": [], "spans": [], "intent": []}
for _ in range(n):
    text, tokens, tags, spans = "", [], [], []
    for part in random.choice(templates):
        if isinstance(part, str):
            words = part.split()
            tags += [0] * len(words)
        else:
            label, part = part[1], random.choice(lists[part[0]])
            words = part.split()
            first, inside = ids.setdefault("B-" + label, len(ids)), ids.setdefault("I-" + label, len(ids))
            tags += [first] + [inside] * (len(words) - 1)
            spans.append({"start": len(text), "end": len(text) + len(part), "label": label})
        text += part
        tokens += words
    for name, cell in zip(columns, (text, tokens, tags, spans, "book")):
        columns[name].append(cell)
pq.write_table(pa.table(columns), out)
"""


def chatette_file(rows: int) -> str:
    lines = [f"%[book]('training': '{rows}')"]
    for template in TEMPLATES:
        words = [f"@[{word[1:-1].split(':')[1]}]" if word[0] == "{" else word for word in template.split()]
        lines.append("    " + " ".join(words))
    for label, name in {"origin": "city", "destination": "city", **{name: name for name in list(LISTS)[1:]}}.items():
        lines += ["", f"@[{label}]", *(f"    {value}" for value in LISTS[name])]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1_000_000)
    parser.add_argument("--chatette", metavar="PYTHON")
    parser.add_argument("--chatette-rows", type=int, default=10_000, help="its time is scaled up linearly to n")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        grammar = folder / "grammar.yaml"
        grammar.write_text(json.dumps({"templates": {"book": TEMPLATES}, "lists": LISTS}))

        def ours(rows: int, suffix: str, runs: int = 1) -> Usage:
            return time_process(*SLOTSCRIBE, "generate", grammar, "-n", rows, "-o", folder / f"ours{suffix}", runs=runs)

        def loop(code: str) -> Usage:
            return time_process(sys.executable, "-c", code, grammar, args.n, folder / "loop.parquet")

        wall, cpu, _ = base = ours(args.n, ".parquet", runs=3)
        results = {
            "slotscribe, Parquet": base,
            "slotscribe, JSON Lines": ours(args.n, ".jsonl"),
            "slotscribe, CoNLL": ours(args.n, ".conll"),
            "slotscribe, Parquet, 10 times the rows": ours(10 * args.n, ".parquet"),
            "plain Python loop": loop(PLAIN_LOOP),
            "plain Python loop, collector off": loop("import gc; gc.disable()" + PLAIN_LOOP),
        }
        if args.chatette:
            (book := folder / "book.chatette").write_text(chatette_file(args.chatette_rows))
            taken = time_process(args.chatette, "-m", "chatette", book, "-o", folder / "chatette", "-f")
            results[f"Chatette, scaled from {args.chatette_rows:,} rows"] = taken.scaled(args.n / args.chatette_rows)
    print(f"{args.n:,} utterances{'':<24} wall s    CPU s  peak MB  wall ratio  CPU ratio")
    for name, (seconds, cpu_seconds, megabytes) in results.items():
        ratios = f"{seconds / wall:>12.1f}{cpu_seconds / cpu:>11.1f}"
        print(f"{name:<42}{seconds:>9.2f}{cpu_seconds:>9.2f}{megabytes:>9.0f}{ratios}")


if __name__ == "__main__":
    main()
