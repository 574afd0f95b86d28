"""Finds the words that put their subject in a place."""

from itertools import pairwise
from typing import NamedTuple

from slotscribe.facts import lexicon

from .changes import SIGNS
from .mentions import HEADER
from .scene import Scene
from .sentence import Figure

_RANKING = lexicon.words_for("rank")
_NO_RANKING = frozenset(["of", "up", "recent", "recently", "to", "likely", "often", "frequently", "frequent"])
OF_A_SERIES = frozenset(["peak", "peaked", "peaks", "peaking", "bottomed", "trough"])


class Ranking(NamedTuple):
    """The tokens `at` to `end` put their subject in this place, or with the hedge "at_most" no lower."""

    at: int
    end: int
    sense: str
    place: int = 1
    hedge: str | None = None
    figure: Figure | None = None


def ranking_at(scene: Scene, at: int) -> Ranking | None:
    if ordinal := next((f for f in scene.figures if f.kind == "ordinal" and f.at == at), None):
        return _placing(scene, ordinal)
    word, before, after = scene.word(at), scene.word(at - 1), scene.word(at + 1)
    if word == "last":
        is_placed = before in _RANKING or before == "came" or after == "place"
        return Ranking(at, at + 1, "worst") if is_placed and after not in lexicon.TIME_UNITS else None
    if word == "lead" and (before not in ("to", "still", "now") and at - 1 not in scene.in_names):
        return None  # It is a noun, as in "an early lead".
    if word in ("fastest", "slowest"):
        return Ranking(at, at + 1, "highest" if word == "fastest" else "lowest") if change_word(scene, at) else None
    if (sense := lexicon.EXTREMES.get(word)) is None or not scene.is_cue(at) or before == "at":
        return None
    if "next" in scene.words[max(0, at - 2) : at] or (
        at > 0 and scene.sentence.is_capital(at) and scene.sentence.is_capital(at + 1)
    ):
        return None
    if (after in _NO_RANKING and word not in OF_A_SERIES) or (
        word == "most" and before not in ("the", "'s", "its", "their")
    ):
        return None
    if any(f.kind == "ordinal" and at - 2 <= f.at < at for f in scene.figures):
        return None
    if count := next(
        (f for f in scene.figures if f.is_whole and (f.end == at or (f.at == at + 1 and word in ("top", "bottom")))),
        None,
    ):
        return Ranking(min(at, count.at), max(at + 1, count.end), sense, int(count.quantity.amount), "at_most", count)
    opening = scene.words[max(0, at - 6) : at]
    is_one_of_several = "among" in opening or ("one", "of") in pairwise(opening) or ("some", "of") in pairwise(opening)
    return None if is_one_of_several else Ranking(at, at + 1, sense)


def _placing(scene: Scene, ordinal: Figure) -> Ranking | None:
    """As in "second-highest" and "came third"."""
    before, after = scene.word(ordinal.at - 1), scene.word(ordinal.end)
    following, place = ordinal.end + (after == "-"), int(ordinal.quantity.amount)
    if any(other.kind == "ordinal" and abs(other.at - ordinal.at) == 2 for other in scene.figures):
        return None  # Which of "second and third" is whose is not read.
    if sense := lexicon.EXTREMES.get(scene.word(following)):
        return Ranking(ordinal.at, following + 1, sense, place, figure=ordinal)
    is_placed = before in _RANKING or before in ("came", "comes") or scene.word(following) in ("place", "position")
    is_placed = is_placed or (before in ("was", "is") and after in ("in", "by", "with", ",", ".", "at", "for"))
    return Ranking(ordinal.at, ordinal.end, "best", place, figure=ordinal) if is_placed else None


def change_word(scene: Scene, at: int) -> int:
    """The direction of a change that is ranked, as in "grew the most" and "the biggest drop"; else 0."""
    for place in (at + 1, at + 2, at - 1, at - 2, at - 3):
        word = scene.word(place)
        is_header = any(m.dimension == HEADER and m.at <= place < m.end for m in scene.mentions)
        if place < at and (scene.word(at) not in ("most", "least", "fastest", "slowest") or word in ("up", "down")):
            continue
        if not is_header and (sign := SIGNS.get(lexicon.DIRECTIONS.get(word, ""))):
            return sign
    return 0
