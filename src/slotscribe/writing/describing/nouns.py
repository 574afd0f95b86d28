"""Headers as English: their case, article and number."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
WORDS = {name: frozenset(words.split()) for name, words in _DATA.items() if isinstance(words, str)}
_WITH_THE = frozenset(name.strip() for name in _DATA["with_the"].split(","))
_KNOWN = frozenset().union(*(words for name, words in WORDS.items() if name != "with_the"))

_NOUN_ENDING = re.compile(r"[a-z]{3,}(?:[st]ion|ment|ness|ity|ance|[ae]ncy|ture|age|ship)")
_COMMON_ENDING = re.compile(r"[a-z]{3,}(?:ing|ed|al|ive|ly|ble|ous|ic|ary|ory|ers|ors|ants|ents|ees|ists)")
_AFTER_HEAD = re.compile(
    r" (?:of|in|per|for|from|to|by|on|at|as|with|without|under|over|before|after|against|who|that|than|out|during|among|vs"
    r"|compared|due|attributable|excl|excluding|including|worldwide)\b|\s*[(,:/]| - ",
    re.I,
)
_PARTICIPLE = re.compile(
    r"[a-z]{2,}[^e]ed|owed|used|sold|won|lost|paid|spent|built|held|made|sent|cast|outstanding|[a-z]+able"
)
_NO_SUBJECT = re.compile(
    r"(?:less|add|plus|of|in|at|as|to|for|from|by|on|within|after|before|due|more|over|per(?! capita)|all)\b"
    r"|\W|\d+(?:[-+ ]+\d| to |\+| (?:years|and|or)\b)"
)
_EXTREMES = dict.fromkeys(("area", "size", "population", "capacity", "crowd", "share"), ("smallest", "largest"))
_EXTREMES |= dict.fromkeys(("time", "duration", "length", "distance"), ("shortest", "longest"))
_CLUTTER = re.compile(
    r" ?\(notes? [^()]*\)|(?<=[a-z]{4})\d(?= |$)| ?/ ?\(?loss\)?| \(loss(?:es)?\)|\(loss\) ?/? ?"
    r"|^(?:add|less)(?:/\(less\))?: ",
    re.I,
)
_AFTER_SUBJECT = re.compile(r" (?:by|in|for|from|across|(?<!number )of|worldwide)\b|[,(]| (?:FY ?)?\d{4}", re.I)
_NUMBER_OF = re.compile(r"(?:number|no\.?|count|#) of ", re.I)


@dataclass(frozen=True, slots=True)
class Noun:
    """The ways to speak of a measure."""

    subject: str
    """ "the number of stores", "revenue" or "the “w” figure"."""
    head: str = "figure"
    is_plural: bool = False
    counted: str = ""
    """ "stores", if a row can have the most of them."""

    @property
    def bare(self) -> str:
        return self.subject.removeprefix("the ")

    @property
    def short(self) -> Noun:
        """For later mentions, where no other measure can be meant."""
        if self.counted and self.head == "number" and " per " not in self.counted:
            things = self.counted if len(self.counted.split()) <= 2 else head_of(self.counted)
            return Noun(f"the number of {things}", "number", counted=things)
        if len(self.bare.split()) <= 2 and self.head != "figure":
            return self
        if self.head == "number" or " per " in self.subject:
            return self if len(self.bare.split()) <= 5 else FIGURE
        if self.head in WORDS["countable"]:
            return Noun(f"the {self.head}", self.head)
        if self.head in WORDS["mass"]:
            return Noun(in_prose(self.head), self.head)
        return Noun(self.head, self.head, self.is_plural) if self.head in WORDS["amounts"] else FIGURE

    @property
    def total(self) -> Noun:
        if "total" in self.bare.lower().split():
            return self
        if self.head == "figure" and self.subject.count("figure") == 1:
            return Noun(self.subject.replace("figure", "total", 1))
        article = "the " * self.subject.startswith("the ")
        return Noun(f"{article}total {self.bare}", self.head, self.is_plural)

    @property
    def uncounted(self) -> Noun:
        return replace(self, counted="")

    def extreme(self, highest: bool = True) -> str:
        if self.counted:
            return f"the {'most' if highest else 'fewest'} {self.counted}"
        if self.head == "money":
            return f"the {'most' if highest else 'least'} {self.bare}"
        return f"the {_EXTREMES.get(self.head, ('lowest', 'highest'))[highest]} {self.bare}"


FIGURE = Noun("the figure")


def singular(word: str) -> str:
    if word in _KNOWN or not _is_plural(word):
        return word
    options = (word[:-1], word[:-3] + "y", word[:-2])
    return next((option for option in options if option in _KNOWN), word[:-1])


def plural(word: str) -> str:
    if word.endswith("person"):
        return word.removesuffix("person") + "people"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word if word == "species" else word + ("es" if re.search(r"(?:s|x|ch|sh)$", word) else "s")


def _is_plural(word: str) -> bool:
    if word in WORDS["irregular_plurals"] or word in WORDS["not_plural"]:
        return word not in WORDS["not_plural"]
    return len(word) > 3 and word.isalpha() and word.endswith("s") and not word.endswith(("ss", "us", "is", "ics"))


def _is_common(word: str) -> bool:
    return singular(word) in _KNOWN or any(each.fullmatch(singular(word)) for each in (_NOUN_ENDING, _COMMON_ENDING))


def in_prose(header: str, title: str = "") -> str:
    """`unit_price`, `UnitPrice` and "Unit Price" as "unit price". A word that may be a name keeps its capital."""
    text = " ".join(re.sub(r"(?<=[a-z])\.(?=[a-z]{2})|_", " ", header).split()).strip(" :*")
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
        if lower in _DATA["spelled_out"] and (word.islower() or word.istitle() or lower in ("pts", "qty", "avg")):
            return str(_DATA["spelled_out"][lower])
        is_capitalised = (word.istitle() and len(word) > 1) or (word.isupper() and len(word) > 4)
        may_lower = (
            is_capitalised
            and (is_title_case or text[: match.start()] in ("", "Total "))
            and lower not in _DATA["spelled_out"]
        )
        # Before a name, as in "United Kingdom", an ending proves nothing.
        following = re.match(r" ([A-Z][a-z]+)", text[match.end() :])
        is_known = singular(lower) in _KNOWN or lower in titled
        is_likely = _is_common(lower) or _COMMON_ENDING.fullmatch(lower)
        is_in_name = following and not _is_common(following[1].lower())
        return lower if may_lower and (is_known or (is_likely and not is_in_name)) else word

    return re.sub(r" ,", ",", re.sub(r"[^\W\d_]+", lowered, text))


def head_of(words: str) -> str:
    """ "rate" in "birth rate per woman", and "units" in "units sold"."""
    # The commas of a list, as in "selling, general and administrative expense", end nothing.
    words = re.sub(r",(?=[\w ,-]* and )", "", words.lower()).removeprefix("per capita ")
    found = re.findall(r"[^\W\d_]+", _AFTER_HEAD.split(words)[0])
    while len(found) > 1 and _PARTICIPLE.fullmatch(found[-1]):
        found.pop()
    return found[-1] if found else ""


def noun_for(
    header: str, are_counts: bool = False, has_unit: bool = False, title: str = "", is_line: bool = False
) -> Noun:
    """`are_counts` tells that the values are whole numbers with no unit. A statement's line is mostly a noun."""
    header = _CLUTTER.sub("", header).strip() or header
    words = _DATA["short_for"].get(header.lower()) or in_prose(header, title)
    words = words.removeprefix("the ").removeprefix("The ")
    words = re.sub(r"^% of ", "percentage of ", words).removeprefix("% ").removesuffix(" %")
    if not words or words == "value":
        return Noun("the value", "value") if words else FIGURE
    if words in ("debit", "credit"):
        return Noun(f"the {words}", words)
    if words.lower() in WORDS["subjects"]:
        return Noun(f"the {header.strip()} score", "score")
    if number_of := _NUMBER_OF.match(words):
        things = words[number_of.end() :]
        return Noun(f"the number of {things}", "number", counted=things if _is_plural(head_of(things)) else "")
    head = head_of(words)
    is_dangling = words.endswith((" for", " against"))
    if _NO_SUBJECT.match(words.lower()) or len(words.split()) > 14 or is_dangling or ":" in words:
        return _quoted(header)
    if head in WORDS["countable"] or (head in ("cost", "use") and re.search(r" of |^(?:unit|average|total) ", words)):
        takes_the = head not in ("loss", "gain") or " " not in words
        return Noun("the " * takes_the + words, head)
    if _is_plural(head):
        is_thing = singular(head) in WORDS["flows"] | WORDS["stocks"] | WORDS["unsummed"] and len(words.split()) < 4
        is_amount = is_line and not is_thing
        if has_unit or is_amount or (head in WORDS["amounts"] and (head != "losses" or not are_counts)):
            return Noun(words, head, is_plural=True)
        lead, _, things = words.partition(" ")
        if lead in ("total", "average", "median") and things:
            return Noun(f"the {lead} number of {things}", "number")
        return Noun(f"the number of {words}", "number", counted=words) if are_counts else Noun(words, head, True, words)
    if re.search(r"[A-Z]{2}s$", words):
        return Noun(words, head, is_plural=True)
    is_phrase = (
        is_line
        and bool(head)
        and (head not in WORDS["modifiers"] or " and " in words)
        and not _PARTICIPLE.fullmatch(head)
    )
    is_noun = (
        head in WORDS["mass"] or head in WORDS["topics"] or (head in WORDS["flows"] and not _PARTICIPLE.fullmatch(head))
    )
    return Noun(words, head) if is_noun or is_phrase or _NOUN_ENDING.fullmatch(head) else _quoted(header)


