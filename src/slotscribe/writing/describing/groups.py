"""Totals by region or product, or means where a measure does not add up."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Mean, Rank
from slotscribe.tables.grid import Column, Row

from .changes import stands
from .labels import heading_as_name
from .listings import kind_of
from .measures import Sheet
from .nouns import Noun, is_plural_name, thing_in
from .phrases import MAIN, USEFUL, Linked, Phrase, Sentence, listed, sentence, text_of
from .points import Measure, Point
from .words import WORDS

_MOST_PARTS = 6


def groupings(sheet: Sheet) -> list[tuple[Column, dict[object, list[Row]]]]:
    """The columns to group by, those with few values first."""
    usable = [(column, groups) for column, groups in sheet.categories if len(groups) > 1 and thing_in(column.name)]
    usable = [(column, groups) for column, groups in usable if column not in sheet.labels.sides]
    return sorted(usable, key=lambda each: (len(each[1]) > 20, thing_in(each[0].name) in WORDS["worded"]))[:3]


def by_group(sheet: Sheet, measure: Measure, points: list[Point]) -> Iterator[Sentence]:
    """`points` are one for each row."""
    whens = {point.when and point.when.key for point in points}
    adds = (measure.sums.over_time if len(whens) > 1 else measure.sums.over_rows) and measure.noun.head != "attendance"
    own = {point.row.entity: point for point in points if point.row}
    has_mean = measure.sums.has_mean and measure.noun.head in WORDS["averaged"]
    if len(own) < len(points) or not (adds or has_mean) or not measure.say.largest:
        return
    when = points[0].when if len(whens) == 1 and len(measure.periods) > 1 else None
    for index, (column, groups) in enumerate(groupings(sheet)):
        parts = [found for rows in groups.values() if (found := [own[row.entity] for row in rows if row.entity in own])]
        # The highest mean is mostly that of a group of one.
        if len(parts) < 2 or (not adds and 3 * sum(len(part) == 1 for part in parts) > len(parts)):
            continue
        names = (sheet.labels.cell(part[0].row, column) if part[0].row else "" for part in parts)
        found = [
            measure.total(part, name) if adds else mean_of(part, name) for part, name in zip(parts, names, strict=True)
        ]
        what = measure.noun.total.extreme() if adds else f"the highest average {measure.noun.bare}"
        what = measure.noun.extreme() if adds and measure.noun.counted else what
        forms = _leading(sheet, measure, found, what, t" {when.within}" if when else "")
        if forms:
            yield sentence((MAIN, MAIN + 1, USEFUL)[index], *(t"by {kind_of(column)}, {form}" for form in forms))


def by_part(sheet: Sheet, whole: Measure, parts: list[Measure]) -> Iterator[Sentence]:
    """The totals of the columns that make up a column of totals."""
    if not whole.sums.over_rows or any(len(part.columns) > 1 or part.is_mixed for part in parts):
        return
    found = [part.total(part.points, heading_as_name(part.columns[0])) for part in parts]
    noun = Noun("the total", "total") if whole.noun.head == "total" else whole.noun
    if len(found) > _MOST_PARTS:
        found.sort(key=lambda point: -point.amount)
    start = t"summed over the {sheet.things}, {noun.subject} {stands(noun, None, sheet.is_past)}"
    each = [t"{whole.say(point.expression)} for {point.who}" for point in found]
    yield sentence(MAIN + 2, *(t"{start} {listed(each[:most])}" for most in (_MOST_PARTS, 3)))


def mean_of(points: list[Point], who: Phrase) -> Point:
    amount = sum(point.amount for point in points[1:]) + points[0].amount
    return Point(Mean(tuple(point.expression for point in points)), amount / len(points), who)


def _leading(sheet: Sheet, measure: Measure, found: list[Point], what: str, when: Phrase) -> list[Phrase]:
    found = sorted(found, key=lambda point: -point.amount)
    top = [point for point in found if point.amount == found[0].amount]
    if len(top) > 2:
        return []
    extreme = Linked(what, Rank(top[0].expression, tuple(point.expression for point in found)))
    has = "have" if is_plural_name(text_of(top[0].who)) else "has"
    verb = sheet.verb("had", has) if len(top) == 1 else sheet.verb("tied for", "tie for")
    figure = t"{measure.say(top[0].expression)}{' each' * (len(top) > 1)}"
    start = t"{listed(point.who for point in top)} {verb} {extreme}{when}, at {figure}"
    reads_alike = measure.say(found[1].expression).text == measure.say(top[0].expression).text
    if reads_alike or (len(found) > 2 and found[2].amount == found[1].amount):
        return [start]
    return [t"{start}, followed by {found[1].who} at {measure.say(found[1].expression)}", start]
