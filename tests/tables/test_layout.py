"""Tables as people lay them out in a delimited file."""

import pytest

from slotscribe import InputError, read_tables, write_tables
from slotscribe.tables.for_writers import for_writers
from slotscribe.tables.whole import as_one_table
from slotscribe.values.conventions import Convention

SHOPS = [{"Shop": "Quay", "Units": "120"}, {"Shop": "Mill", "Units": "80"}]
STATEMENT = """Income statement,,
,,Year ended
,2024,2023
,(in millions),
Revenue:,,
Products,500,400
Services,140,100
Total revenue,640,500
Costs,,
Staff,(200),(190)
Rent,(40),(35)
,(240),(225)
Net income,400,275
(1) Unaudited,,
"""


@pytest.fixture
def read(tmp_path):
    def read(text, whole=True, **options):
        (tmp_path / "t.csv").write_text(text, encoding="utf-8")
        corpus = read_tables(tmp_path / "t.csv", table_per_file=whole, **options)
        return corpus.tables[0] if whole else corpus

    return read


@pytest.mark.parametrize(
    ("above", "below", "title", "notes"),
    [
        ("", "", "", []),
        ("Sales\n", "", "Sales", []),
        ("Sales, spring\n", "", "Sales, spring", []),
        ("Sales,\n(in thousands),\n,\n", "", "Sales", ["(in thousands)"]),
        ("Report,Weekly\nExported,2024-03-05\n\n", "", "Weekly", ["Report Weekly", "Exported 2024-03-05"]),
        ("# Analytics\n\n", "", "", ["# Analytics"]),
        ("", "* provisional,\nSource:,tills\n", "", ["* provisional", "Source: tills"]),
        ("Sales\n", "\nAsk Ann\nor Bo\n", "Sales", ["Ask Ann", "or Bo"]),
    ],
)
def test_lines_around_a_table_are_its_title_and_notes(read, above, below, title, notes):
    table = read(f"{above}Shop,Units\nQuay,120\nMill,80\n{below}")
    assert table.entities == SHOPS
    assert [(block.title, block.notes) for block in table.blocks] == [(title, notes)]


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        (",2023,,2024,\nRegion,Units,Cost,Units,Cost", "2023 Units|2023 Cost|2024 Units|2024 Cost"),
        (",,2023,,2024\nRegion,Units,Cost,Units,Cost", "2023 Units|2023 Cost|2024 Units|2024 Cost"),
        ("Region,Units,,Cost,\n,2023,2024,2023,2024", "Units 2023|Units 2024|Cost 2023|Cost 2024"),
        (",Units,Units,Cost,Cost\n,2023,2024,2023,2024\nRegion,,,,", "Units 2023|Units 2024|Cost 2023|Cost 2024"),
        (",,Fiscal,,\nRegion,2024,2023,2022,Change", "Fiscal 2024|Fiscal 2023|Fiscal 2022|Change"),
        (",First,Second,Third,\nRegion,quarter,quarter,quarter,Sum", "First quarter|Second quarter|Third quarter|Sum"),
        ("Region,2024,Share,2023,Share", "2024|2024 Share|2023|2023 Share"),
        ("Region,Rain,Wind,Change,Change\n,mm,km/h,$,%", "Rain|Wind|Change $|Change %"),
        ("Region,10,20,30,40", "10|20|30|40"),
    ],
)
def test_headers_of_several_lines(read, header, keys):
    table = read(f"{header}\nNorth,5,3,8,1\nSouth,7,9,2,6\n")
    assert [list(entity) for entity in table.entities] == [["Region", *keys.split("|")]] * 2


def test_a_row_of_units_is_the_last_level(read):
    [block] = read("Station,Visits,Rain\n,,mm\nOban,4,41\nWick,3,12\n").blocks
    assert block.headers == {"Station": ("Station",), "Visits": ("Visits",), "Rain": ("Rain", "mm")}


