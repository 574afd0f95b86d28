"""Files as programs export them, and what in them may or may not stop a job."""

import json
import logging

import openpyxl
import pytest

from slotscribe import InputError, read_tables
from slotscribe.scripts.recipes.table_texts import tables_and_texts
from slotscribe.tables.for_writers import for_writers
from slotscribe.tables.grid_reading import grids
from slotscribe.tables.table import Table

SHOPS = [{"Shop": "Quay", "Units": "120"}, {"Shop": "Mill", "Units": "80"}]
OPENED = "Shop,Opened,Units\nQuay,03/04/2021,120\nMill,05/11/2019,80\n"


@pytest.fixture
def save(tmp_path):
    def save(content, name="t.csv"):
        if isinstance(content, str):
            (tmp_path / name).write_text(content, encoding="utf-8")
        else:
            book = openpyxl.Workbook()
            for row in content:
                book.active.append(row)
            book.save(tmp_path / (name := "t.xlsx"))
        return tmp_path / name

    return save


def one_table(path, **options):
    return read_tables(path, table_per_file=True, **options).tables[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", " Shop | Units \n------+-------\n Quay |   120\n Mill |    80\n(2 rows)\n"),
        (
            "t.txt",
            "+------+-------+\n| Shop | Units |\n+------+-------+\n| Quay | 120 |\n| Mill | 80 |\n+------+---+\n",
        ),
        ("t.csv", "Shop,Units\n----,-----\nQuay,120\nMill,80\n"),
        ("t.csv", 'Shop,Units\n="Quay",="120"\nMill,80\n'),
        ("t.csv", "Shop,Units\nQuay,120\nMill,80\n" + "\n" * 50 + ",5\n"),
        ("t.json", '{"0": {"Shop": "Quay", "Units": 120}, "1": {"Shop": "Mill", "Units": 80}}'),
    ],
)
def test_what_is_drawn_around_a_table_is_no_data(save, name, content):
    assert one_table(save(content, name)).entities == SHOPS


def test_a_preamble_in_several_parts(save):
    table = one_table(save("Data Source,Shops\n\nLast Updated Date,2024-03-28\n\nShop,Code,2023\nQuay,Q,1\nMill,M,2\n"))
    assert [list(entity) for entity in table.entities] == [["Shop", "Code", "2023"]] * 2


def test_three_tables_of_one_measure(save):
    table = one_table(save("\n".join(f"{label},Units\nAnn,120\nBo,80\n" for label in ("Shop", "Product", "Town"))))
    assert [list(block.headers) for block in table.blocks] == [
        ["Shop", "Units"],
        ["Product", "Units"],
        ["Town", "Units"],
    ]


def test_the_total_under_a_long_list_is_left_out(save):
    rows = "".join(f"Shop {number},average,{number}\n" for number in range(200))
    assert len(read_tables(save(f"Shop,Rating,Units\n{rows}Total,,19900\n")).tables) == 200


def test_a_bare_column_of_numbers_has_no_header(save):
    with pytest.raises(InputError, match="seems to have no header"):
        read_tables(save("12\n15\n9\n22\n"))
    assert len(read_tables(save("2024\n15\n9\n22\n")).tables) == 3


def test_paging_before_the_rows(save):
    assert one_table(save(json.dumps([{"page": 1}, SHOPS]), "t.json")).entities == [{"page": "1"}, *SHOPS]


def test_a_filing_gives_signs_cells_of_their_own(save):
    rows = "<tr><td>Sales<td>$<td>1,200<td><td>$<td>900<td><tr><td>Costs<td><td>(70<td>)<td colspan=2>60<td>"
    table = one_table(save(f"<table><tr><td><td colspan=3>2023<td colspan=3>2022{rows}</table>", "t.html"))
    assert [list(entity.values()) for entity in table.entities] == [
        ["Sales", "$1,200", "$900"],
        ["Costs", "(70)", "60"],
    ]


def test_a_box_of_named_values_has_no_header(save):
    table = one_table(save("<table><tr><th colspan=2>Oban<tr><th>Area<td>9<tr><th>Seats<td>36</table>", "t.html"))
    assert [list(entity.values()) for entity in table.entities] == [["Area", "9"], ["Seats", "36"]]
    assert table.blocks[0].title == "Oban"


def test_a_markdown_footnote_stays_a_mark(save):
    table = one_table(save("Shop | Units\n--|--\nQuay[^1] | 120[^1]\nMill | 80\n\n[^1]: shut\n", "t.md"))
    assert [(each.labels, each.value.amount) for each in grids(table)[0].observations()] == [
        (("Quay",), 120),
        (("Mill",), 80),
    ]


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Home", ["11 - 9 - 10", "9 - 11 - 10"]), ("Home", ["11-9-10", "10-12-8"]), ("W-L-T", ["11-9-10", "9-11-10"])],
)
def test_records_are_no_dates(save, caplog, header, cells):
    table = one_table(save(f"Team,{header}\nAyr,{cells[0]}\nWick,{cells[1]}\n"))
    assert (caplog.text, grids(table)[0].columns[1].role) == ("", "label")


def test_check_is_silent_about_dates_that_its_text_does_not_need(save, caplog):
    caplog.set_level(logging.WARNING)
    assert tables_and_texts(save(OPENED), ["Quay sold 120 units in March. It opened in 2021."])
    assert not caplog.text
    for table, text in (
        (OPENED, "Quay began on 3 April."),
        ("Day,Units\n03/04/2021,1\n05/06/2021,2\n", "In March, 1."),
    ):
        with pytest.raises(InputError, match="`locale=`"):
            tables_and_texts(save(table), [text])


def test_dates_in_records_are_decided_for_their_whole_column(caplog):
    rows = [{"Shop": "Quay", "Opened": "03/04/2021"}, {"Shop": "Mill", "Opened": "25/11/2019"}]
    first = read_tables(rows).tables[0]
    assert (first.entities, str(grids(first)[0].columns[1].values[0].date)) == (rows[:1], "2021-04-03")
    read_tables(rows[:1])
    assert "`locale=`" in caplog.text


def test_an_error_in_a_workbook_is_a_missing_cell(save, caplog):
    assert one_table(save([["Shop", "Units", "Growth"], ["Quay", 120, "#DIV/0!"], ["Mill", 80]])).entities == SHOPS
    assert "#DIV/0! is read as missing, in cell C2" in caplog.text


def test_a_formula_with_no_result_stops_all_but_check(save, caplog):
    path = save([["Shop", "Units", "Twice"], ["Quay", 120, "=2*B2"], ["Mill", 80]])
    with pytest.raises(InputError, match="C2 has no stored result"):
        read_tables(path)
    assert tables_and_texts(path, ["It rose."])[0].tables[0].entities == SHOPS
    assert "C2 has no stored result" in caplog.text


@pytest.mark.parametrize(("name", "kept"), [("Total sales", [1, 2]), ("Total Recall", [0, 1, 2])])
def test_a_total_of_more_rows_than_are_shown(save, name, kept):
    assert for_writers(one_table(save(f"Shop,Units\n{name},900\nQuay,120\nMill,80\n")))[1] == kept


def test_writers_get_no_total_from_records_either():
    assert for_writers(Table([{"Shop": "Total sales", "Units": "200"}, *SHOPS])) == (Table(SHOPS), [1, 2])
