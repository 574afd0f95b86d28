"""`check` with the `columns` extractor on four corpora of tables that it has no code for.

Each table is saved as a user would have it, as CSV under its title or as JSON, and read back. A third of each corpus is
held out: tune on the rest. Usage: python benchmarks/checking.py [CORPUS...] [--held-out] [--show KIND] [--every N]
"""

import argparse
import csv
import json
import os
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from slotscribe import InputError, read_tables
from slotscribe.files.inputs import read_json_lines
from slotscribe.scripts import check

type Item = dict[str, Any]
type Claims = list[dict[str, Any]]
type Outcome = tuple[str, bool, str]
"""A rate's name, whether this case counts towards it, and the case in words."""


def checked(item: Item, texts: list[str], folder: Path) -> list[Claims]:
    path = folder / ("table.json" if "data" in item else "table.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        if "data" in item:
            json.dump(item["data"], file)
        else:
            csv.writer(file).writerows([[item.get("title")]] * bool(item.get("title")) + item["rows"])
    try:
        return [result.claims for result in check(read_tables(path, table_per_file=True), texts)]
    except InputError:
        return [[] for _ in texts]


def having(verdict: str, claims: Claims, start: int = 0, end: int = 10**9) -> bool:
    return any(claim["verdict"] == verdict and claim["start"] < end and start < claim["end"] for claim in claims)


def shown(item: Item, text: str, claims: Claims, start: int = 0, end: int = 0) -> str:
    """With no `end`, around the first contradiction."""
    wanted = [c for c in claims if (c["start"] < end and start < c["end"] if end else c["verdict"] == "contradicted")]
    start, end = (start, end) if end or not wanted else (wanted[0]["start"], wanted[0]["end"])
    table = f"{item.get('title', '')} {item['rows'][:2]}"[:230] if "rows" in item else item["id"]
    reason = "; ".join(f"{claim['verdict']}: {claim['explanation']}" for claim in wanted[:2])
    marked = f"{text[max(0, start - 120) : start]}[{text[start:end]}]{text[end : end + (70 if end else 200)]}"
    return f"{table}\n    {marked}\n    {reason}"


def charts(item: Item, folder: Path) -> Iterator[Outcome]:
    text = item["text"]
    if not (planted := item["planted"]):
        checked(item, [text], folder)
        return
    start, end = planted["start"], planted["end"]
    false, false_end = text[:start] + planted["wrong"] + text[end:], start + len(planted["wrong"])
    right, wrong = checked(item, [text, false], folder)
    yield "right numbers supported", having("supported", right, start, end), shown(item, text, right, start, end)
    is_caught = having("contradicted", wrong, start, false_end)
    yield "wrong numbers contradicted", is_caught, shown(item, false, wrong, start, false_end)
    yield "untouched captions with a contradiction", having("contradicted", right), shown(item, text, right)


def financial(item: Item, folder: Path) -> Iterator[Outcome]:
    for pair in item["pairs"]:
        true, false = checked(item, [pair["true"], pair["false"]], folder)
        number = pair["start"], pair["start"] + 2
        case = f"{shown(item, pair['true'], true, *number)} = {pair['derivation']}"
        yield "true supported", having("supported", true, *number), case
        yield "false contradicted", having("contradicted", false, *number), shown(item, pair["false"], false, *number)
        yield "true contradicted", having("contradicted", true), case


def wikipedia(item: Item, folder: Path) -> Iterator[Outcome]:
    texts = [pair[truth] for pair in item["pairs"] for truth in ("true", "false")]
    for number, (text, claims) in enumerate(zip(texts, checked(item, texts, folder), strict=True)):
        is_flagged, is_false = having("contradicted", claims), bool(number % 2)
        yield "accuracy", is_flagged == is_false, ""
        yield "false ones flagged" if is_false else "true ones flagged", is_flagged, shown(item, text, claims)


def llm_reports(item: Item, folder: Path) -> Iterator[Outcome]:
    texts = [each for each in item["texts"] if each["text"].strip()]
    for each, claims in zip(texts, checked(item, [each["text"] for each in texts], folder), strict=True):
        for sentence in re.finditer(r"\S.*?(?:(?<! [A-Z])[.!?](?=\s)|$)", each["text"], re.S):
            start, end = sentence.span()
            is_marked = any(span["start"] < end and start < span["end"] for span in each["contradictory"])
            case = shown(item, each["text"], [c for c in claims if c["verdict"] == "contradicted"], start, end)
            if is_flagged := having("contradicted", claims, start, end):
                yield "precision", is_marked, case
            if is_marked:
                yield "recall", is_flagged, case


# Each corpus with its test of a held-out line. Charts and reports are ordered by kind, and each kind is in both parts.
CORPORA: dict[str, tuple[Callable[[Item, Path], Iterator[Outcome]], Callable[[int, int], bool]]] = {
    "charts": (charts, lambda line, lines: line % 3 == 2),
    "financial": (financial, lambda line, lines: line >= lines * 2 // 3),
    "wikipedia": (wikipedia, lambda line, lines: line >= lines * 2 // 3),
    "llm_reports": (llm_reports, lambda line, lines: line % 50 >= 34),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth table")
    parser.add_argument("--show", action="append", default=[], metavar="KIND", help="as +RATE or as not:RATE")
    args = parser.parse_args()
    for name in args.corpora:
        judge, is_held_out = CORPORA[name]
        items = [item for _, item in read_json_lines(Path(os.environ["SLOTSCRIBE_DATA"], "checking", f"{name}.jsonl"))]
        items = [item for line, item in enumerate(items) if is_held_out(line, len(items)) == args.held_out]
        hits, cases, began = Counter[str](), Counter[str](), time.process_time()
        with tempfile.TemporaryDirectory() as folder:
            for rate, is_hit, case in (each for item in items[:: args.every] for each in judge(item, Path(folder))):
                hits[rate] += is_hit
                cases[rate] += 1
                if f"{'+' if is_hit else 'not:'}{rate}" in args.show:
                    print(f"{'+' if is_hit else '-'} {case}")
        print(f"{name}: {len(items[:: args.every]):,} tables in {time.process_time() - began:.1f} s")
        for rate, count in cases.items():
            print(f"  {rate}: {hits[rate] / count:.1%} of {count:,}")


if __name__ == "__main__":
    main()
