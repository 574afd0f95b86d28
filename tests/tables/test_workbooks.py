"""Excel and OpenDocument files."""

import datetime as dt
import io
import tracemalloc
import zipfile
from decimal import Decimal

import openpyxl
import pytest
import xlwt

from slotscribe import InputError, read_tables
from slotscribe.tables.for_writers import for_writers
from slotscribe.tables.grid_reading import grids

SHOPS = [["Shop", "Units"], ["Quay", 120], ["Mill", 80]]
ENTITIES = [{"Shop": "Quay", "Units": "120"}, {"Shop": "Mill", "Units": "80"}]
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "style", "table", "text")
)
HEADER = "".join(f"<table:table-cell><text:p>{name}</text:p></table:table-cell>" for name in ("Shop", "Pay", "Share"))
ODS = f"""<office:document-content {SPACES}><office:automatic-styles>
<style:style style:name="gone"><style:table-properties table:display="false"/></style:style></office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Sales">
<table:table-column/><table:table-column table:visibility="collapse"/>
<table:table-column table:number-columns-repeated="16382"/>
<table:table-row>{HEADER}
</table:table-row>
<table:table-row><table:table-cell><office:annotation><text:p>A comment</text:p></office:annotation>
<text:p>Old<text:s/><text:span>Quay</text:span></text:p></table:table-cell>
<table:table-cell office:value-type="float" office:value="9"><text:p>9</text:p></table:table-cell>
<table:table-cell office:value-type="percentage" office:value="-0.456"><text:p>-46%</text:p></table:table-cell>
<table:table-cell table:number-columns-repeated="16381"/></table:table-row>
<table:table-row table:number-rows-repeated="1048574"><table:table-cell table:number-columns-repeated="16384"/>
</table:table-row></table:table>
<table:table table:name="Secret" table:style-name="gone"><table:table-row><table:table-cell><text:p>x</text:p>
</table:table-cell></table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"""


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def read(tmp_path):
    def read(book, name="t.xlsx", **options):
        book.save(tmp_path / name)
        return read_tables(tmp_path / name, table_per_file=True, **options).tables[0]

    return read


def values(table, key):
    return [value for column in grids(table)[0].columns if column.key == key for value in column.values.values()]


def test_merged_headers(read):
    rows = [["Sales"], ["Region", 2023, None, 2024], [None, "Units", "Cost", "Units"], ["North", 1, 2, 3]]
    book = workbook(Sheet1=rows)
    for area in ("A1:D1", "A2:A3", "B2:C2"):
        book.active.merge_cells(area)
    table = read(book)
    assert table.entities == [{"Region": "North", "2023 Units": "1", "2023 Cost": "2", "2024 Units": "3"}]
    assert table.blocks[0].title == "Sales"
    assert {type(text) for record in table.entities[0].items() for text in record} == {str}


def test_a_pivot_table_that_pandas_saved(tmp_path):
    rows = [{"shop": shop, "year": year, "units": 1, "cost": 2} for shop in ("Quay", "Mill") for year in (2023, 2024)]
    frame = pytest.importorskip("pandas").DataFrame(rows)
    frame.pivot(index="shop", columns="year").to_excel(tmp_path / "t.xlsx")
    assert list(read_tables(tmp_path / "t.xlsx").tables[0].entities[0])[:2] == ["shop", "units 2023"]


def test_every_sheet_is_read_as_one_table_under_its_name(read, tmp_path):
    table = read(workbook(Notes=[["Read me"], ["first"]], May=SHOPS, Sheet2=SHOPS))
    assert [(block.title, block.rows) for block in table.blocks] == [("May", [0, 1]), ("", [2, 3])]
    with pytest.raises(InputError, match=r"several sheets hold data \(May, Sheet2\)"):
        read_tables(tmp_path / "t.xlsx")


def test_hidden_parts_are_left_out_with_a_message(read, caplog):
    rows = [["Shop", "Pay", "Tax", "Units"], ["Quay", 1, 1, 120], ["Dock", "#REF!", 2, 5], ["Mill", 3, 3, 80]]
    book = workbook(Sales=rows, Secret=SHOPS)
    book["Sales"].column_dimensions.group("B", "C", hidden=True)
    book["Sales"].row_dimensions[3].hidden = True
    book["Secret"].sheet_state = "hidden"
    assert read(book).entities == ENTITIES
    assert "hidden columns B, C and row 3" in caplog.text
    assert "hidden sheet 'Secret'" in caplog.text
    with pytest.raises(InputError, match="the sheet 'secret' is hidden"):
        read(book, sheet="secret")
    book["Sales"]["B3"] = 2
    assert [len(entity) for entity in read(book, hidden=True).entities] == [4, 4, 4, 2, 2]


