"""Headers as the subjects of sentences."""

import re
from dataclasses import dataclass
from functools import lru_cache

from .words import DATA, KNOWN, NOUN_ENDING, PARTICIPLE, WITH_THE, WORDS, head_of, in_prose, is_plural, singular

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
        if self.counted and self.head == "number" and not re.search(" (?:per|and) ", self.counted):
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

    def extreme(self, highest: bool = True) -> str:
        if self.counted:
            return f"the {'most' if highest else 'fewest'} {self.counted}"
        if self.head == "money":
            return f"the {'most' if highest else 'least'} {self.bare}"
        return f"the {_EXTREMES.get(self.head, ('lowest', 'highest'))[highest]} {self.bare}"


FIGURE = Noun("the figure")


def noun_for(
    header: str, are_counts: bool = False, has_unit: bool = False, title: str = "", is_line: bool = False
) -> Noun:
    """`are_counts` tells that the values are whole numbers with no unit. A statement's line is mostly a noun."""
    header = _CLUTTER.sub("", header).strip() or header
    words = DATA["short_for"].get(header.lower()) or in_prose(header, title)
    words = words.removeprefix("the ").removeprefix("The ")
    words = re.sub(r"^% of ", "percentage of ", words).removeprefix("% ").removesuffix(" %")
    if not words or words == "value":
        return Noun("the value", "value") if words else FIGURE
    if words.lower() in WORDS["peoples"] and not are_counts:
        return quoted(header)
    if words in ("debit", "credit"):
        return Noun(f"the {words}", words)
    if words.lower() in WORDS["subjects"]:
        return Noun(f"the {header.strip()} score", "score")
    if number_of := _NUMBER_OF.match(words):
        things = words[number_of.end() :]
        return Noun(f"the number of {things}", "number", counted=things if is_plural(head_of(things)) else "")
    head = head_of(words)
    is_dangling = words.endswith((" for", " against"))
    if _NO_SUBJECT.match(words.lower()) or len(words.split()) > 14 or is_dangling or ":" in words:
        return quoted(header)
    if head in WORDS["countable"] or (head in ("cost", "use") and re.search(r" of |^(?:unit|average|total) ", words)):
        takes_the = head not in ("loss", "gain") or " " not in words
        return Noun("the " * takes_the + words, head)
    if is_plural(head):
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
        and not PARTICIPLE.fullmatch(head)
    )
    is_noun = (
        head in WORDS["mass"] or head in WORDS["topics"] or (head in WORDS["flows"] and not PARTICIPLE.fullmatch(head))
    )
    return Noun(words, head) if is_noun or is_phrase or NOUN_ENDING.fullmatch(head) else quoted(header)


def quoted(header: str) -> Noun:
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
    return f"{words[0]} {last}" if len(words) == 2 and words[0] in KNOWN and words[0].isalpha() else last


def takes_the(name: str) -> bool:
    return name.lower() in WITH_THE


def is_plural_name(name: str) -> bool:
    """ "Video games" and "the Americas", but not "Leeds"."""
    head = head_of(name)
    return name.lower() in ("the americas", *WORDS["peoples"]) or (
        is_plural(head) and singular(head) in KNOWN and name.lower().endswith(head)
    )


def spelled_together(headers: list[str]) -> dict[str, str]:
    """ "W" stands for wins only beside such as "D" and "L"."""
    known = (
        {header: names[header.lower()] for header in headers if header.lower() in names} for names in DATA["together"]
    )
    return next((each for each in known if len(each) > 2), {})


def measure_in(title: str) -> str:
    """ "net revenues" in "Acme's net revenues from 2015 to 2019, by region"."""
    for part in reversed(re.split(r" [-–] |: ", title)):
        subject = re.sub(r"^.*['’]s? ", "", _AFTER_SUBJECT.split(part)[0])
        subject = re.sub(r"(?i)gross domestic product", "GDP", subject)
        words = in_prose(re.sub(r" (?:outlook|forecast|projections?)$", "", subject)).split()
        while words and words[0] != words[0].lower() and words[0].lower() not in DATA["spelled_out"]:
            words.pop(0)  # The title itself says whose it is.
        if is_measure(name := " ".join(words)) and len(words) <= 5:
            return name
    return ""
