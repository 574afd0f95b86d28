"""The scale and the unit that a header states."""

import re
from functools import lru_cache

from .footnotes import without_marks
from .value import Unit
from .vocabulary import CURRENCIES, CURRENCY_SIGNS, MEASURES, NEVER_SCALED, SCALE_LETTERS, SCALES, unit_at, unit_named

_BRACKETS = re.compile(r"\s?[(\[]([^()\[\]]*)[)\]]")
_IN = re.compile(r"(?:^|[\s,]+)in(?:\s+|(?=thousands|millions))", re.I)
_ZEROS = re.compile(r"\s?(?:(?:x ?)?1[,. ]?|['’‘`] ?)?(000(?:[,.]?000){0,2})(?:['’]?s)?(?![\w-])", re.I)
_WORD = re.compile(r"\s?([^\W\d_]+)\.?(?![\w²³/])")
_FILLER = re.compile(
    r"[\s,]*(?:(?:in|of|all|amounts?|figures|values|numbers|are|expressed|stated|current|constant|chained|nominal|real"
    r"|unaudited)\b|in(?=thousands|millions)|\(?(?:19|20)\d\d\)?(?=\s\D))",
    re.I,
)
_EXCEPT = re.compile(r"[\s,;]*\b(?:except|unless|excluding)\b.*", re.I)
_PER = re.compile(r"\s?(?:/|per\b|of\b|an?\b)", re.I)
_COUNTED = re.compile(r"\s?(?:of\s)?([\w -]{2,40}?)(?=\sper\b|\sof\b|\sin\b|\s?[(,*]|$)")
_PERCENTAGE = re.compile(r"%|\bper ?cent(?:age)?\b(?! points?)|\bpct\b", re.I)
_IS_VALUE = re.compile(r"[-–—−( ]*(?:[\d.,]+[) ]*|[-–—] ?)%\)?|\(?[1-9][\d., ]*\)?")
# What "(m)" counts in millions, where it would otherwise be metres.
_COUNTABLE = re.compile(
    r"(?:[^su]s|population|revenue|income|profit|turnover|budget|cost|value|audience|people)$", re.I
)
_HOLDS_DATA = re.compile(r"size|memory|storage|ram|dis[ck]|data|capacity|usage|used|traffic|cache|space", re.I)
_TAKES_TIME = re.compile(r"time|duration|wait|latency|delay|elapsed|lap|sleep", re.I)
# Elsewhere these are a plural, a home game, a minimum or a direction.
_ONLY_AFTER = {name: (unit, _TAKES_TIME) for name, unit in (("s", "second"), ("min", "minute"), ("h", "hour"))}
_ONLY_AFTER["in"] = ("inch", re.compile(r"precip|rain|snow|height|length|width|depth|diameter|size", re.I))
_ENDS_IN_INITIAL = re.compile(r", (?:[A-Z]\. ?)+$")
_A_TIME = re.compile(r"(?:year|month|week|day|second)\b", re.I)
_SEPARATOR = re.compile(r"[\s_,:;/]+|(?=[$€£¥%])")
_SPLITS_NAME = re.compile(r"(?<=[a-z])(?=[A-Z])")
# As the last word of a header these mostly mean something else: "Temp min", "Fiscal year", "Team B".
_NOT_AT_THE_END = frozenset({"m", "g", "l", "t", "h", "min", "ms", "mi", "ha", "pp", "bp", "gb", "tb", "mil", "k"})


@lru_cache(maxsize=16384)
def unit_in(text: str) -> tuple[str, Unit]:
    """A header, a cell in a row of units or a line above the header, less its unit words, and the unit they give."""
    if len(text) > 300:
        return text, Unit()
    tidy = " ".join(text.replace("m 2 )", "m²)").replace("m 3 )", "m³)").split())
    if _IS_VALUE.fullmatch(tidy):
        return text, Unit()
    for find in (_in_brackets, _after_in, _at_the_end, _at_the_start):
        if found := find(tidy):
            name, unit = found[0].strip(" ,:;_-–/"), found[1]
            if 0 < len(name) < len(tidy) and (unit.scale == 1 or unit.name is None) and unit.name not in NEVER_SCALED:
                # "Revenue in dollars (millions)" states it in two parts.
                shorter, more = unit_in(name)
                if more and more.name not in NEVER_SCALED and (more.name is None if unit.name else more.scale == 1):
                    return shorter, Unit(unit.scale * more.scale, unit.name or more.name)
            return name, unit
    return text, Unit(1, "%") if _PERCENTAGE.search(tidy.replace("_", " ")) and not _names_a_group(tidy) else Unit()


def _names_a_group(text: str) -> bool:
    """As "Top 1%" and "5% notes" do."""
    return bool(re.search(r"\d ?(?:%|per ?cent)", text))


def _phrase(text: str) -> tuple[Unit, str]:
    """The unit that the text starts with, its scale and name in either order, and the rest of the text."""
    scale, name, end, at = 1, None, 0, 0
    letter = None
    while at < len(text):
        word = _WORD.match(text, at)
        lower = word[1].lower() if word else ""
        known = unit_at(text, at)
        if scale == 1 and (zeros := _ZEROS.match(text, at)):
            scale, at = 10 ** zeros[1].count("0"), zeros.end()
        elif scale == 1 and word and lower in SCALES:
            scale, at = SCALES[lower], word.end()
        elif scale == 1 and word and lower in SCALE_LETTERS and _is_scale(word[1], name, text, word.end()):
            scale, at, letter = SCALE_LETTERS[lower], word.end(), lower
        elif known and (name is None or (name in CURRENCIES and known[0] in CURRENCIES)):
            name, at = name if name and known[0] == "USD" else known[0], known[1]
        elif name is None and word and (glued := _glued(word[1])):
            scale, name, at = glued.scale, glued.name, word.end()
        elif filler := _FILLER.match(text, at):
            at = filler.end()
            continue
        else:
            break
        end = at
    if letter and text[end:].strip() and name is None:
        return Unit(), text
    return Unit(1 if name in NEVER_SCALED else scale, name), text[end:]


