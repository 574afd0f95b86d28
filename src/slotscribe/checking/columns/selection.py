"""The cells that some mentions pick out together, and the expression for their amount."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from slotscribe.facts.expressions import Cell, Expression, Sum
from slotscribe.facts.lexicon import words_for
from slotscribe.tables.grid import Column

from .index import SECTION, GridIndex, Rows
from .mentions import HEADER, PERIOD, Mention
from .scene import Option, Scene

_OF_ALL = words_for("sum", "mean") | {"all", "across", "company"}
_OF_A_SUM = words_for("sum")
OFF_TABLE = 9.0
"""A doubt so great that nothing is read."""


@dataclass(slots=True)
class Selection:
    scene: Scene
    options: list[Option]
    """What it was made from."""
    rows: Rows | None
    columns: frozenset[str]
    used: list[Option]
    doubt: float

    @property
    def index(self) -> GridIndex:
        return self.scene.index

    def mention(self, dimension: str) -> Mention | None:
        return next((mention for mention, _ in self.used if mention.dimension == dimension), None)

    @property
    def labels(self) -> list[Mention]:
        return [mention for mention, _ in self.used if mention.dimension not in (HEADER, PERIOD)]

    def with_(self, *mentions: Mention, doubt: float = 0.0) -> Selection:
        """With these in place of the mentions of their dimensions."""
        replaced = {mention.dimension for mention in mentions} - {HEADER}
        kept = [option for option in self.options if option[0].dimension not in replaced]
        return select(self.scene, [*((mention, doubt) for mention in mentions), *kept])

    def without(self, dimension: str) -> Selection:
        return select(self.scene, [option for option in self.options if option[0].dimension != dimension])

    def measures(self) -> list[list[Column]]:
        """The columns that the words fit best, with those together that differ only in their period."""
        index, used = self.index, dict(self.used)
        elsewhere = {m.at for m, distance in self.options if m.dimension == HEADER and distance and m not in used}
        present = {stem for at, stem in enumerate(self.scene.sentence.stems) if at not in elsewhere}
        groups: dict[tuple[frozenset[str], str], list[Column]] = {}
        for key, column in index.columns.items():
            if key in self.columns:
                groups.setdefault((index.stems[key], "" if column.period else key), []).append(column)
        period = self.mention(PERIOD)

        def misfit(columns: list[Column]) -> tuple[bool, float]:
            is_undated, stems = bool(period and period.columns) and not columns[0].period, index.stems[columns[0].key]
            return is_undated, len(stems - present) / (1 + len(stems & present))

        best = min(map(misfit, groups.values()), default=None) if self.mention(HEADER) or index.column_times else None
        fitting = [columns for columns in groups.values() if best is None or misfit(columns) == best]
        is_whole = any(stems and stems <= present for stems, _ in groups)
        is_listed = any(group[0].dimension == HEADER for group in self.scene.lists)
        if len(groups) > 1 and (is_listed or not is_whole):
            together = [column for columns in groups.values() for column in columns]
            if index.are_parts(together):
                return [*fitting, together] if _OF_A_SUM.isdisjoint(self.scene.words) else [together, *fitting]
        return fitting

    def cells(self, columns: Sequence[Column], totals: bool = False) -> list[Cell]:
        """Those with a value. Totals are left out, unless nothing else is picked, or only they are wanted."""
        return _cells(self.index, self.rows, self.scene.excepted.rows, tuple(column.key for column in columns), totals)

    def amounts(self, columns: Sequence[Column]) -> Iterator[tuple[Expression, float]]:
        """What the selection comes to as one number, with the doubt that this is meant."""
        cells = self.cells(columns)
        if len(cells) == 1:
            yield cells[0], 0.0
        elif cells:
            totals = self.cells(columns, totals=True)
            for total in totals[-3:][::-1] if len({cell.key for cell in cells}) == 1 else ():
                yield total, 0.1 * (len(totals) > 1)
            are_shares = len({cell.entity for cell in cells}) == 1 and not any(column.period for column in columns)
            if are_shares or (
                self.index.adds_up(cells[0]) and not (self.index.grid.rows_are_measures and not self.labels)
            ):
                yield Sum(tuple(cells)), 0.15
            if len(cells) <= 4 and self.labels and len({cell.key for cell in cells}) == 1:
                yield from ((cell, 0.3) for cell in cells)


@lru_cache(maxsize=64)
def _cells(index: GridIndex, picked: Rows | None, excepted: Rows, keys: tuple[str, ...], totals: bool) -> list[Cell]:
    rows = (index.rows.keys() if picked is None else picked) - excepted
    wanted = sorted(index.totals & rows if totals else (index.plain_rows & rows or rows))
    cells = [Cell(at, key) for key in keys for at in wanted if at in index.columns[key].values]
    return [cell for cell in cells if not isinstance(index.value(cell), str)] or cells


def select(scene: Scene, options: list[Option]) -> Selection:
    """Narrow the grid by each mention in turn, passing over those of a dimension that is settled."""
    index = scene.index
    found = Selection(scene, options, None, index.measure_keys - scene.excepted.columns, [], 0.0)
    settled: dict[str, Mention] = {}
    for mention, distance in options:
        if mention.dimension in settled and not _refines(mention, settled[mention.dimension]):
            continue
        if distance and mention.texts and any(map(mention.is_like, settled.values())):
            continue
        rows = mention.rows if found.rows is None else found.rows if mention.rows is None else found.rows & mention.rows
        columns = found.columns if mention.columns is None else found.columns & mention.columns
        if mention.dimension == HEADER:
            is_late = HEADER in settled and distance > 0 and (mention.doubt > 0 or settled[HEADER].at < mention.at)
            if columns and (columns != found.columns or HEADER not in settled) and not is_late:
                found.columns = columns
                found.doubt += distance + mention.doubt if HEADER not in settled else 0
                found.used.append((mention, distance))
                settled[HEADER] = mention
        elif (columns or not found.columns) and (rows is None or rows):
            found.rows, found.columns = rows, columns
            is_idle = mention.rows is None and mention.columns is None
            found.doubt += mention.doubt * (distance < 0.2) if is_idle else mention.doubt + distance
            found.used.append((mention, distance))
            settled[mention.dimension] = mention
        elif mention.rows == frozenset() or (found.columns and not columns):
            # It names what the table lacks, such as another year.
            found.doubt += OFF_TABLE if distance < 0.2 else 0.7
            settled[mention.dimension] = mention
        elif distance == 0:
            found.doubt += 0.4 if mention.doubt < 0.3 and mention.dimension != SECTION else 0.1
    return found


def _refines(mention: Mention, settled: Mention) -> bool:
    if mention.dimension == HEADER:
        return True
    first, second = mention.period, settled.period
    return bool(first and second and bool(first.year) != bool(second.year) and first.grain != second.grain)


def selections(scene: Scene, at: int, end: int, first: Iterable[Mention] = ()) -> list[Selection]:
    """The ways to read what the tokens `at` to `end` are about: with and without what earlier sentences named."""
    options = [(mention, 0.0) for mention in first]
    # One of several listed headers must not narrow them again.
    listed = {place for m, _ in options if m.dimension == HEADER for place in range(m.at, m.end)}
    options += (
        option for option in scene.options(at, end) if option[0].at not in listed or option[0].dimension != HEADER
    )
    named = {mention.dimension for mention, _ in options} - {HEADER}
    carried = list(scene.carried(at, named))
    found = [select(scene, options)]
    if carried and (wider := select(scene, options + carried)).used != found[0].used:
        found.insert(0, wider)
        if len(carried) > 1:
            found += [select(scene, [*options, option]) for option in carried]
        if any(mention.dimension != HEADER and doubt < 0.2 for mention, doubt in carried):
            # A pronoun or a heading leaves little room for another subject.
            unsure = (
                0.3 if scene.find(_OF_ALL, scene.clause(at)) is not None else 3.0 if scene.context.headings else 1.3
            )
            wanted = {mention for mention, doubt in wider.used if mention.at < 0 and doubt < 0.2}
            for selection in found[1:]:
                selection.doubt += unsure * (not wanted.issubset(mention for mention, _ in selection.used))
    return found


def union(mentions: Sequence[Mention]) -> Mention:
    return reduce(or_, mentions)


def steps(selection: Selection, columns: Sequence[Column]) -> list[Mention]:
    """A mention for each period that a measure has, from first to last, whichever the selection has taken."""
    index, free = selection.index, selection.without(PERIOD)
    stems = index.stems[columns[0].key]
    dated = [c for c in index.measures if c.period and index.stems[c.key] == stems]
    if len(dated) > 1:
        order = {period: at for at, period in enumerate(index.column_times.ordered)}
        dated.sort(key=lambda column: order[column.period] if column.period else 0)
        return [Mention(-1, -1, PERIOD, columns=frozenset([c.key]), period=c.period) for c in dated]
    line, excepted = _row_steps(index), selection.scene.excepted.rows
    if free.rows is None and not excepted:
        return line
    wanted = (index.rows.keys() if free.rows is None else free.rows) - excepted
    return [step for step in line if not wanted.isdisjoint(step.rows or ())]


@lru_cache(maxsize=8)
def _row_steps(index: GridIndex) -> list[Mention]:
    times = index.row_times
    return [Mention(-1, -1, PERIOD, frozenset(times.holders[period]), period=period) for period in times.ordered]
