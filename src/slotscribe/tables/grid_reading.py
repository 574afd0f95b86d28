"""Works out a table's labels, measures and periods, whatever its layout and the order of its columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from slotscribe.values.cells import read_cell
from slotscribe.values.conventions import USUAL, AmbiguousColumn, Convention, conventions_of
from slotscribe.values.footnotes import without_marks
from slotscribe.values.units import unit_in
from slotscribe.values.value import Period, Quantity, Unit
from slotscribe.values.vocabulary import CURRENCIES

from .grid import Column, Grid, Row, joined
from .grid_columns import classify, either, plain_words, read_header, read_heading, takes_general_unit
from .grid_totals import mark_totals
from .table import Block, Entity, Table

_NAME = re.compile(r"\b(name|title|nom|nombre|nome|naam)$")
_MEASURE_HEADER = re.compile(r"(metrics?|measures?|indicators?|kpis?|line items?|variables?|statistics?|stats?|key)")
_MEASURE_WORD = re.compile(
    r"\b(revenues?|sales|income|profits?|costs?|expenses?|margin|ebitda?|tax(es)?|assets|liabilities|equity|cash|debt"
    r"|headcount|employees|customers|users|orders|rate|price|earnings|loss|balance|interest|shares|churn|units|net)\b"
)
_UNIT_HEADER = re.compile(r"units?( of measure(ment)?)?|uom|currency")
_ENDS_IN_INITIALS = re.compile(r"(?:\((?![GMT]B)[A-Z]{1,2}\)|(?i:, [a-z]{2}))$")  # Jackson, TN is not in trillions.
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
        if column.key in block.unsettled and column.role == "period":
            column.values |= {at: text for at, text in cells[column.key].items() if _reads_two_ways(text)}
    _name_rows(grid, cells)
    _read_measures(grid, block, cells)
    for column in grid.measures:
        _share_percent_sign(column)
    described = [column for column in grid.columns if column.role != "measure"][:4]
    texts = {
        at: [without_marks(value) for column in described if isinstance(value := column.values.get(at), str)]
        for at in block.rows
    }
    mark_totals(grid, texts)
    for row in rows:
        row.labels = row.labels or (tuple(texts[row.entity][:1]) if row.is_total or not row.period else ())
    grid.rows_are_measures = _rows_are_measures(grid)
    return grid


def _reads_two_ways(text: str) -> bool:
    """As 03/04/2021 does."""
    return read_cell(text) != read_cell(text, convention=Convention(day_first=True))


def _name_rows(grid: Grid, cells: dict[str, dict[int, str]]) -> None:
    sections, entities = [row.section for row in grid.rows], [row.entity for row in grid.rows]

    def variety(columns: list[Column]) -> int:
        return len(set(zip(sections, *(map(cells[column.key].get, entities) for column in columns), strict=True)))

    def merit(column: Column) -> tuple[bool, bool, int, bool]:
        texts = list(cells[column.key].values())
        is_code = column.role == "id" or 2 * sum(map(_is_code, texts[:50])) > len(texts[:50])
        is_name = sum(map(len, texts)) <= _LONGEST_NAME * len(texts) and 2 * len(texts) > len(grid.rows)
        tells = min(variety([column, *recurring]), round(0.9 * len(grid.rows)))
        return is_name, not is_code, tells, bool(_NAME.search(plain_words(column.name)))

    dated = [column for column in grid.columns if column.role == "period"]
    recurring = dated if variety(dated) < len(grid.rows) else []
    named = [column for column in grid.columns if column.role in ("label", "id") and column.values]
    named = [column for column in named if not _states_units(column)]
    # On a tie the first column wins, as that is where people put names.
    named.sort(key=merit, reverse=True)
    if dated and grid.columns[0] is dated[0] and variety(dated) == len(grid.rows) > 1:
        named = []
    elif named and variety(named[:1]) == len(grid.rows) > 1:
        dated = []  # The day on which a shop opened is no part of its name.
    grid.naming = named[:1]
    for column in named[1:8]:
        if (told := variety([*grid.naming, *dated])) < len(grid.rows) and told < variety(
            [*grid.naming, column, *dated]
        ):
            grid.naming.append(column)
    grid.naming.sort(key=lambda column: not _MEASURE_HEADER.fullmatch(plain_words(column.name)))
    for row in grid.rows:
        texts = (cells[column.key].get(row.entity) for column in grid.naming)
        row.labels = tuple(without_marks(text) or text for text in texts if text)
        for column in dated[::-1]:
            if isinstance(period := column.values.get(row.entity), Period):
                row.period = joined(row.period, period)
        if row.section:
            row.period = joined(read_heading(row.section)[1], row.period)


def _is_code(text: str) -> bool:
    """ "A-17", "w 24 - 14" or a link."""
    has_digit = any(map(str.isdecimal, text))
    return "://" in text or (has_digit and (" " not in text or not re.search(r"[^\W\d_]{4}", text)))


def _states_units(column: Column) -> bool:
    """ "Unit" also heads business units."""
    if column.role != "label" or not _UNIT_HEADER.fullmatch(plain_words(column.name)):
        return False
    return any(unit_in(f"({text})")[1] for text in set(column.values.values()))


def _read_measures(grid: Grid, block: Block, cells: dict[str, dict[int, str]]) -> None:
    measures = grid.measures
    corner = [column.unit for column in grid.columns[:1] if column.role == "label"]
    general = Unit()
    for unit in (*corner, *(unit_in(line)[1] for line in (*block.notes, block.title))):
        if unit.name != "%" or len({column.name for column in measures}) == 1:
            general = either(general, unit)
    stated = list(filter(_states_units, grid.columns))
    for row in grid.rows:
        label = row.labels[0] if row.labels else ""
        own = _unit_of_row(row, label, [cells[column.key].get(row.entity, "") for column in stated])
        is_usual = not general or takes_general_unit(f"{row.section} {label}")
        for column in measures:
            if text := cells[column.key].get(row.entity):
                unit = column.unit
                if own:
                    unit = unit if unit.name == "%" else either(own, unit)
                elif unit.scale > 1 and len(measures) > 1 and re.search(r"\bper\b.*\bshare\b", label, re.I):
                    unit = Unit(1, unit.name)
                if general and is_usual and takes_general_unit(column.name):
                    unit = either(unit, general)
                convention = block.conventions.get(column.key, USUAL)
                value = read_cell(text, unit, convention)
                if isinstance(value, str) and text.endswith(")"):  # "7.9 (10th)" among numbers
                    bare = read_cell(text.partition(" (")[0], unit, convention)
                    value = bare if isinstance(bare, Quantity) else value
                if stored := block.stored.get((row.entity, column.key)):
                    value = _with_unit(stored, unit) if isinstance(stored, Quantity) else stored
                if value is not None:
                    column.values[row.entity] = value


def _share_percent_sign(column: Column) -> None:
    """A statement in percent of sales starts at 100%, and repeats the sign only on its last line."""
    numbers = {entity: value for entity, value in column.values.items() if isinstance(value, Quantity)}
    lines = list(numbers.values())
    if len(lines) > 2 and (lines[0].amount, lines[0].unit, lines[-1].unit) == (100, "%", "%"):
        bare = {entity: value for entity, value in numbers.items() if value.unit is None and value.scale == 1}
        if all(abs(value.amount) <= 200 for value in bare.values()):
            column.values |= {entity: replace(value, unit="%") for entity, value in bare.items()}


def _unit_of_row(row: Row, label: str, stated: list[str]) -> Unit:
    if stated and stated[0]:
        return unit_in(f"({stated[0]})")[1]
    # A row names its unit in brackets or with a sign. "Made in euros" and "5 percent or more" are just labels.
    may_name = label[-1:] in ")%]" or ", " in label or " in " in label
    own = unit_in(label)[1] if may_name and not _ENDS_IN_INITIALS.search(label) else Unit()
    return either(own, unit_in(row.section)[1]) if row.section else own


def _with_unit(stored: Quantity, unit: Unit) -> Quantity:
    """A stored number has the scale and unit of its header, as its text would."""
    shown = read_cell("1", unit)
    if not isinstance(shown, Quantity) or stored.scale != 1 or stored.unit == "%":
        return stored
    scale = shown.scale
    return Quantity(stored.amount * scale, stored.precision * scale, scale, stored.unit or shown.unit)


def _has_unlike_units(column: Column) -> bool:
    units = {value.unit for value in column.values.values() if isinstance(value, Quantity) and value.unit}
    return len(units) > 1 and not units <= CURRENCIES


def _rows_are_measures(grid: Grid) -> bool:
    if not grid.naming or not grid.measures:
        return False
    header = plain_words(grid.naming[0].name)
    if _MEASURE_HEADER.fullmatch(header):
        return True
    names = {row.labels[0].lower() for row in grid.rows if row.labels and not row.is_total}
    are_alike = len({column.name for column in grid.measures}) == 1 or any(c.period for c in grid.measures)
    if len(grid.measures) > 1 and all(map(_has_unlike_units, grid.measures)):
        return True
    if header and not are_alike:
        return False
    units = {value.unit == "%" for value in grid.measures[0].values.values() if isinstance(value, Quantity)}
    is_told = len(grid.measures) == 1 and _MEASURE_WORD.search(plain_words(grid.measures[0].name))
    worded = sum(bool(_MEASURE_WORD.search(name)) for name in names)
    return len(units) > 1 or (not is_told and 3 * worded >= max(len(names), 4))
