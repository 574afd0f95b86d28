"""What each column holds: labels, periods, ids or measures, and in which unit."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from slotscribe.values.cells import NO_UNIT, read_cell
from slotscribe.values.conventions import USUAL, Convention
from slotscribe.values.footnotes import without_marks
from slotscribe.values.periods import find_periods, read_period, read_periods
from slotscribe.values.units import unit_in
from slotscribe.values.value import Duration, Period, Quantity, Time, Unit, Value
from slotscribe.values.vocabulary import CURRENCIES, MEASURES, NEVER_SCALED

from .grid import Column, Role, joined

_CALENDAR = re.compile(r"\b(years?|yr|fy|seasons?|dates?|periods?|months?|quarters?|jahr|ann[ée]e|año)\b")
_EVENT = re.compile(
    r"\b(founded|opened|built|born|established|est|since|released?|joined|launched|elected|started|ended|died|from|to)$"
)
_ID = re.compile(
    r"^(#|no|nr|num|number|index|idx|row|rank(ing)?|pos(ition)?|place|round|week|wk|day|hour|month|quarter|game|match"
    r"|episode|season|stage|lane|seed|pick|order|invoice|ticket|store|shop|branch|room|account|version|grade|age|grid"
    r"|division|tier|notes?|jersey|n|n degree|year)$|^(no|nr|n|#) (in|overall|on)\b"
    r"|\b(id|uuid|code|zip|zipcode|postcode|plz|phone|tel|fax|sku|isbn|ean|upc|ref|timestamp|no|nr|pick|#)$"
    r"|\b(order|invoice|episode|car|bib|works|fleet|flight|train|route|account|phone"
    r"|serial|part|item|customer|employee|ticket|week|store|house|model) num(ber)?$"
)
# These name a row only from the first column: elsewhere "Age" and "Number" are measured.
_ID_IF_FIRST = re.compile(r"^(number|num|age|grade|index|store|shop|branch|room|account|hour|day|ticket|year)$")
_ONLY_LEAD = re.compile(
    r"(?:for )?(?:the )?(?:fiscal )?(?:years?|\w+ (?:months|weeks)|quarters?) end(?:ed|ing)\W*|as (?:of|at)", re.I
)
_NUMBERING = re.compile(r"\b(?:n|no|nr|num|number|order|episode|seq)\b(?! of)")
_SERIAL = re.compile(r"\b(?:series|channel|draw|volume|issue|chapter|track|level|floor|cycle|edition|sprint|number)$")
_BOUND = re.compile(r"(?:\b(?:than|over|under|above|below|up to)|\d ?[-–] ?[\d,]+(?: U\.?S\.?)?)$", re.I)
_YEAR = re.compile(r"(?:1[6-9]|2[01])\d\d\W*")
_QUALIFIED = re.compile(r"(.{0,12}\d\d) ?(?:\([^()]{1,20}\)|ytd)\W*", re.I)
_DATE_LEAD = re.compile(
    r"\b(?:(?:for|as)\s+(?:of|at|the)\s+)?(?:(?:fiscal|financial|calendar)\s+)?"
    r"(?:years?[\s-]+(?:end(?:ed|ing)?\s+)?)?(?:in\s+|at\s+|on\s+)?$",
    re.I,
)


@lru_cache(maxsize=16384)
def plain_words(header: str) -> str:
    """`orderId` and `Order_ID` as "order id"."""
    return " ".join(re.findall(r"[^\W_]+|[#%]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()))


@lru_cache(maxsize=16384)
def read_heading(text: str) -> tuple[str, Period | None, Unit]:
    """A header cell or a row's label as its name, its period and its unit. Two periods stay in the name."""
    if whole := read_period(text):
        return "", whole, Unit()
    if _ONLY_LEAD.fullmatch(text):
        return "", None, Unit()
    name, unit = unit_in(text)
    if unit.name in CURRENCIES and _BOUND.search(name) and not find_periods(name):
        return text, None, Unit()  # "Less than 1,000 U.S. dollars" is a bracket, and no unit.
    name, unit = (without_marks(name) or name, unit) if unit else unit_in(without_marks(text) or text)
    spaced = name.replace("_", " ")
    if "=" in name or len(found := find_periods(spaced)) != 1:  # An index's base year is no period.
        return name, None, unit
    start, end, period = found[0]
    rest = f"{_DATE_LEAD.sub('', spaced[:start])} {spaced[end:]}".replace("( )", "")
    return " ".join(rest.split()).strip(" ,:;-–"), period, unit


def read_header(key: str, levels: Sequence[str]) -> Column:
    column = Column(key, (), None, Unit())
    for level in levels:
        name, period, unit = read_heading(level)
        # "(Shares in thousands)" under "Number of shares" gives only a unit.
        is_said = name in column.names or (unit and name.lower() in column.name.lower().split())
        column.names += (name,) if name and not is_said else ()
        column.period, column.unit = joined(period, column.period), either(unit, column.unit)
    if len(column.names) > 1 and (period := read_period(column.name)):  # "First" above "Quarter"
        column.names, column.period = (), joined(period, column.period)
    return column


