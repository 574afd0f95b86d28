"""Decides what kind of table a grid is, and which of its measures matter most."""

import re
from collections.abc import Iterator
from itertools import pairwise

from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.value import Period
from slotscribe.values.vocabulary import CURRENCIES

from .across import across_columns
from .changes import in_time, is_position
from .groups import by_group, by_part
from .listings import commonest, first_place, listing, record
from .measures import Sheet
from .nouns import Noun, is_measure, thing_in
from .panels import panel
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Sentence, later, text_of
from .points import Measure
from .rankings import Ranking
from .records import records
from .remarks import against_plan, gaps, is_in_doubt, is_plan, still_planned
from .series import series
from .statements import statement
from .wholes import in_full

_HEADLINE = re.compile(r"\b(?:revenues?|sales|turnover|amount|total|points|pts|actuals?|clos(?:e|ing)|population)\b")
_DERIVED = re.compile(r"\b(?:change|variance|difference|diff)\b")


def story(sheet: Sheet) -> list[Sentence]:
    """Everything that could be said, in the order of reading."""
    if _is_statement(sheet) and (found := list(statement(sheet))):
        return found
    across = across_columns(sheet)
    measures = sorted([across] if across else sheet.by_column(), key=lambda measure: _prominence(sheet, measure))
    if len(sheet.grid.rows) == 1 and not any(len(measure.periods) > 1 for measure in measures):
        return list(record(sheet, sheet.grid.rows[0]))
    if not measures:
        return list(listing(sheet))
    main, *others = measures
    sheet.has_one_measure = not others
    if _are_records(sheet, main):
        return [*records(sheet, measures), *later(gaps(sheet, main), USEFUL)]
    found = list(_of_measure(sheet, main, is_main=True, is_only=not others))
    plan = next(filter(is_plan, others), None) if not is_plan(main) else None
    if plan and (compared := list(against_plan(sheet, main, plan))):
        said = main.noun.total.subject if compared[0].order == LEAD else None
        rest = [each for each in found if not said or said not in text_of(each.forms[0])]
        found = [*compared, *later(rest, 4)] if said else [*rest, *compared]
        others = [each for each in others if each is not plan and "varia" not in each.name.lower()]
    if len(main.periods) == 1:
        found += later(by_group(sheet, main, main.points), 6)
    if main.columns and main.columns[0].is_total and (parts := _parts_of(main, others)):
        found += (told := list(by_part(sheet, main, parts)))
        others = [each for each in others if not told or each not in parts]
    found += (plan and list(still_planned(main, plan))) or gaps(sheet, main)
    for index, measure in enumerate(each for each in others if not each.is_mixed and not is_in_doubt(sheet, each)):
        is_wanted = index < 4 and (len(measure.points) < 3 or len({point.amount for point in measure.points}) > 1)
        found += later(_of_measure(sheet, measure), MAIN + 4 + 2 * index if is_wanted else EXTRA + index)
    ends = [extreme(main.points, key=lambda point: point.amount).row for extreme in (max, min)]
    found += first_place(sheet, MAIN + 3, ends[0] if ends[1] is not sheet.rows[0] else ends[1])
    if not found:
        return list(listing(sheet))
    return found if len(main.periods) > 1 else [*found, *commonest(sheet, sheet.things, USEFUL + 8)]


def _parts_of(whole: Measure, others: list[Measure]) -> list[Measure]:
    """The measures that are named after places or kinds, if they add up to `whole`."""
    parts = [each for each in others if not is_measure(each.name) and len(each.periods) == 1]
    total = whole.total(whole.points).amount
    summed = sum(point.amount for each in parts for point in each.points)
    return parts if len(parts) > 1 and 200 * abs(total - summed) <= abs(total) else []


