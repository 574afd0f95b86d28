"""Gives each label and number of a sentence its slot and its row."""

from collections import Counter
from collections.abc import Sequence

from slotscribe.facts.evaluation import value_of
from slotscribe.values.value import Quantity

from ...writer.formulas import Formula, expression
from ...writer.patterns import Slot
from ...writer.stack import Stack
from .figures import read_figures
from .focus import is_general, representative
from .numerals import Stated, styles
from .units import Sentence, Unit


def align(stack: Stack, sentences: Sequence[Sentence]) -> None:
    _align_numbers(stack, sentences)
    labels = [unit for sentence in sentences for unit in sentence.units if unit.holders]
    votes = Counter((key, form) for unit in labels for key, forms in unit.forms.items() for form in set(forms))
    for sentence in sentences:
        for unit in sorted(sentence.units, key=lambda unit: sum(map(len, unit.holders.values()))):
            if unit.holders:
                key, unit.row = _holder(stack, sentence, unit)
                form = max(unit.forms[key], key=lambda form: (not form, votes[key, form]))
                unit.slot, unit.other = Slot(Formula.of(key), form), unit.row
        _give_rows(stack, sentence)


def _give_rows(stack: Stack, sentence: Sentence) -> None:
    own = [unit for unit in sentence.units if unit.slot and not is_general(stack, unit.slot.formula)]
    rivals = (other for unit in own for *_, other in unit.needs)
    rows = list(dict.fromkeys([*(unit.row for unit in own), *(unit.other for unit in own), *rivals]))
    if not rows:
        everyone = list(stack.rows_of(sentence.table))
        rows = sentence.previous.rows[:1] if sentence.previous else [representative(stack, everyone)]
    for unit in sentence.units:
        if unit.slot and unit not in own:
            unit.needs = [(need, rows[0], rows[0]) for need, row, other in unit.needs if row == other]
            unit.row = unit.other = rows[0]
    keys = {*stack.outline.labels} - {stack.outline.period, *stack.outline.groups} | {*stack.outline.series}
    names = {stack.series[unit.row] for unit in own if unit.holders and unit.slot and unit.slot.formula.keys[0] in keys}
    sentence.named = {row for row in rows if stack.series[row] in names}
    # In "They beat Elm 2-1", the first row is the one that the text was about.
    implied = [u.row for u in own if u.slot and u.slot.formula.scope is None and u.row not in sentence.named]
    sentence.rows = list(dict.fromkeys([*implied[: sentence.previous is not None], *rows]))


def _align_numbers(stack: Stack, sentences: Sequence[Sentence]) -> None:
    stated, readings = [], []
    for numeral, reading in read_figures(stack, sentences):
        formula = reading.formula
        value = value_of(expression(stack, formula, reading.row, reading.other), stack.value)
        if isinstance(value, Quantity):
            cell = stack.texts(formula.keys[0])[reading.row] if formula.is_cell else ""
            stated.append(Stated(numeral, formula, reading.power, value, cell))
            readings.append((numeral.unit, reading))
    # All styles are read before any span grows.
    for (unit, reading), (style, start, end) in zip(readings, list(styles(stated)), strict=True):
        unit.slot, unit.row, unit.other = Slot(reading.formula, style), reading.row, reading.other
        unit.start, unit.end = start, end
    for sentence in sentences:
        slots = [unit for unit in sentence.units if unit.slot]
        sentence.units = [
            u for u in sentence.units if u.slot or not any(s.start < u.end and u.start < s.end for s in slots)
        ]


def _holder(stack: Stack, sentence: Sentence, label: Unit) -> tuple[str, int]:
    """Of the cells that hold a label, the one in the row that the rest of the sentence is about."""
    slots = [unit for unit in sentence.units if unit.slot and not is_general(stack, unit.slot.formula)]
    before = sentence.previous.rows[:1] if sentence.previous else []
    series = stack.groups(tuple(stack.outline.series))

    def merit(key: str, row: int) -> tuple[float, ...]:
        distances = [abs(unit.start - label.start) for unit in slots if row in (unit.row, unit.other)]
        shared = sum(any(row in rows for rows in unit.holders.values()) for unit in sentence.units)
        is_related = any(series[row] == series[other] for other in [unit.row for unit in slots] or before)
        is_usual = row == representative(stack, label.holders[key])
        return bool(distances), shared, -min(distances, default=0), -len(label.holders[key]), is_related, is_usual

    return max(((key, row) for key, rows in label.holders.items() for row in rows), key=lambda cell: merit(*cell))
