"""How a sentence names a row."""

import re
from functools import cache, cached_property
from itertools import islice

from slotscribe.facts.expressions import Cell
from slotscribe.tables.grid import Column, Row
from slotscribe.tables.grid_columns import plain_words
from slotscribe.values.footnotes import without_marks
from slotscribe.values.value import Quantity

from .nouns import takes_the, thing_in
from .phrases import Linked, Phrase
from .timeline import YEAR, Timeline
from .words import WORDS, in_prose

_NO_NAME = re.compile(
    r"[^\w(]|[\d\W]+$|\d\S* (?:to|or|and|years?|days?|-)\b"
    r"|(?:yes|no|none|others?|not|very|somewhat|extremely|never|more|less|up to|under(?! armour)|over|i)\b"
    r"|.*\b(?:is|are|was|have|has|do|don't|my|(?-i:it)|would|will|at all|agree|disagree|a day|a week|a month)\b"
    r"|(?:\S+ ){6}",
    re.I,
)
_RESULT = re.compile(r"res|results?|score|final score|outcome|w l")
_OUTCOME = re.compile(
    r"(?:(?P<win>w|won|win)|(?P<loss>l|lost|loss)|(?P<draw>d|drew|drawn?)|(?P<tie>t|tied?))\b(?![./])", re.I
)
_CODE = re.compile(r"\S*\d\S*")
_LONGEST_NAME = 90


