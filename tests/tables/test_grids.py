from decimal import Decimal

import pytest

from slotscribe import read_tables
from slotscribe.tables.grid_reading import grids
from slotscribe.tables.table import Table


def grid_of(text):
    header, *rows = (line.split(",") for line in text.strip().splitlines())
    [grid] = grids(Table([{key: cell for key, cell in zip(header, row, strict=True) if cell} for row in rows]))
    return grid


def tidy(grid):
    return {
        (each.measure, each.labels, each.period and each.period.year): each.value.amount for each in grid.observations()
    }


@pytest.mark.parametrize(
    "text",
    [
        "Shop,Sales 2023,Sales 2024\nQuay,5,6\nMill,7,8",
        "Year,Sales,Shop\n2023,5,Quay\n2024,6,Quay\n2023,7,Mill\n2024,8,Mill",
        "Metric,Quay 2023,Quay 2024,Mill 2023,Mill 2024\nSales,5,6,7,8",
    ],
)
def test_wide_long_and_transposed_tables_read_alike(text):
    assert tidy(grid_of(text)) == {
        ("Sales", ("Quay",), 2023): 5,
        ("Sales", ("Quay",), 2024): 6,
        ("Sales", ("Mill",), 2023): 7,
        ("Sales", ("Mill",), 2024): 8,
    }


def test_ids_years_and_postcodes_are_not_measures():
    grid = grid_of("Status,order_id,Customer,Zip,Founded,Owed\nopen,17,Birch,02134,1990,41\nopen,18,Alder,90210,2004,9")
    assert [column.key for column in grid.measures] == ["Owed"]
    assert [row.name for row in grid.rows] == ["Birch", "Alder"]


def test_rows_that_share_a_name_are_told_apart():
    grid = grid_of("Town,State,People\nSalem,Oregon,175\nSalem,Ohio,12\nBend,Oregon,99")
    assert [row.name for row in grid.rows] == ["Salem, Oregon", "Salem, Ohio", "Bend, Oregon"]


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("Total sales,300\nQuay,200\nMill,100", [0]),
        ("Quay,200\nMill,100\n,300", [2]),
        ("A,1\nB,2\nNorth total,3\nC,4\nD,5\nSouth total,9\nCompany,12", [2, 5, 6]),
        ("A,1\nB,2\nC,3", []),
        ("Shell,90\nTotal,80\nBP,70", []),
        ("A,4\nB,2\nAll others,1\nAverage,2.3", [3]),
    ],
)
def test_totals_are_found_wherever_they_stand(rows, totals):
    assert [row.entity for row in grid_of(f"Shop,Sales\n{rows}").rows if row.is_total] == totals


def test_a_row_may_give_its_own_unit():
    grid = grid_of("Metric,FY23\nRevenue ($m),2.5\nMargin (%),31")
    assert [(each.value.amount, each.value.unit) for each in grid.observations()] == [
        (Decimal(2_500_000), "USD"),
        (Decimal(31), "%"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating,Votes\nAlba,average,5\nBora,good,9\nCima,poor,3",
        "Film,Takings\nTotal Recall,50\nDawn,20\nDusk,7",
        "College,Fellows\nAll Souls,5\nMerton,20",
    ],
)
def test_a_name_with_a_total_word_is_no_total(text):
    assert not any(row.is_total for row in grid_of(text).rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Town,Height (m)\nOslo,23\nBergen,12", [(23, "m"), (12, "m")]),
        ("Player,Value\nAmes (CM),23\nBoyd (GK),12", [(23, None), (12, None)]),
        ("Player,Fee\nAmes,350k\nBoyd,3.1 m", [(350_000, None), (3_100_000, None)]),
        ("Team,Revenue ($)\nAuburn (SEC),87\nTexas (Big 12),121", [(87, "USD"), (121, "USD")]),
        ("Line,2019\nSales,100%\nCosts,60\nProfit,40%", [(100, "%"), (60, "%"), (40, "%")]),
    ],
)
def test_units_come_from_where_people_write_them(text, expected):
    assert [(each.value.amount, each.value.unit) for each in grid_of(text).observations()] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Year,Turnout\n2017 (19th),77%\n2012 (18th),76%", [(2017, None), (2012, None)]),
        ("Month,Sales\nMar 19,5\nFeb 19,6\nJan 19,7", [(2019, 3), (2019, 2), (2019, 1)]),
    ],
)
def test_periods_are_read_as_a_column(text, expected):
    assert [(row.period.year, row.period.month) for row in grid_of(text).rows] == expected


def test_a_column_of_measures_need_not_come_first():
    grid = grid_of("Country,Indicator,Value\nPeru,Exports,5\nPeru,Imports,6\nChile,Exports,7\nChile,Imports,8")
    assert next((each.measure, each.labels) for each in grid.observations()) == ("Exports", ("Peru",))


def test_unit_may_head_business_units():
    assert [row.name for row in grid_of("Unit,Profit\nRetail,5\nOnline,6").rows] == ["Retail", "Online"]


def grid_in_file(tmp_path, text):
    (tmp_path / "table.csv").write_text(text, encoding="utf-8")
    [grid] = grids(read_tables(tmp_path / "table.csv", table_per_file=True).tables[0])
    return grid


def test_a_cell_that_reads_two_ways_stays_text(tmp_path):
    grid = grid_in_file(tmp_path, "Day,Sales\n03/04/2021,5\n04/04/2021,6\n")
    assert grid.columns[0].values[0] == "03/04/2021"
    assert [row.period and row.period.month for row in grid.rows] == [None, 4]
    grid = grid_in_file(tmp_path, 'Shop,Rate,Cost,Sales\nQuay,"1,5",2.5,1.234\nMill,"2,5",3.5,12\n')
    assert grid.columns[3].values[0] == "1.234"
    assert [each.value.amount for each in grid.observations() if each.key == "Sales"] == [12]


@pytest.mark.parametrize(
    ("line", "amount"),
    [
        ("Staff costs,40,30", 40_000),
        ("Interest rate swaps,40,30", 40_000),
        ("Gross margin,400,300", 400_000),
        ("Gross margin,40,30", 40),
        ("6.50% Senior Notes,40,30", 40_000),
        ("As a % of revenue,40,30", 40),
        ("Tax rate,21,20", 21),
        ("Earnings per share,2,1", 2),
        ("Net debt to EBITDA,3,2", 3),
    ],
)
def test_a_statement_gives_its_scale_only_to_amounts(tmp_path, line, amount):
    grid = grid_in_file(tmp_path, f"Results (in thousands)\nLine,2024,2023\nRevenue,900,800\n{line}\n")
    assert grid.measures[0].values[1].amount == amount


@pytest.mark.parametrize(
    "text",
    [
        "Options,Shares,Price\nOutstanding at 1 May,50,3\nGranted,20,4\nOutstanding at 31 May,70,3",
        "Field,Value\nBudget,$900\nTeam size,8",
    ],
)
def test_unlike_rows_are_measures(text):
    assert grid_of(text).rows_are_measures


def test_a_result_is_no_name():
    grid = grid_of("Game,Team,Top scorer\n1,Ayr,Ames (23)\n2,Wick,Ames (31)\n3,Ayr,Boyd (18)")
    assert grid.rows[1].labels[0] == "Wick"


def test_a_currency_above_the_table_is_not_for_its_counts(tmp_path):
    grid = grid_in_file(tmp_path, "Sales (£000)\nShop,Units,Revenue\nQuay,12,40\nMill,13,30\n")
    assert [(c.values[0].amount, c.values[0].unit) for c in grid.measures] == [(12, None), (40_000, "GBP")]
