import re
from pathlib import Path

import openpyxl
import pytest
import yaml

from slotscribe import InputError, Schema, Table, read_tables, write_from_templates

SALES = """shop|team|units|goal|price|margin|rate|Revenue ($m)|opened
Total||1,400|1,350||||14.3|
Quay|Red|1,200|1,000|$4.50|31%|0.856|2.4|25/11/2019
Mill|Red|80|230|$3.00|24%|0.5|11.9|03/04/2021
Dock|Blue|120|120|$2.25|28.5%|n/a|n/a|01/02/2020"""


def rows(table):
    header, *lines = (line.split("|") for line in table.splitlines())
    return [{key: cell for key, cell in zip(header, line, strict=True) if cell} for line in lines]


def written(sentences, table=SALES, schema=None, **more):
    templates = {"sentences": sentences, **more}
    return write_from_templates(templates, read_tables([Table(rows(table))], schema))[0]


def each(sentence, table=SALES, **step):
    return written([{"for": "each", "say": sentence, **step}], table).text


def of_quay(sentence):
    return each(sentence, when="shop = Quay")


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("sum(units)", "1,400"),
        ("sum(units where team = Red)", "1,280"),
        ("SUM(units, goal)", "2,200"),
        ("sum(units, goal)", "2,200"),
        ("sum(price)", "$9.75"),
        ("sum(Revenue ($m))", "14.3"),
        ("sum(units - goal)", "50"),
        ("mean(units)", "466.7"),
        ("mean(goal)", "450"),
        ("mean(price)", "$3.25"),
        ("mean(margin)", "27.8%"),
        ("mean(Revenue ($m))", "7.15"),
        ("count()", "3"),
        ("count(rate)", "2"),
        ("count(units >= goal)", "2"),
        ("count(team = Red and units > mean(units))", "1"),
        ("count(team = Green)", "0"),
        ("max(units)", "1,200"),
        ("min(opened)", "25/11/2019"),
        ("units - goal", "200"),
        ("units + goal - units", "1,000"),
        ("difference(goal, units)", "-200"),
        ("margin - min(margin)", "7 percentage points"),
        ("change(units, goal)", "20%"),
        ("change(sum(units), sum(goal))", "3.7%"),
        ("ratio(units, goal)", "1.2"),
        ("share(units)", "85.7%"),
        ("share(units where team = Red)", "93.8%"),
        ("rank(Revenue ($m))", "2"),
        ("list(shop)", "Quay, Mill and Dock"),
        ("list(team)", "Red and Blue"),
        ("list(shop where units < 500): or", "Mill or Dock"),
        ("list(shop where team = Blue)", "Dock"),
        ("price: whole", "$5"),
        ("price: bare", "4.50"),
        ("units: 2 decimals, EUR", "€1,200.00"),
        ("mean(units): 2 digits", "470"),
        ("units: short, $", "$1.2K"),
        ("Revenue ($m): scaled", "$2.4 million"),
        ("revenue: short", "$2.4M"),
        ("Revenue ($m): full", "$2,400,000"),
        ("Revenue ($m): thousands", "$2,400 thousand"),
        ("Revenue ($m): whole", "2"),
        ("sum(Revenue ($m)): short", "$14.3M"),
        ("sum(Revenue ($m)): billions", "$0.0143 billion"),
        ("rate: percent", "85.6%"),
        ("margin: percent, 1 decimal", "31.0%"),
        ("ratio(goal, units): percent", "83.3%"),
        ("units - goal: signed", "+200"),
        ("goal - units: unsigned", "200"),
        ("count(): words", "three"),
        ("rank(units): ordinal", "1st"),
        ("opened: date", "November 25, 2019"),
        ("opened: day first", "25 November 2019"),
        ("opened: quarter", "Q4"),
        ("opened: weekday", "Monday"),
        ('opened: "MMM y"', "Nov 2019"),
    ],
)
def test_terms(term, expected):
    assert of_quay(f"Is {{{term}}}.") == f"Is {expected}."


