"""A table that runs from an opening balance, through its movements, to a closing one."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Row
from slotscribe.tables.grid_columns import read_heading
from slotscribe.values.spelling import spell_period

from .changes import Move, latest
from .measures import Sheet
from .nouns import Noun
from .phrases import LEAD, MAIN, USEFUL, Linked, Sentence, listed, sentence, text_of
from .points import Measure
from .timeline import When
from .words import in_prose

_MOST_MOVEMENTS = 4


def rolled_forward(sheet: Sheet) -> Iterator[Sentence]:
    """Nothing unless the balances' labels are dated, and the columns are not."""
    rows, columns = sheet.grid.rows, sheet.grid.measures
    dated = {row: when for row in rows[:200] if (when := _date_in(sheet, row))}
    if len(dated) < 2 or rows[-1] not in dated or len(dated) == len(rows) or any(c.period for c in columns):
        return
    *_, opening, closing = dated
    kinds = {read_heading(row.labels[0])[0].lower() for row in (opening, closing)}
    if len(kinds) > 1 or dated[opening].key == dated[closing].key:
        return
    for index, column in enumerate(sorted(columns, key=lambda column: not column.is_total)[:3]):
        old, new = sheet.point(opening, column, ""), sheet.point(closing, column, "")
        if not old or not new or (index and not column.name):
            continue
        between = rows[rows.index(opening) + 1 : -1]
        moves = [point for row in between if (point := sheet.point(row, column, sheet.labels.name(row)))]
        measure = sheet.finished(Measure(column.names[-1] if column.names else "", [old, new, *moves]), is_line=True)
        noun, kind = measure.noun, in_prose(next(iter(kinds)))
        if noun.head == "number" and " " not in kind and kind != "balance":
            noun = Noun(f"{noun.subject} {kind}", noun.head)
        elif not column.name or column.is_total:
            noun = Noun("the total balance" if column.name else "the balance", "balance")
        move = Move(measure, new._replace(when=dated[closing]), old._replace(when=dated[opening]))
        yield sentence(USEFUL + index if index else LEAD, *latest(move, noun, index % 2 == 1)[:2])
        if moves and not index:
            largest = sorted(moves, key=lambda point: -abs(point.amount))[:_MOST_MOVEMENTS]
            each = (
                t"{measure.say(p.expression)} for “{Linked(text_of(p.who).strip('“”'), _label(sheet, p.row))}”"
                for p in largest
                if p.row
            )
            yield sentence(
                MAIN, t"the movements in between {'included' if len(moves) > len(largest) else 'were'} {listed(each)}"
            )


def _label(sheet: Sheet, row: Row) -> Cell:
    return Cell(row.entity, sheet.grid.naming[0].key)


def _date_in(sheet: Sheet, row: Row) -> When | None:
    if not row.labels or not (period := read_heading(row.labels[0])[1]) or not period.year:
        return None
    return When(period, Linked(spell_period(period), _label(sheet, row)), period.grain)
