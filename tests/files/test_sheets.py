import re
import zipfile

import openpyxl
import pytest

from slotscribe.files.errors import InputError
from slotscribe.files.sheets import read_sheet

CLEAN = [{"name": "Café Blå", "price": "4,5"}, {"name": "007", "price": ""}]


def cells(path, text=None, **options):
    if text is not None:
        path.write_bytes(text.encode())
    return [row.cells for row in read_sheet(path, **options).rows]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


@pytest.mark.parametrize(
    "text",
    [
        'name,price\nCafé Blå,"4,5"\n007,\n',
        '\ufeffname,price\r\nCafé Blå,"4,5"\r\n007\r\n',
        "name;price\nCafé Blå;4,5\n007;\n",
        "sep=;\nname;price\nCafé Blå;4,5\n007;\n",
        "name\tprice\nCafé Blå\t4,5\n007\t\n",
        '\nname , price,,\n,,,\nCafé Blå, "4,5",,\n\n007,,,\n,,,\n',
        "Prices, spring\nname;price\nCafé Blå;4,5\n007;\n",
        'Prices,\nspring,\n,\nname,price\nCafé Blå,"4,5"\n007,\n',
        ',name,price\n0,Café Blå,"4,5"\n1,007,\n',
        'name,price\nCafé Blå,"4,5"\nname,price\n007,\n',
    ],
)
def test_csv_as_people_save_it(tmp_path, text):
    assert cells(tmp_path / "a.csv", text) == CLEAN


def test_rows_know_their_lines(tmp_path):
    (tmp_path / "a.csv").write_text('a,b\n\n1,"two\nlines"\n3,4\n')
    assert [row.line for row in read_sheet(tmp_path / "a.csv").rows] == [3, 5]


def test_one_column_keeps_its_commas_and_finds_its_header(tmp_path):
    found = cells(tmp_path / "a.csv", "Our cities\ncity\nOslo\nParis, Texas\nRome\n", expect=["City"])
    assert found == [{"city": "Oslo"}, {"city": "Paris, Texas"}, {"city": "Rome"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("name,weight\n,kg\nAda,60\nBo,70\n", "line 2: this row seems to hold units"),
        ("a,a\n1,2\n", "line 1: two columns are named 'a'"),
        ("a,b\n1,2\n1,2,3\n1,2\n", "line 3: '3' is in a column with no name"),
        ("a,b\n\n1,2,3\n\n1,2\n", "line 3: '3' is in a column with no name"),
        ('a,b\n1,"2\n3,4\n', "line 2: a quote is not closed"),
    ],
)
def test_faults_are_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        cells(tmp_path / "a.csv", text)


def test_workbook_with_a_title_notes_and_a_merged_group(tmp_path):
    rows = [[None, "Sales"], [], [None, "week", "units"], [None, 1, 10.0], [None, None, 12]]
    book = workbook(tmp_path / "a.xlsx", Notes=[["Read me"], ["first"]], Data=rows)
    book["Data"].merge_cells("B1:C1")
    book["Data"].merge_cells("B4:B5")
    book.save(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx") == [{"week": "1", "units": "10"}, {"week": "1", "units": "12"}]


def test_several_worksheets_need_a_choice(tmp_path):
    workbook(tmp_path / "a.xlsx", May=[["a", "b"], [1, 2]], June=[["a", "c"], [3, 4]])
    with pytest.raises(InputError, match=r"several sheets hold data \(May, June\)"):
        cells(tmp_path / "a.xlsx")
    assert cells(tmp_path / "a.xlsx", worksheet="june") == cells(tmp_path / "a.xlsx", expect=["c"])
    assert cells(tmp_path / "a.xlsx", worksheet="June") == [{"a": "3", "c": "4"}]


def test_a_formula_without_a_result_is_refused(tmp_path):
    workbook(tmp_path / "a.xlsx", Data=[["a", "b"], [1, "=A2+1"]])
    with pytest.raises(InputError, match="B2 has no stored result"):
        cells(tmp_path / "a.xlsx")


def test_a_formula_reads_as_its_stored_result(tmp_path):
    workbook(tmp_path / "a.xlsx", Data=[["a", "b"], [1, "=A2+1"]])
    with zipfile.ZipFile(tmp_path / "a.xlsx") as unsaved, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as saved:
        for name in unsaved.namelist():
            saved.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", unsaved.read(name)))
    assert cells(tmp_path / "b.xlsx") == [{"a": "1", "b": "2"}]


def test_damaged_workbook(tmp_path):
    with pytest.raises(InputError, match="not an Excel workbook"):
        cells(tmp_path / "a.xlsx", "a,b\n1,2\n")
