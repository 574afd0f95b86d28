"""Reads counts and quantifiers: "three regions have more than 30", "every", "the only"."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import value_of
from slotscribe.facts.expressions import All, Cell, Comparison, Count, Expression
from slotscribe.values.value import Quantity

from .comparisons import RELATIONS, direction_at, is_each_step
from .doubts import measure_doubt
from .index import ANSWERS, SECTION
from .mentions import HEADER, PERIOD, Mention
from .readings import BOUNDS, POINTED, SURE, Reading
from .scene import Scene
from .selection import Selection, select, selections, union
from .sentence import Figure
from .subjects import by_member, counterparts, sides

_BEFORE_THE_COUNTED = frozenset(["of", "the", "out", "different", "other", "separate", "these", "its", "their", "our"])
_CONDITIONS = frozenset(
    ["before", "after", "consecutive", "row", "first", "last", "outside", "except", "other", "together", "shared"]
).union(lexicon.OUTCOMES, lexicon.COMPARISONS, lexicon.EXTREMES, lexicon.NEGATIONS)
_WITHOUT_A_NOUN = frozenset(["never", "always", "nobody", "none", "everyone", "everybody"])
_ONE = Quantity(Decimal(1), Decimal(1))
_NONE = Quantity(Decimal(0), Decimal(1))


class Counted(NamedTuple):
    """What is counted: the values of the label column `key`, or with none, rows."""

    key: str | None
    doubt: float
    end: int


class Tests(NamedTuple):
    """What is said of each member, the tokens that say it, and the doubt that it was understood."""

    by_member: dict[object, Expression]
    tokens: set[int]
    doubt: float


def counted_after(scene: Scene, at: int) -> Counted | None:
    """The plural, or the header of a label column, that begins near `at`."""
    index = scene.index
    wholes = {figure.at for figure in scene.figures if figure.is_whole and scene.word(figure.at - 1) in ("the", "of")}
    while scene.word(at) in _BEFORE_THE_COUNTED or at in wholes:
        at += 1
    for place in range(at, min(at + 4, len(scene.words))):
        word, stem = scene.words[place], scene.sentence.stems[place]
        keys = sorted(index.by_stem.get(stem, ())) if place in scene.in_headers else []
        if any(index.columns[key].role == "measure" for key in keys) and index.naming.isdisjoint(keys):
            return None
        if keys := [key for key in keys if index.columns[key].role != "measure"]:
            return Counted(next((key for key in keys if key in index.naming), keys[0]), 0.0, place + 1)
        if word in ("times", "occasions") or (word in lexicon.TIME_UNITS and index.row_times and place == at):
            return Counted(None, 0.2, place + 1)
        if word.endswith("s") and len(stem) > 2 and stem != word:
            # In a table of one measure, an unknown plural is more often what is measured than what is listed.
            return Counted(None, 0.45 if len(index.columns) > 2 else 0.75, place + 1)
        if not stem:
            break
    return None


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
        tests = None if is_whole_field else _tests(field, figure, counted)
        doubt = field.doubt + counted.doubt + 0.3 * (stated.amount == 1)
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
    if is_whole_field and counted.key is None and (row := min(index.plain_rows, default=None)) is not None:
        # Each of them may have a column.
        cells = (Cell(max(c.values, default=row), c.key) for c in index.measures if not c.is_total)
        readings.append(Reading(Count(tuple(cells)), stated, SURE, figure.hedge))
    return readings, tokens


def _fields(scene: Scene, at: int) -> list[Selection]:
    """The rows that the sentence's names leave. Each of listed names may be meant, or all."""
    near = {mention for mention, _ in scene.options(at, at + 1)}
    options = [(m, 0.0) for m in scene.mentions if m in near and m.dimension != HEADER]
    groups = [group for group in scene.lists if group[0].dimension != HEADER and group[0] in near]
    fields = [select(scene, [*((union(group), 0.0) for group in groups), *options])]
    if groups or len({m.dimension for m, _ in options}) < len(options):
        fields += [replace(each, doubt=each.doubt + 0.1) for each in selections(scene, at, at + 1)[-1:]]
    for field in fields:
        is_impossible = any(
            m not in dict(field.used) and m.dimension not in {u.dimension for u, _ in field.used} for m, _ in options
        )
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
    index, rows = field.index, _rows(field)
    if key:
        values = index.columns[key].values
        return {values[at]: Cell(at, key) for at in rows if at in values}
    named = [mention.dimension for mention in field.labels if mention.dimension in index.columns]
    columns = [index.columns[each] for each in (*named, *index.columns)]
    return {at: Cell(at, key) for at in rows if (key := next((c.key for c in columns if at in c.values), None))}