def test_links_name_the_operation_and_its_cells():
    text = written([{"highest": "units", "say": "{shop}: {share(units)}, {change(units, goal)}, {price: whole}."}])
    links = [
        (text.text[link.start : link.end], link.entity, link.operation, [(c.entity, c.key) for c in link.operands])
        for link in text.cells
    ]
    assert links == [
        ("Quay", 1, None, []),
        ("85.7%", None, "share", [(1, "units"), (1, "units"), (2, "units"), (3, "units")]),
        ("20%", None, "change", [(1, "units"), (1, "goal")]),
        ("$5", 1, None, []),
    ]


def test_a_word_for_the_sign_takes_the_sign_from_the_number():
    assert each("{shop} was {change(units, goal)} {units - goal: above|below} goal.") == (
        "Quay was 20% above goal. Mill was 65.2% below goal."
    )
    assert each("{shop} {units - goal: beat|missed|met} it.") == "Quay beat it. Mill missed it. Dock met it."
    assert each("{gain: made|lost} {gain}.", "gain\n(1,200)\n-$75\n▲4%") == "Lost 1,200. Lost $75. Made 4%."


def test_a_rule_lists_rows():
    rules = {"best": {"highest": "change(units, goal)", "top": 2, "list": "{shop} with {units}"}}
    assert written(["Best were <best>."], rules=rules).text == "Best were Quay with 1,200 and Dock with 120."
    assert written(["Hi[ {list(shop where units > 9000)}]."]).text == "Hi."


def test_rows_depend_on_the_outer_loop():
    assert each("{sum(units where team = own.team)}.", **{"as": "own"}) == "1,280. 1,280. 120."


def test_a_totals_row_takes_part_only_by_name():
    assert each("{shop}.") == "Quay. Mill. Dock."
    assert each("{shop}.", highest="units") == "Quay."
    assert each("{shop} {units}.", when="shop = total") == "Total 1,400."


@pytest.mark.parametrize(
    ("cells", "order"),
    [
        ("(1,200)|-$75|40|n/a", [2, 1, 0]),
        ("$815K|$2.43M|$9,000", [1, 0, 2]),
        ("1.200|13.450|4,5", [1, 0, 2]),
        ("900 g|1.2 kg", [1, 0]),
        ("03/04/2021|25/03/2021", [0, 1]),
        ("Q4 '18|Q1 '19", [1, 0]),
        ("2019|2020 (projected)|2018*", [1, 0, 2]),
        ("9:05|35:21", [1, 0]),
    ],
)
def test_cells_are_ordered_as_people_write_them(cells, order):
    cells = cells.split("|")
    table = "\n".join(["shop|x", *(f"S{at}|{cell}" for at, cell in enumerate(cells))])
    assert each("{shop}", table, highest="x", top="all").split() == [f"S{at}" for at in order]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("Revenue ($m) > 5", "Mill"),
        ("Revenue ($m) > $5M", "Mill"),
        ("Revenue ($m) = 2.4", "Quay"),
        ("opened > 2020", "Mill"),
        ("opened = April 2021", "Mill"),
        ("opened < 02/02/2020", "Quay Dock"),
        ("units = max(units)", "Quay"),
        ("units - goal", "Quay Mill"),
        ("change(units, goal) <= -50%", "Mill"),
        ("rank(units) = 2", "Dock"),
    ],
)
def test_conditions(condition, expected):
    assert each("{shop}", when=condition) == expected


def test_results_take_the_marks_of_their_cells_or_of_the_locale():
    table = "Ort|Umsatz|Tag\nKiel|1.200,5|05.03.2024\nUlm|13.450|06.03.2024"
    assert written(["{sum(Umsatz)}"], table).text == "14.650,5"
    assert written(["{list(Ort)}, {min(Tag): date}"], table, locale="de").text == "Kiel und Ulm, 5. März 2024"


def test_a_column_may_look_like_a_calculation():
    table = "sum(x)|a - b|Note: text|c\n7|8|hi|2"
    assert written(["{sum(x)} {a - b} {Note: text} {c - a - b} {a - b: signed}"], table).text == "7 8 hi -6 +8"


