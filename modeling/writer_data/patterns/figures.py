"""Finds the formula, and the rows, that each number of a corpus states.

Any one number matches many formulas by chance. A reading is believed if other numbers in the same words match it.
"""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from slotscribe.facts.evaluation import cells_of

from ...writer.formulas import Formula, amounts, amounts_at, expression
from ...writer.probes import Condition, Probe
from ...writer.stack import Stack
from .candidates import candidate_formulas
from .focus import CARRIED, NAMED, RANKED, Focus, foci, is_general, representative
from .numerals import Numeral, numerals
from .units import Sentence

_POWERS = np.array([0, -2, 3, 6, 9, -3, -6])
_CONTEXTS = ((0, 1), (1, 0), (1, 1), (1, 2), (2, 3), (3, 1), (4, 6))  # units before and after
_CHANCES = (0.25, 0.03, 0.004, 0.0005)  # that a wrong reading matches a number of one digit, two and so on
_SLIPS = 0.05  # the share of numbers that the right reading misses
_ENOUGH = 2.0  # nats
_MOST_RIVAL_ROWS = 2
_SAMPLE = 2500  # numbers that all formulas are tried on


class Reading(NamedTuple):
    formula: Formula
    power: int
    focus: Focus
    row: int
    other: int


class _Candidates(NamedTuple):
    """The readings that match one number, as columns."""

    formulas: np.ndarray
    powers: np.ndarray
    places: np.ndarray  # in `seats`
    seats: list[tuple[Focus, Focus | None, int, int]]
    is_coarse: np.ndarray  # it matches only if the zeros at its end come from rounding


