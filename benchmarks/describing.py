"""How true, short and complete `describe` is, on the held-out thirds of three public corpora of tables.

Usage: python benchmarks/describing.py DATA_FOLDER [CORPUS...] [--dev] [--check] [--failures] [--every N]

The numbers are recomputed by `recomputing.py`, which shares no code with slotscribe.
"""

import argparse
import csv
import json
import logging
import re
import tempfile
from collections import Counter
from pathlib import Path

from recomputing import faults, number_in

import slotscribe
from slotscribe.scripts.recipes.check import check

CORPORA = ("charts", "financial", "wikipedia")


def read_part(folder, name, is_dev):
    """Every third chart is held out, as their kinds are not mixed, and the last third of the other corpora."""
    lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    is_held_out = (lambda at: at % 3 == 2) if name == "charts" else (lambda at: 3 * at >= 2 * len(lines))
    return [json.loads(line) for at, line in enumerate(lines) if is_held_out(at) != is_dev]


def quoted_cells(line):
    """The figures whose value the caption gives exactly. Where a value stands in several cells, any may be meant."""
    quoted = {number_in(each) for each in re.findall(r"(?<![\w.])\d[\d,]*(?:\.\d+)?", line["text"])}
    cells = [(row[0].strip(), at, number_in(cell)) for row in line["rows"][1:] for at, cell in enumerate(row) if at]
    uses = Counter(value for _, _, value in cells)
    for index, (label, column, value) in enumerate(cells):
        if value is not None and abs(value) in quoted:
            yield label, column, index < 4, uses[value] == 1


def in_its_sentence(text, claim):
    before, after = text[: claim["start"]].rpartition(". ")[2], text[claim["end"] :].partition(". ")[0]
    return f"{before}[[{text[claim['start'] : claim['end']]}]]{after}"


def measure(line, path, with_check, with_failures):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([[line["title"]], *line["rows"]] if line.get("title") else line["rows"])
    try:
        corpus = slotscribe.read_tables(path, table_per_file=True)
        [table], [written] = corpus.tables, slotscribe.describe(corpus)
    except slotscribe.InputError:
        return Counter(refused=1)
    counts = Counter(tables=1, words=len(written.text.split()))
    surroundings = [line.get("title") or "", *(cell for row in line["rows"] for cell in row)]
    for kind, words in faults(written.to_row(), table.entities, surroundings):
        counts[kind] += 1
        if kind in ("wrong", "unlinked"):
            print(f"{kind} in {line['id']}: {words!r} in {written.text}")
    if "text" in line:
        keys = [key for block in table.blocks[:1] for key in block.headers]
        plain = (link for link in written.cells if link.operation is None and link.key in keys)
        linked = {(table.entities[link.entity].get(keys[0]), keys.index(link.key)) for link in plain}
        for label, column, is_early, is_unique in quoted_cells(line):
            for kind in ("all", "unique")[: 1 + is_unique]:
                counts.update({kind: 1, f"{kind} stated": (label, column) in linked, f"{kind} early": is_early})
    if with_check:
        [checked] = check(corpus, [written.text])
        for claim in checked.to_dict()["claims"]:
            counts[f"claims {claim['verdict']}"] += 1
            if with_failures and claim["verdict"] != "supported":
                print(f"{claim['verdict']} in {line['id']}: {in_its_sentence(written.text, claim)}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with charts.jsonl, financial.jsonl and wikipedia.jsonl")
    parser.add_argument("corpora", nargs="*", choices=CORPORA, help="default: all three")
    parser.add_argument("--dev", action="store_true", help="the other two thirds, which the wording was tuned on")
    parser.add_argument("--check", action="store_true", help="also count the verdicts of `check`")
    parser.add_argument("--failures", action="store_true", help="print each claim that `check` does not support")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth table")
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    for name in args.corpora or CORPORA:
        lines = read_part(args.data, name, args.dev)
        total = Counter()
        with tempfile.TemporaryDirectory() as folder:
            for line in lines[:: args.every]:
                total += measure(line, Path(folder, "table.csv"), args.check or args.failures, args.failures)
        print(f"{name}: {dict(sorted(total.items()))}\n  {total['words'] / total['tables']:.1f} words a table")
        for kind in filter(total.get, ("unique", "all")):
            stated, early = (total[f"{kind} {part}"] / total[kind] for part in ("stated", "early"))
            print(f"  states {stated:.1%} of {kind} quoted cells; the first four cells are {early:.1%}")
        if claims := sum(count for kind, count in total.items() if kind.startswith("claims ")):
            print(f"  check supports {total['claims supported'] / claims:.1%} of {claims} claims")


if __name__ == "__main__":
    main()
