"""Save each table of the checking corpora as a file, read it, and count the refusals by cause.

python benchmarks/reading.py [financial] [charts] [llm_reports]

The corpora are in $SLOTSCRIBE_DATA/checking. A chart's title goes on a line above its header. A table is whole if each
cell that holds a digit, and each number of a JSON input, is in a cell, a header, a heading or a note.
"""

import argparse
import csv
import json
import logging
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from slotscribe import read_tables
from slotscribe.files.errors import InputError
from slotscribe.tables.cells import cell_text
from slotscribe.tables.table import Table

CORPORA = ("financial", "charts", "llm_reports")


def save(item: dict, folder: Path) -> Path:
    if "data" in item:
        (path := folder / "table.json").write_text(json.dumps(item["data"]), encoding="utf-8")
        return path
    with (path := folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[item["title"]], *item["rows"]] if item.get("title") else item["rows"])
    return path


def numbers_in(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from numbers_in(part)
    elif any(map(str.isdecimal, text := cell_text(data, ""))):
        yield " ".join(text.split())


def words_of(table: Table) -> str:
    parts = [cell for entity in table.entities for cell in entity.values()] + table.references
    for block in table.blocks:
        parts += [block.title, *block.notes, *block.sections.values(), *map(" ".join, block.headers.values())]
    return " ".join(" ".join(parts).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=CORPORA)
    logging.disable(logging.WARNING)
    print("| Corpus | Tables | Read | Whole | Refusals |\n|---|---|---|---|---|")
    for name in parser.parse_args().corpora:
        lines = (
            Path(os.environ["SLOTSCRIBE_DATA"], "checking", f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        )
        causes, whole = Counter(), 0
        with TemporaryDirectory() as folder:
            for item in map(json.loads, lines):
                try:
                    [table] = read_tables(save(item, Path(folder)), table_per_file=True).tables
                except InputError as error:
                    causes[error.cause.partition(";")[0]] += 1
                    continue
                words = words_of(table)
                whole += all(number.rstrip(": ") in words for number in numbers_in(item.get("data") or item["rows"]))
        refusals = "; ".join(f"{count}: {cause}" for cause, count in causes.most_common()) or "none"
        print(f"| {name} | {len(lines):,} | {len(lines) - causes.total():,} | {whole:,} | {refusals} |", flush=True)


if __name__ == "__main__":
    main()
