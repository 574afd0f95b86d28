"""Reads a figure as a difference or a percent change."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import cells_of, value_of
from slotscribe.facts.expressions import Cell, Change, Difference
from slotscribe.values.value import Quantity

from .doubts import measure_doubt
from .index import GridIndex
from .mentions import HEADER, PERIOD
from .readings import Reading
from .scene import Scene
from .sentence import Figure
from .subjects import Pair, pairs, subjects
from .words import OUTGOING, stem, word_set

SIGNS = {"up": 1, "more": 1, "down": -1, "less": -1}
_CHANGE_STEMS = frozenset(
    map(
        stem,
        [
            "change",
            "growth",
            "increase",
            "decrease",
            "inc",
            "dec",
            "delta",
            "difference",
            "variance",
            "yoy",
            "qoq",
            "mom",
            "return",
        ],
    )
)
_BEFORE_A_STEP = word_set("by of a an another further just only : was is were")
_AFTER_A_STEP = word_set("point points place places position positions - year quarter month over on")
# A fall of more than 5 is a change of less than -5.
_MIRRORED: dict[str | None, str] = {"above": "below", "below": "above", "at_least": "at_most", "at_most": "at_least"}


class Step(NamedTuple):
    """That a figure is the size of a change. `sign` is 0 where the words give no direction."""

    sign: int
    over_time: bool


def step_of(scene: Scene, figure: Figure) -> Step | None:
    goes_on = scene.word(figure.lead - 1) == "and" and scene.word(figure.end) == "since"
    return _step_after(scene, figure) or _step_before(scene, figure) or (Step(0, True) if goes_on else None)


def _step_after(scene: Scene, figure: Figure) -> Step | None:
    """As in "13 more", "a 5% rise" and "3% up on"."""
    for at in range(figure.end, min(figure.end + 4, scene.clause(figure.at).stop)):
        word = scene.word(at)
        sign = SIGNS.get(comparing(scene, at) or "")
        if (
            sign
            and word not in lexicon.COMPARING_VERBS
            and word not in ("later", "earlier")
            and scene.word(at - 1) != "or"
        ):
            return Step(sign, False)
        if _is_change_noun(word) or (
            word in ("up", "down") and at == figure.end and scene.word(at + 1) in ("on", "from")
        ):
            return Step(_direction(scene, at), True)
        if word not in _AFTER_A_STEP and at not in scene.in_headers:
            break
    return None


def _step_before(scene: Scene, figure: Figure) -> Step | None:
    """As in "rose by 5", "the change in sales was 5" and "(+5%)"."""
    figures = next(group for group in scene.figure_lists if figure in group)
    at = figures[0].lead - 1
    before = scene.word(at)
    if before in ("to", "from", "at"):
        return None
    while (scene.word(at) in _BEFORE_A_STEP or scene.word(at).endswith("ly")) and figures[0].lead - at < 4:
        at -= 1
    if scene.direction(at) and scene.word(at - 1) not in ("made", "make", "makes", "making", "took"):
        return Step(_direction(scene, at), True) if scene.direction(at) != "flat" else None
    start = 0 if before == "by" or len(figures) > 1 else scene.clause(figure.at).start
    for place in range(figures[0].lead - 1, start - 1, -1):
        word = scene.word(place)
        if before == "by" and (sign := SIGNS.get(lexicon.COMPARISONS.get(word, ""))):
            return Step(sign, False)
        is_named = _is_change_noun(word) and before in _BEFORE_A_STEP and _is_the_subject(scene, place, at)
        if is_named or (before == "by" and scene.direction(place)):
            return Step(_direction(scene, place), True)
    follows_a_figure = any(0 <= figure.lead - other.end <= 2 for other in scene.figures)
    is_signed = scene.words[figure.at] == "+" or (
        scene.words[figure.at] == "-" and (follows_a_figure or figure.quantity.unit == "%")
    )
    return Step(0, True) if before == "(" and is_signed else None


def _is_change_noun(word: str) -> bool:
    return lexicon.OPERATIONS.get(word) == "change" or word in lexicon.CHANGE_NOUNS


def comparing(scene: Scene, at: int) -> str | None:
    """The sense of a word of comparison. "Over" and "under" are such only before a measure, as in "over budget"."""
    word = scene.word(at)
    if word not in ("over", "under"):
        return lexicon.COMPARISONS.get(word)
    if any(word in header for header in scene.index.by_words):
        return None
    following = at + 1 + (scene.word(at + 1) in ("its", "their"))
    is_set_against = any(m.at == following and m.dimension == HEADER and m.is_baseline for m in scene.mentions)
    return (
        ("more" if word == "over" else "less")
        if is_set_against and scene.word(at - 1) not in lexicon.TIME_UNITS
        else None
    )


def _is_the_subject(scene: Scene, at: int, verb: int) -> bool:
    """As "change" is in "the change in sales was 5", and not in "after the change, sales were 5"."""
    return at == verb or scene.word(at + 1) in (
        "in",
        "of",
        "between",
        "from",
        "for",
        "/",
        "(",
        ")",
        "rate",
        "was",
        "is",
    )


def _direction(scene: Scene, at: int) -> int:
    """None is given by "increase/(decrease)"."""
    signs = {SIGNS.get(scene.direction(place) or "") for place in range(at - 3, at + 4)} - {None}
    own = SIGNS.get(scene.direction(at) or "", 0)
    return 0 if len(signs) > 1 and "/" in scene.words[max(0, at - 3) : at + 4] else own


def change_readings(scene: Scene, figure: Figure, step: Step) -> Iterator[Reading]:
    stated, index = as_percent(figure), scene.index
    is_points = stated.unit == "pp" or scene.word(figure.end) in ("point", "points")
    signed = replace(stated, amount=-stated.amount) if step.sign < 0 < stated.amount else stated
    is_unsigned = not step.sign and stated.amount > 0 and scene.words[figure.at] != "+"
    hedge = _MIRRORED.get(figure.hedge, figure.hedge) if signed.amount < 0 < stated.amount else figure.hedge
    hedge = hedge or ("about" if figure.kind == "fraction" else None)
    is_percent_change = (
        scene.find(("percentage", "percent"), range(scene.clause(figure.at).start, figure.at)) is not None
    )
    for pair in pairs(scene, figure.at, figure.end, step.over_time, figure):
        either_sign = is_unsigned or not pair.is_ordered or are_outgoings(pair, index)
        difference = Reading(Difference(pair.new, pair.old), signed, pair.doubt, hedge, either_sign)
        of_percentages = getattr(value_of(pair.new, index.value), "unit", None) == "%"
        is_rate = of_percentages or not index.adds_up(next(cells_of(pair.new)))
        in_points = replace(difference, stated=replace(signed, unit="pp"))
        if stated.unit == "%" and not is_points:
            yield replace(difference, expression=Change(pair.new, pair.old))
            yield replace(in_points, doubt=pair.doubt + 0.05, is_excuse=not is_rate)  # People say "percent" for points.
        elif (
            stated.unit in (None, "%", "pp")
            and abs(stated.amount) < 1000
            and (of_percentages or (is_points and is_rate))
        ):
            yield replace(in_points, doubt=pair.doubt + 0.5 * (not stated.unit and not is_points))
        elif stated.unit != "pp":
            yield replace(difference, doubt=pair.doubt + 0.6 * is_percent_change)
    for cell, doubt in change_cells(scene, figure.at, figure.end, figure):
        yield Reading(cell, signed, doubt, hedge, is_unsigned)


def are_outgoings(pair: Pair, index: GridIndex) -> bool:
    """A cost that is shown as negative rises when its number falls."""
    values = [value_of(side, index.value) for side in (pair.new, pair.old)]
    if not all(isinstance(value, Quantity) and value.amount < 0 for value in values):
        return False
    return index.grid.rows_are_measures or names_an_outgoing(pair, index)


def names_an_outgoing(pair: Pair, index: GridIndex) -> bool:
    return not OUTGOING.isdisjoint(index.words_for(next(cells_of(pair.new))))


def holds_changes(index: GridIndex, cell: Cell) -> bool:
    return not _CHANGE_STEMS.isdisjoint(index.words_for(cell))


def change_cells(scene: Scene, at: int, end: int, figure: Figure | None = None) -> Iterator[tuple[Cell, float]]:
    """The cells that themselves hold a change, as under "Growth"."""
    index = scene.index
    holding = [c for c in index.measures if not _CHANGE_STEMS.isdisjoint(index.stems[c.key])]
    if not holding and not _CHANGE_STEMS.isdisjoint(index.title):
        holding = [c for c in index.measures if index.has_one_measure or "%" in index.units[c.key]]
    for base in subjects(scene, at, end, figure) if holding or index.grid.rows_are_measures else ():
        named = [c for c in holding if c.key in base.columns]
        for column in named or holding or [c for group in base.measures()[:1] for c in group]:
            selection = base if named or not holding else replace(base.without(PERIOD), doubt=base.doubt + 0.2)
            cells = selection.cells([column], totals=selection.rows is None and len(index.rows) > 1)
            cells = [cell for cell in cells if holding or holds_changes(index, cell)]
            is_sole = len({index.stems[c.key] for c in holding}) == 1 and not base.mention(HEADER)
            doubt = measure_doubt(selection, [column], at, figure, is_sole) + 0.5 * (len(cells) > 1)
            yield from ((cell, doubt + 0.5 * (not named and len(holding) > 1)) for cell in cells[:6])


def as_percent(figure: Figure) -> Quantity:
    """A fraction is rough: a third is anything from 31 to 36 percent."""
    amount = figure.quantity.amount * 100
    return Quantity(amount, min(amount / 5, Decimal(5)), 1, "%") if figure.kind == "fraction" else figure.quantity
