"""Sentences that stand beside the main story: results against a plan, and cells with no figure."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Column, Row
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.prose import find_quantities
from slotscribe.values.value import Quantity

from .changes import Move, at, in_time, stands
from .measures import Sheet
from .phrases import LEAD, MAIN, USEFUL, Linked, Phrase, Sentence, listed, sentence, text_of
from .points import Measure, Point
from .words import WORDS, head_of, plural


def is_plan(measure: Measure) -> bool:
    """A goal difference is none."""
    words = plain_words(measure.name).split()
    return not WORDS["plans"].isdisjoint(words[-1:]) or not (WORDS["plans"] - {"goal", "plan"}).isdisjoint(words)


def against_plan(sheet: Sheet, result: Measure, plan: Measure) -> Iterator[Sentence]:
    """Neither is called better, as a cost above its budget is not."""
    planned = {(point.row, point.when and point.when.key): point for point in plan.points}
    keyed = ((point, planned.get((point.row, point.when and point.when.key))) for point in result.points)
    moves = [Move(result, point, other) for point, other in keyed if other]
    if (
        len(moves) < 2
        or result.is_mixed
        or plan.is_mixed
        or result.say.unit != plan.say.unit
        or len(result.columns) > 1
    ):
        return
    if not 0 < plan.say.largest / 3 < result.say.largest < plan.say.largest * 3:
        return
    noun, goal = result.noun, plan.noun.subject
    verb = stands(noun, None, sheet.is_past)
    adds = result.sums.over_time if len(result.periods) > 1 else result.sums.over_rows
    ahead = _ahead(result, plan)
    if adds and len(moves) == len(result.points) == len(plan.points) - len(ahead):
        whole = Move(result, result.total([m.new for m in moves]), plan.total([m.old for m in moves]))
        start = (
            t"{noun.total.subject}, at {result.say(whole.new.expression)}, {stands(noun.total, None, sheet.is_past)}"
        )
        done = [point.when for point in in_time(result.points) if point.when] if ahead else []
        start = t"from {done[0].words} to {done[-1].words}, {start}" if done else start
        yield sentence(LEAD, t"{start} {_beside(whole)} {plan.noun.total.subject} of {plan.say(whole.old.expression)}")
    for order, side in ((MAIN - 4, [m for m in moves if m.step > 0]), (MAIN - 3, [m for m in moves if m.step < 0])):
        if not side:
            continue
        if len(side) > 3 or len(result.periods) == 1:
            side.sort(key=lambda move: -abs(move.percent or move.step))
        move = side[0]
        start = t"{noun.subject} {verb} {move.word('above', 'below')} {goal}"
        figures = t"at {result.say(move.new.expression)} against {plan.say(move.old.expression)}"
        if len(side) == 1:
            yield sentence(order, t"{start} only {_where(move.new)}, {figures}")
        elif len(side) <= 3:
            gaps = (t"{_where(each.new)} (by {each.size})" if each.size else _where(each.new) for each in side)
            yield sentence(order, t"{start} {listed(gaps)}")
        else:
            cases = sheet.things if len(result.periods) == 1 else "cases" if move.new.who else plural(_step(move.new))
            some: Phrase = t"{sheet.count(each.new for each in side)} of the" if len(side) < len(moves) else "all"
            count = t"{some} {sheet.count(each.new for each in moves)} {cases}"
            yield sentence(order, t"{start} {'for' if len(result.periods) == 1 else 'in'} {count}")
            if move.size:
                yield sentence(order + 6, t"{noun.subject} {_where(move.new)} {verb} {_beside(move)} {goal}, {figures}")


def _ahead(result: Measure, plan: Measure) -> list[Point]:
    """The planned periods after the last that has a result."""
    planned, done = in_time(plan.points), in_time(result.points)
    keys = [point.when and point.when.key for point in planned]
    last = done[-1].when if done else None
    return planned[keys.index(last.key) + 1 :] if last and last.key in keys and len(set(keys)) == len(keys) else []


def still_planned(result: Measure, plan: Measure) -> Iterator[Sentence]:
    if ahead := _ahead(result, plan):
        ends = (t"{plan.say(p.expression)} for {p.when.words}" for p in (ahead[0], *ahead[1:][-1:]) if p.when)
        yield sentence(MAIN, t"{plan.noun.subject} {stands(plan.noun, None, is_past=False)} {listed(ends)}")


def _step(point: Point) -> str:
    return point.when.step if point.when else "case"


def line_against_plan(sheet: Sheet, line: Measure) -> tuple[Phrase, Phrase] | None:
    """For a statement with columns such as "Budget" and "Actual": the result, and then how it compares."""
    named = [(plain_words(text_of(point.who)).split(), point) for point in line.points]
    plans = [(plan, point) for words, point in named for plan in words if plan in WORDS["plans"] and "vs" not in words]
    results = [point for words, point in named if not {"actual", "actuals"}.isdisjoint(words) and "vs" not in words]
    results = [p for p in results if plans and (p.when and p.when.key) == (plans[0][1].when and plans[0][1].when.key)]
    if plans and not results and not plans[0][1].when:
        results = in_time(line.points)[-1:]  # "This month" beside "Last month" and "Target".
    if len(results) != 1:
        return None
    (word, plan), result = plans[0], results[0]
    noun = line.noun
    line = sheet.finished(Measure(line.name, [plan, result]), unit=line.say.unit, is_line=True)
    move = Move(line, result, plan)
    how = _beside(move) if move.has_direction else "against"
    start = t"{noun.subject} {stands(noun, result.when)} {at(line, result)}"
    word = {"budgeted": "budget", "planned": "plan", "expected": "forecast"}.get(word, word)
    return start, t"{how} the {word} of {line.say(plan.expression)}"


def _beside(move: Move) -> Phrase:
    word = move.word("above", "below", "equal to")
    return t"{move.size} {word}" if move.step and move.size else word


def _where(point: Point) -> Phrase:
    if point.when and not point.who:
        return point.when.within
    return t"for {point.who} {point.when.within}" if point.when else t"for {point.who}"


def is_in_doubt(sheet: Sheet, measure: Measure) -> bool:
    """Whether a cell such as "<5" or "10-20" might be the highest or the lowest."""
    texts = [value for column in measure.columns for value in column.values.values() if isinstance(value, str)]
    numbers = [abs(mention.quantity.bare) for text in texts[:50] for mention in find_quantities(text)[:1]]
    cells = (sheet.value(point.expression) for point in measure.points if isinstance(point.expression, Cell))
    known = [abs(value.bare) for value in cells if isinstance(value, Quantity)] if numbers else []
    return bool(known) and any(not min(known) < number < max(known) for number in numbers)


def gaps(sheet: Sheet, measure: Measure) -> Iterator[Sentence]:
    """A leader or a total means less if some rows have no number."""
    if not measure.columns:
        return
    column = max(measure.columns, key=lambda each: each.period.sort_key if each.period else ())
    cells = (point.expression for point in measure.points)
    known = {cell.entity for cell in cells if isinstance(cell, Cell) and cell.key == column.key}
    lacking = [row for row in sheet.rows if row.entity not in known]
    # Months that have not come yet are no gap.
    last = max((row.period.sort_key for row in sheet.rows if row.period and row.entity in known), default=())
    is_to_come = column.period and all(row.period and row.period.sort_key > last for row in lacking)
    # A ledger fills either its debit or its credit.
    is_ledger = head_of(measure.name) in ("debit", "credit", "withdrawals", "deposits")
    if not lacking or is_to_come or is_ledger:
        return
    when = sheet.timeline.when(lacking[0], column) if column.period and not lacking[0].period else None
    period = t" {when.within}" if when else ""
    noun, order = (
        measure.noun,
        MAIN - 3 if is_in_doubt(sheet, measure) else MAIN + 4 if measure.sums.over_rows else USEFUL,
    )
    places = [
        Point(Cell(row.entity, column.key), measure.say.largest, _name(sheet, row, column)) for row in lacking[:3]
    ]
    text = sheet.entities[lacking[0].entity].get(column.key, "")
    if len(lacking) == 1 and places[0].who and lacking[0].entity in column.values and len(text) < 30:
        shown = Linked(text, places[0].expression)
        given = t"{('is', 'are')[noun.is_plural]} given as “{shown}”"
        yield sentence(order, t"{noun.subject} for {places[0].who}{period} {given}")
        return
    who = listed((place.who for place in places), "or")
    if len(lacking) > 3 or not all(text_of(place.who) for place in places):
        who = t"{sheet.count_rows(lacking)} of the rows"
    what = f"no {noun.bare}" if noun.head == "figure" else f"no {noun.counted or noun.bare} figure"
    what = "no figure" if sheet.has_one_measure else what
    if any(row.entity in column.values for row in lacking):
        what = what.replace("no ", "no comparable ", 1)
    yield sentence(order, t"the table gives {what}{period} for {who}")


def _name(sheet: Sheet, row: Row, column: Column) -> Phrase:
    when = sheet.timeline.when(row, column if row.period else None)
    if not any(row.entity in each.values for each in sheet.labels.naming):
        return when.words if when else ""
    return t"{sheet.labels.name(row)} {when.within}" if when else sheet.labels.name(row)