def test_a_zero_divisor_leaves_the_sentence_out():
    assert written(["Up {change(a, b)}.", "Done."], "a|b\n5|0").text == "Done."


def test_a_small_change_is_not_rounded_away():
    assert written(["{change(a, b): up|down} {change(a, b)}."], "a|b\n99999|100000").text == "Down 0.001%."


@pytest.mark.parametrize(
    ("sentence", "cell", "expected"),
    [
        ("See a/an {x} shop.", "Ukrainian", "See a Ukrainian shop."),
        ("By {x}.", "Acme Inc.", "By Acme Inc."),
        ("By {x} [{if x = no}too].", "Acme Inc.", "By Acme Inc."),
        ("By {x}, too.", "Acme Inc.", "By Acme Inc., too."),
        ("By {x}.", "Yahoo!", "By Yahoo!"),
        ("After {x}, it shut.", "a flood.", "After a flood, it shut."),
        ("After {x} it shut.", "a flood.", "After a flood it shut."),
        ("In {x}.", "Oban,", "In Oban."),
        ("In the {x}.", "The Hague", "In The Hague."),
        ("In {x}'s yard.", "McDonald's", "In McDonald's yard."),
        ('Read "{x}" now.', '"Dawn"', 'Read "Dawn" now.'),
        ("After a/an {x}.", "a flood", "After a flood."),
        ("After a {x}.", "an outage", "After an outage."),
        ("In {x}'s yard.", "Levis'", "In Levis' yard."),
        ('It says "{x}".', "Closed.", 'It says "Closed".'),
        ("It says {x}.", '"Closed."', 'It says "Closed."'),
        ('It says "{x}."', '"Closed"', 'It says "Closed".'),
        ("Is it {x}?", "Yahoo!", "Is it Yahoo!?"),
        ("For ${x}m.", "(300.5)", "For -$300.5m."),
        ("For ${x}.", "$40", "For $40."),
        ("For ${x}.", "-40", "For -$40."),
        ("For ${x} million.", "$2.4M", "For $2.4M."),
        ("For {x}%.", "31%", "For 31%."),
        ("For {x} percent.", "31%", "For 31%."),
        ("For {x} kg.", "12 kg", "For 12 kg."),
        ("For {x} kg.", "12.5", "For 12.5 kg."),
        ("In {x}, [{if x = no}too].", "Oban", "In Oban."),
        ("[{if x = no}Now], see {x}.", "Oban", "See Oban."),
    ],
)
def test_joins(sentence, cell, expected):
    text = written([sentence], f"x\n{cell}")
    assert text.text == expected
    [link] = text.cells
    assert text.text[link.start : link.end].strip("-$") in cell


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("{sum(shop)}", r"cannot compute sum\(shop\): 'Quay' \(shop\) is not a number"),
        ("{sum(price, margin)}", "it mixes % and USD"),
        ("{average(units)}", "did you mean mean"),
        ("{sum(unitz)}", "did you mean 'units'"),
        ("{units-goal}", "write units - goal"),
        ("{units / goal}", r"write ratio\(units, goal\)"),
        ("{units * 2}", "there is no product"),
        ("{units - 100}", "not fixed numbers"),
        ("{change(units)}", r"write it as in change\(new, old\)"),
        ("{units: 2 decimals, whole}", "do not go together"),
        ("{price: EUR}", "cannot take the format"),
        ("{shop: date}", "cannot take the format"),
        ("{shop: up|down}", "has no sign"),
        ("{units: a|b|c|d}", "give words for above, below and at zero"),
        ("{if price > €3}x", "cannot compare"),
        ("{" + "sum(" * 200 + "units" + ")" * 200 + "}", "more than 50 operations"),
    ],
)
def test_faults_are_named(sentence, message):
    with pytest.raises(InputError, match=message):
        of_quay(sentence)


