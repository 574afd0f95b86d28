"""Reads a figure as a difference, a percent change, a ratio or a share."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, product
from typing import NamedTuple

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import cells_of, value_of
from slotscribe.facts.expressions import Cell, Change, Difference, Expression, Ratio, Share, Sum
from slotscribe.tables.grid import Column
from slotscribe.values.value import Quantity

from .doubts import measure_doubt
from .index import SECTION, GridIndex
from .mentions import HEADER, PERIOD
from .readings import Reading
from .scene import Scene
from .selection import Selection, union
from .sentence import Figure
from .subjects import Pair, counterparts, pairs, subjects
from .words import stem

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
_BEFORE_A_STEP = frozenset(["by", "of", "a", "an", "another", "further", "just", "only", ":", "was", "is", "were"])
_AFTER_A_STEP = frozenset(
    ["point", "points", "place", "places", "position", "positions", "-", "year", "quarter", "month", "over", "on"]
)
_MADE_UP = frozenset(["made up", "make up", "makes up", "making up"])
# A fall of more than 5 is a change of less than -5.
_MIRRORED: dict[str | None, str] = {"above": "below", "below": "above", "at_least": "at_most", "at_most": "at_least"}
_OUTGOING = frozenset(map(stem, lexicon.OUTGOING))
_SHARE_WORDS = frozenset(word for word, sense in lexicon.OPERATIONS.items() if sense == "share")


class Step(NamedTuple):
    """That a figure is the size of a change. `sign` is 0 where the words give no direction."""

    sign: int
    over_time: bool


def step_of(scene: Scene, figure: Figure) -> Step | None:
    return _step_after(scene, figure) or _step_before(scene, figure)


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
    return ("more" if word == "over" else "less") if is_set_against and scene.word(at - 2) != "year" else None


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
    return index.grid.rows_are_measures or not _OUTGOING.isdisjoint(index.words_for(next(cells_of(pair.new))))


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


def ratio_readings(scene: Scene, figure: Figure) -> Iterator[Reading]:
    """ "twice that of South", "doubled", "the ratio of A to B"."""
    stated = figure.quantity
    hedge = figure.hedge or ("about" if scene.words[figure.at].isalpha() else None)
    if figure.kind == "fraction" or scene.words[figure.at].isalpha():
        stated = replace(stated, precision=stated.amount / 10)
    over_time = scene.words[figure.at] in lexicon.MULTIPLES and scene.words[figure.at] != "twice"
    found = list(pairs(scene, figure.at, figure.end, over_time or "fold" in scene.words, figure))
    if not found or figure.kind == "number":
        found += _in_order_of_mention(scene, figure)
    for new, old, doubt, _ in found:
        yield Reading(Ratio(new, old), stated, doubt, hedge)


def _in_order_of_mention(scene: Scene, figure: Figure) -> Iterator[Pair]:
    """The first of two names over the second, as in "A as a share of B"."""
    measures = scene.index.measure_keys
    for base in subjects(scene, figure.at, figure.end, figure):
        for dimension in {mention.dimension for mention in scene.mentions} - {SECTION}:
            named = [
                m for m in scene.mentions if m.dimension == dimension and (m.rows or measures & (m.columns or set()))
            ]
            groups = list(dict.fromkeys(tuple(scene.list_with(mention)) for mention in named))
            for first, second in pairwise(groups):
                if scene.find(("of", "over", "to"), range(first[-1].end, second[0].at)) is None:
                    continue
                new, old = base.with_(union(first)), base.with_(union(second))
                for columns in new.measures()[:2]:
                    doubt = measure_doubt(new, columns, figure.at, figure) + 0.3 + 0.8 * (dimension == PERIOD)
                    for others in counterparts(old, columns):
                        for (top, _), (bottom, _) in product(new.amounts(columns), old.amounts(others)):
                            if top != bottom and scene.index.adds_up(next(cells_of(top))):
                                yield Pair(top, bottom, doubt, True)


def is_share(scene: Scene, figure: Figure) -> bool:
    return scene.word(figure.end) == "of" or scene.word(figure.end) in _SHARE_WORDS or names_a_share(scene, figure)


def names_a_share(scene: Scene, figure: Figure) -> bool:
    """As "accounted for", "made up" and "as a percentage of" do."""
    for at in range(scene.clause(figure.at).start, figure.at):
        pair = scene.word(at), scene.word(at + 1)
        if (
            (pair[0] in _SHARE_WORDS and (scene.is_cue(at) or pair[1] == "for"))
            or pair == ("percentage", "of")
            or " ".join(pair) in _MADE_UP
        ):
            return True
    return False


def as_percent(figure: Figure) -> Quantity:
    """A fraction is rough: a third is anything from 31 to 36 percent."""
    amount = figure.quantity.amount * 100
    return Quantity(amount, min(amount / 5, Decimal(5)), 1, "%") if figure.kind == "fraction" else figure.quantity


def share_readings(scene: Scene, figure: Figure) -> Iterator[Reading]:
    stated = as_percent(figure)
    # The whole is what follows "of". If the table does not name it, the table may hold only a part of it.
    whole = range(figure.end, min(figure.end + 6, len(scene.words))) if scene.word(figure.end) == "of" else ()
    open_whole = 0.45 * any(map(scene.is_foreign, whole)) + 0.6 * scene.index.is_a_selection
    for base in subjects(scene, figure.at, figure.end, figure):
        for group in base.measures()[:4]:
            doubt = measure_doubt(base, group, figure.at, figure) + open_whole
            for columns in [group, *([column] for column in group[:6])] if len(group) > 1 else [group]:
                for part, parts, unsure in _parts(base, columns):
                    yield Reading(Share(part, parts), stated, doubt + unsure, figure.hedge)
    for top, bottom, doubt, _ in _in_order_of_mention(scene, figure):
        yield Reading(Share(top, (bottom,)), stated, doubt, figure.hedge)
        yield Reading(Share(bottom, (top,)), stated, doubt + 0.2, figure.hedge)


def _parts(base: Selection, columns: list[Column]) -> Iterator[tuple[Expression, tuple[Expression, ...], float]]:
    index, cells = base.index, base.cells(columns)
    if not cells or not index.adds_up(cells[0]):
        return
    part = cells[0] if len(cells) == 1 else Sum(tuple(cells))
    dimensions = [mention.dimension for mention in base.labels] or [PERIOD] * bool(base.mention(PERIOD))
    for dimension in dimensions:
        wider = base.without(dimension)
        whole = wider.cells(columns if dimension != PERIOD else wider.measures()[0])
        if len(whole) > len(cells) and set(cells) <= set(whole):
            unsure = 0.9 if dimension == PERIOD else 0.0
            for total in wider.cells(columns, totals=True)[-4:] if len(columns) == 1 else ():
                yield from [(part, (total,), unsure + 0.05)] * (total != part)
            # A list of the largest is not the whole.
            yield part, tuple(whole), unsure + (0.6 if index.grid.rows_are_measures else 0.0)
    others = [c for c in index.measures if c.period == columns[0].period and c not in columns]
    if len(cells) == 1 and 0 < len(others) <= 12:
        beside = [Cell(cells[0].entity, c.key) for c in others if cells[0].entity in c.values]
        yield from ((part, (cell,), 0.9) for cell in beside)
        yield part, (part, *beside), 0.9