def _is_scale(letter: str, name: str | None, text: str, end: int) -> bool:
    after = unit_at(text, end)
    return name in CURRENCIES or bool(after and after[0] in CURRENCIES) or letter in ("M", "MM")


def _glued(word: str) -> Unit | None:
    """EURm, kEUR, MSEK and TEUR."""
    for code, letters in ((word[:3], word[3:].lower()), (word[-3:], word[:-3].lower())):
        scale = 1000 if letters == "t" else SCALES.get(letters) or SCALE_LETTERS.get(letters)
        if scale and (code in CURRENCIES or code == "RMB"):
            return Unit(scale, unit_named(code))
    return None


def _whole(text: str) -> tuple[Unit, str] | None:
    """For words that stand where a unit would. The rest, such as "per barrel", goes back to the name."""
    unit, rest = _phrase(without_marks(_EXCEPT.sub("", text)))
    if not unit:
        return None
    if unit.name is None and not rest.lstrip().startswith("per ") and (counted := _COUNTED.match(rest)):
        return Unit(unit.scale, counted[1].lower()), rest[counted.end() :]
    # After a scale and a unit, more words only qualify it: "in million barrels oil equivalent".
    return (
        (unit, rest) if unit.scale > 1 or not rest.strip(" .") or _PER.match(rest) or rest.lstrip()[0] in "(," else None
    )


def _in_brackets(text: str) -> tuple[str, Unit] | None:
    for bracket in reversed(list(_BRACKETS.finditer(text))):
        inside = bracket[1].strip()
        before, after = text[: bracket.start()], text[bracket.end() :]
        if inside in ("m", "M") and _COUNTABLE.search(before):
            return before + after, Unit(10**6)
        if inside in _ONLY_AFTER and _ONLY_AFTER[inside][1].search(before):
            return before + after, Unit(1, _ONLY_AFTER[inside][0])
        if (
            inside.lower() in ("year", "month", "week", "day", "min")
            or inside == "M"
            or (inside.lower() in ("gb", "mb", "tb") and not _HOLDS_DATA.search(before))
        ):
            continue
        if found := _whole(inside):
            return before + _as_words(found[1]) + after, found[0]
        if part := _after_in(inside):
            return (before + after) or part[0], part[1]
    return None


def _as_words(rest: str) -> str:
    return "" if rest.lstrip().startswith(",") else re.sub(r"^\s?/\s?", " per ", rest)


def _after_in(text: str) -> tuple[str, Unit] | None:
    words = text.replace("_", " ")
    for match in _IN.finditer(words):
        if (found := _whole(words[match.end() :])) and not _A_TIME.match(words, match.end()):
            name = text[: match.start()]
            lead, rest = _phrase(name)
            if lead.name in CURRENCIES and not rest and not found[0].name:
                return "", Unit(found[0].scale, lead.name)
            return ("" if not _FILLER.sub("", name) else name) + _as_words(found[1]), found[0]
    return None


def _at_the_end(text: str) -> tuple[str, Unit] | None:
    text = without_marks(text)
    if _ENDS_IN_INITIAL.search(text):
        return None
    if text.endswith("_m") and _COUNTABLE.search(text[:-2]):
        return text[:-2], Unit(10**6)
    starts = {0, *(m.end() for m in _SEPARATOR.finditer(text)), *(m.end() for m in _SPLITS_NAME.finditer(text))}
    for start in sorted(starts)[-5:]:
        name, words = text[:start], text[start:].replace("_", " ")
        unit, rest = _phrase(words)
        if not unit or rest.strip(" .") or _FILLER.match(words) or re.search(r"(?:\d[\s,.]?|\bper[ _]|/ ?)$", name):
            continue
        if _stands_last(name, words, unit):
            return name, unit
    return None


def _stands_last(name: str, words: str, unit: Unit) -> bool:
    """Whether words that could be a unit are one at the end of this name, or with no name."""
    if words.lower() in _NOT_AT_THE_END:
        return words in ("m", "g", "k", "ms", "ha", "pp") and (
            name.endswith(("_", ", ")) or (not name and words == "m")
        )
    if unit.scale > 1 or unit.name in CURRENCIES:
        return not re.search(r"\b(?:of|the|to|by)\s$", name, re.I) and words.lower() not in ("sterling", "euro")
    if unit.name == "%":
        return words in ("%", "％") or name.endswith("_")
    # "Days" and "Minutes played" name their column; "kg" only qualifies one.
    is_symbol = len(words) <= 4 and MEASURES[unit.name or ""].dimension != "time" and words.lower() not in _WORDS
    return is_symbol or (name.endswith("_") and MEASURES[unit.name or ""].plural == words and words != "years")


_WORDS = frozenset({"mile", "yard", "foot", "feet", "inch", "ton", "tons", "acre", "knot", "watt", "gram", "yds"})


def _at_the_start(text: str) -> tuple[str, Unit] | None:
    """ "$ change" and "Millions of visitors"."""
    unit, rest = _phrase(text)
    if text[:1] in CURRENCY_SIGNS and unit and rest[:1] == " " and rest[1:2].isalpha():
        return rest, unit
    if unit.scale > 1 and re.match(r"[A-Za-z]{6,} [^A-Z]", text):
        return rest.removeprefix(" of "), unit
    if unit.name in CURRENCIES and rest.startswith(" per "):
        return text, unit
    return None
