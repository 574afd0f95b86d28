"""Every expected figure here was worked out from the table's text, apart from the evaluator."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import InputError, describe, read_tables

SALES = """Region,Q1 revenue ($),Q2 revenue ($),Customers,Margin
North,1200,1500,48,31%
South,800,720,35,24%
East,950,1140,41,28%
West,400,640,16,35%"""


@pytest.fixture
def saved(tmp_path):
    def save(table, name="table.csv"):
        (tmp_path / name).write_text(table + "\n", encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def told(saved):
    return lambda table, **options: describe(saved(table.replace(" / ", "\n")), **options)[0].text


def test_a_sales_table_reads_as_a_person_would_tell_it(told):
    assert told(SALES) == (
        "Total revenue rose 19.4% to $4,000 in Q2, from $3,350 in Q1. North had the highest revenue in Q2, at $1,500, "
        "followed by East ($1,140) and South ($720). West had the lowest revenue in Q2, at $640. North accounted for "
        "37.5% of total revenue in Q2. Revenue for West rose 60% from Q1 to Q2, the largest percentage increase. "
        "Revenue for South fell 10% from Q1 to Q2, the only decrease. North had the most customers, at 48, and West "
        "the fewest, at 16. The margin ranged from 24% for South to 35% for West."
    )


def test_links_name_their_operation_and_cells(saved):
    [written] = describe(saved(SALES))
    links = {written.text[link.start : link.end]: link for link in written.cells}
    q1, q2 = ([(row, f"{quarter} revenue ($)") for row in range(4)] for quarter in ("Q1", "Q2"))

    def read(words):
        return links[words].operation, [(cell.entity, cell.key) for cell in links[words].operands]

    assert read("$4,000") == ("sum", q2)
    assert read("19.4%") == ("change", q2 + q1)
    assert read("60%") == ("change", [q2[3], q1[3]])
    assert read("37.5%") == ("share", [q2[0], *q2])
    assert (links["$720"].operation, links["$720"].entity, links["$720"].key) == (None, *q2[1])


@pytest.mark.parametrize(
    "table",
    [
        "Shop,Sales 2023,Sales 2024 / Quay,50,60 / Mill,70,63 / Dock,10,30",
        "year,shop,sales / 2024,Quay,60 / 2023,Mill,70 / 2023,Quay,50 / 2024,Mill,63 / 2023,Dock,10 / 2024,Dock,30",
        "Sales by shop / Year,Quay,Mill,Dock / 2024,60,63,30 / 2023,50,70,10",
        "Shop,2023,2024 / Quay,50,60 / Mill,70,63 / Dock,10,30 / Total sales,130,153",
    ],
)
def test_the_layout_makes_no_difference(told, table):
    text = told(table)
    assert "Total sales rose 17.7% to 153 in 2024, from 130 in 2023." in text
    assert "Mill had the highest sales in 2024, at 63, followed by Quay (60) and Dock (30)." in text
    assert "Sales for Dock rose 200%" in text


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("Year,Members / 2020,410 / 2021,455 / 2022,520 / 2023,495", ["fell 4.8% to 495", "peaked at 520 in 2022"]),
        ("Year,Sales / 2020,1 / 2021,5 / 2022,5 / 2023,2", ["peaked at 5 in both 2021 and 2022"]),
        ("Year,Sales / 2020,10 / 2021,20 / 2022,30 / 2023,40", ["grew every year, from 10 to 40"]),
        ("Year,Churn rate / 2022,4.5% / 2023,3%", ["fell 1.5 percentage points to 3%"]),
        ("Month,Sales / Nov,4 / Dec,8 / Jan,6", ["6 in January, down 25% from 8 in December", "came to 18"]),
        ("Week,Signups / 1,100 / 2,110", ["rose 10% to 110 in week 2"]),
        ("Year,Revenue ($m) / 2022,5 / 2023,6 / 2024F,9", ["to $6 million in 2023", "forecast at $9 million in 2024"]),
        ("Year,Users / 2017,5 / 2018,6 / 2019*,9", ["is put at 9 in 2019"]),
        ("Year,Users / 2017,5 / 2018,6 / 2150,9", ["is put at 9 in 2150"]),
        ("Month,Sales,Type / May,5,Actual / June,6,Actual / July,9,Forecast", ["are forecast at 9 in July"]),
        ("Team,Points / Ashby,22 / Colne,22 / Deal,4", ["Ashby and Colne tie for the most points, at 22 each"]),
        ("Shop,Sales / Total,350 / Quay,200 / Mill,100 / Dock,50", ["Quay has the highest", "are 350", "57.1%"]),
        ("Brand,Sales / Other,90 / Alba,50 / Bora,30 / Cima,10", ["Apart from “Other”, Alba has the highest sales"]),
        ("Shop,Sales / Quay,20 / Mill, / Dock,5 / Lane,9", ["three shops with a figure", "gives no figure for Mill"]),
        (
            "Rep,Team,Deals / Ames,Red,12 / Boyd,Red,8 / Cruz,Blue,15 / Dunn,Blue,9",
            ["By team, Blue has the most deals, at 24"],
        ),
        ("Team,Budget,Spend / Red,100,110 / Blue,200,220 / Gold,100,90", ["at 420, is 5% above the total budget"]),
        ("Line item,Budget,Actual / Revenue,500,520 / Costs,400,380", ["Costs were 380, 5% below the budget of 400"]),
        ("Metric,2023,2024F / Revenue,500,520 / Costs,400,380", ["in 2023 was 500", "is forecast at 520 in 2024"]),
        ("Driver,Time / Boyd,1:22.901 / Ames,1:22.619 / Cruz,1:23.450", ["Ames has the shortest time, at 1:22.619"]),
        ("Metric,FY23,FY24 / Headcount,31,38 / Revenue,500,640", ["Revenue was 640 in FY2024, up 28%", "22.6% to 38"]),
        ("Store,Revenue,Orders / Quay,$12400,310", ["For Quay, revenue is $12,400 and the number of orders is 310."]),
        ("response_time_ms / 120 / 90 / 330", ["The response time averages 180 ms", "from 90 ms to 330 ms"]),
        ("Task,Owner / Plan,Ann / Book,Bo / Order,Ann / Send,Ann", ["four tasks", "owner is Ann, with three tasks"]),
        ("Town,Population / Alba,12345678 / Bora,9870000 / Cima,5000", ["12.3 million", "9.87 million", "5,000"]),
        ('Town,Sales / "Jackson, TN",60 / "Salem, OR",90', ["90 for Salem, OR, compared with 60 for Jackson, TN"]),
        (
            "KPI,This month,Last month,Target / Revenue,$840,$800,$1000 / Leads,90,100,75",
            ["$840 this month, up 5% from $800 last month and 16% below the target of $1,000", "20% above the target"],
        ),
        ("Team,Budget,Spend / Red,100,110 / Blue,200,250 / Gold,100,90", ["for Blue (by 25%) and for Red (by 10%)"]),
        (
            "Month,Actual,Forecast / Jan,100,90 / Feb,110,110 / Mar,,130",
            ["From January to February, the total actual amount, at 210, was 5% above", "forecast is 130 for March"],
        ),
        ("Shop,Jan,Feb,Mar,YTD / Quay,10,20,30,60 / Mill,5,5,20,30", ["50 in March, up 100% from 25", "came to 90"]),
        ("Headcount by office / Team,Leeds,York,Total / Red,4,3,7 / Blue,20,1,21", ["24 for Leeds and 4 for York"]),
        (
            "Region,Product,Year,Sales / North,Lamp,2023,1 / North,Desk,2023,1 / South,Lamp,2023,1 / South,Desk,2023,1"
            " / North,Lamp,2024,5 / North,Desk,2024,6 / South,Lamp,2024,7 / South,Desk,2024,1",
            ["North had the highest total sales in 2024, at 11", "Lamp had the highest total sales in 2024, at 12"],
        ),
        (
            "Date,Calls / 2024-07-13,10 / 2024-07-14,40 / 2024-07-15,20 / 2024-07-16,30",
            ["from 13 July 2024 to 16 July 2024 came to 100", "from 10 on 13 July to 40 on 14 July"],
        ),
        ("Name,Mon,Tue,Wed / Ana,8,8,5 / Ben,9,9,9", ["9 for Ben, compared with 7 for Ana"]),
        (
            "Grant,Number of shares / Outstanding at 30 June 2023,200 / Granted,80 / Exercised,(30)"
            " / Outstanding at 30 June 2024,250",
            ["outstanding was 250 on June 30, 2024, up 25% from 200", "80 for “Granted” and -30 for “Exercised”"],
        ),
        (
            "($ in thousands),2024,2023 / Rent,2400,2000 / Wages,9600,8000 / Fuel,1988,500 / Total costs,13988,10500",
            ["$14.0 million in 2024, up 33.2% from $10.5 million", "Wages accounted for 68.6% of total costs"],
        ),
        ("Date,Opponent,Result / 1 May,Ayr,W 2-1 / 8 May,Wick,L 0-1 / 9 May,Oban,W 3-0", ["two wins and one loss"]),
        ("Team,W,D,L,Pts / Ayr,3,1,0,10 / Wick,1,0,3,3", ["The number of wins is 3 for Ayr"]),
        ("Place,Player,To par / 1,Ames,-7 / 2,Boyd,-5 / 3,Cruz,2", ["Ames has the lowest"]),
        ("Year,Sales / 18/19,120 / 17/18,100 / 16/17,90", ["120 in 18/19, up 20% from 100 in 17/18"]),
        ("Month,Sales / 2024-01-01,40 / 2024-02-01,50 / 2024-03-01,60", ["60 in March 2024, up 20% from 50 in Feb"]),
        ("Year,Margin / 2023,0.35 / 2024,0.3", ["fell by 0.05 to 0.3"]),
        ("Shop,Sales / Quay,$90 / " + " / ".join(f"{n * 3},{ord(n) - 60}" for n in "ABCDEFGH"), ["sales, at $90"]),
        ("Currency,Rate to USD / EUR,1.08 / GBP,1.27 / CHF,1.13", ["GBP has the highest rate to USD, at 1.27"]),
    ],
)
def test_it_says_what_the_table_shows(told, table, said):
    text = told(table)
    assert [words for words in said if words not in text] == [], text


@pytest.mark.parametrize(
    ("table", "unsaid"),
    [
        ("Item,Unit price / Lamp,$40 / Desk,$310 / Chair,$85", "total|account"),
        ("Item,unit_cost / Lamp,40 / Desk,310 / Chair,85", "total|account|_"),
        ("Town,Temperature / Oban,11 / Wick,9 / Ayr,13", "total|account|times"),
        ("Region,Margin / North,31% / South,24% / East,28% / West,20%", "total|average"),
        ("Item,Zorbs / Lamp,40 / Desk,310 / Chair,85", "total"),
        ("Month,Headcount / Jan,8 / Feb,9 / Mar,11", "total"),
        ("Average sales per store / Region,Sales / North,30 / South,20 / East,10", "total"),
        ("Country,Exports / World,90 / Peru,20 / Chile,10", "total"),
        ("Year,Profit / 2022,-5 / 2023,10", "%|rose"),
        ("Year,Sales / 2022,0 / 2023,10", "%"),
        ("Year,Temperature (°C) / 2022,10 / 2023,12", "%"),
        ("Colour,Sales / Red,5 / Green,9 / Blue,12", "rose|fell|up |peak"),
        ("Item,Price / Lamp,€40 / Desk,$310 / Chair,£20", "highest|lowest|total"),
        ("Order ID,Zip,Amount / 1001,02134,5 / 1002,90210,7 / 1003,10001,9", "3,006|102,345|90,210"),
        ("Year,Sales / 2015,1 / 2018,2 / 2019,3 / 2023,4", "every year"),
        ("Period,Sales / Q1 2023,5 / Q2 2023,6 / Q3 2023,7 / Q4 2023,8 / 2023,26", "26 in|225%"),
        ("Year,Payments / 2020,90 / 2021,60 / 2022,30 / Thereafter,10", "fell|down"),
        ("Shop,Sales 2023,Sales 2024 / Quay,50,60 / Mill,,63 / Dock,10,30", "[Tt]otal sales rose"),
        ("Year,Price / 2014,20 / 2015,25 / 2016,31 / 2018,26 / 2019,30", "followed a fall"),
        ("Year,Total exports,Total imports,Balance / 2023,9,7,2 / 2024,12,8,4", "accounted|for Total"),
        ("Song,Order / Torn,7 / Run,2 / Home,11", "[Tt]otal|highest"),
        ("Field,Value / Budget,$900 / Spent,$400 / Team size,8", r"total|highest|\$8"),
        ("Team,Points,Goal difference / Ayr,23,13 / Wick,16,9 / Oban,11,5", "above|below"),
        ("Shop,Sales / \x1b[32mQuay\x1b[0m,5 / Mill,6", "\x1b"),
        ("Cost,Clicks,Price / 120,31,4 / 80,22,3 / 45,17,2 / 245,70,3", "490"),
        ("Year,Wins / 2022,1 / 2023,5", "%"),
        ("Month,2023,2024 / Jan,5,6 / Feb,7,8 / Mar,9,", "gives no"),
        ("Name,Sales,2021 / 2021,0,0 / North,0,0", "both  "),
    ],
)
def test_it_says_nothing_silly(told, table, unsaid):
    assert not re.search(unsaid, text := told(table, words=300)), text


def test_transactions_are_totalled_and_grouped():
    rows = [
        {
            "order_id": 1000 + n,
            "date": f"2024-{1 + n % 3:02}-{13 + n % 11}",
            "region": "NSE"[n % 7 % 3] * 2,
            "amount": n,
        }
        for n in range(1, 301)
    ]
    [written] = describe(rows)
    by_region = {name: sum(row["amount"] for row in rows if row["region"] == name) for name in ("NN", "SS", "EE")}
    assert "lists 300 orders, from 13 January 2024 to 23 March 2024" in written.text
    assert f"The total amount was {300 * 301 // 2:,}" in written.text
    assert f"NN had the highest total amount, at {by_region['NN']:,}" in written.text


def test_an_order_total_is_summed_and_its_price_is_not():
    rows = [{"order": f"A{n}", "quantity": n, "unit price": 3 + n % 2, "total": n * (3 + n % 2)} for n in range(1, 41)]
    [written] = describe(rows, words=200)
    assert f"The total order value is {sum(row['total'] for row in rows):,}" in written.text
    assert "total unit price" not in written.text


def test_words_set_the_length(told):
    table = "Town,Sales / " + " / ".join(f"Town{chr(65 + n)},{500 - 7 * n}" for n in range(26))
    for words in (12, 30, 60, 100):
        assert 0.6 * words <= len(told(table, words=words).split()) <= words
    assert told(table, words=1) == "TownA has the highest sales, at 500."
    with pytest.raises(InputError, match="above 0"):
        told(table, words=0)


CELLS = st.one_of(st.integers(-50, 1500).map(str), st.sampled_from(["", "0", "5%", "$2.5M", "n/a", "Total", "1:02.5"]))
LABELS = st.sampled_from(["North", "South", "Other", "Total", "", "2021", "2022", "2023*", "Q1", "May"])
HEADERS = st.sampled_from(["Sales", "Sales 2022", "Sales 2023", "2021", "2024F", "Budget", "Price", "Total", "Time"])


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.data(), st.lists(HEADERS, max_size=4, unique=True), st.sampled_from([None, 5, 400]))
def test_any_table_gives_whole_sentences_with_every_figure_linked(data, headers, words):
    row = st.fixed_dictionaries({"Name": LABELS, **dict.fromkeys(headers, CELLS)})
    rows = data.draw(st.lists(row.filter(lambda row: any(row.values())), min_size=1, max_size=7))
    [written] = describe(rows, words=words)
    rest = written.text
    for link in reversed(written.cells):
        rest = rest[: link.start] + "x" + rest[link.end :]
    assert rest.endswith((".", "x"))
    assert not re.search(r"\d|  | ,|None|(up|down|rose|fell) -", re.sub(r"“\d+”|\b20\d\dF?\b|\bQ1\b", "x", rest)), (
        written.text
    )


def test_the_command_prints_a_text_for_a_file_or_each_group(cli, saved):
    file = saved("Week,Shop,Units\n9,Quay,120\n9,Mill,80\n10,Quay,60\n10,Mill,90")
    assert cli("describe", file).out.startswith("The total number of units fell 25% to 150 in week 10, from 200")
    first, second = cli("describe", file, "--group", "Week").out.split("\n\n")
    assert "120 for Quay" in first
    assert "90 for Mill" in second
    assert describe(read_tables(file)) == describe(file)


def test_the_outputs(cli, saved, tmp_path):
    file = saved("Shop,Units\n<b>Quay</b>,120\n[Mill](x),80\nDock,5")
    for suffix in ("txt", "md", "jsonl", "html"):
        assert cli("describe", file, "-o", tmp_path / f"out.{suffix}").status == 0
    row = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8"))
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == row["text"] + "\n"
    assert {"sum", "share", "count"} <= {link["operation"] for link in row["cells"]}
    assert r"\<b\>Quay\</b\>" in (tmp_path / "out.md").read_text(encoding="utf-8")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Quay" in page
    assert re.search(r'<mark class="supported"[^>]* title="sum of 3 cells"[^>]*>205</mark>', page)
    assert "descriptions are written to" in cli("describe", file, "-o", tmp_path / "out.pdf").err


def test_dates_that_read_two_ways_are_refused_only_where_they_matter(told):
    with pytest.raises(InputError, match="03/04/2021"):
        told("Date,Sales / 03/04/2021,5 / 04/05/2021,6")
    assert "6 for Mill" in told("Shop,Opened,Sales / Quay,03/04/2021,5 / Mill,04/05/2021,6")
