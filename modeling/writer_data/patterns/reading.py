"""Cuts the texts of a corpus into sentences of words, numbers and the labels of their tables, in any language."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from slotscribe.values.digits import DIGITS, readings
from slotscribe.values.prose import NUMBER_WORDS

from ...writer.stack import LOCALES, Stack
from ...writer.styles import spell_label
from ..pieces import word_spans
from .stops import Stops
from .units import NUMBER, Sentence, Unit

_DIGITS = re.compile(rf"(?<![A-Za-z\d])(?!(?<=\w)[.,]|,){DIGITS}")
_LONGEST_LABEL = 30  # words
_ANSWERS = frozenset(["yes", "no", "true", "false", "none"])
_DATES = [
    *(" ".join(parts) for parts in product(("d", "d'th'", "d.", "d'th' 'of'"), ("MMMM y", "MMMM", "MMM y", "MMM"))),
    *(f"{month} {day}" for month, day in product(("MMMM", "MMM"), ("d, y", "d y", "d", "d'th', y", "d'th'"))),
    *("d 'de' MMMM 'de' y", "d 'de' MMMM", "y-MM-dd", "dd.MM.y", "d.M.y", "dd/MM/y", "MM/dd/y", "d/M/y", "M/d/y"),
    *("y年M月d日", "M月d日", "LLLL y", "LLL y", "LLLL", "MMMM", "LLL", "EEEE", "y"),
]


class _Match(NamedTuple):
    first: int
    last: int
    surface: str
    context: tuple[str, ...]
    is_own: bool


type _Spellings = dict[str, Unit]


def read_sentences(stack: Stack, texts: Sequence[tuple[int, str]]) -> list[list[Sentence]]:
    """`texts` are pairs of a table of the stack and a text about it."""
    dates = [f"{_locale(stack, texts)}:{pattern}" for pattern in _DATES] if texts else []
    spellings = {table: _spellings(stack, table, dates) for table in {table for table, _ in texts}}
    known = set[str]().union(*spellings.values())
    words = [_words(text) for _, text in texts]
    matches = [
        list(_matches(text, own, known, spellings[table])) for (table, text), own in zip(texts, words, strict=True)
    ]
    uses, linked = Counter[object](), Counter[object]()
    for match in (match for own in matches for match in own):
        uses.update([match.surface, match.context])
        linked.update([match.surface, match.context] * match.is_own)
    for (table, text), units, found in zip(texts, words, matches, strict=True):
        for first, last, surface, context, is_own in reversed(found):
            # "rain" is the cell in "a day of rain", but not in "5 mm of rain", which is said of sunny days too.
            misses, is_usual = uses[context] - linked[context], 2 * linked[surface] >= uses[surface]
            if is_own and (misses < max(2, 0.15 * uses[context]) if uses[context] > 2 else is_usual):
                label = spellings[table][surface]
                units[first : last + 1] = [
                    Unit(units[first].start, units[last].end, label.symbol, label.holders, label.forms)
                ]
            elif not text[units[first].start].isdecimal():
                units[first].is_foreign = is_usual and not surface.islower()
    return _sentences(texts, words)


def _words(text: str) -> list[Unit]:
    units, at = [], 0
    numbers = [match.span() for match in _DIGITS.finditer(text) if readings(match[0]) != (None, None)]
    for start, end in [*numbers, (len(text), len(text))]:
        for first, last in word_spans(text, at, start):
            word = text[first:last].lower()
            units.append(Unit(first, last, NUMBER if NUMBER_WORDS.get(word, 99) <= 20 else word.replace(NUMBER, "№")))
        units += [Unit(start, end, NUMBER)] * (end > start)
        at = end
    return units


def _locale(stack: Stack, texts: Sequence[tuple[int, str]]) -> str:
    """The language whose names of months and days the texts use for their tables' dates."""
    outline = stack.outline
    dates = [
        (label, outline.convention(key), text)
        for table, text in texts[:40]
        for key in outline.labels
        for label in {stack.texts(key)[row] for row in stack.rows_of(table)[:12]}
        if spell_label(label, "period", outline.convention(key))
    ]

    def uses(locale: str) -> int:
        names = ((spell_label(d, f"{locale}:{p}", c), text) for d, c, text in dates for p in ("MMMM", "LLLL", "EEEE"))
        return sum(bool(name and name in text) for name, text in names)

    return max(LOCALES, key=uses)


def _spellings(stack: Stack, table: int, dates: list[str]) -> _Spellings:
    found: _Spellings = defaultdict(lambda: Unit(0, 0, ""))
    parts: dict[str, set[str]] = defaultdict(set)
    for key, row in product(stack.outline.labels, stack.rows_of(table)):
        label, convention = stack.texts(key)[row], stack.outline.convention(key)
        if not label or label.lower() in _ANSWERS:
            continue
        forms = ["", "capital", "lower"] if len(label) > 1 else [""]
        forms += ["period", "quarter", *dates] if spell_label(label, "period", convention) else []
        for form in forms:
            if surface := spell_label(label, form, convention):
                unit = found[surface]
                unit.holders[key] = list(dict.fromkeys([*unit.holders.get(key, ()), row]))
                unit.forms.setdefault(key, []).append(form)
        if len(forms) < 4 and 1 < len(words := label.split()) < 5:
            for word in (words[0], words[-1]):
                parts[word] |= {label} if word.istitle() and len(word) > 2 else set()
    # A surname stands for its bearer, whom the writer then names in full.
    for word, labels in parts.items():
        if len(labels) == 1 and word not in found:
            whole = found[labels.pop()]
            found[word] = Unit(0, 0, "", whole.holders, {key: [""] for key in whole.holders})
    for unit in found.values():
        unit.symbol = f"<{'|'.join(unit.holders)}>"
    return dict(found)


def _matches(text: str, units: list[Unit], known: set[str], own: _Spellings) -> Iterator[_Match]:
    symbols, first = ["", *(unit.symbol for unit in units), ""], 0
    while first < len(units):
        lasts = range(min(len(units), first + _LONGEST_LABEL) - 1, first - 1, -1)
        last = next((last for last in lasts if text[units[first].start : units[last].end] in known), first)
        surface = text[units[first].start : units[last].end]
        if surface.isdecimal() and len(surface) != 4:
            # Week 12 is a label only where the numbers after that word are.
            yield _Match(first, last, surface, (NUMBER, symbols[first]), surface in own)
        elif surface in known:
            yield _Match(first, last, surface, (surface, symbols[first], symbols[last + 2]), surface in own)
        first = last + 1


def _sentences(texts: Sequence[tuple[int, str]], words: list[list[Unit]]) -> list[list[Sentence]]:
    stops, result = Stops(words), []
    for (table, text), units in zip(texts, words, strict=True):
        ends = [at + 1 for at in range(1, len(units) - 1) if stops.ends_sentence(text, units, at)]
        sentences: list[Sentence] = []
        for start, end in pairwise([0, *ends, len(units)] if units else []):
            sentences.append(Sentence(table, text, units[start:end], sentences[-1] if sentences else None))
        result.append(sentences)
    return result
