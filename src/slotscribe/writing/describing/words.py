"""The words of a header: their case and number, and which of them is its head."""

import re
import tomllib
from pathlib import Path

DATA = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
WORDS = {name: frozenset(words.split()) for name, words in DATA.items() if isinstance(words, str)}
WITH_THE = frozenset(name.strip() for name in DATA["with_the"].split(","))
KNOWN = frozenset().union(*(words for name, words in WORDS.items() if name != "with_the"))

NOUN_ENDING = re.compile(r"[a-z]{3,}(?:[st]ion|ment|ness|ity|ance|[ae]ncy|ture|age|ship)")
_COMMON_ENDING = re.compile(r"[a-z]{3,}(?:ing|ed|al|ive|ly|ble|ous|ic|ary|ory|ers|ors|ants|ents|ees|ists)")
_AFTER_HEAD = re.compile(
    r" (?:of|in|per|for|from|to|by|on|at|as|with|without|under|over|before|after|against|who|that|than|during|among"
    r"|out|vs|compared|due|attributable|excl|excluding|including|worldwide)\b|\s*[(,:/]| - ",
    re.I,
)
PARTICIPLE = re.compile(
    r"[a-z]{2,}[^e]ed|owed|used|sold|won|lost|paid|spent|built|held|made|sent|cast|outstanding|[a-z]+able"
)


def singular(word: str) -> str:
    if word in KNOWN or not is_plural(word):
        return word
    options = (word[:-1], word[:-3] + "y", word[:-2])
    return next((option for option in options if option in KNOWN), word[:-1])


def plural(word: str) -> str:
    if word.endswith("person"):
        return word.removesuffix("person") + "people"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word if word in ("species", "aircraft") else word + ("es" if re.search(r"(?:s|x|ch|sh)$", word) else "s")


def is_plural(word: str) -> bool:
    if word in WORDS["irregular_plurals"] or word in WORDS["not_plural"]:
        return word not in WORDS["not_plural"]
    return len(word) > 3 and word.isalpha() and word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))


def _is_common(word: str) -> bool:
    return singular(word) in KNOWN or any(each.fullmatch(singular(word)) for each in (NOUN_ENDING, _COMMON_ENDING))


def in_prose(header: str, title: str = "") -> str:
    """`unit_price`, `UnitPrice` and "Unit Price" as "unit price". A word that may be a name keeps its capital."""
    text = " ".join(re.sub(r"(?<=[a-z])\.(?=[a-z]{2})|_", " ", header).split()).strip(" :*").replace(" 's", "'s")
    if re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+|ID)+", text):
        parts = re.findall(r"ID|[A-Za-z][a-z]+", text)
        text = (
            " ".join(part if part == "ID" else part.lower() for part in parts)
            if any(_is_common(part.lower()) for part in parts)
            else text
        )
    titled = re.findall(r"\w+", title)
    text = re.sub(r"^E(?=-[a-z])", "e", text)
    is_title_case = not re.search(r"(?<![\w-])[a-z]{5}", text)

    def lowered(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        if lower in DATA["spelled_out"] and (word.islower() or word.istitle() or lower in ("pts", "qty", "avg")):
            return str(DATA["spelled_out"][lower])
        is_capitalised = (word.istitle() and len(word) > 1) or (word.isupper() and len(word) > 4)
        may_lower = (
            is_capitalised
            and (is_title_case or text[: match.start()] in ("", "Total "))
            and lower not in DATA["spelled_out"]
        )
        # Before a name, as in "United Kingdom", an ending proves nothing.
        following = re.match(r" ([A-Z][a-z]+)", text[match.end() :])
        is_known = singular(lower) in KNOWN or lower in titled
        is_likely = _is_common(lower) or _COMMON_ENDING.fullmatch(lower)
        is_in_name = following and not _is_common(following[1].lower())
        return lower if may_lower and (is_known or (is_likely and not is_in_name)) else word

    return re.sub(r" ,", ",", re.sub(r"[^\W\d_]+", lowered, text))


def head_of(words: str) -> str:
    """ "rate" in "birth rate per woman", and "units" in "units sold"."""
    # The commas of a list, as in "selling, general and administrative expense", end nothing.
    words = re.sub(r",(?=[\w ,-]* and )", "", words.lower()).removeprefix("per capita ")
    found = re.findall(r"[^\W\d_]+", _AFTER_HEAD.split(words)[0])
    while len(found) > 1 and PARTICIPLE.fullmatch(found[-1]):
        found.pop()
    return found[-1] if found else ""
