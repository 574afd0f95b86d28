"""A table whose rows are different measures, as in a financial statement: its key lines and what moved most."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from slotscribe.tables.grid import Row
from slotscribe.tables.grid_columns import read_heading
from slotscribe.values.value import Quantity
from slotscribe.values.vocabulary import CURRENCIES

from .changes import Move, at, in_time, latest, stands
from .measures import Measure, Point, Sheet
from .nouns import Noun, in_prose
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Phrase, Sentence, later, listed, sentence, text_of
from .remarks import line_against_plan
from .series import series

_KEY_LINES = (
    r"(?:total )?(?:net |operating )?(?:revenues?|sales|turnover)(?:, net)?",
    r"(?:net (?:\(loss\) )?(?:income|profit|earnings|loss)|profit (?:for the|after))(?!.*\bper\b).*",
    r"(?:operating (?:income|profit)|income from operations|gross profit|(?:adjusted )?ebitda).{0,10}",
    r"total (?:assets|liabilities|(?:\w+'?s?'? )?equity)",
)
_BARE_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\W*|", re.I)
_MOST_LINES = 200
_KEY_COUNT = 6


def statement(sheet: Sheet) -> Iterator[Sentence]:
    lines = _lines(sheet)
    last_total = next((row for row, _ in reversed(lines) if row.is_total), None)
    ranked = [measure for row, measure in sorted(lines, key=lambda line: _importance(line[1], line[0] is last_total))]
    # The lead comes first, the other key lines in the table's order, and then the rest.
    keys = ranked[1:_KEY_COUNT]
    ordered = [*ranked[:1], *(measure for _, measure in lines if measure in keys), *ranked[_KEY_COUNT:]]
    told: tuple[object, ...] = ()
    for index, measure in enumerate(ordered):
        place = ranked.index(measure)
        order = LEAD if place == 0 else MAIN + place if place < _KEY_COUNT else EXTRA + place
        noun, points = measure.noun, _compared(measure)
        known = [point for point in points if point.when and not point.when.status]
        periods = tuple(point.when and point.when.key for point in known[-2:])
        if len(known) < 2:
            forms = line_against_plan(sheet, measure) or [_side_by_side(sheet, measure, most) for most in (5, 2)]
            yield sentence(order, *forms)
        elif periods == told:
            yield sentence(order, _in_the_same_periods(Move(measure, known[-1], known[-2]), index % 3 != 2))
        else:
            yield sentence(order, *latest(Move(measure, known[-1], known[-2]), noun)[:2])
        if place == 0:
            told = periods
        if known and points[-1] is not known[-1]:
            yield sentence(USEFUL + order, t"{noun.subject} {stands(noun, points[-1].when)} {at(measure, points[-1])}")
    if ranked and len(points := _compared(lead := ranked[0])) > 3:
        history = series(sheet, lead, points, lead.noun, lead.noun)
        yield from later((each for each in history if MAIN <= each.order <= MAIN + 1), 4)


def _in_the_same_periods(move: Move, verb_first: bool) -> Phrase:
    """The first sentence has named them."""
    noun, say = move.measure.noun, move.measure.say
    new, old, was = say(move.new.expression), say(move.old.expression), stands(noun, None)
    if not move.step:
        return t"{noun.subject} {was} {move.word('', '')} at {new}"
    if not move.has_direction:
        return t"{noun.subject} went from {old} to {new}"
    if not move.size:
        return t"{noun.subject} {move.word('rose', 'fell')} from {old} to {new}"
    if verb_first:
        return t"{noun.subject} {move.by('rose', 'fell')} to {new}"
    return t"{noun.subject} {was} {new}, {move.by('up', 'down')} from {old}"


def _lines(sheet: Sheet) -> list[tuple[Row, Measure]]:
    groups: dict[object, list[Row]] = {}
    is_long = any(row.period for row in sheet.grid.rows) or len(sheet.labels.naming) > 1
    for row in sheet.grid.rows:
        groups.setdefault(row.labels[:1] if is_long else row.entity, []).append(row)
    firsts = [rows[0] for rows in groups.values()][:_MOST_LINES]
    uses = Counter(_label(row).lower() for row in firsts)
    currencies = _currencies(sheet)
    lines: list[tuple[Row, Measure]] = []
    for row, rows in zip(firsts, groups.values(), strict=False):
        label, section = _label(row), read_heading(row.section)[0].strip(" :")
        is_last = row is sheet.grid.rows[-1]
        if _BARE_TOTAL.fullmatch(label) and not row.is_total:
            continue
        if not (measure := sheet.by_row(rows, label, currencies.get(row.entity))):
            continue
        if _BARE_TOTAL.fullmatch(label):
            if section and len(section.split()) < 8 and _is_of_section(sheet, row):
                measure.noun = Noun(f"the total for {in_prose(section)}")
            elif is_last or sum(bool(_BARE_TOTAL.fullmatch(_label(each))) for each in firsts) == 1:
                measure.noun = Noun(f"the {'total' if label or is_last else 'subtotal'}")
            else:
                continue
        elif uses[label.lower()] > 1 and _is_repeated(sheet, row, firsts):
            if any(other.name == label for _, other in lines):
                continue
        elif section and (uses[label.lower()] > 1 or (measure.noun.head == "figure" and len(section.split()) < 5)):
            noun = measure.noun
            measure.noun = Noun(f"{noun.subject} under “{section}”", noun.head, noun.is_plural)
        elif uses[label.lower()] > 1 and not any(point.when for point in measure.points[:1] if row.period):
            continue  # No reader could tell which of them is meant.
        lines.append((row, measure))
    return lines


def _label(row: Row) -> str:
    label = row.labels[0] if row.labels else ""
    name, period, _ = read_heading(label)
    return (label if period or not name else name).strip(" :-–").removesuffix(" .")


def _is_repeated(sheet: Sheet, row: Row, rows: list[Row]) -> bool:
    """Whether every line of its name has its figures, as one total under several breakdowns does."""
    namesakes = [other for other in rows if _label(other).lower() == _label(row).lower()]
    return all(len({c.values.get(other.entity) for other in namesakes}) == 1 for c in sheet.grid.measures)


def _is_of_section(sheet: Sheet, total: Row) -> bool:
    parts = set(total.parts)
    return bool(parts) and all(row.section == total.section for row in sheet.grid.rows if row.entity in parts)


def _currencies(sheet: Sheet) -> dict[int, str]:
    """A statement writes its sign on the first and the total row only. Rows that add up share it."""
    found = {
        entity: value.unit
        for column in sheet.grid.measures
        for entity, value in column.values.items()
        if isinstance(value, Quantity) and value.unit in CURRENCIES and value.unit
    }
    totals = [row for row in sheet.grid.rows if row.parts]
    for row in (*totals, *reversed(totals)):
        family = (row.entity, *row.parts)
        if unit := next((found[entity] for entity in family if entity in found), None):
            found |= {entity: unit for entity in family if entity not in found}
    return found


def _compared(measure: Measure) -> list[Point]:
    """A line over time, if its columns are periods of one thing."""
    points = in_time(measure.points)
    is_one_thing = len({text_of(point.who) for point in points}) == 1
    return points if is_one_thing and all(len(measure.periods[p.when.key]) == 1 for p in points if p.when) else []


def _importance(measure: Measure, is_last_total: bool) -> tuple[int, Decimal]:
    name = measure.name.lower()
    for place, pattern in enumerate(_KEY_LINES):
        if re.fullmatch(pattern, name):
            return place, Decimal(0)
    if is_last_total:
        return len(_KEY_LINES), Decimal(0)
    points = _compared(measure)
    if len(points) < 2:
        return 9 + all(point.when for point in measure.points), Decimal(0)
    return 9 + (min(p.amount for p in points) < 0), -abs(points[-1].amount - points[-2].amount)


def _side_by_side(sheet: Sheet, measure: Measure, most: int) -> Phrase:
    points = [point for point in measure.points if not (point.when and point.when.status)] or measure.points
    if len(points) > 2 and (dated := in_time(points)):
        points = [point for point in points if point.when and dated[-1].when and point.when.key == dated[-1].when.key]
    points = points[:most]
    is_one_period = len({point.when and point.when.key for point in points}) == 1
    when = points[0].when if is_one_period else None

    def stated(point: Point) -> Phrase:
        figure = measure.say(point.expression) if is_one_period else at(measure, point)
        who = f"“{point.who}”" if isinstance(point.who, str) and " " in point.who else point.who
        if text_of(who).lower() == "total":
            return t"{figure} in total"
        return t"{figure} for {who}" if who else figure

    verb = stands(measure.noun, when, sheet.is_past)
    return t"{measure.noun.subject}{t' {when.within}' if when else ''} {verb} {listed(map(stated, points))}"