class Labels:
    def __init__(self, timeline: Timeline) -> None:
        grid = timeline.grid
        self.grid, self.entities, self.timeline = grid, timeline.entities, timeline
        self.naming = [column for column in grid.naming if column not in (timeline.counter, *timeline.statuses)]
        rows = [row for row in grid.rows if not row.is_total]
        if len(self.naming) > 1 and not grid.rows_are_measures:
            unique = (c for c in self.naming if len({c.values.get(row.entity) for row in rows}) == len(rows))
            self.naming = next(([column] for column in unique if column.role == "label"), self.naming)
        self.numbers = next((column for column in grid.columns if _numbers_events(column, len(rows))), None)
        """The column by which rows such as invoices go."""
        self.naming = [self.numbers] if self.numbers and not grid.rows_are_measures else self.naming
        if timeline.is_schedule:
            self.naming = self.naming or timeline.dated[:1]
        self._wordings: dict[tuple[Column, str], tuple[str, str, str]] = {}
        self._quoted: dict[Column, bool] = {}

    @cached_property
    def sides(self) -> list[Column]:
        """For a list of games, the opponent's column, or those of the home and the away side."""
        headed = {
            plain_words(column.name).removesuffix(" team"): column
            for column in self.grid.columns
            if column.role == "label"
        }
        home, away = headed.get("home"), headed.get("away") or headed.get("visitor")
        return [home, away] if home and away else [c for name, c in headed.items() if name.startswith("opponent")][:1]

    @cached_property
    def results(self) -> Column | None:
        """The column whose cells begin with "W" or "Lost"."""
        headed = (c for c in self.grid.columns if c.role == "label" and _RESULT.fullmatch(plain_words(c.name)))
        return next(
            (c for c in headed if 10 * sum(1 for v in c.values.values() if outcome_in(v)) > 8 * len(c.values) > 16),
            None,
        )

    @property
    def thing(self) -> str:
        """What a row is."""
        if self.sides or (self.results and plain_words(self.grid.columns[0].name) == "game"):
            return "game"
        ids = [column for column in self.grid.columns[:1] if column.role == "id"]
        named = [*self.naming, *ids] if len(self.naming) == 1 else ids
        return next(filter(None, (thing_in(column.name) for column in named)), "entry")

    @property
    def has_names(self) -> bool:
        """Rather than numbers that each stand for one row."""
        first = self.naming[0]
        return first.role != "id" or len(set(first.values.values())) < len(first.values)

    @cached_property
    def are_unordered_years(self) -> bool:
        """Rows such as "Election, 1999" are periods too, though not read as such."""
        if not self.naming:
            return False
        column = self.naming[0]
        years = {match[0] for text in column.values.values() if isinstance(text, str) and (match := YEAR.search(text))}
        is_headed = plain_words(column.name) in ("year", "season", "fiscal year")
        numbered = sum(str(text)[:1].isdecimal() or column.role == "id" for text in column.values.values())
        return (is_headed and 2 * numbered > len(column.values)) or 3 * len(years) > 2 * len(column.values)

    def cell(self, row: Row, column: Column) -> Phrase:
        """A label as it stands in a sentence."""
        key = column, self.entities[row.entity].get(column.key, "")
        if key not in self._wordings:
            self._wordings[key] = self._wording(*key)
        before, text, after = self._wordings[key]
        label = Linked(text, Cell(row.entity, column.key))
        return t"{before}{label}{after}" if before else label

    def _wording(self, column: Column, written: str) -> tuple[str, str, str]:
        text = " ".join(written.split())
        text = (without_marks(text.rstrip("*, ").removesuffix(" .")) or text).replace(" ,", ",").replace(" 's", "'s")
        if len(text) > _LONGEST_NAME:
            text = text[:_LONGEST_NAME].rpartition(" ")[0] + "…"
        text = text.replace("_", " ") if text.islower() and "@" not in text else text
        quoted, thing = ("“", text, "”"), thing_in(column.name)
        if column.role == "period":
            return quoted if self.timeline.is_schedule else ("", text, "")
        if column.role == "id" or (thing and (text.isdecimal() or len(text) == 1)) or column is self.numbers:
            name = _id_word(column.name)
            return quoted if len(name.split()) > 2 else (f"{name} ", text, "")
        if thing.endswith(" group") and text[:1].isdecimal():
            return "the “", text, f"” {thing}"
        if text.lower() in WORDS["peoples"] and column in self.naming:
            return "", _as_people(text), ""
        if column not in self._quoted:
            sample = [str(each) for each in islice(column.values.values(), 100)]
            sample = [text for text in sample if not text.lower().startswith(("total", "other"))]
            self._quoted[column] = thing in WORDS["worded"] or 3 * sum(map(_is_no_name, sample)) > len(sample)
        if (self._quoted[column] or _is_no_name(text)) and text[:1] not in '"“':
            return quoted
        return "the " * takes_the(text), text, ""

    def name(self, row: Row, columns: list[Column] | None = None) -> Phrase:
        """ "Salem (Oregon)"."""
        among = columns or self.naming or self.timeline.dated[:1]
        if not (given := [column for column in among if row.entity in column.values][:3]):
            return "an unnamed row"
        first, *others = (self.cell(row, column) for column in given)
        more: Phrase = t"{others[0]}, {others[1]}" if len(others) == 2 else others[0] if others else ""
        return t"{first} ({more})" if others else first


def outcome_in(cell: object) -> str:
    match = _OUTCOME.match(cell) if isinstance(cell, str) else None
    return (match and match.lastgroup) or ""


def heading_as_name(column: Column) -> str:
    name = column.name.replace("_", " ")
    if name.lower() in WORDS["peoples"]:
        return _as_people(name)
    return f"“{name}”" if _is_no_name(name) or name.startswith("by ") else f"{'the ' * takes_the(name)}{name}"


def _numbers_events(column: Column, rows: int) -> bool:
    if column.role not in ("id", "label") or thing_in(column.name) not in WORDS["numbered"]:
        return False
    is_coded = all(isinstance(v, Quantity) or _CODE.fullmatch(str(v)) for v in islice(column.values.values(), 20))
    return is_coded and len(set(column.values.values())) >= rows > 3


def _as_people(name: str) -> str:
    return {"male": "males", "female": "females"}.get(name.lower(), name.lower())


def _is_no_name(text: str) -> bool:
    return bool(_NO_NAME.match(text))


@cache
def _id_word(header: str) -> str:
    return thing_in(header) or in_prose(header).replace("#", "number") or "number"
