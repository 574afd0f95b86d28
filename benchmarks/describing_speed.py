"""How long `slotscribe describe` takes, start-up included, and how long a table's grid takes.

Usage: python benchmarks/describing_speed.py
"""

import csv
import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

from timing import SLOTSCRIBE, time_call, time_process

import slotscribe
from slotscribe.tables.grid_reading import grids

PRICES = {"Lamp": 39.9, "Desk": 310, "Chair": 85.5, "Shelf": 120}


def write_orders(path, count):
    chance = random.Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(("order_id", "date", "customer", "region", "product", "quantity", "unit_price", "total"))
        for number in range(count):
            day, customer = date(2024, 1, 1) + timedelta(chance.randrange(366)), f"Customer {chance.randrange(400)}"
            region, product = chance.choice(("North", "South", "East", "West")), chance.choice(list(PRICES))
            quantity = chance.randint(1, 9)
            total = round(quantity * PRICES[product] * chance.uniform(0.8, 1), 2)
            writer.writerow((10_000 + number, day, customer, region, product, quantity, PRICES[product], total))


def main():
    with tempfile.TemporaryDirectory() as folder:
        for count in (10, 1000, 5000):
            write_orders(path := Path(folder, f"{count}.csv"), count)
            command = time_process(*SLOTSCRIBE, "describe", path, runs=5)
            grid = time_call(grids, slotscribe.read_tables(path, table_per_file=True).tables[0])
            print(f"{count:,} orders: {command.wall:.2f} s (CPU {command.cpu:.2f}); the grid alone {grid.cpu:.2f} s")


if __name__ == "__main__":
    main()
