"""Reads wins, losses, draws and scores."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from slotscribe.facts import lexicon
from slotscribe.facts.expressions import All, Cell, Comparison, Relation
from slotscribe.values.value import Quantity

from .index import GridIndex
from .mentions import HEADER, PERIOD, Mention
from .readings import Reading, Statement
from .scene import Scene
from .words import stem, word_set

_RELATIONS: dict[str, Relation] = {"won": ">", "lost": "<", "drew": "="}
_REVERSED: dict[Relation, Relation] = {">": "<", "<": ">", "=": "="}
_HOME, _AWAY, _SCORED = (
    frozenset(map(stem, words)) for words in (lexicon.FIRST_SIDE, lexicon.SECOND_SIDE, lexicon.SCORES)
)
_SCORE = re.compile(r"\D{0,6}(\d{1,3}) ?[-–:] ?(\d{1,3})\b\D*")
_STILL_PLAYING = word_set("lead led leading ahead halftime half break interval advantage making equalized equalised")


class Contest(NamedTuple):
    """The cells with the scores of a side and of its opponent. They are one cell if it holds both, as "2-1" does."""

    own: Cell
    other: Cell
    is_first: bool = True


def outcome_statements(scene: Scene, explained: set[int]) -> Iterator[Statement]:
    """Adds the tokens of scores to `explained`."""
    words = [
        at
        for at in range(len(scene.words))
        if scene.word(at) in lexicon.OUTCOMES and scene.is_cue(at) and not scene.names_a_measure(at)
    ]
    scores = [
        (a, b)
        for a, b in pairwise(scene.figures)
        if a.is_whole and b.is_whole and scene.words[a.end : b.at] in (["-"], ["–"])
    ]
    words = [
        at
        for at in words
        if at not in explained and scene.word(at + 1) != "as" and scene.words[at + 1 : at + 3] != ["for", "the"]
    ]
    if not words and not scores:
        return
    sides = [m for m in scene.mentions if m.dimension not in (HEADER, PERIOD) and m.rows]
    for at in words:
        subject = _subject(scene, sides, at)
        relation = _RELATIONS[lexicon.OUTCOMES[scene.words[at]]]
        is_passive = scene.word(at + 1) == "by" and scene.word(at - 1) in ("was", "were", "been", "being")
        is_inflicted = scene.words[at] == "defeat" and scene.word(at - 1) == "to"
        relation = _REVERSED[relation] if is_passive or is_inflicted else relation
        contests = list(_contests(scene, subject, sides)) if subject or relation == "=" else []
        doubt = 0.2 + 0.9 * (scene.is_negated(at) or scene.is_hypothetical(at)) + (subject.doubt if subject else 0)
        doubt += 0.9 * (scene.find(_STILL_PLAYING, scene.clause(at)) is not None)
        readings = [_result(contest, relation, doubt, scene.index) for contest in contests]
        if readings:
            explained.update(at for side in sides for at in range(side.at, side.end) if len(sides) == 2)
            yield Statement(scene.sentence.span(at, at + 1), readings)
    for first, second in scores:
        nearest = sorted(sides, key=lambda side: abs(side.at - first.at))[:2] if len(sides) > 1 else []
        subjects = [next(iter(sides), None), *nearest]
        contests = [each for side in subjects for each in _contests(scene, side, sides, every_score=True)]
        doubt = 0.3 + 0.9 * (scene.find(_STILL_PLAYING, range(len(scene.words))) is not None) + 0.3 * (not words)
        readings = [
            _score(contest, *order, doubt, scene.index)
            for contest in contests
            for order in ((first.quantity, second.quantity), (second.quantity, first.quantity))
        ]
        if not contests and scene.find(("from", "between"), (first.lead - 1,)) is not None:
            continue
        explained.update(range(first.at, second.end))
        yield Statement((first.span[0], second.span[1]), readings, is_number=True)


def _subject(scene: Scene, sides: list[Mention], at: int) -> Mention | None:
    teams = [side for side in sides if any(_side_of(key, scene.index) is not None for key, _ in side.texts)] or sides
    if scene.word(at + 1) == "for" and (after := [side for side in teams if side.at > at]):
        return after[0]
    before = [
        side for side in teams if side.at < at and scene.word(side.at - 1) not in ("against", "over", "to", "with")
    ]
    return before[-1] if before else None


def _side_of(key: str, index: GridIndex) -> bool | None:
    """Whether a column is about the first side, or else the second. None if it is about neither."""
    name = index.columns[key].name.lower() if key in index.columns else ""
    stems = {*index.stems.get(key, ()), *(word for word in ("for", "a", "b") if word in name.split()[1:])}
    return False if stems & _AWAY or "b" in stems else True if stems & _HOME or stems & {"for", "a"} else None


def _contests(
    scene: Scene, subject: Mention | None, sides: list[Mention], every_score: bool = False
) -> Iterator[Contest]:
    """A row is a match, with a column for each side or one for the score, or else a row is a side."""
    index = scene.index
    scored = [c for c in index.measures if _SCORED & index.stems[c.key]]
    candidates = scored or (index.measures if len(index.measures) == 2 else [])
    firsts, seconds = ([c.key for c in candidates if _side_of(c.key, index) is side] for side in (True, False))
    joint = [key for key, c in index.columns.items() if _SCORE.fullmatch(str(next(iter(c.values.values()), "")))]
    most = None if every_score else 1
    if (firsts and seconds) or joint:
        rows = set(subject.rows or ()) if subject else set(index.rows) if len(index.rows) == 1 else set()
        for mention in scene.mentions:
            rows = rows & (mention.rows or rows) or rows
        for row in sorted(rows)[:40]:
            keys = [
                key for key, text in (subject.texts if subject else ()) if row in index.holders.get((key, text), ())
            ]
            is_first = next((side for key in keys if (side := _side_of(key, index)) is not None), None)
            for first, second in list(zip(firsts, seconds, strict=False))[:most]:
                cells = Cell(row, first), Cell(row, second)
                yield Contest(cells[1], cells[0]) if is_first is False else Contest(*cells)
            if not (firsts and seconds) and (is_first is not None or not subject or every_score):
                yield from (Contest(Cell(row, key), Cell(row, key), is_first is not False) for key in joint[:most])
    elif len(index.plain_rows) == 2 or (len(scored) == 1 and len(sides) == 2):
        named = [at for side in (subject, *sides) if side and len(side.rows or ()) == 1 for at in side.rows or ()]
        own, other, *_ = [*dict.fromkeys([*named, *sorted(index.plain_rows)]), -1]
        yield from (Contest(Cell(own, column.key), Cell(other, column.key)) for column in scored[:most] if other >= 0)


def _joint_score(contest: Contest, index: GridIndex) -> tuple[int, int] | None:
    found = _SCORE.fullmatch(str(index.value(contest.own)))
    own, other = (1, 2) if contest.is_first else (2, 1)
    return (int(found[own]), int(found[other])) if found else None


def _result(contest: Contest, relation: Relation, doubt: float, index: GridIndex) -> Reading:
    if contest.own != contest.other:
        return Reading(Comparison(contest.own, relation, contest.other), True, doubt)
    own, other = _joint_score(contest, index) or (0, 0)
    return Reading(
        contest.own,
        True,
        doubt + 0.2,
        holds={">": own > other, "<": own < other, "=": own == other}[relation],
        is_blind=False,
    )


def _score(contest: Contest, first: Quantity, second: Quantity, doubt: float, index: GridIndex) -> Reading:
    if contest.own != contest.other:
        return Reading(All((Comparison(contest.own, "=", first), Comparison(contest.other, "=", second))), True, doubt)
    holds = _joint_score(contest, index) == (first.amount, second.amount)
    return Reading(contest.own, True, doubt, holds=holds, is_blind=False)
