"""Tokens that come out the same from ordinary and from tokenised text, and the numbers that they spell."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from slotscribe.tables.derivation import number

_LETTER = r"(?:[^\W\d_\u2e80-\u9fff]|[\u0300-\u036f])"
# A hyphen counts only between digits, so "double-double", "double - double" and "double double" are one phrase.
TOKEN = re.compile(
    r"[A-Za-z]+(?=[ ,.])|[A-Z]{1,4}\d+[A-Za-z]?\b"
    rf"|{_LETTER}+?(?=n['’]t\b)|n['’]t\b|{_LETTER}+|['’](?:s|ll|re|ve|d)\b"
    r"|\d+(?:st|nd|rd|th|ers)\b"
    r"|(?:(?<![\w%])(?<![\d%] )[-−](?=\d))?(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)"
    r"|(?:(?<=\d)|(?<=\d ))[-–](?= ?\d)|\n|[^\s\-‐‑–]"
)
_WITH_UNIT = re.compile(r"([-\d.,]+) ?([^\W\d]{1,12})")
# As much of Europe writes them: 20,5 and 1.234,5, or with no-break spaces between thousands. 1.234 alone is not told.
_COMMA_STYLE = re.compile(
    r"-?(?:\d+,\d{1,2}|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:[\xa0\u202f]\d{3})+(?:[.,]\d+)?)(?=\s?[%€]?$)"
)
_CLOSING_STOP = re.compile(r"^([A-Za-z]{4,})\.$")
_FULL_WIDTH = {code: code - 0xFEE0 for code in (*range(0xFF21, 0xFF3B), *range(0xFF41, 0xFF5B))}
STOPS = frozenset(".!?\n。")
_FUNCTION_WORDS = """a about according across after against all along also although among an and another any around as
at because before behind below besides between both but by despite down during each either even every except finally
first following for from furthermore given he her here his how however i if in including instead into it its just last
like meanwhile moreover most much near neither nevertheless next no none nor not now of off on once only or other
otherwise our out outside over overall perhaps plus second she since so some still such than that the their then there
these they third this those though through thus to today together too under unlike until up we what when where whereas
whether which while who why with without yesterday yet you your later earlier afterwards tonight teammate"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_GLUED_SCALES = {"k": 10**3, "bn": 10**9}
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for length in (3, None)}
_MONTH, _DAY = "|".join(_MONTHS), "[0-2]?[0-9]|3[01]"
_DATE = re.compile(
    rf"(?:(?P<day>{_DAY})(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH}) "
    rf"|(?P<early_month>{_MONTH}) (?:\. )?(?P<late_day>{_DAY})(?:st|nd|rd|th)? )(?:(?:, )?(?P<year>[0-9]{{4}}) )?"
)
_ISO_DATE = re.compile(r"[0-9]{4}-[01][0-9]-[0-3][0-9]")
_GROUPS = {"pair": 2, "trio": 3}
_DIGITS = {word: str(value) for word, value in NUMBER_WORDS.items()}


class Tokens(NamedTuple):
    """`keys` are the words with number words as digits, for looking up names and values."""

    words: list[str]
    keys: list[str]
    spans: list[tuple[int, int]]
    capitals: list[bool]
    is_cased: bool

    def span(self, at: int, end: int) -> tuple[int, int]:
        return self.spans[at][0], self.spans[end - 1][1]

    def opens_sentence(self, at: int) -> bool:
        return at == 0 or self.words[at - 1] in STOPS or self.words[at - 1] in ('"', "“", ":", "•", "*", "#", "|")


def tokenize(text: str) -> Tokens:
    spans = [match.span() for match in TOKEN.finditer(text + " ")]
    words = [fold(text[start:end]) for start, end in spans]
    capitals = [text[start].isupper() for start, _ in spans]
    return Tokens(words, as_digits(words), spans, capitals, any(capitals))


def as_digits(words: list[str]) -> list[str]:
    """So that "five stars" matches the value "5 stars"."""
    return list(map(_DIGITS.get, words, words, strict=False))


@lru_cache(maxsize=65536)
def fold(token: str) -> str:
    """Without case, accents or typographic variants."""
    plain = "".join(char for char in unicodedata.normalize("NFD", token) if not "\u0300" <= char <= "\u036f")
    return (plain or token).translate(_FULL_WIDTH).casefold().replace("’", "'").replace("–", "-").replace("−", "-")


