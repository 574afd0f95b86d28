"""Tokens that come out the same from ordinary and from tokenised text, and the numbers that they spell."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from slotscribe.values.calendar_words import MONTHS
from slotscribe.values.cells import bare_number, read_amount
from slotscribe.values.periods import find_periods
from slotscribe.values.prose import NUMBER_WORDS, find_quantities
from slotscribe.values.spelling import plain

_LETTER = r"(?:[^\W\d_\u2e80-\u9fff]|[\u0300-\u036f])"
# A hyphen counts only between digits, so "double-double", "double - double" and "double double" are one phrase.
TOKEN = re.compile(
    r"[A-Za-z]+(?=[ ,.])|[A-Z]{1,4}\d+[A-Za-z]?\b"
    rf"|{_LETTER}+?(?=n['’]t\b)|n['’]t\b|{_LETTER}+|['’](?:s|ll|re|ve|d)\b"
    r"|\d+(?:st|nd|rd|th|ers)\b"
    r"|(?:(?<![\w%])(?<![\d%] )[-−](?=\d))?(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)"
    r"|(?:(?<=\d)|(?<=\d ))[-–](?= ?\d)|\n|[^\s\-‐‑–]"
)
_COMMA_STYLE = re.compile(r"-?[\d.]+(?:[,\xa0\u202f][\d.]+)+\s?[%€]?")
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

# Trained extractors take these words, and no others, as part of a number or a date.
_SCALES = frozenset(["dozen", "hundred", "thousand", "million", "billion"])
_GLUED_SCALES = ("k", "bn")
_IN_NUMBERS = frozenset([*NUMBER_WORDS, *_SCALES, "and"])
_MONTHS = frozenset(name[:length].lower() for name in MONTHS for length in (3, None))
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


@lru_cache(maxsize=65536)
def canonical(cell: str) -> str:
    """What is compared when a text states a cell."""
    if (amount := read_amount(cell) if _COMMA_STYLE.fullmatch(cell) else bare_number(cell)) is not None:
        return plain(amount)
    words = split(_CLOSING_STOP.sub(r"\1", cell).removesuffix(" 00:00:00").removesuffix("T00:00:00"))
    date = read_date(words, 0) if words else None
    return date[0] if date and date[1] == len(words) else " ".join(words)


def is_date(cell: str) -> bool:
    return bool(_ISO_DATE.fullmatch(canonical(cell)))


def read_date(words: list[str], at: int) -> tuple[str, int] | None:
    """The date that starts at a token, as `2024-03-05` or with no year `-03-05`, and the token after it."""
    if words[at] not in _MONTHS and not words[at][0].isdecimal():
        return None
    if iso := _ISO_DATE.fullmatch("".join(words[at : at + 5])):
        return iso[0], at + 5
    window = words[at : at + 5]
    is_year, month_at = len(words[at]) == 4 and words[at].isdecimal(), 2 if window[1:2] == ["of"] else 1
    if words[at] not in _MONTHS and (is_year or _MONTHS.isdisjoint(window[month_at : month_at + 1])):
        return None
    text = " ".join(window)
    if words[at] in _MONTHS:
        text = text.replace(" . ", ". ", 1).partition(" of ")[0]
    for start, end, period in find_periods(text)[:1]:
        if start == 0 and period.day:
            return f"{period.year or ''}-{period.month:02}-{period.day:02}", at + len(split(text[:end]))
    return None


def may_start_number(word: str) -> bool:
    return word in NUMBER_WORDS or word == "a" or word[-1].isdecimal()


def read_number(words: list[str], at: int) -> tuple[Decimal, int] | None:
    """The number that starts at a token, and the token after it."""
    word, after = words[at], words[at + 1 : at + 3]
    if word == "a" and len(after) == 2 and after[0] in _GROUPS and after[1] == "of":
        return Decimal(_GROUPS[after[0]]), at + 3
    digits = bare_number(word)
    if digits is not None and after and after[0] in _GLUED_SCALES:
        run = [word, after[0]]
    else:
        run = [word, *takewhile((_IN_NUMBERS if digits is None else _SCALES).__contains__, words[at + 1 : at + 24])]
    if "and" in run and run[run.index("and") - 1] != "hundred":
        del run[run.index("and") :]
    if len(run) == 1 and word not in NUMBER_WORDS:
        return None if digits is None else (digits, at + 1)
    return (found[0], at + found[1]) if (found := _first_number(" ".join(run))) else None


@lru_cache(maxsize=4096)
def _first_number(text: str) -> tuple[Decimal, int] | None:
    """Its amount and how many words it has, if the text starts with it."""
    first = next(iter(find_quantities(text)), None)
    return (first.quantity.amount, text.count(" ", 0, first.end) + 1) if first and first.start == 0 else None
