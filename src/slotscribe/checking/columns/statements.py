"""Finds all that one sentence states about one grid."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from slotscribe.facts import lexicon
from slotscribe.facts.expressions import Cell

from .amounts import amount_readings
from .attributes import attribute_statements
from .changes import (
    Step,
    as_percent,
    change_readings,
    holds_changes,
    step_of,
)
from .chronology import chronology_statements
from .comparisons import comparison_at, comparison_readings, direction_at, direction_readings
from .counts import count_readings, quantifier_readings
from .frequencies import frequency_statements
from .member_tests import Counted, counted_after
from .mentions import HEADER
from .outcomes import outcome_statements
from .proportions import is_share, names_a_share, ratio_readings, share_readings
from .ranking_words import ranking_at
from .ranks import rank_readings
from .readings import Reading, Statement
from .scene import Scene
from .selection import selections
from .sentence import Figure
from .words import stems_of, word_set

_CUES = frozenset(["no", "over", "under", "last", "fastest", "slowest"]).union(
    lexicon.DIRECTIONS, lexicon.PROGRESS, lexicon.COMPARISONS, lexicon.EXTREMES, lexicon.QUANTIFIERS
)

_MOST_QUOTING = 60
_RATES = frozenset(stems_of("inflation previous yoy"))
_AFTER_A_MULTIPLE = word_set("as the that those its their more higher larger greater bigger what")


def statements(scene: Scene) -> Iterator[Statement]:
    """Each kind in turn passes over the tokens that an earlier one has explained."""
    sentence, explained = scene.sentence, set[int]()
    yield from frequency_statements(scene, explained)
    yield from outcome_statements(scene, explained)
    yield from chronology_statements(scene, explained)
    cues = [at for at, word in enumerate(scene.words) if word in _CUES and at not in scene.in_names]
    for at in (at for at in cues if at not in explained):
        readings, tokens = quantifier_readings(scene, at)
        if readings:
            explained |= tokens
            yield Statement(sentence.span(at, at + 1), readings)
    for at in sorted([*cues, *(figure.at for figure in scene.figures if figure.kind == "ordinal")]):
        if at not in explained and (ranking := ranking_at(scene, at)):
            explained.update(range(ranking.at, ranking.end))
            yield Statement(sentence.span(ranking.at, ranking.end), list(rank_readings(scene, ranking)))
    for figure in scene.figures:
        if figure.at not in explained:
            yield _figure_statement(scene, figure, explained)
    for at in (at for at in cues if at not in explained):
        if sense := direction_at(scene, at):
            yield Statement(sentence.span(at, at + 1), list(direction_readings(scene, at, sense)))
        elif sense := comparison_at(scene, at):
            yield Statement(sentence.span(at, at + 1), list(comparison_readings(scene, at, sense)))
    yield from attribute_statements(scene, explained)
    yield from (Statement(f.span, is_number=True) for f in scene.idle_figures if f.kind == "number")


def _figure_statement(scene: Scene, figure: Figure, explained: set[int]) -> Statement:
    statement = Statement(figure.span, is_number=figure.kind == "number" or scene.words[figure.at][0].isdecimal())
    clause = scene.clause(figure.at)
    statement.named = [m for m in scene.mentions if m.at in clause and m.dimension != HEADER and m.doubt < 0.5]
    after = scene.word(figure.end)
    if (
        figure.kind == "number"
        and after == "times"
        and (scene.word(figure.end + 1) in _AFTER_A_MULTIPLE or figure.end + 1 in scene.in_names)
    ):
        figure = replace(figure, kind="multiple", end=figure.end + 1)
        scene.put(figure)
        statement.span = figure.span[0], scene.sentence.ends[figure.end - 1]
    is_twice = scene.words[figure.at] == "twice" and after not in _AFTER_A_MULTIPLE
    counted = Counted(None, 0.2, figure.end) if is_twice else figure.is_whole and counted_after(scene, figure.end)
    step = None if is_twice or figure.kind == "multiple" else step_of(scene, figure)
    tokens = set[int]()
    if counted and not step:
        statement.readings, tokens = count_readings(scene, figure, counted)
        explained |= tokens
    if not is_twice and not tokens and not (counted and after == "times" and not scene.index.has_one_measure):
        statement.readings += _measured(scene, figure, step)
        statement.readings += _quoted(scene, figure) if not (counted and counted.doubt < 0.3) else ()
    return statement


def _measured(scene: Scene, figure: Figure, step: Step | None) -> Iterator[Reading]:
    if figure.kind == "multiple" or (figure.kind == "fraction" and scene.word(figure.end) in ("as", "that", "the")):
        yield from ratio_readings(scene, figure)
    elif step:
        # A change in a mean is not read.
        is_of_a_mean = any(
            lexicon.OPERATIONS.get(scene.word(at)) == "mean"
            and at not in scene.in_headers
            and scene.sentence.stems[at] not in scene.index.title
            for at in scene.clause(figure.at)
        )
        yield from (replace(each, doubt=each.doubt + is_of_a_mean) for each in change_readings(scene, figure, step))
        # "Rose by 2%" may quote a rate, and the words for a change may belong to another number.
        for reading in amount_readings(scene, figure):
            if isinstance(reading.expression, Cell) and not holds_changes(scene.index, reading.expression):
                is_quoted = not _RATES.isdisjoint(scene.index.words_for(reading.expression))
                yield replace(reading, doubt=reading.doubt + 1.0, is_excuse=reading.is_excuse or not is_quoted)
    elif figure.kind == "fraction":
        yield from share_readings(scene, figure)
        scene.put(percent := replace(figure, quantity=as_percent(figure)))
        yield from (replace(each, doubt=each.doubt + 0.3) for each in amount_readings(scene, percent))
    else:
        before = [at for at in range(scene.clause(figure.at).start, figure.at) if scene.is_cue(at)]
        is_ratio = scene.find(("ratio", "proportion"), before) is not None
        is_computed = is_ratio or scene.find(("change", "difference"), before) is not None
        is_adjective = figure.kind == "ordinal" and figure.end not in scene.in_headers
        unsure = is_adjective * (0.6 if scene.word(figure.at - 1) in ("is", "was") else 1.0) + is_computed
        yield from (replace(each, doubt=each.doubt + unsure) for each in amount_readings(scene, figure))
        if figure.quantity.unit == "%" and is_share(scene, figure):
            yield from share_readings(scene, figure)
        elif is_ratio or (figure.quantity.amount < 1 and names_a_share(scene, figure)):
            yield from ratio_readings(scene, figure)


def _quoted(scene: Scene, figure: Figure) -> Iterator[Reading]:
    """A number inside a text cell, as in "Li-Ion 4800 mAh", with the word after it or with its row named."""
    index, sentence = scene.index, scene.sentence
    at = next((at for at in range(figure.at, figure.end) if sentence.words[at][0].isdecimal()), None)
    labels = index.labels.by_stem.get(sentence.stems[at], ()) if at is not None and figure.kind == "number" else ()
    if at is None or not 0 < len(labels) <= _MOST_QUOTING:
        return
    selection = selections(scene, figure.at, figure.end)[0]
    headed = {key for mention in scene.mentions if mention.dimension == HEADER for key in mention.columns or ()}
    following = next((stem for stem in sentence.stems[at + 1 : at + 3] if stem), "")
    for label in sorted(labels, key=lambda label: (label.text, label.key)):
        holders = index.holders.get((label.key, label.text), frozenset())
        named = holders & selection.rows if selection.rows else holders
        is_placed = bool(selection.labels) and (label.key in headed or index.is_free_text(label.key))
        if (
            label.key in index.columns
            and named
            and (is_placed or (sentence.stems[at], following) in pairwise(label.stems))
        ):
            yield Reading(Cell(min(named), label.key), figure.quantity, 0.6, holds=True, is_blind=False)
