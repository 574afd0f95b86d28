"""Rows that are events, such as orders or matches: their total, the largest, and how they fall into groups."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Mean, Rank
from slotscribe.tables.grid import Row
from slotscribe.values.spelling import spell_period
from slotscribe.values.value import Period

from .changes import at, in_time, is_position, stands
from .groups import by_group, groupings
from .listings import commonest, opening, outcomes
from .measures import Sheet
from .nouns import Noun, thing_in
from .phrases import EXTRA, MAIN, USEFUL, Linked, Phrase, Sentence, later, sentence
from .points import Measure, Point
from .summing import Summing
from .words import WORDS, plural


def records(sheet: Sheet, measures: list[Measure]) -> Iterator[Sentence]:
    ids = [thing_in(column.name) for column in sheet.grid.columns[:2] if _tells_rows_apart(sheet, column.key)]
    events = [each for each in (*ids, sheet.thing) if each in WORDS["events"] or (each and not sheet.is_past)]
    thing = "game" if sheet.labels.sides else next(iter(events), "entry") if len(sheet.grid.columns) > 1 else "value"
    yield opening(sheet, plural(thing), with_names=False)
    yield from outcomes(sheet, MAIN - 3)
    for index, measure in enumerate(measures[:8]):
        if measure.is_mixed:
            continue
        if measure.name.lower() == "total" and thing in WORDS["sold"]:
            measure.noun, measure.sums = Noun(f"the {thing} value", "value"), Summing(True, True, True)
        summary, ends = list(_summary(sheet, measure, thing)), list(_ends(sheet, measure))
        if index == 0:
            yield from (*summary, *ends, *by_group(sheet, measure, measure.points), *_by_month(measure))
        else:
            first, *rest = (
                [*summary, *ends] if measure.sums.over_time or measure.noun.head == "balance" else [*ends, *summary]
            )
            yield Sentence(MAIN + 3 + index + USEFUL * (not measure.sums.over_rows and index > 1), first.forms)
            yield from later(rest, EXTRA)
    told = [column for column, _ in groupings(sheet)[:2]] if measures[0].sums.over_rows else []
    yield from commonest(sheet, plural(thing), USEFUL + 2, told)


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
        is_each = thing not in ("value", "entry") and len(points) == len(sheet.rows)
        each = t"{total}, an average of {mean}{f' per {thing}' * is_each}"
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
        where = " throughout" if len(points) > 1 else _which(sheet, points[0])
        yield sentence(MAIN + 2, t"{noun.subject} {verb} {measure.say(points[0].expression)}{where}")
        return
    cells = tuple(point.expression for point in points)
    parts = []
    for amount, word in ((high, "highest"), (low, "lowest")):
        tied = [point for point in points if point.amount == amount]
        extreme = Linked(word, Rank(tied[0].expression, cells, amount == high))
        # A balance is that of a day, and not of the payment beside it.
        which = t" {tied[0].when.within}" if noun.head == "balance" and tied[0].when else _which(sheet, tied[0])
        parts.append((extreme, measure.say(tied[0].expression), which if len(tied) == 1 else ""))
    (highest, most, top), (lowest, least, bottom) = parts
    span = t"{noun.subject} {sheet.verb('ranged', 'range' if noun.is_plural else 'ranges')} from {least}"
    if top and bottom:
        first = t"{noun.subject} {verb} {highest}{top}, at {most}"
        yield sentence(MAIN + 2, t"{first}, and {lowest}{bottom}, at {least}", first)
    else:
        yield sentence(MAIN + 2, t"{span}{bottom} to {'a high of ' * bool(top)}{most}{top}", t"{span} to {most}")


def _which(sheet: Sheet, point: Point) -> Phrase:
    """ " for order 17 on 5 March 2024"."""
    who = _who(sheet, point.row) if point.row else ""
    return t"{who} {point.when.within}" if point.when else who


def _who(sheet: Sheet, row: Row) -> Phrase:
    labels = sheet.labels
    if labels.sides and all(row.entity in column.values for column in labels.sides):
        first, *other = (labels.cell(row, column) for column in labels.sides)
        return t" in {first} v {other[0]}" if other else t" against {first}"
    ids = [c for c in sheet.grid.columns[:1] if c.role == "id" and thing_in(c.name) and c is not sheet.timeline.counter]
    naming = (
        [labels.numbers]
        if labels.numbers
        else ids or labels.naming[:1] or [c for c in sheet.grid.columns if c.role == "label" and c.values][:1]
    )
    return t" for {labels.name(row, naming)}" if naming and row.entity in naming[0].values else ""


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