def _is_statement(sheet: Sheet) -> bool:
    """Also where nothing says what the rows have in common: then they may not be ranked."""
    grid = sheet.grid
    if sheet.timeline.is_schedule and any(column.period for column in grid.columns):
        return bool(sheet.labels.naming)
    if grid.rows_are_measures or not grid.measures or not grid.naming or not sheet.labels.naming:
        return grid.rows_are_measures
    is_nameless = not any(column.name and not column.period for column in grid.measures if not column.is_total)
    is_nameless = is_nameless and len(set(sheet.headings.values())) == 1 and not thing_in(grid.naming[0].name)
    has_levels = any(row.section for row in grid.rows) or any(row.is_total for row in grid.rows[1:-1])
    is_bare = not grid.naming[0].name or grid.naming[0].period is not None
    return (is_bare and (has_levels or not any(sheet.headings.values()))) or (is_nameless and has_levels)


def _prominence(sheet: Sheet, measure: Measure) -> tuple[bool, ...]:
    """On a tie, the first column leads."""
    amounts = [point.amount for point in measure.points[:200]]
    is_sorted = len(set(amounts)) > 3 and all(a >= b for a, b in pairwise(amounts)) and len(measure.periods) == 1
    return (
        measure.is_mixed or 2 * len(measure.points) < len(sheet.rows) or len(set(amounts)) == 1,
        is_position(measure) or 3 * amounts.count(max(amounts)) > len(amounts) + 4,
        is_plan(measure) or bool(_DERIVED.search(plain_words(measure.name))),
        len(measure.columns) == 1,
        not _HEADLINE.search(plain_words(measure.name)),
        not is_sorted,
        not (measure.say.unit in CURRENCIES and measure.sums.over_rows),
        measure.noun.head == "figure",
    )


def _are_records(sheet: Sheet, measure: Measure) -> bool:
    """Whether the rows are events, with no one figure for each name and period."""
    points, periods = measure.points, measure.periods
    whens = [each[0].when for each in periods.values() if each[0].when]
    if not measure.columns:
        return False
    if sheet.labels.numbers and len(measure.columns) == 1:
        return True
    if (not sheet.labels.naming and not whens) or (
        sheet.thing == "game" and sheet.labels.sides and len(measure.columns) == 1
    ):
        return True
    if len(points) > 30 and len(measure.columns) == 1 and sheet.labels.naming and not sheet.labels.has_names:
        return True
    places = len({(text_of(point.who), point.when and point.when.key) for point in points})
    if len(points) - places > (0 if len(whens) > 1 else len(points) // 5):
        return True
    if len(measure.columns) > 1 or len(whens) < 2:
        return False
    if len(periods) < len(points) and sheet.labels.naming:
        names = {text_of(point.who) for point in points if point.when}
        return 3 * sum(len(periods[when.key]) for when in whens) < 2 * len(names) * len(whens)
    days = [when.key.date.toordinal() for when in whens if isinstance(when.key, Period) and when.key.date]
    has_labels = any(column.role == "label" and len(set(column.values.values())) > 1 for column in sheet.grid.columns)
    is_daily = len(days) == len(whens) and max(days) - min(days) < len(days)
    return has_labels and ((whens[0].step == "day" and not is_daily) or bool(sheet.timeline.counter))


def _of_measure(sheet: Sheet, measure: Measure, is_main: bool = False, is_only: bool = False) -> Iterator[Sentence]:
    noun = measure.noun
    again = noun.short if is_only else noun
    dated = [points for key, points in measure.periods.items() if key is not None]
    if len(dated) > 1 and any(len(points) > 1 for points in dated):
        if not all(point.who for point in measure.points):
            return iter(())  # Nothing tells the figures of one period apart.
        if len(in_time([points[0] for points in dated])) > 1:
            return panel(sheet, measure, again, is_main)
    elif len(dated) > 1 and len(in_time(measure.points)) > 1:
        if (who := measure.points[0].who) and len({text_of(point.who) for point in measure.points}) == 1:
            noun = Noun(f"{noun.subject} for {text_of(who)}", noun.head, noun.is_plural)
        found = series(sheet, measure, measure.points, noun, again)
        return (
            found if is_main else (Sentence(order and order + 3, forms) for order, forms in found if order <= MAIN + 2)
        )
    points = max(measure.periods.values(), key=len)
    ranking = Ranking(sheet, measure, points, noun, again)
    return in_full(ranking) if is_main else ranking.brief(LEAD)
