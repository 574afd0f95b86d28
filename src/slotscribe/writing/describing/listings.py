"""What can be said without comparing numbers: how many rows there are, their commonest values, and one row's cells."""

from collections.abc import Iterator
from itertools import batched

from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Column, Row
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.value import Period, Quantity

from .changes import stands
from .measures import Sheet
from .nouns import in_prose, noun_for, thing_in
from .phrases import EXTRA, LEAD, MAIN, USEFUL, Linked, Phrase, Sentence, listed, sentence

_PLACES = ("rank", "ranking", "pos", "position", "place")


def opening(sheet: Sheet, things: str, with_names: bool) -> Sentence:
    rows, labels = sheet.rows or sheet.grid.rows, sheet.labels
    start = t"the table lists {sheet.count_rows(rows)} {things}"
    dated = [(row.period.sort_key if row.period.year else (), row.entity, row) for row in rows if row.period]
    if len({bool(each[0]) for each in dated}) == 1:
        first, last = (labels.when(each[2]) for each in (min(dated), max(dated)))
        if first and last and first.key != last.key:
            return sentence(LEAD, t"{start}, from {first.words} to {last.words}", start)
    if not with_names or not labels.naming:
        return sentence(LEAD, start)
    names = [labels.name(row, labels.naming[:1]) for row in distinct(rows, labels.naming[0], 6)]
    if len(names) == len(rows) <= 5:
        return sentence(LEAD, t"{start}: {listed(names)}", start)
    return sentence(LEAD, t"{start}, including {listed(names[:3])}", start) if names else sentence(LEAD, start)


def distinct(rows: list[Row], column: Column, most: int) -> list[Row]:
    return [each[0] for each in list(grouped(rows, column).values())[:most]]


def grouped(rows: list[Row], column: Column) -> dict[object, list[Row]]:
    groups: dict[object, list[Row]] = {}
    for row in rows:
        if (value := column.values.get(row.entity)) is not None:
            groups.setdefault(value.strip().casefold() if isinstance(value, str) else value, []).append(row)
    return groups


def categories(sheet: Sheet) -> list[tuple[Column, dict[object, list[Row]]]]:
    """The columns whose values recur, with the rows of each value."""
    columns = [column for column in sheet.grid.columns if column.role == "label" and column.name][:30]
    columns = [column for column in columns if column not in sheet.labels.statuses]
    found = [(column, grouped(sheet.rows, column)) for column in columns]
    return [(column, groups) for column, groups in found if 0 < 3 * len(groups) <= 2 * sum(map(len, groups.values()))]


def kind_of(column: Column) -> str:
    name = in_prose(column.name)
    noun = noun_for(column.name)
    return (
        name if thing_in(column.name) or not (noun.head == "figure" or noun.is_plural) else f"value of “{column.name}”"
    )


def commonest(sheet: Sheet, things: str, order: float) -> Iterator[Sentence]:
    for index, (column, groups) in enumerate(categories(sheet)):
        ranked = sorted(groups.values(), key=len, reverse=True)
        top = [rows for rows in ranked if len(rows) == len(ranked[0])]
        kind, count = kind_of(column), sheet.count_rows(top[0], column)
        names = listed(sheet.labels.cell(rows[0], column) for rows in top[:3])
        if len(top[0]) == len(sheet.rows):
            yield sentence(order + USEFUL + index, t"the {kind} is {names} for all {count} {things}")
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


def first_place(sheet: Sheet, order: float, leader: Row | None = None) -> Iterator[Sentence]:
    for column in sheet.grid.columns:
        if column.role == "id" and plain_words(column.name) in _PLACES and column not in sheet.labels.naming:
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
    yield opening(sheet, sheet.things, with_names=True)
    yield from first_place(sheet, MAIN)
    common = list(commonest(sheet, sheet.things, MAIN))
    yield from common
    for index, row in enumerate(sheet.rows[:40]):
        is_wanted = not common and (index == 0 or len(sheet.rows) <= 3)
        yield from record(sheet, row, USEFUL + index if is_wanted else EXTRA + index, most=3)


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
    when = labels.when(row)
    told = [*naming, *(labels.dated if when else ()), labels.counter]
    columns = [column for column in sheet.grid.columns if column not in told and row.entity in column.values]
    columns.sort(key=lambda column: column.role != "measure")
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
        when = sheet.labels.when(row, column) if column.period else None
        figure = sheet.plain(Cell(row.entity, column.key))
        verb = stands(noun, when, sheet.is_past)
        return t"{noun.subject} {verb} {figure}{t' {when.within}' if when else ''}"
    name = in_prose(column.key if column.period else column.name) or "entry"
    noun, text = noun_for(name), sheet.entities[row.entity][column.key]
    is_noun = noun.head != "figure" or thing_in(name) or name.split()[-1] in ("name", "date", "email", "title", "ID")
    subject = f"the {name}" if is_noun else f"“{name}”"
    is_plain = isinstance(value, Period) or column.role != "label"
    shown = Linked(" ".join(text.split()), Cell(row.entity, column.key)) if is_plain else sheet.labels.cell(row, column)
    return t"{subject} {'are' if is_noun and noun.is_plural else 'is'} {shown}"