def split(text: str) -> list[str]:
    return [fold(token) for token in TOKEN.findall(text + " ")]


def spell(value: Decimal) -> str:
    """One spelling for each number, so that 4.50 equals 4.5."""
    plain = format(value, "f")
    return plain.rstrip("0").rstrip(".") if "." in plain else plain


@lru_cache(maxsize=65536)
def canonical(cell: str) -> str:
    """What is compared when a text states a cell."""
    if (value := number(_with_decimal_point(cell))) is not None:
        return spell(value)
    words = split(_CLOSING_STOP.sub(r"\1", cell).removesuffix(" 00:00:00").removesuffix("T00:00:00"))
    date = read_date(words, 0) if words else None
    return date[0] if date and date[1] == len(words) else " ".join(words)


def _with_decimal_point(cell: str) -> str:
    if not (match := _COMMA_STYLE.match(cell)):
        return cell
    digits = match[0].replace(".", "").replace(",", ".") if "," in match[0] else match[0]
    return "".join(digits.split()) + cell[match.end() :]


def is_date(cell: str) -> bool:
    return bool(_ISO_DATE.fullmatch(canonical(cell)))


def read_date(words: list[str], at: int) -> tuple[str, int] | None:
    """The date that starts at a token, as `2024-03-05` or with no year `-03-05`, and the token after it."""
    if words[at] not in _MONTHS and not words[at][0].isdecimal():
        return None
    if iso := _ISO_DATE.fullmatch("".join(words[at : at + 5])):
        return iso[0], at + 5
    if not (match := _DATE.match(" ".join(words[at : at + 5]) + " ")):
        return None
    day, month = int(match["day"] or match["late_day"]), _MONTHS[match["month"] or match["early_month"]]
    return f"{match['year'] or ''}-{month:02}-{day:02}", at + match[0].count(" ")


@lru_cache(maxsize=65536)
def quantity(cell: str) -> tuple[Decimal, str] | None:
    """The number in a cell such as `$1,200`, `45%` or `12 kg`, and its unit."""
    cell = _with_decimal_point(cell)
    amount, unit = (match[1], match[2]) if (match := _WITH_UNIT.fullmatch(cell.strip())) else (cell, "")
    value = number(amount)
    return None if value is None else (value, fold(unit) or "".join(set(cell) & set("$€£¥%")))


def may_start_number(word: str) -> bool:
    return word in NUMBER_WORDS or word == "a" or word[-1].isdecimal()


def read_number(words: list[str], at: int) -> tuple[Decimal, int] | None:
    """The number that starts at a token, and the token after it."""
    word, after = words[at], words[at + 1 : at + 3]
    if word == "a":
        if len(after) == 2 and after[0] in _GROUPS and after[1] == "of":
            return Decimal(_GROUPS[after[0]]), at + 3
        if not after or after[0] not in _SCALES:
            return None
        value, end = Decimal(1), at + 1
    elif word in NUMBER_WORDS:
        value, end = _below_hundred(words, at)
    elif (digits := number(word)) is not None:
        value, end = digits, at + 1
        if after and after[0] in _GLUED_SCALES:
            return value * _GLUED_SCALES[after[0]], end + 1
    else:
        return None
    total = Decimal(0)
    while end < len(words) and (scale := _SCALES.get(words[end])) and end - at < 24:
        total, value = (total + value * scale, Decimal(0)) if scale >= 1000 else (total, value * scale)
        end += 1
        rest = end + (words[end : end + 1] == ["and"] and scale == 100)
        if scale >= 100 and not word[-1].isdecimal() and rest < len(words) and words[rest] in NUMBER_WORDS:
            small, end = _below_hundred(words, rest)
            value += small
    return total + value, end


def _below_hundred(words: list[str], at: int) -> tuple[Decimal, int]:
    value = NUMBER_WORDS[words[at]]
    units = NUMBER_WORDS.get(words[at + 1], 0) if value >= 20 and at + 1 < len(words) else 0
    return (Decimal(value + units), at + 2) if 0 < units < 10 else (Decimal(value), at + 1)