def _tests(field: Selection, own: Figure | int, counted: Counted) -> Tests | None:
    """The bounds, values and directions that the sentence asks of each member. `own` is the count or quantifier."""
    scene, after = field.scene, own if isinstance(own, int) else own.end
    partings = (
        at for at in scene.breaks if at > after and scene.word(at) in (";", "while", "whereas", "but", "followed")
    )
    stop = next(partings, len(scene.words))
    found: list[Tests | None] = []
    for figure in scene.figures:
        is_step = any(direction_at(scene, at) for at in range(max(0, figure.lead - 3), figure.lead))
        is_said = counted.end <= figure.at < stop or (figure.at < after and figure.hedge in BOUNDS)
        is_count = figure.is_whole and not figure.hedge and counted_after(scene, figure.end) is not None
        if is_said and figure is not own and figure.kind == "number" and not is_step and not is_count:
            found.append(_threshold(field, figure, counted.key))
    found += (_answer(field, m) for m in scene.mentions if m.dimension == HEADER and after <= m.at < stop)
    found += (
        _movement(field, at, sense, counted.key) for at in range(after, stop) if (sense := direction_at(scene, at))
    )
    if not (tests := [each for each in found if each]):
        return None
    members = [member for member in tests[0].by_member if all(member in each.by_member for each in tests)]
    joint = {
        m: All(tuple(each.by_member[m] for each in tests)) if len(tests) > 1 else tests[0].by_member[m] for m in members
    }
    return Tests(joint, set().union(*(each.tokens for each in tests)), max(each.doubt for each in tests))


def _measured(field: Selection, at: int, end: int) -> Selection:
    headers = [option for option in field.scene.options(at, end) if option[0].dimension == HEADER]
    return select(field.scene, [*field.options, *((mention, 0.0) for mention, _ in headers)])


def _threshold(field: Selection, figure: Figure, key: str | None) -> Tests | None:
    selection = _measured(field, figure.at, figure.end)
    groups = selection.measures()
    if not groups or not (selection.mention(HEADER) or field.index.has_one_measure or figure.quantity.unit):
        return None
    fitting = [g for g in groups if (figure.quantity.unit == "%") == ("%" in field.index.units[g[0].key])] or groups
    columns = fitting[0]
    amounts = by_member(selection, columns[-1:], None)
    stated, relation = figure.quantity, BOUNDS.get(figure.hedge, "=")
    doubt = 0.6 * (len(columns) > 1 or len(fitting) > 1) + 0.5 * (figure.hedge is not None and relation == "=")
    first = next((value_of(each, field.index.value) for each in amounts.values()), None)
    if isinstance(first, Quantity) and first.scale > 1 and stated.scale == 1 and stated.amount < first.scale:
        stated = Quantity.written(stated.amount, first.scale, stated.unit)
    elif isinstance(first, Quantity) and stated.unit == "%" and first.unit is None and abs(first.amount) <= 1:
        stated = Quantity.written(stated.amount / 100)
    if key and len(grouped := by_member(selection, columns[-1:], key)) == len(amounts):
        amounts = grouped
    tests: dict[object, Expression] = {member: Comparison(each, relation, stated) for member, each in amounts.items()}
    return Tests(tests, set(range(figure.lead, figure.end)), doubt)


