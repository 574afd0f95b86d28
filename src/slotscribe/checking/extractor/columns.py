"""Reads claims with no training, from the columns' names and the schema's words. It knows English only."""

from collections.abc import Sequence

from slotscribe.tables.phrase_syntax import NAME, NUMBER
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table

from ..alignment.answers import with_answers
from ..text.document import Document, Figure
from ..text.reading import Reader
from ..text.text_values import build_lexicon, unspoken_keys
from ..text.tokens import FUNCTION_WORDS, split
from .claims import DOUBTFUL, Bound, Extractor, Reading
from .column_words import UNITS, ColumnWords

_BREAKS = frozenset(split(", ; . ( ) and but while whereas with versus vs compared"))
_NEGATIONS = frozenset(split("not n't never no non without"))
# A number near one of these is a sum, a change or a forecast, unless a column is named so.
_NOT_A_CELL = frozenset(split("total average combined together altogether last previous next expected forecast will"))
_CHANGES = frozenset(
    split("more fewer less higher lower up down by grew rose fell increase increased decrease dropped")
)
_BOUNDS: dict[str, Bound] = {
    **dict.fromkeys(["more than", "over", "above", "exceeding", "exceeded", "greater than"], "above"),
    **dict.fromkeys(["less than", "fewer than", "under", "below"], "below"),
    **dict.fromkeys(["about", "around", "roughly", "nearly", "almost", "approximately", "close to"], "about"),
    "at least": "at least",
    "at most": "at most",
    "up to": "at most",
}
_REACH = 40
_CLEAR_LEAD = 1.25
_BESIDE = 1.8