def test_a_statement(read):
    table = read(STATEMENT)
    [block] = table.blocks
    assert (block.title, block.notes) == ("Income statement", ["(in millions)", "(1) Unaudited"])
    assert list(block.headers.values()) == [(), ("Year ended", "2024"), ("Year ended", "2023")]
    assert [(entity.get("name"), block.sections.get(at)) for at, entity in enumerate(table.entities)] == [
        *[(name, "Revenue") for name in ("Products", "Services", "Total revenue")],
        *[(name, "Costs") for name in ("Staff", "Rent", None)],
        ("Net income", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Country,2019,2020\nChad,,\nPeru,1,2\nCuba,3,4\nMali,,\nFiji,5,6\nIraq,,\n",
        "Name,Score\nBob,absent\nAnn,3\nCy,4\n\nDi,late\nEd,5\nFay,7\n",
        "Name,Size,Count\nBob,M,1\nAnn,L,3\nCy,S,2019\n\nDi,M,2020\nEd,L,5\nFay,S,7\n",
        "Name,Low,High\nBob,<5,<10\nAnn,3,4\nCy,4,6\nDi,1,2\nEd,5,9\nFay,7,8\n",
        "Nick,Name,Age\nBobby,Bob,30\n,Ann,31\n,Cy,32\nDee,Di,33\n,Ed,34\n,Fay,35\n",
    ],
)
def test_odd_rows_of_a_plain_list_stay_as_they_are(read, text):
    header, *rows = [line.split(",") for line in text.split()]
    assert read(text).entities == [{key: cell for key, cell in zip(header, row, strict=True) if cell} for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "Shop,Units\nQuay,120\nMill,80\n\nItem,Price\nLamp,40\nDesk,310\n",
        "Shop,Units\nQuay,120\nMill,80\nSource: tills\n\nPrices\nItem,Price\nLamp,40\nDesk,310\n",
        "Shop,Units,,Item,Price\nQuay,120,,Lamp,40\nMill,80,,Desk,310\n",
    ],
)
def test_several_tables_in_a_file(read, text):
    table = read(text)
    assert table.entities == [*SHOPS, {"Item": "Lamp", "Price": "40"}, {"Item": "Desk", "Price": "310"}]
    assert [block.rows for block in table.blocks] == [[0, 1], [2, 3]]


def test_one_header_under_two_titles_is_two_tables(read):
    table = read("May\nShop,Units\nQuay,120\nMill,80\n\nJune\nShop,Units\nQuay,130\nMill,85\n")
    assert [(block.title, block.rows) for block in table.blocks] == [("May", [0, 1]), ("June", [2, 3])]


def test_a_pivot_table_names_each_group_once(read):
    table = read("Region,Quarter,Sales\nNorth,Q1,120\n,Q2,150\nSouth,Q1,90\n,Q2,70\n")
    assert [entity["Region"] for entity in table.entities] == ["North", "North", "South", "South"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Quay,120\nMill,80\nDock,70\n", "line 1: the file seems to have no header"),
        ("2024-01-01,Quay,120\n2024-01-02,Mill,80\n", "no header"),
        ("a,b\n1,2\n1,2,3\n1,2\n", "line 3: '3' is in a column with no name"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_two_columns_of_one_name_are_both_kept_with_a_message(read, caplog):
    assert read("Team,Score,Score\nA,1,2\n").entities == [{"Team": "A", "Score": "1", "Score 2": "2"}]
    assert "the second is read as 'Score 2'" in caplog.text


def test_conventions_come_from_the_file_or_the_locale(read, caplog):
    assert read("Shop;Sales\nKiel;1.200\nUlm;13.450\n").blocks[0].conventions["Sales"].decimal_comma
    dated = "Shop,Opened\nQuay,03/04/2021\nMill,05/11/2019\n"
    assert read(dated, locale="en_GB").blocks[0].conventions["Opened"] == Convention(day_first=True)
    assert not caplog.text
    assert list(read(dated).blocks[0].unsettled) == ["Opened"]
    assert "`locale=`" in caplog.text
    with pytest.raises(InputError, match="unknown locale"):
        read(dated, locale="Mars")


def test_totals_are_no_tables_of_their_own_and_come_back_when_rows_are_joined(read, caplog):
    text = "Week,Shop,Units\nTotal,,360\n1,Quay,120\n1,Mill,80\n1,Subtotal,200\n2,Quay,90\n2,Mill,70\n"
    rows = read(text, whole=False)
    assert [table.entities[0]["Shop"] for table in rows.tables] == ["Quay", "Mill"] * 2
    assert "lines 2, 5: left out" in caplog.text
    assert [len(table.entities) for table in read(text, whole=False, group="week").tables] == [3, 2]
    [joined] = as_one_table(rows).tables
    assert (joined.entities, joined.blocks) == (read(text).entities, read(text).blocks)


def test_writers_get_no_totals(read):
    table, kept = for_writers(read("Shop,Units\nTotal sales,200\nQuay,120\nMill,80\nAverage,100\n"))
    assert (table.entities, kept, table.blocks[0].rows) == (SHOPS, [1, 2], [0, 1])
    assert for_writers(read("Firm,Sales\nShell,300\nBP,200\nTotal,150\n"))[1] == [0, 1, 2]


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_blocks_are_stored_with_a_table(read, tmp_path, name):
    table = read(STATEMENT)
    write_tables([table, read("Shop,Units\nQuay,120\n")], tmp_path / name)
    stored, plain = read_tables(tmp_path / name).tables
    table.blocks[0].conventions.clear()  # The usual ones are not stored.
    assert (stored.blocks, plain.blocks) == (table.blocks, [])
