"""Reads a figure as a ratio or a share."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import cells_of
from slotscribe.facts.expressions import Cell, Expression, Ratio, Share, Sum
from slotscribe.tables.grid import Column

from .changes import as_percent
from .doubts import measure_doubt
from .index import SECTION
from .mentions import PERIOD
from .readings import Reading
from .scene import Scene
from .selection import Selection, union
from .sentence import Figure
from .subjects import Pair, counterparts, pairs, subjects

_MADE_UP = frozenset(["made up", "make up", "makes up", "making up"])
_SHARE_WORDS = lexicon.words_for("share")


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
        for dimension in sorted({mention.dimension for mention in scene.mentions} - {SECTION}):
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


def share_readings(scene: Scene, figure: Figure) -> Iterator[Reading]:
    stated = as_percent(figure)
    # The whole is what follows "of". If the table does not name it, the table may hold only a part of it.
    whole = range(figure.end, min(figure.end + 6, len(scene.words))) if scene.word(figure.end) == "of" else ()
    open_whole = 0.45 * any(map(scene.is_foreign, whole)) + 0.6 * scene.index.is_a_selection
    for base in subjects(scene, figure.at, figure.end, figure):
        for group in base.measures()[:4]:
            is_the_whole = (
                any(mention.at == figure.end + 1 for mention in base.labels) and scene.index.grid.rows_are_measures
            )
            doubt = measure_doubt(base, group, figure.at, figure) + open_whole + is_the_whole
            for columns in [group, *([column] for column in group[:6])] if len(group) > 1 else [group]:
                for part, parts, unsure in _parts(base, columns):
                    yield Reading(Share(part, parts), stated, doubt + unsure, figure.hedge)
    for top, bottom, doubt, _ in _in_order_of_mention(scene, figure):
        yield Reading(Share(top, (bottom,)), stated, doubt, figure.hedge, either_sign=True)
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
        yield from ((cell, (part,), 0.9) for cell in beside)
        yield part, (part, *beside), 0.9
