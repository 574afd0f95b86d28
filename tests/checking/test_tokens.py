import pytest

from slotscribe.checking.text.tokens import canonical, read_number, split
from slotscribe.values.spelling import plain


@pytest.mark.parametrize(
    ("ordinary", "tokenised"),
    [
        ("Green's 6-of-10 didn't help", "Green 's 6 - of - 10 did n't help"),
        ("won 103–100 (1-4 3Pt).", "won 103 - 100 ( 1 - 4 3Pt ) ."),
        ("Dragić’s double-double", "Dragic 's double double"),
    ],
)
def test_both_spellings_give_the_same_tokens(ordinary, tokenised):
    assert split(ordinary) == split(tokenised)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("thirty-four", "34"),
        ("a pair of", "2"),
        ("a dozen", "12"),
        ("one hundred and twenty two", "122"),
        ("two thousand five hundred", "2500"),
        ("1,250.50", "1250.5"),
        ("1.2 million", "1200000"),
        ("-4", "-4"),
    ],
)
def test_numbers(text, value):
    number, end = read_number(split(text), 0)
    assert (plain(number), end) == (value, len(split(text)))


@pytest.mark.parametrize(("one", "other"), [("$4.50", "4.5"), ("Café", "cafe"), ("March 5th, 2024", "2024-03-05")])
def test_equal_values(one, other):
    assert canonical(one) == canonical(other)