def read_figures(stack: Stack, sentences: Sequence[Sentence]) -> list[tuple[Numeral, Reading]]:
    """Adds to each unit's `needs` what it takes for a reading to agree with those that could not be ruled out."""
    found, costs = numerals(sentences), dict(candidate_formulas(stack))
    sample = found[: _SAMPLE * 500 // max(500, len(costs))]
    uses = Counter(readings[0].formula for readings in _Finder(stack, costs).read(sample) if readings)
    kept = {formula: cost for formula, cost in costs.items() if formula.is_cell or uses[formula] > 1}
    results = []
    for numeral, readings in zip(found, _Finder(stack, kept).read(found), strict=True):
        if readings and _settle(stack, numeral, *readings):
            results.append((numeral, readings[0]))
    return results


def _settle(stack: Stack, numeral: Numeral, best: Reading, *rivals: Reading) -> bool:
    def cells(reading: Reading) -> tuple[str, set[object]]:
        stated = expression(stack, reading.formula, reading.row, reading.other)
        return reading.formula.operation, set(cells_of(stated))

    def size(reading: Reading) -> float:
        return abs(amounts_at(stack, reading.formula, stack.all[[reading.row]], stack.all[[reading.other]])[0])

    needs = []
    for rival in rivals:
        # A large cell less a small one rounds to what the cell does.
        if cells(rival) == cells(best) or (best.formula.is_cell and size(rival) != size(best) and rival.formula.second):
            continue
        if rival.formula.is_of_pair or best.formula.is_of_pair:
            return False
        if rival.power == best.power:
            # The goals of a draw are either side's, so the pattern is for tables in which they are equal too.
            other = best.row if is_general(stack, rival.formula) else rival.row
            question = "agrees" if other == best.row else "matches"
            needs.append((Condition(Probe(question, best.formula, rival=rival.formula), 1 << 1), best.row, other))
    if len({other for *_, other in needs} - {best.row}) > _MOST_RIVAL_ROWS:
        return False
    for reason in best.focus.reasons:
        if reason[0] == RANKED:
            _, key, question, count, *by = reason
            rank = Condition(Probe(question, Formula.of(key), tuple(by)), 0, int(count), int(count))
            needs.append((rank, best.row, best.row))
    numeral.unit.needs += needs
    return True


class _Finder:
    def __init__(self, stack: Stack, costs: dict[Formula, float]) -> None:
        self.stack, self.formulas, self.costs = stack, list(costs), np.array(list(costs.values()))
        self.is_of_pair = np.array([formula.is_of_pair for formula in costs], bool)
        self.values = np.array([amounts(stack, formula) for formula in costs]).reshape(len(costs), len(stack.all)).T
        scopes = [() if is_general(stack, formula) else formula.scope for formula in costs]
        self.by_scope = {scope: np.array([each == scope for each in scopes]) for scope in dict.fromkeys(scopes)}
        self.first_keys = np.array([formula.keys[0] for formula in costs])
        self.roles: dict[object, int] = {}

    def read(self, found: list[Numeral]) -> list[list[Reading]]:
        """For each number, the reading that is believed and then those not ruled out, or nothing."""
        if not found or not self.formulas:
            return [[] for _ in found]
        candidates = [self._candidates(numeral) for numeral in found]
        sizes = [len(each.formulas) for each in candidates]
        owners = np.repeat(np.arange(len(found)), sizes)
        roles = np.concatenate([self._roles(each)[each.places] for each in candidates])
        formulas, powers, coarse = np.concatenate([(c.formulas, c.powers, c.is_coarse) for c in candidates], 1)
        labels = np.unique((roles * len(self.formulas) + formulas) * len(_POWERS) + powers, return_inverse=True)[1]
        digits = np.array([(numeral.digits, numeral.coarse_digits) for numeral in found])[owners, coarse]
        gains = -np.log(np.array(_CHANCES)[digits.clip(1, len(_CHANCES)) - 1])
        contexts = _contexts(found)
        others = np.array([np.bincount(level)[level] - 1 for level in contexts]).T
        hits, support = [], []
        for level, count in zip(contexts, others.T, strict=True):
            pairs = np.unique(level[owners] * (len(labels) + 1) + labels, return_inverse=True)[1]
            hits.append(np.bincount(pairs)[pairs] - 1)
            support.append(np.bincount(pairs, gains)[pairs] - gains + (count[owners] - hits[-1]) * np.log(_SLIPS))
        guesses = np.concatenate(
            [np.array([_guesses(*seat[:2]) for seat in c.seats] or [0])[c.places] for c in candidates]
        )
        scores = gains + np.max(support, 0).clip(0) - self.costs[formulas] - (powers > 0) - guesses
        ends, by_context = np.cumsum(sizes), np.array(hits).T
        chosen = [
            _choose(scores[end - size : end], by_context[end - size : end], count)
            for end, size, count in zip(ends, sizes, others, strict=True)
        ]
        # Where most numbers in these words are in no table, this one matches by chance.
        is_read = np.array([bool(each) for each in chosen])
        rates = np.array([(np.bincount(level, is_read)[level] - is_read) for level in contexts]).T / others.clip(1)
        is_chance = ((others >= 4) & (rates < 0.4))[:, 2:].any(1) | ((others >= 4) & (rates < 0.4))[:, :2].all(1)
        return [
            [] if by_chance else [self._reading(each, at) for at in places]
            for each, places, by_chance in zip(candidates, chosen, is_chance, strict=True)
        ]

    def _roles(self, candidates: _Candidates) -> np.ndarray:
        names = ((focus.reasons, other and other.reasons) for focus, other, *_ in candidates.seats)
        return np.array([self.roles.setdefault(name, len(self.roles)) for name in names], np.int64)

    def _reading(self, candidates: _Candidates, at: int) -> Reading:
        focus, _, row, other = candidates.seats[candidates.places[at]]
        return Reading(self.formulas[candidates.formulas[at]], int(_POWERS[candidates.powers[at]]), focus, row, other)

    def _candidates(self, numeral: Numeral) -> _Candidates:
        found = foci(self.stack, numeral.sentence, numeral.at)
        rows = [representative(self.stack, focus.rows) for focus in found]
        seats: list[tuple[Focus, Focus | None, int, int]] = [(f, None, r, r) for f, r in zip(found, rows, strict=True)]
        usable = np.array([self._usable(focus) for focus in found])
        values = np.where(usable & ~self.is_of_pair, self.values[rows], np.nan)
        # A second row must be named, or the text would not say who is meant.
        known = [at for at, focus in enumerate(found) if not focus.ranked_by and focus.reasons and usable[at].any()]
        pairs = [(a, b) for a in known for b in known if _may_pair(found[a], found[b])][:60]
        if pairs and self.is_of_pair.any():
            first, second = np.array(pairs).T
            paired = np.full((len(pairs), len(self.formulas)), np.nan)
            for at in np.flatnonzero(self.is_of_pair):
                paired[:, at] = amounts_at(self.stack, self.formulas[at], np.array(rows)[first], np.array(rows)[second])
            values = np.concatenate([values, np.where(usable[first] & usable[second], paired, np.nan)])
            seats += [(found[a], found[b], rows[a], rows[b]) for a, b in pairs]
        scaled = (values * numeral.sign if numeral.sign else abs(values))[..., None] / 10.0**_POWERS
        error = abs(scaled - float(numeral.amount))
        fine, coarse = (error <= float(step) * 0.500001 for step in (numeral.step, numeral.coarse_step))
        if not numeral.amount or numeral.is_word:  # Every small amount is 0 million.
            fine = coarse = fine & (_POWERS == 0) & (error < (1e-9 if numeral.step == Decimal(1) else 1))
        places, formulas, powers = np.nonzero(coarse)
        return _Candidates(formulas, powers, places, seats, ~fine[places, formulas, powers])

    def _usable(self, focus: Focus) -> np.ndarray:
        """The formulas that are the same for all its rows."""
        usable = np.zeros(len(self.formulas), bool)
        for scope, formulas in self.by_scope.items():
            if scope is None or not scope:
                fits = len(focus.rows) == 1 if scope is None else not focus.reasons
            else:
                groups = self.stack.groups(scope)
                fits = len({groups[row] for row in focus.rows}) == 1 and not focus.ranked_by
            usable |= formulas & fits
        return usable & (self.first_keys == focus.ranked_by) if focus.ranked_by else usable


def _may_pair(own: Focus, other: Focus) -> bool:
    is_named = all(reason[0] != CARRIED for reason in other.reasons) and other.reasons[0][0] == NAMED
    return is_named and own.rows.isdisjoint(other.rows) and not set(other.reasons) <= set(own.reasons)


def _guesses(focus: Focus, other: Focus | None) -> float:
    """A row that the sentence does not name costs more, and so does a name further away."""
    costs = {NAMED: 0.0, RANKED: 1.5}
    cost = sum(
        costs.get(reason[0], 0.5) + 0.01 * (reason[0] == NAMED and reason[2] != "before 1") for reason in focus.reasons
    )
    return cost - 0.5 * (other is not None)


def _contexts(found: list[Numeral]) -> list[np.ndarray]:
    levels: list[list[object]] = [[] for _ in _CONTEXTS]
    for numeral in found:
        units = numeral.sentence.units
        symbols, at = ["", "", "", "", *(unit.symbol for unit in units)], numeral.at + 4
        # Who is named before a number says whose it is, however far back.
        names = tuple(unit.symbol for unit in units[: numeral.at] if unit.holders)[-2:]
        for level, (before, after) in zip(levels, _CONTEXTS, strict=True):
            level.append((before and after and names, *symbols[at - before : at + 1 + after]))
    numbered = []
    for level in levels:
        ids: dict[object, int] = {}
        numbered.append(np.array([ids.setdefault(context, len(ids)) for context in level]))
    return numbered


def _choose(scores: np.ndarray, hits: np.ndarray, others: np.ndarray) -> list[int]:
    if not len(scores) or scores[best := int(scores.argmax())] < _ENOUGH:
        return []
    rates = hits / others.clip(1)
    is_better = (rates == 1) & (hits >= 2) & (rates[best] < 1)
    is_worse = (rates[best] >= 0.9) & (rates < rates[best]) & (others > 0)
    # The narrowest context that tells two readings apart decides between them.
    verdicts = np.where(is_better, 1, np.where(is_worse, -1, 0))[:, np.argsort(others, kind="stable")]
    verdict = verdicts[np.arange(len(scores)), (verdicts != 0).argmax(1)]
    is_open = (verdict > 0) | ((verdict == 0) & (scores > scores[best] - 4))
    return [best, *(at for at in np.flatnonzero(is_open).tolist() if at != best)]