def either(near: Unit, far: Unit) -> Unit:
    """The unit stated nearer to a cell, completed by one stated farther off."""
    if near.name in NEVER_SCALED or (near.name and near.name not in CURRENCIES and far.name in CURRENCIES):
        return near
    return Unit(near.scale if near.scale > 1 else far.scale, near.name or far.name)


def read_figure(text: str, unit: Unit, convention: Convention) -> Value | None:
    """Among numbers, "7.9 (10th)" is 7.9."""
    value = read_cell(text, unit, convention)
    if isinstance(value, str) and text.endswith(")"):
        bare = read_cell(text.partition(" (")[0], unit, convention)
        return bare if isinstance(bare, Quantity) else value
    return value


def classify(column: Column, cells: dict[int, str], is_first: bool, convention: Convention = USUAL) -> None:
    """Set the role, and the values of all but a measure, whose rows may have units of their own."""
    values = {text: read_cell(text, NO_UNIT, convention) for text in set(cells.values())}
    if is_first or _CALENDAR.search(plain_words(column.name)):
        values |= {text: period for text in values if (period := _qualified_period(text))}
    if _CALENDAR.search(plain_words(column.name)) and all(isinstance(value, str | None) for value in values.values()):
        # "18/19" is a season only beside others.
        values |= {text: period for text, period in zip(values, read_periods(list(values)), strict=True) if period}
    read = {entity: value for entity, text in cells.items() if (value := values[text])}
    column.role = _role(column, read, cells, is_first)
    if column.role == "period":
        periods = read_periods([cells[entity] for entity in read], None if convention == USUAL else convention)
        for (entity, value), period in zip(read.items(), periods, strict=True):
            column.values[entity] = period or (value if isinstance(value, Period | Time) else cells[entity])
    elif column.role == "id":
        column.values = read
    elif column.role == "label":
        column.values = {entity: cells[entity] for entity in read}


def _qualified_period(text: str) -> Period | None:
    """ "2017 (19th)" or "2024 YTD"."""
    match = None if text[-1:].isdecimal() else _QUALIFIED.fullmatch(text)
    return read_period(match[1]) if match else None


def _role(column: Column, read: dict[int, Value], cells: dict[int, str], is_first: bool) -> Role:
    name = plain_words(column.names[-1]) if column.names else ""
    numbers = {entity: value for entity, value in read.items() if isinstance(value, (Quantity, Duration))}
    dated = sum(isinstance(value, (Period, Time)) for value in read.values())
    years = sum(1 for entity in numbers if _YEAR.fullmatch(cells[entity]))
    is_calendar = bool(_CALENDAR.search(name) or _EVENT.search(name))
    are_years = years >= len(numbers) - (len(numbers) // 8 if is_calendar else 0)
    if are_years and not column.unit and (is_calendar or is_first or _are_recent(numbers)):
        dated += years
    if dated and dated >= 0.7 * len(read) - 1 and 2 * dated >= len(read):
        return "period"
    if not numbers or 2 * len(numbers) < len(read) or (is_first and len(numbers) < 0.8 * len(read) - 1):
        return "label"
    units = {value.unit for value in numbers.values() if isinstance(value, Quantity)}
    if len(units - {None, *MEASURES, *CURRENCIES}) > 2:
        return "label"  # "12 high street"
    texts = [cells[entity] for entity in numbers]
    if 0 < sum(text[0] == "+" for text in texts) < len(texts) and any(":" in text for text in texts):
        return "label"  # A winner's time, and the others' gaps to it.
    if not column.unit and not column.period and all(text.rstrip(".*").isdecimal() for text in texts):
        if _ID.search(name) and (is_first or not _ID_IF_FIRST.match(name)):
            return "id"
        if name in ("founded", "established", "built") and all(3 <= len(text) <= 4 for text in texts):
            return "id"  # Years too early to be read as such.
        if (name == "overall" or (column.name and not name) or (is_first and _SERIAL.search(name))) and _only_rises(
            texts
        ):
            return "id"
        if any(len(text) > 2 and text[0] == "0" for text in texts) or (
            (is_first or _NUMBERING.search(name)) and _counts_up(texts)
        ):
            return "id"
    return "measure"


def _are_recent(numbers: dict[int, Quantity | Duration]) -> bool:
    """So many amounts hardly fall in so narrow a range by chance."""
    return len(numbers) > 3 and all(isinstance(n, Quantity) and 1950 <= n.amount <= 2035 for n in numbers.values())


def _only_rises(texts: list[str]) -> bool:
    return all(int(before.rstrip(".*")) < int(after.rstrip(".*")) for before, after in pairwise(texts))


def _counts_up(texts: list[str]) -> bool:
    numbers = [int(text.rstrip(".*")) for text in texts]
    return len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))
