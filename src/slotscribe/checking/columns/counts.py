"""Reads counts and quantifiers: "three regions have more than 30", "every", "the only"."""

from dataclasses import replace

from slotscribe.facts import lexicon
from slotscribe.facts.expressions import All, Cell, Comparison, Count, Expression

from .comparisons import is_each_step
from .frequencies import filled_counts
from .member_tests import Counted, counted_after, rows_in, shared_label, tests_of
from .mentions import HEADER, PERIOD, Mention
from .readings import ONE, POINTED, SURE, ZERO, Reading
from .scene import Scene
from .selection import Selection, select, selections, union
from .sentence import Figure
from .words import word_set

_CONDITIONS = word_set("before after consecutive row first last outside except other together shared").union(
    lexicon.OUTCOMES, lexicon.COMPARISONS, lexicon.EXTREMES, lexicon.NEGATIONS
)
_WITHOUT_A_NOUN = frozenset(["never", "always", "nobody", "none", "everyone", "everybody"])


def count_readings(scene: Scene, figure: Figure, counted: Counted) -> tuple[list[Reading], set[int]]:
    """The readings, and the tokens that they explain."""
    index, stated, readings, tokens = scene.index, figure.quantity, [], set[int]()
    if (
        figure.lead - 1 in scene.in_headers
        or scene.word(figure.lead - 1) == "/"
        or stated.amount > len(index.rows) * (3 if counted.key else 1) + 1
    ):
        return [], set()
    before = scene.word(figure.lead - 1)
    is_one_of = before == "of" and scene.word(figure.lead - 2) == "one"
    is_whole_field = not is_one_of and (before in ("the", "all") or (before == "of" and figure is not scene.figures[0]))
    # In "has six staff, and …" nothing is asked of them.
    is_closed = scene.words[counted.end : counted.end + 1] in ([","], ["and"], [":"]) and before not in ("only", "of")
    is_whole_field |= before in ("across", "among", "our", "its") or is_closed
    for field in _fields(scene, figure.at):
        field = field.without(field.labels[0].dimension) if is_one_of and field.labels else field
        tests = None if is_whole_field else tests_of(field, figure, counted)
        doubt = field.doubt + counted.doubt + (0.7 if scene.word(figure.end) == "of" else 0.3) * (stated.amount == 1)
        doubt += _unexplained(scene, figure.at, counted, tests.tokens if tests else set(), is_whole_field)
        if any(len(m.rows or ()) == 1 and m.dimension in index.naming and len(index.rows) > 1 for m in field.labels):
            doubt += 0.3 if len(index.columns) > 4 else 0.8  # What one row has so many of is not rows.
        if tests:
            count = Count(tuple(tests.by_member.values()))
            readings.append(Reading(count, stated, doubt + tests.doubt, figure.hedge))
            tokens |= tests.tokens if doubt + tests.doubt < POINTED else set()
            continue
        is_bare = is_whole_field or not any(m.at != counted.end - 1 and m.at > figure.at for m in scene.mentions)
        doubt += (
            0.4 * is_whole_field if field.rows is not None else (0.15 if counted.key else 0.6) + 0.5 * (not is_bare)
        )
        for key in dict.fromkeys([counted.key, None, *sorted(index.naming)]):
            count = Count(tuple(_members(field, key).values()))
            readings.append(Reading(count, stated, doubt + 0.1 * (key != counted.key), figure.hedge))
        if is_whole_field:
            everything = _members(select(scene, []), counted.key)
            readings.append(Reading(Count(tuple(everything.values())), stated, min(doubt, SURE), figure.hedge))
    if is_whole_field:
        counts = [*(_column_counts(scene, figure) if counted.key is None else ()), *filled_counts(index)]
        readings += (Reading(count, stated, SURE, figure.hedge) for count in counts)
    return readings, tokens


def _column_counts(scene: Scene, figure: Figure) -> list[Count]:
    """What is counted may have a column each."""
    index = scene.index
    rows = {*(select(scene, scene.options(figure.at, figure.end)).rows or ()), *sorted(index.plain_rows)[:1]}
    return [Count(tuple(Cell(row, c.key) for c in index.measures if not c.is_total)) for row in sorted(rows)[:3]]


def _fields(scene: Scene, at: int) -> list[Selection]:
    """The rows that the sentence's names leave. Each of listed names may be meant, or all."""
    counted_elsewhere = {
        figure.end
        for figure in scene.figures
        if figure.is_whole and figure.at < at and scene.word(figure.end + 1) in (",", "and")
    }
    near = {mention for mention, _ in scene.options(at, at + 1) if mention.at not in counted_elsewhere}
    options = [(m, 0.0) for m in scene.mentions if m in near and m.dimension != HEADER]
    groups = [group for group in scene.lists if group[0].dimension != HEADER and group[0] in near]
    fields = [select(scene, [*((union(group), 0.0) for group in groups), *options])]
    if groups or len({m.dimension for m, _ in options}) < len(options):
        fields += [replace(each, doubt=each.doubt + 0.1) for each in selections(scene, at, at + 1)[-1:]]
    for field in fields:
        is_impossible = any(field.mention(mention.dimension) is None for mention, _ in options)
        field.doubt += 0.3 * is_impossible
    return fields


