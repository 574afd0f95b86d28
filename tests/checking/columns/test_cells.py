import pytest

from slotscribe import Schema
from slotscribe.checking.columns.extractor import ColumnExtractor
from slotscribe.tables.table import Table

KEYS = [
    "Product",
    "Units sold",
    "Price ($)",
    "Region",
    "Weight",
    "In stock",
    "2023 revenue",
    "2024 revenue",
    "Launched",
    "Margin",
]
ROWS = [
    dict(zip(KEYS, row, strict=True))
    for row in [
        ["Widget", "1200", "4.50", "North", "12 kg", "yes", "$1,254,000", "$1,400,000", "2024-03-05", "0.45"],
        ["Gadget Pro", "340", "19.99", "South", "3 kg", "no", "$80,000", "$95,500", "2023-11-20", "0.3"],
    ]
]
OK, WRONG, UNSURE = "supported", "contradicted", "unverifiable"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Widget sold 1,200 units at a price of $4.5.", [("1,200", 0, "Units sold", OK), ("4.5", 0, "Price ($)", OK)]),
        ("Gadget did well. It sold 430 units.", [("430", 1, "Units sold", WRONG)]),
        ("Widget sold 1200 units and Gadget Pro 340.", [("1200", 0, "Units sold", OK), ("340", 1, "Units sold", OK)]),
        (
            "Widget and Gadget sold 1200 and 340 units, respectively.",
            [("1200", 0, "Units sold", OK), ("340", 1, "Units sold", OK)],
        ),
        ("Widget's 2023 revenue was $1.25 million.", [("1.25 million", 0, "2023 revenue", OK)]),
        ("Widget had revenue of $1.25 million in 2024.", [("1.25 million", 0, "2024 revenue", WRONG)]),
        ("Widget has a margin of 45%.", [("45", 0, "Margin", OK)]),
        ("Widget sold more than 1,000 units.", [("1,000", 0, "Units sold", OK)]),
        ("Gadget Pro sold more than 340 units.", [("340", 1, "Units sold", WRONG)]),
        ("Gadget Pro weighs 5 kg.", [("5", 1, "Weight", WRONG)]),
        ("Gadget Pro is not in stock.", [("not in stock", 1, "In stock", OK)]),
        ("Gadget Pro does best in the North.", [("North", 1, "Region", WRONG)]),
        ("Widget's region is East.", [("East", 0, "Region", WRONG)]),
        ("Widget launched on 5 March 2024.", [("5 March 2024", 0, "Launched", OK)]),
        ("Widget launched on March 6th.", [("March 6th", 0, "Launched", WRONG)]),
        ("Widget is old. Gizmo sold 40 units.", [("40", None, None, UNSURE)]),
        ("Widget is old. The gizmo sold 40 units.", [("40", None, None, UNSURE)]),
        ("Widget's revenue grew 12%.", [("grew", None, None, OK), ("12", None, None, OK)]),
        ("Widget and Gadget sold a total of 1,540 units.", [("1,540", None, None, OK)]),
    ],
)
def test_claims(claims_in, text, expected):
    assert claims_in(ROWS, text, joined=True) == expected


def test_a_schema_adds_words_aliases_facts_and_cues(claims_in):
    schema = Schema.from_dict(
        {
            "entities": {"product": {"name": "Product"}},
            "aliases": {"Gadget Pro": ["the big one"]},
            "words": {"Units sold": ["shipped"]},
            "facts": {"best seller": {"highest": "Units sold", "phrases": ["best seller"]}},
            "off_table": {"plans": {"scope": "rest", "phrases": ["hopes"]}},
        }
    )
    text = "The big one shipped 340 and was the best-seller. Widget hopes for 1200 units."
    assert claims_in(ROWS, text, joined=True, schema=schema) == [
        ("340", 1, "Units sold", OK),
        ("best-seller", 1, "best seller", WRONG),
        ("1200", None, None, UNSURE),
    ]


def test_the_scores_read_a_wrong_number_as_they_read_a_right_one():
    def extracted(first, second):
        rows = [{"Region": "North", "Q1 sales": first, "Q2 sales": second}, {"Region": "South", "Q1 sales": "8"}]
        tables = [Table(rows)]
        [claims] = ColumnExtractor(tables, Schema()).extract(
            tables, ["North sold well, with sales of 12. South had 8 in Q1."]
        )
        return [(claim.entity, claim.key, claim.value) for claim in claims]

    assert extracted("12", "30") == extracted("30", "12") == extracted("5", "6")
    assert (1, "Q1 sales", "8") in extracted("12", "30")
