"""How many values swapped into E2E texts an extractor reads as contradicted, and how often it accuses an intact one.

Usage: python benchmarks/swapped_values.py EXTRACTOR [TABLES]
"""

import random
import re
import sys
from collections import Counter

from slotscribe import Table, read_tables
from slotscribe.scripts import check


def main(extractor: str, source: str = "e2e:test") -> None:
    corpus, rng = read_tables(source), random.Random(0)
    columns: dict[str, set[str]] = {}
    for table in read_tables("e2e:train").tables:
        for key, value in table.entities[0].items():
            columns.setdefault(key, set()).add(value)
    tables, intact, swapped, swaps = [], [], [], []
    for table in corpus.tables:
        for text in table.references:
            stated = [
                (key, match)
                for key, value in sorted(table.entities[0].items())
                if value not in ("yes", "no") and (match := re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text, re.I))
            ]
            if stated:
                key, match = rng.choice(stated)
                other = rng.choice(sorted(columns[key] - {table.entities[0][key]}))
                tables.append(Table(table.entities))
                intact.append(text)
                swapped.append(text[: match.start()] + other + text[match.end() :])
                swaps.append((key, match.start()))
    corpus = read_tables(tables, corpus.schema)
    totals = Counter(key for key, _ in swaps)
    for label, texts in (("swapped values found", swapped), ("intact values accused", intact)):
        found = Counter(
            key
            for (key, start), result in zip(swaps, check(corpus, texts, extractor=extractor), strict=True)
            if any(
                (c["key"], c["verdict"]) == (key, "contradicted") and c["start"] <= start < c["end"]
                for c in result.claims
            )
        )
        by_key = ", ".join(f"{key} {found[key] / total:.1%}" for key, total in totals.most_common())
        print(f"{label}: {found.total() / totals.total():.1%} of {totals.total():,} ({by_key})")


if __name__ == "__main__":
    main(*sys.argv[1:])
