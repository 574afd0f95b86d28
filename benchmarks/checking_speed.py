"""How long `check` takes on every chart caption, and on a hundred sentences as a table grows.

Usage: python benchmarks/checking_speed.py [--no-charts]
"""

import argparse
import csv
import datetime
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from checking import checked

from slotscribe import read_tables
from slotscribe.files.inputs import read_json_lines
from slotscribe.scripts import check

REGIONS = ("North", "South", "East", "West")


def stores(count: int, rng: random.Random) -> tuple[list[list[object]], list[str]]:
    """A row for each store, and true sentences of five kinds."""
    rows = [
        [f"Store {at:05}x", rng.choice(REGIONS), rng.randint(900, 99_999), rng.randint(9, 999)] for at in range(count)
    ]
    best = max(rows, key=lambda row: row[2])
    sentences = []
    for name, region, revenue, orders in rng.sample(rows, 20):
        own = [row for row in rows if row[1] == region]
        sentences += [
            f"{name} had revenue of ${revenue:,}.",
            f"{name} is in the {region} region and took {orders} orders.",
            f"Total revenue in the {region} was ${sum(row[2] for row in own):,}.",
            f"{best[0]} had the highest revenue.",
            f"{sum(row[3] > orders for row in rows):,} stores had more than {orders} orders.",
        ]
    return [["Store", "Region", "Revenue ($)", "Orders"], *rows], sentences


def days(count: int, rng: random.Random) -> tuple[list[list[object]], list[str]]:
    """A row for each day."""
    dates = [datetime.date(2000, 1, 1) + datetime.timedelta(at) for at in range(count)]
    visits = [rng.randint(900, 9_999) for _ in dates]
    sentences = []
    for at in rng.sample(range(1, count), 25):
        day, step = f"{dates[at].day} {dates[at]:%B %Y}", visits[at] - visits[at - 1]
        year = [number for date, number in zip(dates, visits, strict=True) if date.year == dates[at].year]
        sentences += [
            f"There were {visits[at]:,} visits on {day}.",
            f"Visits {'rose' if step > 0 else 'fell'} by {abs(step):,} on {day}.",
            f"In {dates[at].year}, visits totalled {sum(year):,}.",
            f"Visits peaked at {max(visits):,}.",
        ]
    return [["Date", "Visits"], *map(list, zip(dates, visits, strict=True))], sentences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-charts", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for make in (stores, days):
            for count in (500, 1_250, 2_500, 5_000):
                rows, sentences = make(count, random.Random(count))
                with path.open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows(rows)
                began = time.process_time()
                [result] = check(read_tables(path, table_per_file=True), [" ".join(sentences)])
                verdicts = dict(Counter(claim["verdict"] for claim in result.claims))
                print(f"{count:,} {make.__name__}: {time.process_time() - began:.2f} s, {verdicts}")
        if not args.no_charts:
            items = [item for _, item in read_json_lines(Path(os.environ["SLOTSCRIBE_DATA"], "checking/charts.jsonl"))]
            began = time.process_time()
            for item in items:
                checked(item, [item["text"]], Path(folder))
            print(f"{len(items):,} charts, each saved, read and checked: {time.process_time() - began:.1f} s")


if __name__ == "__main__":
    main()