def test_a_sum_needs_grouped_rows():
    with pytest.raises(InputError, match=r"sum\(units\) takes in a table's rows, but each row is a table"):
        write_from_templates({"sentences": ["{sum(units)}"]}, [{"units": 1}, {"units": 2}])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Shop;Sales\nQuay;1.200\nMill;950\nSumme;2.150\n", "Quay led with 1.200 of 2.150, or 2.150."),
        (
            '(in thousands of dollars),\nShop,Sales\nAll shops,"2,150"\nQuay,"1,200"\nMill,950\n',
            "Quay led with 1,200 of 2,150, or $2.15 million.",
        ),
    ],
)
def test_files_as_people_save_them(tmp_path, content, expected):
    (tmp_path / "t.csv").write_text(content)
    schema = Schema.from_dict({"facts": {"best": {"highest": "Sales"}}})
    step = {"for": "each", "when": "best", "say": "{Shop} led with {Sales} of {sum(Sales)}, or {sum(Sales): scaled}."}
    corpus = read_tables(tmp_path / "t.csv", schema, table_per_file=True)
    assert write_from_templates({"sentences": [step]}, corpus)[0].text == expected


def test_the_example_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "templates.md").read_text(encoding="utf-8")
    table = re.search(r"```csv\n(.*?)```", page, re.S)[1].replace(",", "|")
    templates, expected = re.search(r"## Calculations\s+```yaml(.*?)```.*?```text\n(.*?)\n```", page, re.S).groups()
    assert written(table=table, **yaml.safe_load(templates)).text == expected


def test_a_word_takes_the_sign_of_its_own_number_only():
    table = "old|new\n10|-30"
    assert each("It {old - new: fell|rose} {change(new, old)}.", table) == "It fell 400%."
    assert each("It {new - old: rose|fell}, for {sum(new, old)} in all.", table) == "It fell, for -20 in all."


@pytest.mark.parametrize(
    ("locale", "sentence", "expected"),
    [
        ("de", "{x: scaled, €}", "2,43 Millionen\xa0€"),
        ("fr", "{x: billions, 3 decimals}", "0,002 milliard"),
        ("ja", "{x: scaled}", "2,430,000"),
        ("de", "{n: words}", "2"),
        ("en_GB", "{n: words} {x: scaled}", "Two 2.43 million"),
    ],
)
def test_another_language_gets_no_english_words(locale, sentence, expected):
    assert written([sentence], "x|n\n2430000|2", locale=locale).text == expected


def test_english_ordinals_are_refused_in_another_language():
    with pytest.raises(InputError, match="`ordinal` is English"):
        written(["{n: ordinal}"], "n\n2", locale="de")


def test_a_fact_gets_the_rules_that_it_rests_on():
    schema = Schema.from_dict(
        {
            "derived": {"over": {"difference": ["units", "goal"]}},
            "facts": {"ahead": {"at_least": 0, "of": ["over"]}, "least": {"has": ["ahead"], "lowest": "units"}},
        }
    )
    assert written([{"for": "least", "say": "{shop}"}], schema=schema).text == "Dock"


def test_names_with_commas_are_listed_apart_and_tie():
    table = "name|points\nSmith, J.|5\nLee, K.|5\nBo|3"
    assert written(["{list(name)}."], table).text == "Smith, J.; Lee, K. and Bo."
    assert each("{rank(points)}", table) == "1 1 3"


def test_cells_of_several_scales():
    table = "shop|sales\nQuay|1.2M\nMill|950K\nDock|2.05M"
    assert written(["{sum(sales)}, {min(sales): $}"], table).text == "4.2 million, $950,000"


def test_a_workbook_s_accounting_format_is_said_with_a_minus(tmp_path):
    book = openpyxl.Workbook()
    for row in [("shop", "profit"), ("Quay", -1200), ("Mill", 300)]:
        book.active.append(row)
    book.active["B2"].number_format = "#,##0;(#,##0)"
    book.save(tmp_path / "a.xlsx")
    corpus = read_tables(tmp_path / "a.xlsx", table_per_file=True)
    [text] = write_from_templates({"sentences": ["{list(profit)} make {sum(profit)}."]}, corpus)
    assert text.text == "-1,200 and 300 make -900."
