"""Trains a writer with no schema on each made-up domain, and has the domain's oracle judge what it writes.

python benchmarks/writer_truth.py [DOMAIN...] [--texts 300] [--tables 1000] [--seed 0]
"""

import argparse
import csv
import tempfile
import time
from importlib import import_module
from pathlib import Path
from random import Random
from typing import NamedTuple

from writer_domains import oracle

from slotscribe import read_tables
from slotscribe.scripts import train_writer, write

DOMAINS = ("shops", "football", "wetter", "regions", "earnings", "visitors", "basketball", "kpis", "hotels")


class Result(NamedTuple):
    texts: list[str]
    false: list[str]
    main: float  # the share of texts that state the main result, among the tables that have one
    facts: float  # a text, against `reference_facts`
    reference_facts: float


def corpus(domain, count, seed, path):
    """Goes through a CSV file, as a user's tables would. Also returns the rows as they were drawn."""
    draw = Random(seed)
    tables = [domain.table(draw) for _ in range(count)]
    has_comma = getattr(domain, "DECIMAL_COMMA", False)
    with path.open("w", encoding="utf-8", newline="") as file:
        keys = dict.fromkeys(key for rows in tables for row in rows for key in row)
        writer = csv.DictWriter(file, ["report", *keys, "text"], delimiter=";" if has_comma else ",")
        writer.writeheader()
        for number, rows in enumerate(tables, 1):
            text = oracle.text(draw, domain.facts(rows), domain.plan(draw, rows))
            for row in rows:
                cells = {
                    k: str(v).replace(".", ",") if has_comma and isinstance(v, float) else v for k, v in row.items()
                }
                writer.writerow({"report": number, **cells, "text": text})
    return read_tables(path, group="report"), tables


def measure(name, folder, texts=300, tables=1000, seed=0, **training):
    domain = import_module(f"writer_domains.{name}")
    train_writer(corpus(domain, texts, f"train {seed}", folder / "train.csv")[0], folder / "writer", **training)
    test, drawn = corpus(domain, tables, f"test {seed}", folder / "test.csv")
    written = [each.text for each in write(folder / "writer", test)]
    false, mains, stated, usual = [], [], 0, 0
    for text, table, rows in zip(written, test.tables, drawn, strict=True):
        facts = list(domain.facts(rows))
        true, others = oracle.judge(text, facts)
        false += others
        stated += len(set(true))
        usual += len(set(oracle.judge(table.text or "", facts)[0]))
        if any(fact.topic == oracle.MAIN for fact in facts):
            mains.append(any(fact.topic == oracle.MAIN for fact in true))
    return Result(written, false, sum(mains) / len(mains), stated / tables, usual / tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domains", nargs="*", default=DOMAINS)
    for option, default in (("--texts", 300), ("--tables", 1000), ("--seed", 0)):
        parser.add_argument(option, type=int, default=default)
    args = parser.parse_args()
    print(
        "| Domain | False sentences | Main result | Facts a text | In the references | CPU seconds |\n"
        + "|---" * 6
        + "|"
    )
    for name in args.domains:
        start = time.process_time()
        with tempfile.TemporaryDirectory() as folder:
            result = measure(name, Path(folder), args.texts, args.tables, args.seed)
        figures = f"{len(result.false)} | {result.main:.1%} | {result.facts:.1f} | {result.reference_facts:.1f}"
        print(f"| {name} | {figures} | {time.process_time() - start:.0f} |", flush=True)
        for line in (*(f"false: {each}" for each in result.false[:10]), *result.texts[:2]):
            print("   ", line)


if __name__ == "__main__":
    main()
