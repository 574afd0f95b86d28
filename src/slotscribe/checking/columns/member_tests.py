"""What a count or a quantifier asks of each row or group."""

from typing import NamedTuple

from slotscribe.facts import lexicon
from slotscribe.facts.evaluation import value_of
from slotscribe.facts.expressions import All, Cell, Comparison, Expression
from slotscribe.values.value import Quantity

from .comparisons import RELATIONS, direction_at
from .doubts import measure_doubt
from .index import ANSWERS, SECTION
from .mentions import HEADER, Mention
from .readings import BOUNDS
from .scene import Scene
from .selection import Selection, select
from .sentence import Figure
from .subjects import by_member, counterparts, sides
from .words import word_set

_BEFORE_THE_COUNTED = word_set("of the out different other separate these its their our")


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


def tests_of(field: Selection, own: Figure | int, counted: Counted) -> Tests | None:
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
        at: Comparison(Cell(at, column.key), "=", wanted[0] if wanted else "") for at in rows_in(field)
    }
    return Tests(tests, set(range(header.at - 2 * (not is_so), header.end)), header.doubt + 0.1)


def rows_in(field: Selection) -> list[int]:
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


def shared_label(field: Selection, after: int) -> Tests | None:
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
