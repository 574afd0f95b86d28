"""Writes a domain's training texts, and judges a writer's."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from typing import NamedTuple

MAIN = "main"
_STARTS = "Ash Bel Cor Dun Eld Fal Gar Hol Kel Lan Mar Nor Pen Ros Stan Tor Wen Yar Brin Cal"
_ENDS = "by ford ton wick field mouth ley ham bury dale port stead combe worth"
_CHOICE = re.compile(r"<([^<>]*)>")


class Fact(NamedTuple):
    topic: str
    wording: str  # <this|that> is a choice
    about: object = None
    leans: bool = False  # with a word such as "it", so that the sentence before must be about the same
    is_founded: bool = True  # if not, training texts say it although no table shows it


def text(draw: Random, facts: Iterable[Fact], plan: Iterable[tuple[str, object]]) -> str:
    facts, said, before = list(facts), [], None
    for topic, about in plan:
        options = [f for f in facts if f.topic == topic and about in (None, f.about)]
        if options := [f for f in options if not f.leans or f.about == before]:
            fact = draw.choice(options)
            wording, before = fact.wording, fact.about
            while _CHOICE.search(wording):
                wording = _CHOICE.sub(lambda choice: draw.choice(choice[1].split("|")), wording)
            said.append(wording)
    return " ".join(said)


def judge(written: str, facts: Iterable[Fact]) -> tuple[list[Fact], list[str]]:
    """The facts that a text states, and its other sentences. Whatever the domain cannot vouch for counts as false."""
    known = [(fact, _pattern(fact.wording)) for fact in facts if fact.is_founded]
    true, false, rest, before = [], [], written, [None]
    while rest := rest.lstrip():
        found = [
            (match.end(), fact)
            for fact, pattern in known
            if rest.startswith(fact.wording.partition("<")[0][:3])
            and (not fact.leans or fact.about in before)
            and (match := re.match(pattern, rest))
        ]
        end = max(end for end, _ in found) if found else re.search(r"[.!?](?= [A-ZÀ-Ü]|$)|$", rest).end()
        before = [fact.about for at, fact in found if at == end]
        true += [fact for at, fact in found if at == end]
        false += [rest[:end]] * (not found)
        rest = rest[end:]
    return true, false


def _pattern(wording: str) -> str:
    # "a" and "an" are not what is judged here.
    pattern = re.sub(r"\ban?(?=\\ )", "an?", re.escape(wording))
    return pattern.replace("<", "(?:").replace(">", ")").replace(r"\|", "|") + "(?= |$)"


def fixed(amount: float, places: int = 0, comma: bool = False) -> str:
    """Rounded half up, with thousands set apart."""
    digits = f"{Decimal(str(round(amount, 9))).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):,f}"
    return digits.translate(str.maketrans(",.", ".,")) if comma else digits


def name(draw: Random) -> str:
    return draw.choice(_STARTS.split()) + draw.choice(_ENDS.split())


def names(draw: Random, count: int) -> list[str]:
    found: dict[str, None] = {}
    while len(found) < count:
        found[name(draw)] = None
    return list(found)


def sometimes(draw: Random, *steps: tuple[float, str, object]) -> list[tuple[str, object]]:
    return [(topic, about) for chance, topic, about in steps if draw.random() < chance]