@pytest.mark.parametrize(
    ("number", "number_format", "header", "text", "amount"),
    [
        (-0.123, "▲0%;▼0%", "Change", "▼12%", "-12.3"),
        (2_434_000, '0.0,,"M"', "Sales", "2.4M", "2434000"),
        (2.43, '0.0"M"', "Sales", "2.4M", "2430000"),
        (9_140_400, "#,##0,", "Sales (thousands)", "9,140", "9140400"),
        (9140.4, "#,##0", "Sales (thousands)", "9,140", "9140400"),
        (0, '0;-0;"–"', "Sales", "–", "0"),
        (1.234, "General", "Sales", "1.234", "1.234"),
    ],
)
def test_a_value_is_the_stored_number(read, number, number_format, header, text, amount):
    book = workbook(Data=[["Shop", header], ["Quay", number], ["Mill", 7]])
    book.active["B2"].number_format = number_format
    table = read(book, locale="de")
    assert table.entities[0][header] == text
    assert values(table, header)[0].amount == Decimal(amount)


def test_writers_get_a_minus_sign(read):
    book = workbook(Data=[["Shop", "Profit"], ["Quay", -1200]])
    book.active["B2"].number_format = "#,##0_);(#,##0)"
    table = read(book)
    assert (table.entities[0]["Profit"], for_writers(table)[0].entities[0]["Profit"]) == ("(1,200)", "-1,200")


def test_a_stored_date_is_never_ambiguous(read):
    book = workbook(Data=[["Shop", "Opened"], ["Quay", dt.date(2021, 4, 3)]])
    book.active["B2"].number_format = "dd/mm/yyyy"
    table = read(book)
    assert table.entities[0]["Opened"] == "03/04/2021"
    assert [period.date for period in values(table, "Opened")] == [dt.date(2021, 4, 3)]


def test_escapes_are_decoded(read):
    table = read(workbook(Data=[["Shop", "Note"], ["Quay", "two_x000D_\nlines"], ["Mill", "_x005F_x000D_"]]))
    assert [entity["Note"] for entity in table.entities] == ["two\nlines", "_x000D_"]


def test_a_far_off_cell_costs_nothing(read):
    book = workbook(Data=SHOPS)
    book.active["XFD1048576"] = "oops"
    tracemalloc.start()
    table = read(book)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (table.entities, table.blocks[0].notes) == (ENTITIES, ["oops"])
    assert peak < 30_000_000


def test_xls(read, caplog):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sales")
    rows = [["Shop", "Pay", "Share", "Opened"], ["Quay", 9, 0.456, dt.date(2021, 4, 3)]]
    for number, row in enumerate(rows):
        for column, code in enumerate(["General", "General", "0%", "M/D/YY"]):
            sheet.write(number, column, row[column], xlwt.easyxf(num_format_str=code))
    sheet.col(1).hidden = True
    table = read(book, "t.xls")
    assert table.entities == [{"Shop": "Quay", "Share": "46%", "Opened": "2021-04-03"}]
    assert values(table, "Share")[0].amount == Decimal("45.6")
    assert "hidden column B" in caplog.text


def test_ods(tmp_path, caplog):
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("content.xml", ODS)
    [table] = read_tables(tmp_path / "t.ods").tables
    assert table.entities == [{"Shop": "Old Quay", "Share": "-46%"}]
    assert values(table, "Share")[0].amount == Decimal("-45.6")
    assert "hidden column B" in caplog.text
    assert "hidden sheet 'Secret'" in caplog.text


@pytest.mark.parametrize("name", ["t.xlsx", "t.xls", "t.ods", "t.docx"])
def test_damaged_files(tmp_path, name):
    (tmp_path / name).write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match="damaged or locked"):
        read_tables(tmp_path / name)


def test_a_damaged_sheet(tmp_path):
    workbook(Data=SHOPS).save(whole := io.BytesIO())
    with zipfile.ZipFile(whole) as saved, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as cut:
        for name in saved.namelist():
            cut.writestr(name, saved.read(name)[: -30 if "worksheets" in name else None])
    with pytest.raises(InputError, match="damaged or locked"):
        read_tables(tmp_path / "t.xlsx")
