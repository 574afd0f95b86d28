import csv
import json
import random

import pytest

from slotscribe.scripts import train_writer
from slotscribe.scripts.cli import main

SHOPS = ["Quay Street", "Mill", "Dock Road", "St John's", "Harbour", "Elm Park"]
NEW_WEEK = "week;shop;units;revenue\r\nW99;Oak;311;5001.92\r\nW99;Zürich Hbf;610;3857.48\r\n"


@pytest.fixture(scope="module")
def sales(tmp_path_factory):
    """A folder with a spreadsheet of shops by week, a report for each week, and a writer trained on them."""
    folder, draw = tmp_path_factory.mktemp("sales"), random.Random(0)
    rows, texts = [("week", "shop", "units", "revenue")], [("week", "text")]
    for week in (f"W{number}" for number in range(40)):
        shops = [(week, shop, draw.randint(5, 900), f"{draw.uniform(100, 9000):.2f}") for shop in draw.sample(SHOPS, 3)]
        _, shop, units, revenue = max(shops, key=lambda row: row[2])
        rows += shops
        texts.append((week, f"{shop} sold {units} units for ${revenue}. That is 12% up on last year."))
    for name, lines in (("sales.csv", rows), ("reports.csv", texts)):
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows(lines)
    (folder / "new.csv").write_text(NEW_WEEK, encoding="utf-8-sig")
    command = f"train writer {folder}/sales.csv --group week --texts {folder}/reports.csv -o {folder}/writer"
    assert main([*command.split(), "--width", "64", "--steps", "200"]) == 0
    return folder


def test_a_spreadsheet_and_its_reports_train_a_writer_for_new_rows(cli, sales, tmp_path):
    run = cli("write", sales / "writer", sales / "new.csv", "--group", "week", "-o", tmp_path / "out.jsonl")
    assert (run.status, run.out) == (0, "")
    assert json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8")) == {
        "text": "Zürich Hbf sold 610 units for $3857.48.",
        "cells": [
            {"start": 0, "end": 10, "entity": 1, "key": "shop", "operation": None, "operands": []},
            {"start": 16, "end": 19, "entity": 1, "key": "units", "operation": None, "operands": []},
            {"start": 31, "end": 38, "entity": 1, "key": "revenue", "operation": None, "operands": []},
        ],
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--include", "Nobody"], "no table has an entity named 'Nobody'"),
        (["--words", "0"], "above 0"),
        (["--per-table", "2"], "--per-table is for templates"),
        (["--exclude", "Oak", "--exclude", "zürich hbf"], "every entity of the table is excluded"),
    ],
)
def test_a_refused_write_leaves_the_earlier_output(cli, sales, tmp_path, options, message):
    (tmp_path / "out.txt").write_text("earlier")
    run = cli("write", sales / "writer", sales / "new.csv", "--group", "week", "-o", tmp_path / "out.txt", *options)
    assert run.status == 1
    assert message in run.err
    assert (tmp_path / "out.txt").read_text() == "earlier"


def test_write_does_not_replace_its_tables(cli, sales, tmp_path):
    tables = tmp_path / "tables.jsonl"
    tables.write_text('{"entities": [{"shop": "Oak", "units": "3"}]}\n')
    assert "would destroy the input" in cli("write", sales / "writer", tmp_path, "-o", tables).err
    assert "entities" in tables.read_text()


def test_texts_that_state_no_cell_are_refused(cli, tmp_path):
    (tmp_path / "shops.csv").write_text("shop,units,text\nOak,3,What a week.\nElm,4,Lovely weather.\n")
    run = cli("train", "writer", tmp_path / "shops.csv", "-o", tmp_path / "writer")
    assert run.status == 1
    assert "no sentence" in run.err
    assert not (tmp_path / "writer").exists()


def test_a_time_limit_ends_the_training(tmp_path):
    tables = [{"entities": [{"shop": "Oak", "units": "3"}], "text": "Oak sold 3 units."}]
    train_writer(tables, tmp_path / "writer", dev=tables, preset="flat", width=8, steps=10**9, minutes=0.02)
    assert (tmp_path / "writer" / "model.safetensors").exists()


def test_one_seed_gives_one_model(tmp_path):
    tables = [{"entities": [{"shop": shop, "units": "3"}], "text": f"{shop} sold 3 units."} for shop in SHOPS]
    for name, seed in (("first", 1), ("again", 1), ("other", 2)):
        train_writer(tables, tmp_path / name, width=8, steps=4, seed=seed)
    first, again, other = ((tmp_path / name / "model.safetensors").read_bytes() for name in ("first", "again", "other"))
    assert first == again != other


@pytest.mark.parametrize("preset", ["default", "wiseman"])
def test_infoboxes_with_many_keys_train_and_write(cli, data, tmp_path, preset):
    options = ["--preset", preset, "--width", "16", "--steps", "3", "--batch-size", "4"]
    assert cli("train", "writer", "wikibio:dev", "-o", tmp_path / "writer", *options).status == 0
    assert cli("write", tmp_path / "writer", "wikibio:dev", "--words", "5", "-o", tmp_path / "out.txt").status == 0
    tables = (data / "wikibio" / "valid.box").read_text(encoding="utf-8").splitlines()
    assert len((tmp_path / "out.txt").read_text(encoding="utf-8").splitlines()) == len(tables)
