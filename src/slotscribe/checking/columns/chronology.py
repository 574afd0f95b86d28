"""Reads the order of rows in time: "opened before Leeds", "after 2019", "the first game"."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Cell, Comparison, Rank
from slotscribe.values.value import Period

from .index import Rows
from .mentions import HEADER, PERIOD, Mention
from .readings import ONE, Reading, Statement
from .scene import Scene

_ORDERS = {"before": True, "prior": True, "earlier": True, "after": False, "later": False}
_ENDS = {"first": True, "earliest": True, "last": False, "latest": False, "final": False, "recent": False}
_MOST_ROWS = 30


def chronology_statements(scene: Scene, explained: set[int]) -> Iterator[Statement]:
    for at in range(len(scene.words)) if scene.index.dates else ():
        word = scene.word(at)
        if (word in _ORDERS or word in _ENDS) and scene.is_cue(at) and at not in explained:
            key, doubt = _dates_meant(scene, at)
            doubt += min(0.1 * len(scene.foreign), 0.7) + scene.is_negated(at)
            readings = list((_orders if word in _ORDERS else _ends)(scene, at, key, doubt))
            if readings:
                explained.add(at)
                yield Statement(scene.sentence.span(at, at + 1), readings)


def _dates_meant(scene: Scene, at: int) -> tuple[str, float]:
    named = scene.dates_named(at, range(len(scene.words))) or [*scene.index.dates]
    return named[0], 0.2 + 0.5 * (len(named) > 1)


def _picked(mentions: list[Mention]) -> tuple[Rows, float]:
    """The rows that all of them name. A name that fits none of the others' rows adds doubt."""
    rows, doubt = frozenset[int](), 0.0
    for mention in sorted(mentions, key=lambda mention: mention.doubt):
        shared = rows & (mention.rows or rows) if rows else mention.rows
        rows, doubt = shared or rows, doubt + (mention.doubt if shared else 0.8)
    return rows, doubt


def _orders(scene: Scene, at: int, key: str, doubt: float) -> Iterator[Reading]:
    values, is_earlier = scene.index.columns[key].values, _ORDERS[scene.words[at]]
    rows, unsure = _picked([m for m in scene.mentions if m.end <= at and m.rows and m.texts])
    following = [m for m in scene.mentions if m.at > at and m.dimension != HEADER]
    # "Two days after" states a span, which is not read.
    if not following or any(0 < at - figure.end < 3 for figure in scene.idle_figures):
        return
    dated = {row: held for row in sorted(rows)[:_MOST_ROWS] if isinstance(held := values.get(row), Period)}
    if (bound := following[0].period) and following[0].at - at <= 2:
        for row, held in dated.items():
            if bool(held.year) == bool(bound.year):
                holds = not bound.matches(held) and (held.sort_key < bound.sort_key) == is_earlier
                yield Reading(Cell(row, key), True, doubt + unsure, holds=holds, is_blind=False)
        return
    others, more = _picked([m for m in following if m.rows and m.texts])
    for row in dated if others.isdisjoint(rows) else ():
        for other in sorted(others)[:_MOST_ROWS]:
            order = Comparison(Cell(row, key), "<" if is_earlier else ">", Cell(other, key))
            yield Reading(order, True, doubt + unsure + more)


def _ends(scene: Scene, at: int, key: str, doubt: float) -> Iterator[Reading]:
    """The subject is the first of all rows, or of those that some of the names pick."""
    index, is_first = scene.index, _ENDS[scene.words[at]]
    named = [m for m in scene.mentions if m.dimension != HEADER and m.rows and not m.is_baseline]
    is_plain = scene.word(at - 1) in ("the", "their", "its", "his", "her", "'s", "most") and not any(
        0 <= figure.at - at <= 1 and figure.kind == "number" for figure in scene.figures
    )
    if (
        not is_plain
        or not named
        or index.measure_keys & {key for m in scene.mentions for key in m.columns or () if m.dimension == HEADER}
    ):
        return
    rows, unsure = _picked(named)
    dated = {row for row, held in index.columns[key].values.items() if isinstance(held, Period)} & index.plain_rows
    fields = [frozenset(dated), *(mention.rows & dated for mention in named if mention.rows and len(named) > 1)]
    for field in fields:
        if not field <= rows or len(field) == 1 < len(named):
            rivals = tuple(Cell(row, key) for row in sorted(field))
            is_timed = named[0].dimension == PERIOD and len(named) == 1
            for row in sorted(rows & field)[:_MOST_ROWS]:
                yield Reading(Rank(Cell(row, key), rivals, not is_first), ONE, doubt + unsure + 0.3 + 0.2 * is_timed)
