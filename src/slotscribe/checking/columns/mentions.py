"""What a sentence may name in a grid: rows by their labels, columns by their headers, and either by their periods."""

from dataclasses import dataclass, replace

from slotscribe.values.value import Period

from .index import GridIndex, Rows

PERIOD, HEADER = "\0period", "\0header"


@dataclass(slots=True, eq=False)
class Mention:
    """Tokens that narrow a statement to some `rows` or `columns`. None is all, and empty is off the table."""

    at: int
    end: int
    dimension: str
    """A label column's key, or SECTION, PERIOD or HEADER. A statement takes one of each, but several headers."""
    rows: Rows | None = None
    columns: frozenset[str] | None = None
    doubt: float = 0.0
    period: Period | None = None
    texts: tuple[tuple[str, str], ...] = ()
    """The keys and cell texts that it may stand for."""
    is_baseline: bool = False
    """Whether something else is compared with it."""

    def is_like(self, other: Mention) -> bool:
        """Whether some column holds both, as one of scorers may hold a scorer and an assistant."""
        return not {key for key, _ in self.texts}.isdisjoint(key for key, _ in other.texts)

    def __or__(self, other: Mention) -> Mention:
        rows = None if self.rows is None or other.rows is None else self.rows | other.rows
        columns = None if self.columns is None or other.columns is None else self.columns | other.columns
        doubt, texts = max(self.doubt, other.doubt), self.texts + other.texts
        return replace(self, end=other.end, rows=rows, columns=columns, doubt=doubt, period=None, texts=texts)


def period_mention(period: Period, at: int, end: int, index: GridIndex) -> Mention:
    mention = Mention(at, end, PERIOD, period=period)
    rows, row_doubt = index.row_times.find(period)
    places, column_doubt = index.column_times.find(period)
    if rows or (index.row_times and not places):
        mention.rows, mention.doubt = rows, row_doubt
    if places or (index.column_times and not rows):
        # A column with no period of its own holds for all, unless it is the rest of a row of periods.
        keys = (key for key, column in index.columns.items() if not column.period)
        mention.columns = frozenset(keys).union(index.measures[at].key for at in places)
        mention.doubt = column_doubt
    return mention
