"""Reads what a sentence says of a row in words: its text values, its dates, and its yes-or-no columns."""

from collections.abc import Iterator
from dataclasses import replace

from slotscribe.facts import lexicon
from slotscribe.facts.expressions import Cell
from slotscribe.values.value import Period

from .index import ANSWERS, SECTION, Rows
from .mentions import HEADER, PERIOD, Mention
from .readings import Reading, Statement
from .scene import Scene
from .selection import union
from .words import stems_of, word_set

_PARTING = word_set("; while whereas but although though however followed before after then until")
_COMPARING = word_set("than same or between compared except other unlike respectively")
_LOOSE_LINKS = frozenset([",", "and", "including", "also"])
_COPULAS = frozenset(["is", "was", "are", "were", "of", ":", "'s"])


def attribute_statements(scene: Scene, explained: set[int]) -> Iterator[Statement]:
    for part in _parts(scene):
        named = [m for m in scene.mentions if m.at in part and m.at not in explained and not m.is_baseline]
        groups: dict[str, list[Mention]] = {}
        for mention in named:
            if mention.dimension != HEADER and mention.rows is not None:
                groups.setdefault(mention.dimension, []).append(mention)
        subject, doubt = _subject(scene, groups, part)
        if subject is None or not subject.rows:
            continue
        doubt += _doubt(scene, part)
        own, rows = groups.pop(subject.dimension, []), subject.rows
        narrowing: list[Mention] = []
        for dimension, group in sorted(groups.items(), key=lambda item: item[1][0].doubt):
            for mention in group if dimension != SECTION else ():
                is_free = mention.doubt or any(map(mention.is_like, narrowing))
                yield _held(scene, mention, subject.rows if is_free else rows, doubt + _apart(scene, mention, own))
            if not any(map(scene.is_in_passing, group)):
                rows = rows & (union(group).rows or rows) or rows
                narrowing += group
        for mention in own if len(groups) == 1 else ():
            if mention.rows and rows.isdisjoint(mention.rows) and len(scene.list_with(mention)) > 1:
                [[other, *_]] = groups.values()
                yield _held(
                    scene,
                    other,
                    mention.rows,
                    doubt + mention.doubt + 0.1 + _apart(scene, other, own) + scene.is_in_passing(mention),
                )
        for mention in named:
            if mention.dimension == HEADER:
                yield from _named_by_header(scene, mention, rows, doubt)
            elif mention.period and mention.rows is None:
                yield from _dated(scene, mention, rows, doubt, part)


def _apart(scene: Scene, mention: Mention, subjects: list[Mention]) -> float:
    """The doubt that a label is said of the subject at all, where they only stand in one sentence."""
    if not subjects or scene.has_its_header(mention):
        return 0.0
    if any(map(mention.is_like, subjects)):
        return 0.9  # It is another of the same kind.
    first, second = sorted([mention, min(subjects, key=lambda m: abs(m.at - mention.at))], key=lambda m: m.at)
    between = scene.words[first.end : second.at]
    is_a_list = bool(between) and set(between) <= {",", "and"}
    is_loose = not _LOOSE_LINKS.isdisjoint(between) and not subjects[0].period
    are_passing = scene.is_in_passing(mention) and scene.is_in_passing(subjects[0])
    is_passing = scene.is_in_passing(mention) and (is_loose or len(between) > 4 or bool(subjects[0].period))
    return (
        0.9 * (is_a_list or are_passing)
        + 0.4 * is_passing
        + 0.35 * is_loose
        + 0.3 * (len(between) > 8)
        + 0.15 * (len(subjects) > 1)
    )


def _parts(scene: Scene) -> Iterator[range]:
    """The sentence, cut where it turns to another subject."""
    start, seen = 0, set[str]()
    cut = None
    for at in range(len(scene.words)):
        word = scene.word(at)
        if word in _PARTING:
            yield range(start, at)
            start, seen, cut = at, set(), None
        elif word in (",", "and"):
            cut = at
        for mention in (m for m in scene.mentions if m.at == at and m.dimension != HEADER):
            is_listed = scene.list_with(mention)[0] is not mention and len(seen) == 1
            if mention.dimension in seen and len(seen) > 1 and cut and not is_listed and _goes_on(scene, mention):
                yield range(start, cut)
                start, seen = cut, set()
            seen.add(mention.dimension)
            cut = None
    yield range(start, len(scene.words))


def _goes_on(scene: Scene, mention: Mention) -> bool:
    return any(m.at > mention.at and m.dimension not in (HEADER, mention.dimension) for m in scene.mentions)


def _subject(scene: Scene, groups: dict[str, list[Mention]], part: range) -> tuple[Mention | None, float]:
    """The rows' own name or period if it is there, else what a pronoun carries, else the first that is named."""
    index = scene.index
    identifying = [column.key for column in index.grid.naming] or [PERIOD]
    names = [key for key in identifying if key in groups and not scene.is_in_passing(groups[key][0])]
    is_timed = PERIOD in groups and groups[PERIOD][0].rows and any(map(scene.is_in_passing, scene.mentions))
    if key := next(iter(names), PERIOD if is_timed else None):
        own = union(groups[key])
        return own, own.doubt
    if len(index.rows) == 1:
        return Mention(-1, -1, "", frozenset(index.rows)), 0.0
    carried = [(m, doubt + m.doubt) for m, doubt in scene.carried(part.stop, set(groups)) if m.dimension in identifying]
    if carried and carried[0][1] < 0.3 and len(groups) < 2:
        return carried[0][0], carried[0][1] + 0.2 + 0.6 * (len(index.columns) > 7)
    first = next((union(group) for group in groups.values()), None)
    return first, first.doubt + 0.1 if first else 0.0


