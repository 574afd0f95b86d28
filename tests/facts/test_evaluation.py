from decimal import Decimal

import pytest

from slotscribe.facts.evaluation import evaluate
from slotscribe.facts.expressions import All, Cell, Change, Comparison, Count, Difference, Mean, Rank, Ratio, Share, Sum
from slotscribe.values.cells import read_cell

TEXTS = ["$40", "10", "-$20", "€5", "0", "31%", "24%", "n/a"]
FORTY, TEN, LOSS, EUROS, ZERO, HIGH, LOW, MISSING = (Cell(index, "x") for index in range(len(TEXTS)))


def fact(expression):
    return evaluate(expression, lambda cell: read_cell(TEXTS[cell.entity]))


@pytest.mark.parametrize(
    ("expression", "amount", "unit"),
    [
        (Sum((FORTY, TEN, LOSS)), "30", "USD"),
        (Mean((FORTY, TEN)), "25", "USD"),
        (Difference(HIGH, LOW), "7", "pp"),
        (Change(TEN, FORTY), "-75", "%"),
        (Change(TEN, LOSS), "150", "%"),
        (Ratio(FORTY, TEN), "4", None),
        (Share(TEN, (FORTY, TEN)), "20", "%"),
        (Count((Comparison(FORTY, ">", TEN), Comparison(LOSS, ">", TEN), ZERO, MISSING)), "2", None),
        (Rank(TEN, (FORTY, TEN, LOSS)), "2", None),
        (Rank(LOSS, (FORTY, TEN), highest_first=False), "1", None),
    ],
)
def test_amounts(expression, amount, unit):
    value = fact(expression).value
    assert (value.amount, value.unit) == (Decimal(amount), unit)


@pytest.mark.parametrize(
    "expression", [Sum((FORTY, EUROS)), Sum((FORTY, MISSING)), Change(TEN, ZERO), All((Comparison(MISSING, "<", TEN),))]
)
def test_what_cannot_be_computed_has_no_value(expression):
    assert fact(expression).value is None


def test_a_share_reads_its_part_and_then_the_whole():
    assert fact(Share(TEN, (FORTY, TEN))).cells == (TEN, FORTY, TEN)