def _quoted(header: str) -> Noun:
    words = " ".join(header.replace("_", " ").split()).strip(" :")
    return Noun(f"the “{words}” figure" if len(words.split()) <= 3 else f"the figure for “{words}”")


def is_measure(words: str) -> bool:
    head = singular(head_of(words))
    return any(head in WORDS[kind] for kind in ("countable", "mass", "amounts", "flows", "stocks"))


@lru_cache(maxsize=1024)
def thing_in(header: str) -> str:
    """What a column names, such as "region" or "age group"; empty if the header does not say."""
    words = re.sub(r" ?\b(?:names?|ID|no\.?|number|code)$| ?#", "", in_prose(header)).lower().split()
    if not words or (last := singular(words[-1])) not in WORDS["things"]:
        return ""
    return f"{words[0]} {last}" if len(words) == 2 and words[0] in _KNOWN and words[0].isalpha() else last


def takes_the(name: str) -> bool:
    return name.lower() in _WITH_THE


def is_plural_name(name: str) -> bool:
    """ "Video games" and "the Americas", but not "Leeds"."""
    head = head_of(name)
    return name.lower() == "the americas" or (_is_plural(head) and singular(head) in _KNOWN and name[:1] != "“")


def spelled_together(headers: list[str]) -> dict[str, str]:
    """ "W" stands for wins only beside such as "D" and "L"."""
    known = (
        {header: names[header.lower()] for header in headers if header.lower() in names} for names in _DATA["together"]
    )
    return next((each for each in known if len(each) > 2), {})


def measure_in(title: str) -> str:
    """ "net revenues" in "Acme's net revenues from 2015 to 2019, by region"."""
    for part in reversed(re.split(r" [-–] |: ", title)):
        subject = re.sub(r"^.*['’]s? ", "", _AFTER_SUBJECT.split(part)[0])
        words = in_prose(subject).split()
        while words and words[0] != words[0].lower() and words[0].lower() not in _DATA["spelled_out"]:
            words.pop(0)  # The title itself says whose it is.
        if is_measure(name := " ".join(words)) and len(words) <= 5:
            return name
    return ""
