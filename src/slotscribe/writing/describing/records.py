"""Rows that are events, such as orders or matches: their total, the largest, and how they fall into groups."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Mean, Rank
from slotscribe.values.spelling import spell_period
from slotscribe.values.value import Period

from .changes import at, in_time, is_position, stands
from .listings import categories, commonest, kind_of, opening
from .measures import Measure, Point, Sheet
from .nouns import WORDS, plural, thing_in
from .phrases import MAIN, USEFUL, Linked, Phrase, Sentence, later, listed, sentence


def records(sheet: Sheet, measures: list[Measure]) -> Iterator[Sentence]:
    ids = [thing_in(column.name) for column in sheet.grid.columns[:2] if _tells_rows_apart(sheet, column.key)]
    events = [each for each in (*ids, sheet.thing) if each in WORDS["events"] or (each and not sheet.is_past)]
    thing = next(iter(events), "entry") if len(sheet.grid.columns) > 1 else "value"
    yield opening(sheet, plural(thing), with_names=False)
    for index, measure in enumerate(measures[:8]):
        if measure.is_mixed:
            continue
        found = [*_summary(sheet, measure, thing), *_ends(sheet, measure)]
        if index == 0:
            found += [*by_group(sheet, measure), *_by_month(measure)]
        yield from later(found, 0 if index == 0 else 6 + index)
    yield from commonest(sheet, plural(thing), USEFUL + 2)


def _tells_rows_apart(sheet: Sheet, key: str) -> bool:
    column = sheet.columns[key]
    return column.role != "measure" and len(set(column.values.values())) >= len(sheet.rows)


def _summary(sheet: Sheet, measure: Measure, thing: str) -> Iterator[Sentence]:
    noun, points, say = measure.noun, measure.points, measure.say
    if len({point.amount for point in points}) < 2 or len(measure.columns) > 1 or not say.largest:
        return
    mean = say(Mean(tuple(point.expression for point in points)))
    if measure.sums.over_time or (measure.sums.over_rows and not any(point.when for point in points)):
        total = (
            t"{noun.total.subject} {stands(noun.total, None, sheet.is_past)} {say(measure.total(points).expression)}"
        )
        each = t"{total}, an average of {mean}{f' per {thing}' * (thing != 'value')}"
        yield sentence(MAIN - 2, *([each] if all(point.amount >= 0 for point in points) else []), total)
    elif noun.head == "balance" and points[-1].when and (dated := in_time(points)):
        if len(measure.periods[dated[-1].when and dated[-1].when.key]) == 1:
            yield sentence(MAIN - 2, t"{noun.subject} {stands(noun, dated[-1].when)} {at(measure, dated[-1])}")
    elif measure.sums.has_mean and not is_position(measure):
        verb = sheet.verb("averaged", "average" if noun.is_plural else "averages")
        yield sentence(MAIN - 2, t"{noun.subject} {verb} {mean}")


def _ends(sheet: Sheet, measure: Measure) -> Iterator[Sentence]:
    points, noun = measure.points, measure.noun
    low, high = min(point.amount for point in points), max(point.amount for point in points)
    verb = stands(noun, None, sheet.is_past)
    if low == high:
        yield sentence(
            MAIN + 2, t"{noun.subject} {verb} {measure.say(points[0].expression)}{' throughout' * (len(points) > 1)}"
        )
        return
    cells = tuple(point.expression for point in points)
    parts = []
    for amount, word in ((high, "highest"), (low, "lowest")):
        tied = [point for point in points if point.amount == amount]
        extreme = Linked(word, Rank(tied[0].expression, cells, amount == high))
        parts.append((extreme, measure.say(tied[0].expression), _which(sheet, tied[0]) if len(tied) == 1 else ""))
    (highest, most, top), (lowest, least, bottom) = parts
    span = t"{noun.subject} {sheet.verb('ranged', 'range' if noun.is_plural else 'ranges')} from {least}"
    if top and bottom:
        first = t"{noun.subject} {verb} {highest}{top}, at {most}"
        yield sentence(MAIN + 2, t"{first}, and {lowest}{bottom}, at {least}", first)
    else:
        yield sentence(MAIN + 2, t"{span}{bottom} to {'a high of ' * bool(top)}{most}{top}", t"{span} to {most}")


def _which(sheet: Sheet, point: Point) -> Phrase:
    """ " for order 17 on 5 March 2024"."""
    ids = [column for column in sheet.grid.columns[:1] if column.role == "id" and thing_in(column.name)]
    naming = [column for column in ids if column is not sheet.labels.counter] or sheet.labels.naming[:1]
    naming = naming or [c for c in sheet.grid.columns if c.role == "label" and c.values][:1]
    is_named = point.row and naming and point.row.entity in naming[0].values
    who = t" for {sheet.labels.name(point.row, naming)}" if point.row and is_named else ""
    return t"{who} {point.when.within}" if point.when else who


def by_group(sheet: Sheet, measure: Measure) -> Iterator[Sentence]:
    """Totals by region or product, or means where a measure does not add up."""
    is_dated = len(measure.periods) > 1
    adds = (measure.sums.over_time if is_dated else measure.sums.over_rows) and measure.noun.head != "attendance"
    if len(measure.columns) > 1 or not (adds or (measure.sums.has_mean and measure.noun.head in WORDS["averaged"])):
        return
    own = {point.row.entity: point for point in measure.points if point.row}
    usable = [(column, groups) for column, groups in categories(sheet) if len(groups) > 1 and thing_in(column.name)]
    usable.sort(key=lambda each: len(each[1]) > 20)
    for index, (column, groups) in enumerate(usable[:3]):
        found = []
        for rows in groups.values():
            if points := [own[row.entity] for row in rows if row.entity in own]:
                total = measure.total(points, sheet.labels.cell(rows[0], column))
                mean = Mean(tuple(point.expression for point in points))
                found.append(total if adds else Point(mean, total.amount / len(points), total.who))
        found.sort(key=lambda point: -point.amount)
        # The highest mean is mostly that of a group of one.
        if not adds and 3 * sum(len(rows) == 1 for rows in groups.values()) > len(groups):
            continue
        if len(found) < 2 or not measure.say.largest:
            continue
        what = measure.noun.total.extreme() if adds else f"the highest average {measure.noun.bare}"
        top = [point for point in found if point.amount == found[0].amount]
        if len(top) > 2:
            continue
        extreme = Linked(what, Rank(top[0].expression, tuple(point.expression for point in found)))
        verb = sheet.verb("had", "has") if len(top) == 1 else sheet.verb("tied for", "tie for")
        start = (
            t"by {kind_of(column)}, {listed(p.who for p in top)} {verb} {extreme}, at {measure.say(top[0].expression)}"
        )
        forms = [start]
        if len(top) == 1 and (len(found) == 2 or found[2].amount < found[1].amount):
            forms.insert(0, t"{start}, followed by {found[1].who} at {measure.say(found[1].expression)}")
        yield sentence((MAIN, MAIN + 1, USEFUL)[index], *forms)


def _by_month(measure: Measure) -> Iterator[Sentence]:
    months: dict[Period, list[Point]] = {}
    for point in (
        measure.points if measure.sums.over_time and len(measure.columns) == 1 and len(measure.points) > 20 else ()
    ):
        if point.when and isinstance(day := point.when.key, Period) and day.grain == "day":
            months.setdefault(Period("month", day.year, month=day.month), []).append(point)
    if len(months) < 2 or len(measure.points) < 3 * len(months):
        return
    (_, second), (month, best) = sorted(((m, measure.total(p)) for m, p in months.items()), key=lambda x: x[1].amount)[
        -2:
    ]
    when = months[month][0].when
    if best.amount > second.amount and when:
        name = (
            Linked(spell_period(month), when.words.expression)
            if isinstance(when.words, Linked)
            else spell_period(month)
        )
        figure = measure.say(best.expression)
        yield sentence(MAIN + 3, t"the month with {measure.noun.total.extreme()} was {name}, at {figure}")
