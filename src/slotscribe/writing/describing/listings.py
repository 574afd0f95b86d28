"""What can be said without comparing numbers: how many rows there are, their commonest values, and one row's cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import batched

from slotscribe.facts.evaluation import order_key
from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Column, Row
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.value import Period, Quantity

from .changes import stands
from .labels import outcome_in
from .measures import Sheet, grouped
from .nouns import noun_for, thing_in
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Linked, Phrase, Sentence, listed, sentence
from .words import WORDS, in_prose, plural

_PLACEHOLDERS = frozenset({"na", "unknown", "tba", "tbd", "tbc"})
_FIGURES = re.compile(r"[a-z]?[\W\d]*\d.{0,8}(?:\(.*\))?|.*\(\d[\d -]*\)")


def opening(sheet: Sheet, things: str, with_names: bool) -> Sentence:
    rows, labels = sheet.rows or sheet.grid.rows, sheet.labels
    start = t"the table lists {sheet.count_rows(rows)} {things}"
    dated = [(row.period.sort_key if row.period.year else (), row.entity, row) for row in rows if row.period]
    if len({bool(each[0]) for each in dated}) == 1:
        first, last = (sheet.timeline.when(each[2]) for each in (min(dated), max(dated)))
        if first and last and first.key != last.key:
            return sentence(LEAD, t"{start}, from {first.words} to {last.words}", start)
    if not with_names or not labels.naming:
        return sentence(LEAD, start)
    names = [labels.name(row, labels.naming[:1]) for row in distinct(rows, labels.naming[0], 6)]
    if things == "games":
        return sentence(LEAD, start)
    if len(names) == len(rows) <= 5:
        return sentence(LEAD, t"{start}: {listed(names)}", start)
    return sentence(LEAD, t"{start}, including {listed(names[:3])}", start) if names else sentence(LEAD, start)


def distinct(rows: list[Row], column: Column, most: int) -> list[Row]:
    return [each[0] for each in list(grouped(rows, column).values())[:most]]


def kind_of(column: Column) -> str:
    name = in_prose(column.name)
    noun = noun_for(column.name)
    if thing_in(column.name) and noun.is_plural:
        return thing_in(column.name)
    is_noun = thing_in(column.name) or not (noun.head == "figure" or noun.is_plural)
    return name if is_noun else f"value of “{column.name}”"


def commonest(sheet: Sheet, things: str, order: float, told: Sequence[Column] = ()) -> Iterator[Sentence]:
    """The more a value dominates its column, the sooner it is said."""
    found = [(column, groups) for column, groups in sheet.categories if column not in told]
    found = [(column, groups) for column, groups in found if not _are_figures(groups)]
    found = [(column, groups) for column, groups in found if column is not sheet.labels.results]
    found.sort(key=lambda each: -max(map(len, each[1].values())))
    for place, (column, groups) in enumerate(found):
        index = place + EXTRA * (place >= (2 if sheet.grid.measures else 3))
        ranked = sorted(groups.values(), key=len, reverse=True)
        top = [rows for rows in ranked if len(rows) == len(ranked[0])]
        kind, count = kind_of(column), sheet.count_rows(top[0], column)
        names = listed(sheet.labels.cell(rows[0], column) for rows in top[:3])
        value = str(column.values[top[0][0].entity]).lower()
        if value in _PLACEHOLDERS or value in plain_words(column.name).split():
            continue
        if len(top[0]) == len(sheet.rows):
            subject = kind.removeprefix("value of ") if "“" in kind else f"the {kind}"
            yield sentence(
                order + index + (EXTRA if sheet.grid.measures else USEFUL),
                t"{subject} is {names} for all {count} {things}",
            )
        elif len(top[0]) < 3 and (sheet.grid.measures or len(sheet.rows) > 8):
            continue
        elif len(top) == 1:
            start = t"the most common {kind} is {names}, with {count} {things}"
            second = ranked[1] if len(ranked) > 1 else []
            if len(second) > 1 and (len(ranked) == 2 or len(ranked[2]) < len(second)):
                runner_up = t"{sheet.labels.cell(second[0], column)} with {sheet.count_rows(second, column)}"
                yield sentence(order + index, t"{start}, followed by {runner_up}", start)
            else:
                yield sentence(order + index, start)
        elif len(top) <= 3 and (len(top) < len(ranked) or not sheet.grid.measures):
            yield sentence(order + index, t"{names} tie as the most common {kind}, with {count} {things} each")


def _are_figures(groups: dict[object, list[Row]]) -> bool:
    """Scores, or places such as "t8": which of them is commonest tells nothing."""
    return 2 * sum(bool(_FIGURES.fullmatch(str(value))) for value in groups) > len(groups)


def outcomes(sheet: Sheet, order: float) -> Iterator[Sentence]:
    if not (column := sheet.labels.results):
        return
    rows: dict[str, list[Row]] = {}
    for row in sheet.rows:
        if outcome := outcome_in(column.values.get(row.entity)):
            rows.setdefault(outcome, []).append(row)
    counted = [(kind, rows[kind]) for kind in ("win", "draw", "tie", "loss") if kind in rows]
    each = (t"{sheet.count_rows(some, column)} {kind if len(some) == 1 else plural(kind)}" for kind, some in counted)
    yield sentence(order, t"the results were {listed(each)}")


def first_place(sheet: Sheet, order: float, leader: Row | None = None) -> Iterator[Sentence]:
    for column in sheet.grid.columns:
        if column.role == "id" and plain_words(column.name) in WORDS["places"] and column not in sheet.labels.naming:
            firsts = [r for r in sheet.rows if isinstance(v := column.values.get(r.entity), Quantity) and v.amount == 1]
            if len(firsts) == 1 and firsts[0] is not leader and sheet.labels.naming:
                first = Linked("first", Cell(firsts[0].entity, column.key))
                name = sheet.labels.name(firsts[0], sheet.labels.naming[:1])
                yield sentence(order, t"{name} {sheet.verb('ranked', 'ranks')} {first}")
            return


def listing(sheet: Sheet) -> Iterator[Sentence]:
    """For a table with no measure."""
    if [plain_words(column.name) for column in sheet.grid.columns[1:]] == ["value"]:
        yield from _fields(sheet, *sheet.grid.columns)
        return
    if sheet.labels.naming and len(grouped(sheet.rows, sheet.labels.naming[0])) < len(sheet.rows):
        sheet.thing = sheet.thing if sheet.thing == "game" else "entry"
    elif sheet.thing == "entry" and sheet.labels.naming and plain_words(sheet.labels.naming[0].name) == "name":
        sheet.thing = "name"
    yield opening(sheet, sheet.things, with_names=True)
    yield from first_place(sheet, MAIN)
    common = [*outcomes(sheet, MAIN - 2), *_first_and_latest(sheet), *commonest(sheet, sheet.things, MAIN)]
    yield from common
    for index, row in enumerate(sheet.rows[:40]):
        is_wanted = not common and (index == 0 or len(sheet.rows) <= 3)
        yield from record(sheet, row, USEFUL + index if is_wanted else EXTRA + index, most=3)


def _first_and_latest(sheet: Sheet) -> Iterator[Sentence]:
    """For a list by date, such as an award's winners."""
    first, *others = sheet.grid.columns
    dated = sorted((row for row in sheet.rows if row.period and row.period.year), key=lambda row: order_key(row.period))
    if first.role != "period" or sheet.labels.naming or len(dated) < 2 or len(dated) < len(sheet.rows):
        return
    ends = dated[0], dated[-1]
    columns = (
        c
        for c in others
        if c is not sheet.labels.results and thing_in(c.name) and all(row.entity in c.values for row in ends)
    )
    columns = (c for c in columns if not str(c.values[ends[0].entity]).lower().startswith(thing_in(c.name)))
    if column := next((c for c in columns if c.values[ends[0].entity] != c.values[ends[1].entity]), None):
        each = (t"{sheet.labels.cell(row, column)} {when.within}" for row in ends if (when := sheet.timeline.when(row)))
        yield sentence(MAIN - 1, t"the {thing_in(column.name)} was {listed(each)}")


