"""Works out a table's labels, measures and periods, whatever its layout and the order of its columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from slotscribe.values.conventions import USUAL, AmbiguousColumn, conventions_of
from slotscribe.values.footnotes import without_marks
from slotscribe.values.value import Period, Quantity
from slotscribe.values.vocabulary import CURRENCIES

from .grid import Column, Grid, Row, joined
from .grid_columns import classify, plain_words, read_header, read_heading
from .grid_measures import keep_open_cells, read_measures, states_units
from .grid_totals import mark_totals
from .table import Block, Entity, Table

_NAME = re.compile(r"\b(name|title|nom|nombre|nome|naam)$")
_MEASURE_HEADER = re.compile(r"(metrics?|measures?|indicators?|kpis?|line items?|variables?|statistics?|stats?|key)")
_MEASURE_WORD = re.compile(
    r"\b(revenues?|sales|income|profits?|costs?|expenses?|margin|ebitda?|tax(es)?|assets|liabilities|equity|cash|debt"
    r"|headcount|employees|customers|users|orders|rate|price|earnings|loss|balance|interest|shares|churn|units|net)\b"
)
_EVENT_NUMBER = re.compile(r"(invoice|order|transaction|payment|ticket|shipment) (id|no|nr|num|number|#)|invoice")
_BIRTH = re.compile(r"birth ?date|date of birth|\bborn$|^dob$|birthday", re.I)  # It dates nothing else in its row.
_SCORE = re.compile(r"\b\d{1,3} ?[-–] ?\d{1,3}$")
_FIELD_HEADER = re.compile(r"fields?|attributes?|propert(y|ies)|parameters?|settings?")
_BALANCE = re.compile(
    r"(?:(?:opening|closing|beginning|ending) (?:balance|stock|cash)|balances?\b|(?:as )?at (?:\d|the )|as of "
    r"|.*\b(?:outstanding|(?:non-?|un)vested)\W+(?:\w+ )?(?:at|as of|on)\b"
    r"|.*\b(?:beginning|start|end) of (?:the )?\w+$)",
    re.I,
)
_LONGEST_NAME = 120


def grids(table: Table) -> list[Grid]:
    """One grid for each block, and one for each kind of plain row."""
    placed = {entity for block in table.blocks for entity in block.rows}
    plain = _plain_blocks(table.entities, [at for at in range(len(table.entities)) if at not in placed])
    return [_grid(block, table.entities) for block in (*table.blocks, *plain) if block.rows]


def _plain_blocks(entities: list[Entity], rows: list[int]) -> Iterator[Block]:
    """Entities that share most of their keys are of one kind."""
    kinds: list[Block] = []
    for at in rows:
        keys = entities[at].keys()
        kind = next((kind for kind in kinds[-50:] if _is_of_kind(entities[at], kind)), None)
        if kind is None:
            kinds.append(kind := Block([], {}))
        kind.rows.append(at)
        kind.headers |= {key: (key,) for key in keys if key not in kind.headers}
    for kind in kinds:
        columns = [[entities[at].get(key, "") for at in kind.rows] for key in kind.headers]
        with suppress(AmbiguousColumn):  # A file's reader has said so; these rows came from a program.
            kind.conventions = dict(zip(kind.headers, conventions_of(columns), strict=True))
        yield kind


def _is_of_kind(entity: Entity, kind: Block) -> bool:
    return 2 * len(entity.keys() & kind.headers.keys()) > min(len(entity), len(kind.headers))


def _grid(block: Block, entities: list[Entity]) -> Grid:
    rows = [Row(at, section=block.sections.get(at, "")) for at in block.rows]
    grid = Grid(block.title, rows, [read_header(key, levels) for key, levels in block.headers.items()])
    cells = {key: {at: text for at in block.rows if (text := entities[at].get(key))} for key in block.headers}
    for index, column in enumerate(grid.columns):
        is_first = index == 0 and len(grid.columns) > 1 and len(rows) > 1
        classify(column, cells[column.key], is_first, block.conventions.get(column.key, USUAL))
        if column.role == "period":
            keep_open_cells(column, block, cells[column.key])
    if len(rows) > 1 and len(grid.measures) == len(grid.columns) > 1:
        _name_by_first_column(grid.columns[0], cells[grid.columns[0].key])
    _name_rows(grid, cells)
    read_measures(grid, block, cells)
    described = [column for column in grid.columns if column.role != "measure"][:4]
    unmarked = cache(without_marks)
    texts = {
        at: [unmarked(value) for column in described if isinstance(value := column.values.get(at), str)]
        for at in block.rows
    }
    mark_totals(grid, texts)
    for row in rows:
        row.labels = row.labels or (tuple(texts[row.entity][:1]) if row.is_total or not row.period else ())
    grid.rows_are_measures = _rows_are_measures(grid)
    return grid


def _name_by_first_column(column: Column, cells: dict[int, str]) -> None:
    """With nothing else to go by, "45 years" and "65 years" are what the rows are called."""
    if len(set(cells.values())) == len(cells) and all(re.search(r"\d [a-z]{3,}s$", text) for text in cells.values()):
        column.role, column.values = "label", dict(cells)


def _name_rows(grid: Grid, cells: dict[str, dict[int, str]]) -> None:
    sections, entities = [row.section for row in grid.rows], [row.entity for row in grid.rows]

    def variety(columns: list[Column]) -> int:
        return len(set(zip(sections, *(map(cells[column.key].get, entities) for column in columns), strict=True)))

    def merit(column: Column) -> tuple[bool, bool, int, bool]:
        texts = list(cells[column.key].values())
        is_code = column.role == "id" or 2 * sum(map(_is_code, texts[:50])) > len(texts[:50])
        is_code |= column is not grid.columns[0] and 2 * sum(map(_has_figures, texts[:50])) > len(texts[:50])
        is_name = sum(map(len, texts)) <= _LONGEST_NAME * len(texts) and 2 * len(texts) > len(grid.rows)
        tells = min(variety([column, *recurring]), round(0.8 * len(grid.rows)))
        return is_name, not is_code, tells, bool(_NAME.search(plain_words(column.name)))

    dated = [column for column in grid.columns if column.role == "period" and not _BIRTH.search(column.name)]
    recurring = dated if variety(dated) < len(grid.rows) else []
    named = [column for column in grid.columns if column.role in ("label", "id") and column.values]
    named = [column for column in named if not states_units(column, grid)]
    # On a tie the first column wins, as that is where people put names.
    named.sort(key=merit, reverse=True)
    if dated and grid.columns[0] is dated[0] and variety(dated) == len(grid.rows) > 1:
        named = []
    elif named and variety(named[:1]) == len(grid.rows) > 1 and not any(map(_numbers_events, named)):
        dated = []  # The day on which a shop opened is no part of its name.
    grid.naming = named[:1]
    told = variety([*grid.naming, *dated])
    for column in named[1:8]:
        if told < len(grid.rows) and told < (more := variety([*grid.naming, column, *dated])):
            grid.naming.append(column)
            told = more
    grid.naming.sort(key=lambda column: not _MEASURE_HEADER.fullmatch(plain_words(column.name)))
    unmarked = cache(without_marks)
    for row in grid.rows:
        texts = (cells[column.key].get(row.entity) for column in grid.naming)
        row.labels = tuple(unmarked(text) or text for text in texts if text)
        for column in dated[::-1]:
            if isinstance(period := column.values.get(row.entity), Period):
                row.period = joined(row.period, period)
        if row.section:
            row.period = joined(read_heading(row.section)[1], row.period)


def _numbers_events(column: Column) -> bool:
    return bool(_EVENT_NUMBER.fullmatch(plain_words(column.name)))


def _is_code(text: str) -> bool:
    """ "A-17", "w 24 - 14" or a link."""
    has_digit = any(map(str.isdecimal, text))
    return "://" in text or (has_digit and (" " not in text or not re.search(r"[^\W\d_]{4}", text)))


def _has_figures(text: str) -> bool:
    """ "Ames (23)" and "Boyd 56', Cruz 74'" are results, though they hold names."""
    return bool(re.search(r"\( ?\d[\d -]*\)|\d ?'|\D \d{4,}$", text))


def _has_unlike_units(column: Column) -> bool:
    units = {value.unit for value in column.values.values() if isinstance(value, Quantity) and value.unit}
    return len(units) > 1 and not units <= CURRENCIES


def _rows_are_measures(grid: Grid) -> bool:
    if not grid.naming or not grid.measures:
        return False
    header = plain_words(grid.naming[0].name)
    if _MEASURE_HEADER.fullmatch(header):
        return True
    if _FIELD_HEADER.fullmatch(header) and [plain_words(column.name) for column in grid.measures] == ["value"]:
        return True
    ends = (grid.rows[0], grid.rows[-1])
    if len(grid.rows) > 2 and all(row.labels and _BALANCE.match(row.labels[0]) for row in ends):
        return True  # An opening balance, its movements and the closing one.
    names = {row.labels[0].lower() for row in grid.rows if row.labels and not row.is_total}
    are_alike = len({column.name for column in grid.measures}) == 1 or any(c.period for c in grid.measures)
    if len(grid.measures) > 1 and all(map(_has_unlike_units, grid.measures)):
        return True
    if header and not are_alike:
        return False
    units = {value.unit == "%" for value in grid.measures[0].values.values() if isinstance(value, Quantity)}
    is_told = len(grid.measures) == 1 and _MEASURE_WORD.search(plain_words(grid.measures[0].name))
    worded = sum(bool(_MEASURE_WORD.search(name)) and not _SCORE.search(name) for name in names)
    return len(units) > 1 or (not is_told and 3 * worded >= max(len(names), 4))
