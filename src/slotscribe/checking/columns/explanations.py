"""A finding as a row of `check`, with a sentence that says what the table holds."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from operator import itemgetter

from slotscribe.facts import expressions as x
from slotscribe.facts.evaluation import Result, cells_of, order_key, value_of
from slotscribe.tables.table import Entity
from slotscribe.values.spelling import plain, rounded, spell, spell_period, spell_quantity
from slotscribe.values.units import unit_in
from slotscribe.values.value import Duration, Period, Quantity, Time

from ..rows import CONTRADICTED, NO_CELL, OTHER_CELL, UNVERIFIABLE, Row, claim_row
from .index import GridIndex
from .readings import Finding

_RELATIONS: dict[x.Relation, str] = {">": "above", "<": "below", "=": "equal to"}
_ORDERS: dict[x.Relation, str] = {">": "after", "<": "before", "=": "the same as"}
_LINKS = {"difference": "differs from {} by", "change": "changes from {} by", "ratio": "over {} is"}
_MOST_NAMED = 3


def finding_row(finding: Finding, text: str, entities: Sequence[Entity]) -> Row:
    start, end = finding.statement.span
    if finding.reading is None:
        return claim_row(start, end, UNVERIFIABLE, NO_CELL, note=NO_CELL)
    expression, stated = finding.reading.expression, finding.reading.stated
    explainer = _Explainer(finding.grid_index, entities, stated.precision if isinstance(stated, Quantity) else None)
    explanation = explainer.explain(expression, finding.fact)
    is_value = (isinstance(finding.fact, Quantity) and not isinstance(expression, x.Rank)) or isinstance(stated, str)
    note = OTHER_CELL if finding.verdict == UNVERIFIABLE else None
    if note:
        explanation += f", but {note}"
    elif finding.verdict == CONTRADICTED and is_value:
        explanation += f", not {_as_said(finding, text)}"
    if isinstance(expression, x.Cell):
        expected = entities[expression.entity].get(expression.key)
        return claim_row(start, end, finding.verdict, explanation, expression.entity, expression.key, expected, note)
    row = claim_row(start, end, finding.verdict, explanation, expected=_expected(finding.fact), note=note)
    cells = cells_of(expression) if isinstance(expression, x.Share) else dict.fromkeys(cells_of(expression))
    operands = [{"entity": cell.entity, "key": cell.key} for cell in cells]
    return row | {"operation": expression.operation, "operands": operands}


def _as_said(finding: Finding, text: str) -> str:
    assert finding.reading
    stated, hedge = finding.reading.stated, finding.reading.hedge
    said = (
        spell_quantity(stated)
        if isinstance(stated, Quantity) and any(map(str.isdecimal, text[slice(*finding.statement.span)]))
        else None
    )
    said = said or (stated if isinstance(stated, str) else "") or text[slice(*finding.statement.span)]
    return f"{hedge.replace('_', ' ')} {said}" if hedge else said


def _expected(fact: Result) -> str | None:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, Quantity):
        return plain(rounded(fact.amount, decimals=4))
    return None if fact is None else spell(fact)


class _Explainer:
    def __init__(self, index: GridIndex, entities: Sequence[Entity], precision: Decimal | None) -> None:
        self.index, self.entities, self.precision = index, entities, precision

    def explain(self, expression: x.Expression, fact: Result) -> str:
        match expression:
            case x.Cell():
                return f"{self.name(expression)} is {self.amount(expression)}"
            case x.Sum(terms) | x.Mean(terms):
                how = f"the {expression.operation} of {len(terms):,} cells"
                return f"{_capital(self.name(expression))} is {self.amount(expression)} ({how})"
            case x.Difference(new, old) | x.Change(new, old) | x.Ratio(new, old):
                link = _LINKS[expression.operation].format(self.both(old))
                return f"{_capital(self.both(new))} {link} {self.amount(expression)}"
            case x.Share(part, whole):
                total = whole[0] if len(whole) == 1 else x.Sum(whole)
                return f"{_capital(self.both(part))} as a share of {self.both(total)} is {self.amount(expression)}"
            case x.Rank(subject, rivals, highest_first):
                known = [
                    (order_key(held), rival)
                    for rival in rivals
                    if type(held := self.value(rival)) is type(self.value(subject)) and held is not None
                ]
                first = (max if highest_first else min)(known, key=itemgetter(0), default=(0, subject))[1]
                ends = ("earliest", "latest") if isinstance(self.value(subject), Period) else ("lowest", "highest")
                end = ends[highest_first]
                if self.value(first) == self.value(subject):
                    return f"{_capital(self.both(subject))} is the {end} of {len(rivals):,}"
                place = f"is number {_expected(fact or self.value(expression))} of {len(rivals):,} from the {end}"
                return f"{_capital(self.both(subject))} {place}, which is {self.both(first)}"
            case x.Count(terms):
                passing = [term for term in terms if self.value(term) not in (None, False)]
                among = "" if len(passing) == len(terms) else f" of {len(terms):,}"
                return f"The count is {len(passing):,}{among}{self.listed(passing)}"
            case x.Comparison(x.Count() as count):
                return self.explain(count, None)
            case x.Comparison(left, _, right):
                relations = _ORDERS if isinstance(self.value(left), Period) else _RELATIONS
                holding = (name for sign, name in relations.items() if self.value(x.Comparison(left, sign, right)))
                other = (
                    spell(right) if isinstance(right, Quantity | Period | Time | Duration | str) else self.both(right)
                )
                return f"{_capital(self.both(left))} is {next(holding, 'not')} {other}"
            case x.All((x.Comparison(x.Count() as own), x.Comparison(x.Count() as others))):
                return self.explain(x.Count(own.terms + others.terms), None)
            case x.All(terms):
                failing = [term for term in terms if self.value(term) is False]
                if not failing:
                    return (
                        "; ".join(self.explain(term, None) for term in terms)
                        if len(terms) <= 2
                        else f"It holds for all {len(terms):,}"
                    )
                more = f", and {len(failing) - 1:,} more fail" if len(failing) > 1 else ""
                return self.explain(failing[0], False) + more

    def value(self, expression: x.Expression) -> Result:
        return value_of(expression, self.index.value)

    def both(self, expression: x.Expression) -> str:
        return f"{self.name(expression)} ({self.amount(expression)})"

    def amount(self, expression: x.Expression) -> str:
        value = self.value(expression)
        if isinstance(expression, x.Cell) and not isinstance(value, Quantity):
            return self.entities[expression.entity].get(expression.key, "empty")
        if not isinstance(value, Quantity):
            return _expected(value) or "unknown"
        if not value.precision:  # A quotient shows one digit more than the text does.
            decimals = max(1, 1 - ((self.precision or Decimal(1)) / value.scale).adjusted())
            digits = Decimal(plain(rounded(value.bare, decimals=min(decimals, 6))))
            value = replace(Quantity.written(digits, value.scale), unit=value.unit)
        return spell_quantity(value)

    def name(self, expression: x.Expression) -> str:
        """By the labels, header and period that all its cells share."""
        cells = list(cells_of(expression))
        first, rows = cells[0], [self.index.rows[cell.entity] for cell in cells]
        column = self.index.columns[first.key]
        labels = [label for label in rows[0].labels if all(label in row.labels for row in rows)]
        if not labels and len(cells) > 1:
            shared = (
                c.values.get(first.entity)
                for c in self.index.columns.values()
                if c.role == "label" and len({c.values.get(cell.entity) for cell in cells}) == 1
            )
            labels = [str(label) for label in shared if label]
        header = unit_in(first.key)[0] if all(cell.key == first.key for cell in cells) else column.name
        period = rows[0].period if all(row.period == rows[0].period for row in rows) else None
        words = [
            *labels,
            header if column not in self.index.grid.naming else "",
            f"in {spell_period(period)}" if period else "",
        ]
        kind = {"sum": "total", "mean": "mean", "change": "change in", "difference": "change in"}.get(
            expression.operation or "", ""
        )
        return " ".join(filter(None, [kind, *words]))

    def listed(self, terms: list[x.Expression]) -> str:
        rows = [self.index.rows[next(cells_of(term)).entity] for term in terms[:_MOST_NAMED]]
        names = [row.name or (spell_period(row.period) if row.period else "") for row in rows]
        return f" ({'; '.join(names)}{'; …' * (len(terms) > _MOST_NAMED)})" if names and all(names) else ""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
