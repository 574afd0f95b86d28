"""Reads claims with no training, from the columns' names and the schema's words. It knows English only."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from slotscribe.facts.document import Document, Figure
from slotscribe.facts.phrases import NUMBER
from slotscribe.facts.reader import Reader
from slotscribe.facts.tokens import FUNCTION_WORDS, quantity, split
from slotscribe.facts.values import build_lexicon, unspoken_keys
from slotscribe.grammar.syntax import escape
from slotscribe.tables.schema import Schema, key_words
from slotscribe.tables.table import Table

from .claims import Bound, Extractor, Reading

_BREAKS = frozenset(split(", ; . ( ) and but while whereas with versus vs compared"))
_NEGATIONS = frozenset(split("not n't never no non without"))
# A number near one of these is a sum, a change or a guess, unless a column is named so.
_NOT_A_CELL = frozenset(
    split(
        "total average combined together altogether overall last previous next expected forecast will would could "
        "more fewer less higher lower up down by"
    )
)
_BOUNDS: dict[str, Bound] = {
    **dict.fromkeys(["more than", "over", "above", "exceeding", "exceeded", "greater than"], "above"),
    **dict.fromkeys(["less than", "fewer than", "under", "below"], "below"),
    **dict.fromkeys(["about", "around", "roughly", "nearly", "almost", "approximately", "close to"], "about"),
    "at least": "at least",
    "at most": "at most",
    "up to": "at most",
}
_UNIT_WORDS = {"$": "dollars cost price", "€": "euros cost price", "£": "pounds cost price", "%": "percent"}
_KINDRED = {"price": "cost", "cost": "price", "age": "old", "sold": "sell", "salary": "earn paid", "weight": "weigh"}
_ANSWERS = ({"yes": True, "no": False}, {"true": True, "false": False})
_REACH = 40


class ColumnExtractor(Extractor):
    """Takes from the tables what each column is like: its name, its unit, and the text values that occur in it."""

    signature = "columns"

    def __init__(self, tables: Sequence[Table], schema: Schema) -> None:
        self._kinds: dict[str, set[str | None]] = {}
        columns: dict[str, Counter[str]] = {}
        skipped = unspoken_keys(schema)
        for entity in (entity for table in tables for entity in schema.derive(table.entities)):
            kind = schema.kind_of(entity)
            for key in entity.keys() - skipped:
                self._kinds.setdefault(key, set()).add(kind)
                columns.setdefault(key, Counter())[entity[key]] += 1
        self._numeric: set[str] = set()
        self._keys_of: dict[str, dict[str, float]] = {}
        for key, values in sorted(columns.items()):
            amounts = [amount for value in values if (amount := quantity(value))]
            if 2 * len(amounts) >= len(values):
                self._numeric.add(key)
            units = {unit for _, unit in amounts if unit} | (set(key) & _UNIT_WORDS.keys())
            words = [*split(" ".join(schema.words.get(key, ()))), *split(key), *key_words(key)]
            weak = [
                *units,
                *split(" ".join(_UNIT_WORDS.get(w, "") + " " + _KINDRED.get(w, "") for w in [*units, *words])),
            ]
            for word, weight in [(word, 0.6) for word in weak] + [(word, 1.0) for word in words]:
                if word in units or (word.isalnum() and word not in FUNCTION_WORDS):
                    self._keys_of.setdefault(_stem(word), {})[key] = weight
        schema = replace(schema, values=_answer_phrases(columns) | schema.values)
        super().__init__(Reader(schema, build_lexicon(tables, schema)))

    def _read_figures(self, documents: Sequence[Document]) -> list[dict[int, Reading]]:
        readings = []
        for document in documents:
            # In "2023 revenue" or "sales in 2023" the year is part of a column's name.
            for figure in document.figures:
                if figure.is_number and len(figure.value) == 4 and figure.value in self._keys_of:
                    document.symbols[figure.at] = figure.value
            document.figures = [f for f in document.figures if document.symbols[f.at] != f.value]
            readings.append({f.at: reading for f in document.figures if (reading := self._read(document, f))})
        return readings

    def _read(self, document: Document, figure: Figure) -> Reading | None:
        at, words = figure.at, document.words
        before, after = _clause(document, at, -1), _clause(document, at, 1)
        lead = [words[i] for i in reversed(before) if words[i] not in _UNIT_WORDS]
        hedge = next((n for n in (2, 1) if figure.is_number and " ".join(lead[-n:]) in _BOUNDS), 0)
        bound = _BOUNDS[" ".join(lead[-hedge:])] if hedge else None
        near = lead[: len(lead) - hedge][-5:] + [words[i] for i in after[:3] if words[i] != "by"]
        if figure.is_number and "to" not in lead[-1:]:
            if any(word in _NOT_A_CELL and _stem(word) not in self._keys_of for word in near):
                return None
        if not _NEGATIONS.isdisjoint(lead[-3:]):
            return None
        scores = self._scores(document, figure, before, after)
        options = [(score, key, self._entity(document, figure, key)) for key, score in scores.items()]
        ranked = sorted(((score, key, entity) for score, key, entity in options if entity is not None), reverse=True)
        if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
            return None
        return Reading(ranked[0][2], ranked[0][1], bound)

    def _scores(self, document: Document, figure: Figure, before: list[int], after: list[int]) -> dict[str, float]:
        """How strongly the words around a figure point to each key that it could state."""
        weights = {at: 2.5 / (1 + 0.3 * n) for n, at in enumerate(before[:8])}
        weights |= {at: 3 / (1 + n) for n, at in enumerate(after[:4])}
        scores = dict.fromkeys(figure.options or (), 0.0)
        for key, score in self._votes(document, weights).items():
            if key in scores or (not figure.options and (key in self._numeric) == figure.is_number):
                scores[key] = score
        if figure.is_unknown_name:
            scores = {key: score for key, score in scores.items() if score >= 1.8}
        sentence = document.sentences[document.sentence_of[figure.at]]
        rest = range(max(sentence.start, figure.at - _REACH), min(sentence.stop, figure.at + _REACH))
        far = self._votes(document, {at: 0.1 / (1 + abs(at - figure.at)) for at in rest if at not in weights})
        if not scores and figure.is_number and len(numeric := self._numeric.intersection(far)) == 1:
            # "Ann scored 9 and Bo 7": a bare number beside a name takes up the sentence's only key.
            is_bare = not after or all(document.words[at] in ("for", "by", "at", "respectively") for at in after[:1])
            scores = dict.fromkeys(numeric if is_bare and len(before) <= 3 else (), 0.0)
        return {key: score + far.get(key, 0) for key, score in scores.items()}

    def _votes(self, document: Document, weights: dict[int, float]) -> dict[str, float]:
        best: dict[str, float] = {}
        for at, weight in weights.items():
            stem = _stem(document.symbols[at])
            best[stem] = max(weight, best.get(stem, 0))
        votes: dict[str, float] = {}
        for stem, weight in best.items():
            for key, strength in self._keys_of.get(stem, {}).items():
                votes[key] = votes.get(key, 0) + weight * strength
        return votes

    def _entity(self, document: Document, figure: Figure, key: str) -> int | None:
        kinds, at = self._kinds.get(key, set()), figure.at
        if len(holders := document.of_kinds(kinds)) == 1:
            return holders[0]
        before, after = ([m for m in side if m.kind in kinds] for side in document.around(at))
        sentence = document.sentences[document.sentence_of[at]]
        if figure.is_number and "respectively" in document.words[at : min(sentence.stop, at + _REACH)]:
            turn = document.symbols[before[0].at : at].count(NUMBER) if before else 0
            return before[::-1][turn % len(before)].entity if before else None
        if after and after[0].at - at <= 4:
            between = document.words[at + 1 : after[0].at]
            if _BREAKS.isdisjoint(between) and ({"for", "by"} & set(between) or (not between and not before)):
                return after[0].entity
        if not before and not after:
            # The subject may be a name that the table lacks, so only a known opening keeps to the last entity.
            opening = document.words[sentence.start]
            if opening not in FUNCTION_WORDS and _stem(opening) not in self._keys_of:
                return None
        if any(
            f == "{name}"
            for f in document.symbols[before[0].at if before else max(sentence.start, at - _REACH) : at][-4:]
        ):
            return None if figure.is_number else self._focus(document, at, kinds)
        return self._focus(document, at, kinds)

    def _focus(self, document: Document, at: int, kinds: set[str | None]) -> int | None:
        before, after = document.around(at)
        kind = next((m.kind for m in before + after if m.kind in kinds), None) or min(filter(None, kinds), default=None)
        return document.focus(at, kind) if kind else None


def _clause(document: Document, at: int, step: int) -> list[int]:
    """The units on one side of a figure, nearest first, up to a break or another number."""
    sentence, units = document.sentences[document.sentence_of[at]], []
    for other in range(at + step, at + step * _REACH, step):
        if other not in sentence or document.words[other] in _BREAKS or document.symbols[other] == NUMBER:
            if step > 0 and other in sentence and document.symbols[other] == NUMBER:
                # What stands just before the next number ("at a price of $") belongs to it.
                units = units[:1] if document.words[other - 1] not in _UNIT_WORDS or len(units) > 1 else []
            break
        units.append(other)
    return units


def _answer_phrases(columns: dict[str, Counter[str]]) -> dict[str, dict[str, list[str]]]:
    """A yes-or-no column is stated by its name: "in stock", "not in stock"."""
    phrases = {}
    for key, values in columns.items():
        name = escape(" ".join(key_words(key)).removeprefix("is ").removeprefix("has "))
        for answers in _ANSWERS:
            if name and {value.lower() for value in values} <= answers.keys():
                phrases[key] = {
                    word: [name if is_so else f"(not|n't|no|non) {name}"] for word, is_so in answers.items()
                }
    return phrases


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    for suffix in ("s", "ing", "ed", "e"):
        if word.endswith(suffix) and len(word) - len(suffix) >= 3 - (suffix != "s" and word.startswith("ag")):
            word = word.removesuffix(suffix)
    return word