class ColumnExtractor(Extractor):
    """Takes from the tables what each column is like: its name, its unit, and the text values that occur in it."""

    signature = "columns"

    def __init__(self, tables: Sequence[Table], schema: Schema) -> None:
        self._kinds: dict[str, set[str | None]] = {}
        columns: dict[str, set[str]] = {}
        skipped = unspoken_keys(schema)
        for entity in (entity for table in tables for entity in schema.derive(table.entities)):
            kind = schema.kind_of(entity)
            for key in entity.keys() - skipped:
                self._kinds.setdefault(key, set()).add(kind)
                columns.setdefault(key, set()).add(entity[key])
        self._words = ColumnWords(columns, schema)
        schema = with_answers(schema, tables)
        super().__init__(Reader(schema, build_lexicon(tables, schema)))

    def _read_figures(self, documents: Sequence[Document]) -> list[dict[int, Reading]]:
        return [self._read_document(document) for document in documents]

    def _read_document(self, document: Document) -> dict[int, Reading]:
        for figure in document.figures:
            if figure.is_number and len(figure.value) == 4 and figure.value in self._words:
                # In "2023 revenue" the year is part of a column's name.
                document.symbols[figure.at] = figure.value
        document.figures = [figure for figure in document.figures if document.symbols[figure.at] != figure.value]
        plain = [figure for figure in document.figures if self._may_state_cell(document, figure)]
        readings = {figure.at: found for figure in plain if (found := self._read(document, figure))}
        numbers = [figure.at for figure in plain if figure.is_number]
        for index, at in enumerate(numbers):
            for other in numbers[max(0, index - 1) : index + 2] if at not in readings else ():
                if other in readings and (echo := self._echo(document, at, other, readings[other])):
                    readings[at] = echo
                    break
        return readings

    def _may_state_cell(self, document: Document, figure: Figure) -> bool:
        """Not if it is denied, or is something that no single cell holds."""
        lead = _lead(document, figure.at)[0]
        tail = [document.words[at] for at in _clause(document, figure.at, 1)[:3] if document.words[at] != "by"]
        barred = _NOT_A_CELL if lead[-1:] in (["to"], ["from"]) else _NOT_A_CELL | _CHANGES
        is_other = figure.is_number and any(word in barred and word not in self._words for word in lead[-5:] + tail)
        return not is_other and _NEGATIONS.isdisjoint(lead[-3:])

    def _read(self, document: Document, figure: Figure) -> Reading | None:
        scores = self._scores(document, figure)
        options = [(score, key, self._entity(document, figure.at, key)) for key, score in scores.items()]
        ranked = sorted(((score, key, entity) for score, key, entity in options if entity is not None), reverse=True)
        if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
            return None
        is_clear = len(ranked) == 1 or ranked[0][0] >= _CLEAR_LEAD * ranked[1][0]
        return Reading(
            ranked[0][2],
            ranked[0][1],
            _lead(document, figure.at)[1] if figure.is_number else None,
            1 if is_clear else DOUBTFUL,
        )

    def _echo(self, document: Document, at: int, other: int, reading: Reading) -> Reading | None:
        """In "Ann scored 9 and Bo 7" the bare number takes up its neighbour's key."""
        after = [document.words[unit] for unit in _clause(document, at, 1)]
        is_bare = after[:1] in ([], ["for"], ["by"], ["at"], ["respectively"]) and len(_clause(document, at, -1)) <= 4
        if not is_bare or document.sentence_of[at] != document.sentence_of[other]:
            return None
        entity = self._entity(document, at, reading.key)
        return (
            None
            if entity is None or entity == reading.entity
            else reading._replace(entity=entity, bound=_lead(document, at)[1])
        )

    def _scores(self, document: Document, figure: Figure) -> dict[str, float]:
        """How strongly the words around a figure point to each key that it could state."""
        at, symbols = figure.at, document.symbols
        sentence = document.sentences[document.sentence_of[at]]
        rest = range(max(sentence.start, at - _REACH), min(sentence.stop, at + _REACH))
        present = symbols[rest.start : rest.stop]
        near = [(symbols[unit], 2.5 / (1 + 0.3 * n)) for n, unit in enumerate(_clause(document, at, -1)[:8])]
        near += [(symbols[unit], 3 / (1 + n)) for n, unit in enumerate(_clause(document, at, 1)[:4])]
        votes = self._words.votes(near, present)
        if figure.options:
            votes = {key: votes.get(key, 0) for key in figure.options}
        elif figure.is_unknown_name:
            votes = {key: vote for key, vote in votes.items() if key not in self._words.numeric and vote >= _BESIDE}
        else:
            is_share = document.words[at + 1 : at + 2] in (["%"], ["percent"])
            votes = {
                k: v for k, v in votes.items() if k in (self._words.percentages if is_share else self._words.numeric)
            }
        far = self._words.votes([(symbols[unit], 0.1 / (1 + abs(unit - at))) for unit in rest], present)
        return {key: vote + far.get(key, 0) for key, vote in votes.items()}

    def _entity(self, document: Document, at: int, key: str) -> int | None:
        kinds = self._kinds.get(key, set())
        holders = [entity for kind in kinds for entity in document.members.get(kind, ())[:2]]
        before, after = ([mention for mention in side if mention.kind in kinds] for side in document.around(at))
        if len(holders) == 1 and not (before and before[0].entity is None and not before[0].is_pronoun):
            return holders[0]
        sentence = document.sentences[document.sentence_of[at]]
        if before and "respectively" in document.words[at : min(sentence.stop, at + _REACH)]:
            return before[::-1][document.symbols[before[0].at : at].count(NUMBER) % len(before)].entity
        if after and after[0].at - at <= 4:
            between = set(document.words[at + 1 : after[0].at])
            if _BREAKS.isdisjoint(between) and between & {"for", "by"}:
                return after[0].entity
        # The subject may be a name that the table lacks.
        opening = [word for word in document.words[max(sentence.start, at - _REACH) : at] if word not in FUNCTION_WORDS]
        if not before and not after and opening and opening[0] not in self._words:
            return None
        if NAME in document.symbols[max(before[0].at if before else sentence.start, at - 4) : at]:
            return None
        kind = next((mention.kind for mention in before + after), None) or min(filter(None, kinds), default=None)
        return document.focus(at, kind) if kind else None


def _lead(document: Document, at: int) -> tuple[list[str], Bound | None]:
    """The words that lead up to a figure, less a hedge such as "more than", and what that hedge means."""
    words = [document.words[unit] for unit in reversed(_clause(document, at, -1)) if document.words[unit] not in UNITS]
    for length in (2, 1):
        if bound := _BOUNDS.get(" ".join(words[-length:])):
            return words[:-length], bound
    return words, None


def _clause(document: Document, at: int, step: int) -> list[int]:
    """The units on one side of a figure, nearest first, up to a break or the words of another number."""
    sentence, words = document.sentences[document.sentence_of[at]], document.words
    units: list[int] = []
    for other in range(at + step, at + step * _REACH, step):
        if other not in sentence or words[other] in _BREAKS:
            break
        if document.symbols[other] == NUMBER:
            between = [words[unit] for unit in units]
            if "to" in between:
                return units[: between.index("to") + (step < 0)]
            # The first word after a number is that number's, and the others lead up to the next.
            if step < 0:
                return units[:-1] or units
            return [] if between[:1] in (["$"], ["€"], ["£"]) else units[:1]
        units.append(other)
    return units
