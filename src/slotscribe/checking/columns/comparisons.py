"""Reads words of direction and comparison: "rose", "fewer than", "the same as"."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import cells_of
from slotscribe.facts.expressions import All, Cell, Change, Comparison, Relation
from slotscribe.values.value import Quantity

from .changes import are_outgoings, change_cells, comparing, names_an_outgoing
from .doubts import measure_doubt
from .mentions import HEADER, PERIOD
from .readings import ZERO, Reading
from .scene import Scene
from .selection import steps
from .subjects import Pair, counterparts, overlap, pairs, period_range, subjects
from .words import SYNONYMS, word_set

RELATIONS: dict[str, Relation] = {"up": ">", "more": ">", "down": "<", "less": "<", "flat": "=", "same": "="}
_MOST_STEPS = 400
_SLIGHT = Quantity(Decimal(3), Decimal(1), 1, "%")
_BEFORE_UP = frozenset([",", "(", "was", "were", "is", "are", "went", "been", "-", ""])
_BEFORE_STEADY = frozenset(["held", "remained", "remains", "stayed", "stays", "was", "were"])
_BEFORE_A_CHANGE = frozenset(["a", "an", "saw", "showed", "posted", "recorded", "experienced"])
_OVER_A_WHILE = word_set("steadily gradually continuously recent decade decades years until often")
_NOT_BEFORE_UP = word_set("made make makes making set took take takes picked broken break end ended runner - lined")


def direction_at(scene: Scene, at: int) -> str | None:
    """The direction that a word asserts. A noun asserts one only as in "saw an increase"."""
    word, before, after = scene.word(at), scene.word(at - 1), scene.word(at + 1)
    if (sense := scene.direction(at)) is None or "/" in scene.words[max(0, at - 2) : at + 3]:
        return None
    if word.endswith("ion") and not scene.is_cue(at):
        return None
    if word in ("up", "down"):
        is_stated = (
            before in _BEFORE_UP or before.endswith("ly") or after in ("from", "on", "by") or after[:1].isdecimal()
        )
        return sense if is_stated and before not in _NOT_BEFORE_UP and after != "to" else None
    if sense == "flat":
        return sense if word in ("unchanged", "flat", "stagnated") or before in _BEFORE_STEADY else None
    if word.removesuffix("s") in lexicon.CHANGE_NOUNS and before not in ("not", "n't", "to"):
        is_had = not _BEFORE_A_CHANGE.isdisjoint(scene.words[max(0, at - 4) : at])
        return sense if is_had and scene.is_cue(at) else None
    if word.endswith("ing"):
        return sense if before in (",", "is", "are", "was", "were") or before.endswith("ly") else None
    return None if after in ("short", "behind", "below", "into") else sense


def direction_readings(scene: Scene, at: int, sense: str) -> Iterator[Reading]:
    is_denied = scene.is_negated(at)
    if not is_denied and any(is_each_step(scene, place) for place in scene.clause(at)):
        yield from _at_each_step(scene, at, RELATIONS[sense])
        return
    vague = 0.5 * (scene.find(_OVER_A_WHILE, scene.clause(at)) is not None)
    for pair in pairs(scene, at, at + 1, over_time=True):
        yield from _compared(scene, pair._replace(doubt=pair.doubt + vague), RELATIONS[sense], is_denied)
    for cell, doubt in change_cells(scene, at, at + 1):
        yield Reading(Comparison(cell, RELATIONS[sense], ZERO), not is_denied, doubt + vague)


def is_each_step(scene: Scene, at: int) -> bool:
    """Whether "every" is that of "rose every year"."""
    is_timed = scene.word(at) in ("every", "each") and scene.word(at + 1) in lexicon.TIME_UNITS
    return is_timed and any(direction_at(scene, place) for place in scene.clause(at))


def _at_each_step(scene: Scene, at: int, relation: Relation) -> Iterator[Reading]:
    for base in subjects(scene, at, at + 1):
        span, free = period_range(base, at), base.without(PERIOD)
        is_bounded = any(mention.period for mention in scene.mentions)
        for columns in free.measures()[:3]:
            line = [free.with_(step) for step in steps(base, columns)[:_MOST_STEPS] if not span or overlap(step, span)]
            found = (each.amounts(group) for each in line for group in counterparts(each, columns)[:1])
            amounts = [first[0] for each in found if (first := next(each, None))]
            terms = tuple(Comparison(new, relation, old) for old, new in pairwise(amounts))
            doubt = measure_doubt(base, columns, at) + (0.0 if span else 1.0 if is_bounded else 0.5)
            yield from [Reading(All(terms), True, doubt)] * bool(terms)


def comparison_at(scene: Scene, at: int) -> str | None:
    """The sense of a word that compares what the sentence names."""
    sense = comparing(scene, at)
    if sense is None or not scene.is_cue(at) or any(figure.lead <= at < figure.at for figure in scene.figures):
        return None
    if sense == "same":
        is_of_two = bool(scene.lists) or scene.find(("as", "to", "with"), range(at + 1, at + 6)) is not None
        is_of_two = is_of_two or scene.word(at) in lexicon.COMPARING_VERBS or scene.word(at - 2) in _BEFORE_STEADY
        is_a_time = scene.word(at + 1) in lexicon.TIME_UNITS or (
            scene.word(at + 1) == "time" and not scene.names_a_measure(at + 1)
        )
        return sense if is_of_two and not is_a_time and scene.word(at) != "level" else None
    compared = scene.find(("than",), range(at + 1, min(at + 9, len(scene.words)))) is not None
    has_baseline = any(mention.is_baseline and 0 < mention.at - at <= 12 for mention in scene.mentions)
    return (
        sense
        if has_baseline or (compared and scene.find(lexicon.EARLIER, range(at, len(scene.words))) is not None)
        else None
    )


def comparison_readings(scene: Scene, at: int, sense: str) -> Iterator[Reading]:
    is_denied = scene.is_negated(at)
    if sense == "same":
        yield from _alike(scene, at, is_denied)
        return
    for pair in pairs(scene, at, at + 1, over_time=False):
        relation = RELATIONS.get(sense)
        if relation is None or scene.word(at) in lexicon.RANKING_COMPARISONS:
            is_ahead = sense in ("better", "more")
            relation = ">" if is_ahead != scene.index.is_lower_better(next(cells_of(pair.new))) else "<"
            if sense in ("more", "less") and relation != RELATIONS[sense]:  # "above" may mean the number or the rank.
                yield from _compared(scene, pair, RELATIONS[sense], is_denied)
        yield from _compared(scene, pair, relation, is_denied)


def _alike(scene: Scene, at: int, is_denied: bool) -> Iterator[Reading]:
    """ "A and B have the same X" holds of text as well."""
    index = scene.index
    named = [m for m in scene.mentions if m.dimension != HEADER and m.rows and len(m.rows) == 1]
    rows = list(dict.fromkeys(min(m.rows or ()) for m in named if m.dimension == named[0].dimension))
    headers = [m for m in scene.mentions if m.dimension == HEADER and 0 < m.at - at <= 4]
    for key in sorted(headers[0].columns or ()) if len(rows) == 2 and headers else ():
        if key in index.columns:
            yield Reading(Comparison(Cell(rows[0], key), "=", Cell(rows[1], key)), not is_denied, 0.3)
    for pair in pairs(scene, at, at + 1, over_time=False):
        yield from _compared(scene, pair._replace(doubt=pair.doubt + 0.2), "=", is_denied)


def _compared(scene: Scene, pair: Pair, relation: Relation, is_denied: bool) -> Iterator[Reading]:
    is_a_cost = relation != "=" and are_outgoings(pair, scene.index) and names_an_outgoing(pair, scene.index)
    is_a_cost = is_a_cost and scene.index.words_for(next(cells_of(pair.new))).isdisjoint(SYNONYMS["profit"])
    if not is_a_cost:
        yield Reading(Comparison(pair.new, relation, pair.old), not is_denied, pair.doubt)
    if relation == "=" and not {"unchanged", "same", "equal"}.intersection(scene.words).difference(_loosely(scene)):
        change = Change(pair.new, pair.old)
        is_slight = All(
            (Comparison(change, "<=", _SLIGHT), Comparison(change, ">=", replace(_SLIGHT, amount=-_SLIGHT.amount)))
        )
        yield Reading(is_slight, not is_denied, pair.doubt + 0.05)
    elif relation != "=" and are_outgoings(pair, scene.index):
        yield Reading(Comparison(pair.old, relation, pair.new), not is_denied, pair.doubt + 0.05, is_blind=False)


def _loosely(scene: Scene) -> set[str]:
    """The words that are hedged, as "unchanged" is in "largely unchanged"."""
    hedges = (at for at, word in enumerate(scene.words) if word in lexicon.HEDGES or word.endswith("ly"))
    return {word for at in hedges for word in scene.words[at + 1 : at + 3]}
