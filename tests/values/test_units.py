import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotscribe.values.units import unit_in
from slotscribe.values.value import Unit

K, M, B = 10**3, 10**6, 10**9


@pytest.mark.parametrize(
    ("header", "name", "scale", "unit"),
    [
        ("Revenue ($m)", "Revenue", M, "USD"),
        ("Revenue, €bn", "Revenue", B, "EUR"),
        ("Revenue [EURm]", "Revenue", M, "EUR"),
        ("Umsatz in Mio. €", "Umsatz", M, "EUR"),
        ("Revenue in dollars (millions)", "Revenue", M, "USD"),
        ("Visitors in millions", "Visitors", M, None),
        ("Visitors (m)", "Visitors", M, None),
        ("Height (m)", "Height", 1, "m"),
        ("Millions of visitors", "visitors", M, None),
        ("Sales in million vehicles", "Sales", M, "vehicles"),
        ("in billion U.S. dollars", "", B, "USD"),
        ("GDP in chained million 2012 Canadian dollars", "GDP", M, "CAD"),
        ("Price in euros per liter", "Price per liter", 1, "EUR"),
        ("Price ($/kg)", "Price per kg", 1, "USD"),
        ("(in thousands, except per share data)", "", K, None),
        ("(Dollars in millions)", "", M, "USD"),
        ("(in thousands of dollars)", "", K, "USD"),
        ("All figures in £m", "", M, "GBP"),
        ("£'000", "", K, "GBP"),
        ("US$000", "", K, "USD"),
        ("Followers in 1,000s", "Followers", K, None),
        ("Units (000s)", "Units", K, None),
        ("Margin %", "Margin", 1, "%"),
        ("Share in percent", "Share", 1, "%"),
        ("% of total", "% of total", 1, "%"),
        ("Percentage of staff", "Percentage of staff", 1, "%"),
        ("Change (pp)", "Change", 1, "pp"),
        ("revenue_m", "revenue", M, None),
        ("height_m", "height", 1, "m"),
        ("Avg wait (s)", "Avg wait", 1, "second"),
        ("Precip (in)", "Precip", 1, "inch"),
        ("weight_kg", "weight", 1, "kg"),
        ("margin_pct", "margin", 1, "%"),
        ("revenue_usd_k", "revenue", K, "USD"),
        ("priceUSD", "price", 1, "USD"),
        ("Temperature (°C)", "Temperature", 1, "°c"),
        ("area (km 2 )", "area", 1, "km²"),
        ("GBP per square foot", "GBP per square foot", 1, "GBP"),
        ("mm", "", 1, "mm"),
        ("km/h", "", 1, "km/h"),
    ],
)
def test_a_header_gives_its_unit(header, name, scale, unit):
    assert unit_in(header) == (name, Unit(scale, unit))


@pytest.mark.parametrize(
    "header",
    [
        *("Year", "Days", "Minutes played", "temp_min", "Temp (min)", "Team B", "Team (B)", "Class M", "Sex (M)"),
        *("Births per 1,000 women", "Deaths per million", "Days to reach 10 million", "Share in total exports"),
        *(
            "Top 1%",
            "(25)%",
            "(1,000)",
            "1,000",
            "Founded (year)",
            "Sales in China",
            "Fiscal year",
            "GB",
            "Price per kg",
        ),
        *("Lee, K.", "Lee, J. M.", "Director (s)", "Cash (in)"),
        *("Thousand Oaks", "Rank in year", "Team (GB)", "Goals in second half", "Raheem Sterling"),
    ],
)
def test_other_headers_are_left_whole(header):
    assert unit_in(header) == (header, Unit())


WORDS = "Sales in of per m M k million millions $ € % USD dollars kg year 000 1,000 ( ) [ ] / _ , ' except 2012 x"


@given(st.lists(st.sampled_from([*WORDS.split(), *[" "] * 20]), max_size=12).map("".join))
def test_any_header_can_be_read(header):
    name, unit = unit_in(header)
    assert unit or name == header