def _doubt(scene: Scene, part: range) -> float:
    doubt = min(0.08 * sum(map(scene.is_foreign, part)), 0.5)
    is_compared = scene.find(_COMPARING, part) is not None or scene.find(lexicon.NEGATIONS, part) is not None
    return doubt + 0.6 * is_compared + 0.7 * scene.is_hypothetical(part.stop - 1)


def _held(scene: Scene, mention: Mention, rows: Rows, doubt: float) -> Statement:
    """That one of the subject's rows has this label or period."""
    index, sentence = scene.index, scene.sentence
    shared = rows & (mention.rows or frozenset())
    entity = min(shared or rows)
    statement = Statement(sentence.span(mention.at, mention.end))
    keys = [key for key, text in mention.texts if entity in index.holders.get((key, text), ())]
    key = next(iter(keys or [key for key, _ in mention.texts] or index.dates), None)
    if key is None or key not in index.columns:
        return statement
    statement.is_silent = mention.dimension == PERIOD or key in index.naming
    if mention.period and not shared and (not mention.rows or mention.period.grain == "year"):
        doubt += 0.3 if mention.period.grain == "day" else 0.6 if mention.rows else 1.0
    stated = mention.period or next((text for own, text in mention.texts if own == key), "")
    is_denied = scene.is_negated(mention.at)
    doubt += mention.doubt * (1 if shared else 1.5) + 0.4 * is_denied + (index.is_free_text(key) and not shared)
    reading = Reading(Cell(entity, key), stated, doubt, holds=bool(shared) != is_denied, is_blind=len(rows) == 1)
    statement.readings = [reading]
    if not shared and not is_denied and mention.texts and _is_within_a_cell(scene, mention, rows):
        statement.readings.append(replace(reading, holds=True, is_blind=False, is_excuse=True))
    return statement


def _is_within_a_cell(scene: Scene, mention: Mention, rows: Rows) -> bool:
    """Whether the subject has these words among others, or in another column."""
    said = [stem for stem in scene.sentence.stems[mention.at : mention.end] if stem]
    index = scene.index
    texts = (column.values.get(at) for at in sorted(rows)[:200] for column in index.columns.values())
    return any(isinstance(text, str) and f" {' '.join(said)} " in f" {' '.join(stems_of(text))} " for text in texts)


def _named_by_header(scene: Scene, header: Mention, rows: Rows, doubt: float) -> Iterator[Statement]:
    """ "not in stock", and "its region is East" where no row has East."""
    index, sentence = scene.index, scene.sentence
    if len(rows) > 1 or len(header.columns or ()) != 1:
        return
    cell = Cell(min(rows), min(header.columns or ()))
    held, column = index.value(cell), index.columns[cell.key]
    if cell.key in index.answers and isinstance(held, str) and index.stems[cell.key] <= {*sentence.stems, "is", "has"}:
        denial = scene.find(
            ("not", "n't", "no", "non", "never", "out"), range(header.at - 1, max(header.at - 4, -1), -1)
        )
        first = header.at - (scene.word(header.at - 1) == "in") if denial is None else denial
        is_so = denial is None and scene.word(header.end + 1) not in ("no", "false")
        reading = Reading(cell, "yes" if is_so else "no", doubt, holds=ANSWERS[held.lower()] == is_so)
        yield Statement(sentence.span(first, header.end), [reading])
    elif column.role == "label" and cell.key not in index.naming and scene.word(header.end) in _COPULAS:
        at = end = header.end + 1
        while scene.is_foreign(end) and sentence.is_capital(end):
            end += 1
        if end > at and isinstance(held, str):
            said = sentence.text[slice(*sentence.span(at, end))]
            yield Statement(sentence.span(at, end), [Reading(cell, said, doubt + header.doubt + 0.1)])


def _dated(scene: Scene, mention: Mention, rows: Rows, doubt: float, part: range) -> Iterator[Statement]:
    """A date that is said of a row, as the day on which it opened is."""
    index, period = scene.index, mention.period
    named = scene.dates_named(mention.at, part)
    if period is None or not (named or (period.grain == "day" and index.dates)):
        return
    doubt += 0.0 if named else 0.35
    if scene.word(mention.at - 1) in ("before", "after", "since", "until", "by", "from", "to", "than"):
        return
    readings = [
        Reading(
            Cell(at, key), period, doubt, holds=period.matches(held) or held.matches(period), is_blind=len(rows) == 1
        )
        for key in named or index.dates
        for at in sorted(rows)[:60]
        if isinstance(held := index.columns[key].values.get(at), Period)
    ]
    yield Statement(scene.sentence.span(mention.at, mention.end), readings)