def _unexplained(scene: Scene, at: int, counted: Counted, tested: set[int], is_whole_field: bool = False) -> float:
    """A word or a number that was not understood may be a condition."""
    places = [place for place in scene.clause(at) if place != counted.end - 1 and place not in tested]
    hedging = {place for figure in scene.figures for place in range(figure.lead, figure.at)}
    has_cue = any(scene.word(place) in _CONDITIONS and scene.is_cue(place) for place in places if place not in hedging)
    stop = scene.find(("followed",), range(at, len(scene.words))) or len(scene.words)
    others = [
        f
        for f in scene.figures
        if not at <= f.at < counted.end and f.at < stop and f.at not in tested and not is_whole_field
    ]
    has_figure = any(not (f.is_whole and counted_after(scene, f.end)) for f in others) or bool(scene.idle_figures)
    is_measured = (
        not tested
        and not is_whole_field
        and any(
            scene.index.columns[key].role == "measure"
            for m in scene.mentions
            if m.at in places and m.dimension == HEADER
            for key in m.columns or ()
        )
    )
    return min(0.2 * sum(map(scene.is_foreign, places)), 0.9) + 0.8 * (has_cue or has_figure) + 0.4 * is_measured


def _members(field: Selection, key: str | None) -> dict[object, Expression]:
    index, rows = field.index, rows_in(field)
    if key:
        values = index.columns[key].values
        return {values[at]: Cell(at, key) for at in rows if at in values}
    named = [mention.dimension for mention in field.labels if mention.dimension in index.columns]
    columns = [index.columns[each] for each in (*named, *index.columns)]
    return {at: Cell(at, key) for at in rows if (key := next((c.key for c in columns if at in c.values), None))}


def quantifier_readings(scene: Scene, at: int) -> tuple[list[Reading], set[int]]:
    """Of "all", "every", "no" and "only"."""
    word = scene.word(at)
    sense = lexicon.QUANTIFIERS.get(word) or ("none" if word == "no" else None)
    if (
        sense is None
        or scene.is_negated(at)
        or is_each_step(scene, at)
        or scene.word(at - 1) in ("in", "of", "across", "for", "at", "almost", "nearly")
    ):
        return [], set()
    after = at + 1 + any(figure.at == at + 1 and figure.is_whole for figure in scene.figures)
    counted = counted_after(scene, after)
    if word in _WITHOUT_A_NOUN and (counted is None or word in ("never", "always")):
        after, counted = at + 1, Counted(None, 0.2, at + 1)
    if sense == "only":
        if after > at + 1:
            return [], set()
        return _only(scene, at, counted or Counted(None, 0.3, at + 2))
    if (
        counted is None
        or scene.word(at - 1) in ("were", "are")
        or scene.find(("except", "but", "apart", "other", "besides"), range(len(scene.words))) is not None
    ):
        return [], set()
    readings, tokens = [], set[int]()
    for field in _fields(scene, at)[:1]:
        tests = tests_of(field, after, counted) or (shared_label(field, after) if word != "never" else None)
        if tests:
            terms = tuple(tests.by_member.values())
            doubt = (
                field.doubt
                + counted.doubt
                + tests.doubt
                + _unexplained(scene, at, counted, tests.tokens if tests else set())
            )
            claim = All(terms) if sense == "all" else Comparison(Count(terms), "=", ZERO)
            readings.append(Reading(claim, True, doubt))
            tokens |= tests.tokens
    return readings, tokens


def _only(scene: Scene, at: int, counted: Counted) -> tuple[list[Reading], set[int]]:
    """The subject passes the tests, and nothing else does."""
    named: list[Mention] = [m for m in scene.mentions if m.dimension != HEADER and m.rows and not m.is_baseline]
    is_adjective = scene.word(at - 1) == "the"
    fitting = [m for m in named if m.dimension == counted.key] if is_adjective else [m for m in named if m.at == at + 1]
    subject = next(iter(fitting or ([m for m in named if m.at < at or m is named[-1]] if is_adjective else [])), None)
    if subject is None:
        return [], set()
    subject = union(scene.list_with(subject))
    field = _fields(scene, at)[0].without(subject.dimension)
    key = subject.dimension if subject.dimension in scene.index.columns else None
    tests = tests_of(field, at + 1, Counted(key, 0.0, at + 1))
    if tests is None and not field.labels and not (field.mention(PERIOD) and field.rows):
        return [], set()
    terms = tests.by_member if tests else _members(field, None)
    values = scene.index.columns[key].values if key else {}
    own = {*(subject.rows or ()), *(values.get(row) for row in subject.rows or ())}
    mine = Count(tuple(term for member, term in terms.items() if member in own))
    others = Count(tuple(term for member, term in terms.items() if member not in own))
    claim = All((Comparison(mine, ">=", ONE), Comparison(others, "=", ZERO)))
    doubt = (
        field.doubt
        + subject.doubt
        + (tests.doubt if tests else 0.1)
        + _unexplained(scene, at, counted, tests.tokens if tests else set())
    )
    return [Reading(claim, True, doubt)], tests.tokens if tests else set()
