"""The numbers in English prose, ordinary or tokenised."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from .amounts import scale_and_unit
from .digits import read_digits
from .value import Quantity
from .vocabulary import CURRENCIES, CURRENCY_BEFORE, SCALE_WORDS, any_of, folded, unit_named


class Mention(NamedTuple):
    """`start` and `end` take in the sign, currency, scale and unit; `digits` spans the digits or number words alone.

    "third" and "2nd" are ordinals. "two-thirds" is a fraction, with the amount 0.666...
    """

    start: int
    end: int
    quantity: Quantity
    digits: tuple[int, int]
    ordinal: bool = False
    fraction: bool = False


_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth"""
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
ORDINAL_WORDS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
ORDINAL_WORDS |= {f"{word[:-1]}ieth": NUMBER_WORDS[word] for word in _TENS.split()} | {"hundredth": 100}

_DIGIT_WORD = any_of(_SMALL.split()[:10])
_JOIN = r"(?:\s|\s?-\s?)"
_BELOW_100 = rf"(?:{any_of(_TENS.split())}(?:{_JOIN}{any_of(_SMALL.split()[1:10])}\b)?|{any_of(_SMALL.split())})\b"
_BELOW_1000 = rf"(?:(?:a|{_BELOW_100}){_JOIN}hundred\b(?:\s(?:and\s)?{_BELOW_100})?|{_BELOW_100})"
_BIG = any_of(SCALE_WORDS)
# 1.234,5, 1.234.567, 1 234,5 and 1'234 can be read in only one way.
_GROUPED_ABROAD = (
    r"(?<![\d.,])[1-9]\d{0,2}(?:(?:[.\xa0\u202f]\d{3})+,\d\d?|(?:\.\d{3}){2,}|(?:['’]\d{3})+(?:\.\d+)?)(?![.,]?\d)"
)
_NUMBER = re.compile(
    rf"(?P<digits>{_GROUPED_ABROAD}|"
    r"(?<![\d,])\d+,\d\d?(?![\d,])|(?<!\d)(?:\d{1,3}(?:(?:,\d\d)*,\d{3}|[\xa0\u202f\u2009]\d{3}|\s(?:,\s)?000)+(?!\d)|\d+)(?:\.\d+)?"
    r"|(?<![\w.)])\.\d+)(?P<th>(?:st|nd|rd|th)\b)?"
    r"|\b(?=[aefhnostz])(?:"
    rf"(?P<above>{_DIGIT_WORD})(?:-|\s(?=\w+\sof\b))(?P<below>half|quarter|{any_of(_ORDINALS.split()[2:10])})s?\b"
    rf"|(?:(?P<tens>{any_of(_TENS.split())})[-\s])?(?P<nth>{any_of(ORDINAL_WORDS)})\b"
    rf"|(?P<some>half\sa|a\squarter\sof\sa|a)(?=\s(?:{_BIG}|dozen)\b)"
    rf"|(?P<words>{_BELOW_1000}(?:\s{_BIG},?\s(?:and\s(?!{_BELOW_1000}\s{_BIG}))?{_BELOW_1000}){{0,4}})"
    rf"(?:\spoint(?P<decimals>(?:\s{_DIGIT_WORD}\b){{1,9}})|(?P<half>\sand\sa\shalf\b))?)",
    re.I,
)
_BEFORE = re.compile(
    rf"(?:(?P<sign>(?<![\w%)\-–])[-−–+]|\b(?:minus|negative)\s))?(?P<currency>{CURRENCY_BEFORE}\s?)?"
    r"(?P<late_sign>(?<=[$€£¥])[-−–]|(?<=[$€£¥]\s)[-−–])?$",
    re.I,
)
_ENDS_IN_NUMBER = re.compile(r"[\d%]\s$")
_LOOSE_MINUS = re.compile(r"(?:\b(?:of|was|were|is|at|to|by|from|than|with)|[(=:])\s([-−]\s)$")
_NAME_BEFORE = re.compile(r"(?:[^\W\d_]|[A-Z]-)$")
_NAME_AFTER = re.compile(r"[A-Z]|(?:s|ers)\b")
# In "in 2019 $5 was paid" the sign belongs to the next number, and "2 second-half goals" took no time.
_NO_UNIT = re.compile(
    r"\s[$€£¥]\s?\d|\ssecond[-\s]+(?:half|quarter|round|place|period)|\s(?:year|day|month)-(?:on|over|to)|\sM\s?&"
)
_DOZEN = re.compile(r"\s(dozen|hundred)\b", re.I)
_TRAILING_BIG = re.compile(rf"\s{_BIG}\b", re.I)
_RANGE = re.compile(r"\s?[-–—]\s?|\s(?:to|or|and)\s")
_SOME = {"a": Decimal(1), "half": Decimal("0.5"), "a quarter": Decimal("0.25")}


def find_quantities(text: str) -> list[Mention]:
    """Every number, in order. Years and days are numbers too: `find_periods` tells which those are.

    Digits inside a name, as in Q2, 5G or COVID-19, are left out. Brackets do not make a number negative.
    """
    mentions = list(_mentions(text))
    for index in range(len(mentions) - 2, -1, -1):
        mentions[index : index + 2] = _as_range(mentions[index], mentions[index + 1], text)
    return mentions


