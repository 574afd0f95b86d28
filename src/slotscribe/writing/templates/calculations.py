"""Reading calculations such as `sum(units where town = Oban)` and `units - goal`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from slotscribe.files.errors import InputError
from slotscribe.values.cells import is_missing

from .parts import CURRENT, Calculation, Condition, Reference, Selection, Term

if TYPE_CHECKING:
    from .terms import Terms

QUOTED = r"""(?<!\w)"[^"]*"|(?<!\w)'[^']*'"""
MAX_OPERATIONS = 50

_OF_ROWS = ("sum", "mean", "max", "min", "count", "share", "rank")
_OF_PAIRS = ("difference", "change", "ratio")
OPENS_CALL = re.compile(rf"\b(?:{'|'.join((*_OF_ROWS, *_OF_PAIRS))})\(", re.I)
_CALL = re.compile(r"([A-Za-z]+)\((.*)\)", re.S)
_OTHER_NAMES = {"total": "sum", "average": "mean", "avg": "mean", "diff": "difference", "growth": "change"}


def split(separator: str, text: str) -> list[str]:
    """Like `re.split` with a group, but not inside quotes or a calculation's brackets."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(
        rf"{QUOTED}|(?P<call>(?i:{OPENS_CALL.pattern}))|(?P<bracket>[()])|(?P<separator>{separator})", text
    ):
        if match["call"] or (depth and match["bracket"]):
            depth += -1 if match[0] == ")" else 1
        elif match["separator"] and not depth:
            parts += [text[start : match.start()], match[0]]
            start = match.end()
    return [*parts, text[start:]]


def read_calculation(text: str, terms: Terms, line: int | None) -> Calculation | None:
    """None if the text is no calculation."""
    if len(re.findall(r"\(|\s[-+]\s", text)) > MAX_OPERATIONS:
        raise InputError(f"a calculation has more than {MAX_OPERATIONS} operations", line=line)
    if len(parts := split(r"\s[-+]\s", text)) > 1:
        # A column's name may hold a dash too, so cut before a whole name, or else at the last sign.
        at = next(
            (at for at in range(1, len(parts), 2) if terms.names_column("".join(parts[at + 1 :]))), len(parts) - 2
        )
        pair = tuple(_operand("".join(side), terms, line) for side in (parts[:at], parts[at + 1 :]))
        return Calculation("sum" if "+" in parts[at] else "difference", pair, None, text, line)
    _refuse_other_arithmetic(text, terms, line)
    if not (call := _CALL.fullmatch(text)):
        return None
    name, inside = call[1].lower(), call[2].strip()
    if name not in (*_OF_ROWS, *_OF_PAIRS):
        advice = (
            f"did you mean {_OTHER_NAMES[name]}?"
            if name in _OTHER_NAMES
            else f"there are {', '.join(_OF_ROWS + _OF_PAIRS)}"
        )
        raise InputError(f"no column {text!r} and no calculation {name!r}; {advice}", line=line)
    inside, conditions = with_conditions(inside, terms, line)
    if name == "count" and inside and not conditions and len(split(r"[<>=]|^not\s|\s(?:and|or)\s", inside)) > 1:
        inside, conditions = "", (terms.condition(inside, line),)
    written = [inside] if terms.names_column(inside) else split(",", inside)[::2] if inside else []
    operands = tuple(_operand(each, terms, line) for each in written)
    if name == "count" and not operands and conditions:
        operands = _counted(conditions[0])
    if len(operands) > 1 and not conditions and (name in _OF_ROWS[:4] or (name in _OF_PAIRS and len(operands) == 2)):
        return Calculation(name, operands, None, text, line)
    if name in _OF_PAIRS or len(operands) > 1 or not (operands or name == "count"):
        usage = f"{name}(new, old)" if name in _OF_PAIRS else f"{name}(units) or {name}(units where town = Oban)"
        raise InputError(f"cannot read {text!r}; write it as in {usage}", line=line)
    if name in ("share", "rank"):
        return Calculation(
            name, (operands[0], _of_rows("sum", (_of_any_row(operands[0]),), conditions, text, line)), None, text, line
        )
    return _of_rows(name, operands, conditions, text, line)


def _operand(text: str, terms: Terms, line: int | None) -> Term:
    if re.fullmatch(r"\s*\d{1,3}(?:\.\d+)?\s*", text) and not terms.names_column(text):
        raise InputError(f"no column {text.strip()!r}; calculations take cells, not fixed numbers", line=line)
    return terms.term(text, line)


def _refuse_other_arithmetic(text: str, terms: Terms, line: int | None) -> None:
    """Formulas as a spreadsheet has them would otherwise be reported as unknown columns."""
    if len(parts := [part.strip() for part in split(r"[-+*/]", text)]) != 3:
        return
    left, sign, right = parts
    if all(terms.names_column(side) or _CALL.fullmatch(side) or side.isdecimal() for side in (left, right)):
        advice = {"/": f"write ratio({left}, {right})", "*": "there is no product; add a column for it"}
        if not (left.isdecimal() and right.isdecimal()):
            raise InputError(f"cannot read {text!r}; {advice.get(sign, f'write {left} {sign} {right}')}", line=line)


def with_conditions(text: str, terms: Terms, line: int | None) -> tuple[str, tuple[Condition, ...]]:
    """What stands before `where`, and the condition after it."""
    subject, *rest = split(r"(?:^|\s)where\s", text)
    return subject.strip(), (terms.condition("".join(rest[1:]), line),) if rest else ()


def _counted(condition: Condition) -> tuple[Term, ...]:
    """The cell that is tested, for the count's link, if every row that passes has it."""
    test = condition.clauses[0][0]
    is_own = isinstance(test.left, Reference) and test.left.owner == CURRENT and not test.left.links
    has_value = test.operator[0] in "<>" or (
        test.operator == "=" and isinstance(test.right, str) and not is_missing(test.right)
    )
    return (test.left,) if len(condition.clauses) == 1 and is_own and has_value else ()


def _of_rows(
    name: str, operands: tuple[Term, ...], conditions: tuple[Condition, ...], text: str, line: int | None
) -> Calculation:
    tests = [test for condition in conditions for clause in condition.clauses for test in clause]
    inner = [*operands, *(side for test in tests for side in (test.left, test.right) if not isinstance(side, str))]
    names = tuple(sorted({name for term in inner for name in _owners(term)} - {CURRENT}))
    is_steady = all(test.operator != "unsaid" for test in tests)
    return Calculation(name, operands, Selection(None, conditions, is_summed=True), text, line, names, is_steady)


def _owners(term: Term) -> Iterator[str]:
    if isinstance(term, Reference):
        yield term.owner
    else:
        yield from term.outer_names
        for each in term.terms:
            yield from _owners(each)


def _of_any_row(term: Term) -> Term:
    """`best.units` as `units`."""
    if isinstance(term, Reference):
        return replace(term, owner=CURRENT)
    return term if term.rows else replace(term, terms=tuple(map(_of_any_row, term.terms)))