def _answer(field: Selection, header: Mention) -> Tests | None:
    """Of a yes-or-no column, as in "four are remote"."""
    index = field.index
    if len(keys := index.answers & (header.columns or set())) != 1:
        return None
    column, is_so = index.columns[min(keys)], not field.scene.is_negated(header.at)
    wanted = [text for text in map(str, column.values.values()) if ANSWERS.get(text.lower()) == is_so]
    tests: dict[object, Expression] = {
        at: Comparison(Cell(at, column.key), "=", wanted[0] if wanted else "") for at in _rows(field)
    }
    return Tests(tests, set(range(header.at - 2 * (not is_so), header.end)), header.doubt + 0.1)


def _rows(field: Selection) -> list[int]:
    rows = field.index.plain_rows - field.scene.excepted.rows
    return sorted(rows if field.rows is None else rows & field.rows)


def _movement(field: Selection, at: int, sense: str, key: str | None) -> Tests | None:
    selection = _measured(field, at, at + 1)
    for each in sides(selection, at, over_time=True):
        for columns in each.new.measures()[:1]:
            news = by_member(each.new, columns, key)
            for earlier in counterparts(each.old, columns):
                olds = by_member(each.old, earlier, key)
                tests: dict[object, Expression] = {
                    member: Comparison(new, RELATIONS[sense], olds[member])
                    for member, new in news.items()
                    if member in olds
                }
                has_step = any(0 < figure.at - at < 5 for figure in field.scene.figures)
                doubt = each.doubt + measure_doubt(each.new, columns, at) - each.new.doubt + 1.2 * has_step
                return Tests(tests, {at}, doubt) if tests else None
    return None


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
        tests = _tests(field, after, counted) or (_shared_label(field, after) if word != "never" else None)
        if tests:
            terms = tuple(tests.by_member.values())
            doubt = (
                field.doubt
                + counted.doubt
                + tests.doubt
                + _unexplained(scene, at, counted, tests.tokens if tests else set())
            )
            claim = All(terms) if sense == "all" else Comparison(Count(terms), "=", _NONE)
            readings.append(Reading(claim, True, doubt))
            tokens |= tests.tokens
    return readings, tokens


def _shared_label(field: Selection, after: int) -> Tests | None:
    """In "all A are B" the last name is what is said of the rows that the others pick."""
    labels = [mention for mention in field.scene.mentions if mention.texts and mention.dimension != SECTION]
    if not labels or labels[-1].at < after + 1 or len(field.scene.list_with(labels[-1])) > 1:
        return None
    said = labels[-1]
    rows = field.without(said.dimension).rows
    key, text = said.texts[0]
    column = field.index.columns[key]
    tests: dict[object, Expression] = {
        at: Comparison(
            Cell(at, key), "=", column.values[at] if at in (said.rows or ()) and at in column.values else text
        )
        for at in sorted(field.index.plain_rows if rows is None else rows)
    }
    return Tests(tests, set(range(said.at, said.end)), said.doubt + 0.3)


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
    tests = _tests(field, at + 1, Counted(key, 0.0, at + 1))
    if tests is None and not field.labels and not (field.mention(PERIOD) and field.rows):
        return [], set()
    terms = tests.by_member if tests else _members(field, None)
    values = scene.index.columns[key].values if key else {}
    own = {*(subject.rows or ()), *(values.get(row) for row in subject.rows or ())}
    mine = Count(tuple(term for member, term in terms.items() if member in own))
    others = Count(tuple(term for member, term in terms.items() if member not in own))
    claim = All((Comparison(mine, ">=", _ONE), Comparison(others, "=", _NONE)))
    doubt = (
        field.doubt
        + subject.doubt
        + (tests.doubt if tests else 0.1)
        + _unexplained(scene, at, counted, tests.tokens if tests else set())
    )
    return [Reading(claim, True, doubt)], tests.tokens if tests else set()
