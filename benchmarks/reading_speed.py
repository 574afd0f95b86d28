"""Time `read_tables` on clean files at the usual size and ten times that, beside another checkout if one is given.

python benchmarks/reading_speed.py [--against PYTHON] [--rows 5000]

PYTHON is a command that runs Python with the other version of slotscribe importable.
"""

import argparse
import csv
import datetime as dt
import json
import random
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COLUMNS = ["week", "shop", "city", "opened", "units", "price", "share", "comment"]
FORMATS = {"price": '"$"#,##0.00', "share": "0.0%"}
OPTIONS = {"each row": {}, "grouped": {"group": "week"}}
# Each reading has a process of its own, so that no cache is warm. A small file is read first, to pay for the imports.
TIMER = """
import json, sys, time
from slotscribe import read_tables
read_tables(sys.argv[1])
start = time.process_time()
read_tables(sys.argv[2], **json.loads(sys.argv[3]))
print(time.process_time() - start)
"""


def sales(count: int) -> list[list]:
    draw = random.Random(count)
    return [
        [
            number // 25,
            f"Shop {chr(65 + number % 25)}",
            draw.choice(["Oslo", "Kiel", "Lille", "Oban"]),
            dt.date(2000, 1, 1) + dt.timedelta(draw.randrange(9000)),
            draw.randrange(5000),
            draw.randrange(10**6) / 100,
            draw.randrange(1000) / 1000,
            draw.choice(["", "closed on Monday", "average"]),
        ]
        for number in range(count)
    ]


def save(rows: list[list], path: Path) -> Path:
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook()
        for row in [COLUMNS, *rows]:
            book.active.append(row)
        for name, number_format in FORMATS.items():
            for cell in book.active[chr(65 + COLUMNS.index(name))]:
                cell.number_format = number_format
        book.save(path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        records = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
        match path.suffix:
            case ".csv":
                csv.writer(file).writerows([COLUMNS, *rows])
            case ".json":
                json.dump(records, file, default=str)
            case _:
                file.writelines(json.dumps(record, default=str) + "\n" for record in records)
    return path


def seconds(python: str, small: Path, path: Path, options: dict) -> float:
    command = [*shlex.split(python), "-c", TIMER, str(small), str(path), json.dumps(options)]
    return float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("--rows", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--formats", nargs="+", default=["csv", "xlsx", "jsonl", "json"])
    args = parser.parse_args()
    pythons = [shlex.quote(sys.executable), *filter(None, [args.against])]
    print("| Format | Tables | Rows | CPU seconds |" + " Other version | Ratio |" * bool(args.against))
    print("|---" * (6 if args.against else 4) + "|")
    with TemporaryDirectory() as folder:
        for kind in args.formats:
            small = save(sales(3), Path(folder, f"small.{kind}"))
            for count in (args.rows, 10 * args.rows):
                path = save(sales(count), Path(folder, f"sales.{kind}"))
                for name, options in OPTIONS.items():
                    runs = [[seconds(each, small, path, options) for each in pythons] for _ in range(args.repeats)]
                    best = [min(times) for times in zip(*runs, strict=True)]
                    figures = [*best, *(best[0] / other for other in best[1:])]
                    print(f"| {kind} | {name} | {count:,} | {' | '.join(f'{n:.2f}' for n in figures)} |", flush=True)


if __name__ == "__main__":
    main()