def _mentions(text: str) -> Iterator[Mention]:
    position = 0
    while match := _NUMBER.search(text, position):
        mention = _mention(match, text, position)
        position = mention.end if mention else match.end()
        if mention:
            yield mention


def _mention(match: re.Match[str], text: str, floor: int) -> Mention | None:
    start, end = match.span()
    if match["above"]:
        below = {"half": 2, "quarter": 4, **ORDINAL_WORDS}[folded(match["below"])]
        share = Quantity(Decimal(NUMBER_WORDS[folded(match["above"])]) / below, Decimal("0.01"))
        return Mention(start, end, share, (start, end), fraction=True)
    if match["nth"]:
        place = NUMBER_WORDS.get(folded(match["tens"] or ""), 0) + ORDINAL_WORDS[folded(match["nth"])]
        return Mention(start, end, Quantity.written(Decimal(place)), (start, end), ordinal=True)
    number, end = (read_digits(match["digits"]), end) if match["digits"] else _in_words(match, text)
    if number is None:
        return None
    first, currency, is_negative = _lead(text, start, floor)
    if first == start and match["digits"] and _NAME_BEFORE.search(text, max(0, start - 3), start):
        return None
    if match["th"]:
        return Mention(start, end, Quantity.written(number), (start, end), ordinal=True)
    if dozen := _DOZEN.match(text, end):
        number, end = number * (12 if dozen[1].lower() == "dozen" else 100), dozen.end()
    scale, unit, last = scale_and_unit(text, end, currency)
    if not currency and _NO_UNIT.match(text, end):
        scale, unit, last = 1, None, end
    if last == end and not currency and _NAME_AFTER.match(text, end):
        return None
    quantity = Quantity.written(number.copy_negate() if is_negative and number else number, scale, unit)
    return Mention(first, last, quantity, (start, last if match["some"] else end))


def _lead(text: str, start: int, floor: int) -> tuple[int, str | None, bool]:
    """Where a number starts with its sign and currency, that currency, and whether the sign is a minus."""
    lead = _BEFORE.search(text, max(floor, start - 16), start)
    assert lead, "every part of the pattern is optional"
    first, sign = lead.start(), lead["sign"] or lead["late_sign"]
    before = text[max(0, first - 8) : first]
    # After a number, a dash makes a range or a score.
    if lead["sign"] and len(sign) == 1 and _ENDS_IN_NUMBER.search(before) and sign not in "−+":
        first, sign = first + 1, None
    elif not sign and (loose := _LOOSE_MINUS.search(before)):
        first, sign = first - len(loose[1]), "-"
    currency = unit_named(lead["currency"].strip()) if lead["currency"] else None
    return first, currency, bool(sign) and sign != "+"


def _in_words(match: re.Match[str], text: str) -> tuple[Decimal | None, int]:
    if match["some"]:
        return _SOME[re.sub(r"\s(?:of\s)?a$", "", " ".join(folded(match["some"]).split()))], match.end()
    words, end = " ".join(folded(match["words"]).replace("-", " ").replace(",", "").split()), match.end()
    if words in NUMBER_WORDS:
        number = Decimal(NUMBER_WORDS[words])
    else:
        from text_to_num import text2num

        # "two million three hundred thousand" ends in a scale that is not the whole number's.
        if _TRAILING_BIG.search(words) and (last := _TRAILING_BIG.match(text, end)):
            words, end = words + folded(last[0]), last.end()
        try:
            number = Decimal(text2num(re.sub(r"^a ", "one ", words), "en"))
        except ValueError:
            return None, end
    if match["decimals"]:
        number += Decimal("0." + "".join(str(NUMBER_WORDS[word]) for word in folded(match["decimals"]).split()))
    return number + Decimal("0.5") if match["half"] else number, end


def _as_range(low: Mention, high: Mention, text: str) -> tuple[Mention, Mention]:
    """In "3 to 5 million" and "$3-5", both ends have the scale and the unit."""
    link = _RANGE.fullmatch(text, low.end, high.start)
    if not link or low.ordinal or high.ordinal or low.fraction or high.fraction:
        return low, high
    first, second = low.quantity, high.quantity
    is_year = first.unit is None and text[low.start : low.end].isdecimal() and 1900 <= first.amount <= 2100
    if is_year and not 1900 <= second.bare <= 2100:
        return low, high
    if low.end == low.digits[1] and first.unit in (None, second.unit or first.unit):
        # "from 900,000 to 1.2 million" and "from 950 to 1.2 thousand" state the first number in full.
        is_alike = abs(first.amount) < 1000 and abs(first.amount) < 20 * abs(second.bare)
        if second.scale == 1 or is_alike or abs(first.amount) <= abs(second.bare):
            first = Quantity.written(first.amount, second.scale, first.unit or second.unit)
    elif first.unit is None and first.scale > 1 and second.scale > 1:
        first = replace(first, unit=second.unit)
    if second.unit is None and first.unit in CURRENCIES and "and" not in link[0]:
        second = replace(second, unit=first.unit)
    return low._replace(quantity=first), high._replace(quantity=second)