def _fields(sheet: Sheet, names: Column, values: Column) -> Iterator[Sentence]:
    """One record, written down the page."""
    rows = [row for row in sheet.rows[:60] if row.entity in names.values and row.entity in values.values]
    for index, some in enumerate(batched(rows, 3, strict=False)):
        cells = ((row.entity, sheet.entities[row.entity]) for row in some)
        clauses = (t"“{row[names.key]}” is {Linked(row[values.key], Cell(at, values.key))}" for at, row in cells)
        yield sentence(index, listed(clauses))


def record(sheet: Sheet, row: Row, order: float = LEAD, most: int = 100) -> Iterator[Sentence]:
    """One row, three cells to a sentence."""
    labels = sheet.labels
    naming = [column for column in labels.naming[:1] if row.entity in column.values]
    when = sheet.timeline.when(row)
    told = [*naming, *(sheet.timeline.dated if when else ()), sheet.timeline.counter]
    columns = [column for column in sheet.grid.columns if column not in told and row.entity in column.values]
    columns.sort(key=lambda column: (column.role != "measure", column.role == "id" and len(sheet.rows) > 1))
    clauses = [_clause(sheet, row, column) for column in columns[:most]]
    who: Phrase = t"for {labels.name(row, naming)}{t' {when.within}' if when else ''}, " if naming else ""
    who = who or (t"{when.within}, " if when else "")
    if not clauses and order == LEAD:
        only = labels.name(row, naming) if naming else when.words if when else "one row"
        yield sentence(order, t"the table lists only {only}")
    for index, start in enumerate(range(0, len(clauses), 3)):
        some = clauses[start : start + 3]
        lead = who if index == 0 else ""
        yield sentence(order + index, t"{lead}{listed(some)}", t"{lead}{some[0]}")


def _clause(sheet: Sheet, row: Row, column: Column) -> Phrase:
    value = column.values[row.entity]
    if column.role == "measure" and isinstance(value, Quantity):
        noun = noun_for(column.name, not value.unit and value.amount % 1 == 0, bool(value.unit))
        when = sheet.timeline.when(row, column) if column.period else None
        figure = sheet.plain(Cell(row.entity, column.key))
        verb = stands(noun, when, sheet.is_past)
        return t"{noun.subject} {verb} {figure}{t' {when.within}' if when else ''}"
    name = in_prose(column.key if column.period else column.name) or "entry"
    noun, text = noun_for(name), sheet.entities[row.entity][column.key]
    is_noun = (
        (noun.head != "figure" and not noun.is_plural)
        or thing_in(name)
        or name.split()[-1] in ("name", "date", "email", "title", "ID")
    )
    subject = f"the {name}" if is_noun else f"“{name}”"
    is_plain = isinstance(value, Period) or column.role != "label"
    shown = Linked(" ".join(text.split()), Cell(row.entity, column.key)) if is_plain else sheet.labels.cell(row, column)
    return t"{subject} {'are' if is_noun and noun.is_plural else 'is'} {shown}"
