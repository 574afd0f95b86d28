"""Reading the cells and conditions that templates name, and checking them against the tables' columns."""

import logging
import re
from collections.abc import Collection
from difflib import get_close_matches

from slotscribe.files.columns import find_column
from slotscribe.files.errors import InputError
from slotscribe.values.cells import read_cell
from slotscribe.values.units import unit_in

from .calculations import OPENS_CALL, QUOTED, read_calculation, split
from .parts import CURRENT, Condition, Reference, Term, Test

_ORDERED_LITERAL = re.compile(r"[-+$€£¥]*\.?\d.*")

logger = logging.getLogger(__name__)


class Terms:
    def __init__(self, keys: Collection[str]) -> None:
        self.keys = keys
        self._without_units = {key: name for key in keys if (name := unit_in(key)[0]) not in ("", key)}
        self.owners = [CURRENT]
        self.need_for_rows: str | None = None
        self.used: set[str] = set()
        self._unknown: dict[str, int | None] = {}
        self._optional: set[str] = set()

    def key(self, name: str, line: int | None, optional: bool = False) -> str:
        if found := self._column(name):
            self.used.add(found)
            return found
        self._unknown.setdefault(name, line)
        if optional:
            self._optional.add(name)
        return name

    def reference(self, text: str, line: int | None, optional: bool = False) -> Reference:
        text, owner, links = _unquoted(text), CURRENT, list[str]()
        while not self._column(text) and "." in text.partition(":")[0].strip("."):
            head, _, text = text.partition(".")
            if head in self.owners and owner == CURRENT and not links:
                owner = head
            else:
                links.append(self.key(head, line))
        return Reference(owner, tuple(links), self.key(text, line, optional), line)

    def names_column(self, text: str) -> bool:
        """Whether it is a column, alone or after roles and links."""
        text = _unquoted(text)
        while not self._column(text):
            head, dot, text = text.partition(".")
            if not dot or not (head in self.owners or self._column(head)):
                return False
        return True

    def term(self, text: str, line: int | None, optional: bool = False) -> Term:
        """A column's name comes first, whatever it looks like."""
        text = text.strip()
        if self.names_column(text) or not (calculation := read_calculation(text, self, line)):
            return self.reference(text, line, optional)
        if calculation.rows or calculation.operation in ("share", "rank"):
            self.need_for_rows = f"{text} takes in a table's rows"
        return calculation

    def condition(self, text: str, line: int | None) -> Condition:
        clauses = [split(r"\sand\s", clause)[::2] for clause in split(r"\sor\s", text)[::2]]
        return Condition(tuple(tuple(self._test(test.strip(), line) for test in clause) for clause in clauses))

    def check(self, file: str | None) -> None:
        """Refuse keys that no table has, unless the templates allow for that and they do not look mistyped."""
        unused = {key.casefold(): key for key in self.keys if key not in self.used}
        for name, line in self._unknown.items():
            close = get_close_matches(name.casefold(), unused, n=1, cutoff=0.7)
            close += [key for key in unused if name.casefold() in re.split(r"[\W_]+", key)]
            if close or name not in self._optional:
                advice = f"did you mean {unused[close[0]]!r}?" if close else f"there are {', '.join(self.keys)[:600]}"
                raise InputError(f"no table has a column {name!r}; {advice}", file, line)
        if self._unknown:
            logger.warning("No table has %s; the parts that need it are left out.", ", ".join(self._unknown))

    def _column(self, name: str) -> str | None:
        """`revenue` finds `Revenue ($m)`, if no other column is called that."""
        if found := find_column(name, self.keys):
            return found
        fitting = [key for key, bare in self._without_units.items() if find_column(name, [bare])]
        return fitting[0] if len(fitting) == 1 else None

    def _test(self, text: str, line: int | None) -> Test:
        parts = [part.strip() for part in split(r"[<>=!]=|[<>=]", text)]
        negated = len(parts) == 3 and re.match(r"(not|unsaid)\s", text)
        in_words = (
            len(parts) == 1
            and not re.search(r"\s[-+]\s", text)
            and self._column(text.split(" ")[0])
            and not self._column(text)
        )
        if not all(parts) or len(parts) > 3 or negated or in_words:
            cause = f"cannot read the condition {text!r}; write it as in `units >= 10`, `area != north` or `not closed`"
            raise InputError(cause, line=line)
        if len(parts) == 1:
            word, _, rest = text.partition(" ")
            if word in ("not", "unsaid") and rest and not self._column(text):
                return Test((self.term if word == "not" else self.reference)(rest, line, optional=True), word)
            return Test(self.term(text, line, optional=True), "true")
        left, operator, right = parts
        operator = operator.replace("==", "=")
        if operator in ("=", "!="):
            # A bare word is a value here even if a column has that name: `status = sold`.
            is_cell = ("." in right and right.partition(".")[0] in self.owners) or bool(OPENS_CALL.match(right))
        else:
            is_value = not self.names_column(right) and not isinstance(read_cell(_unquoted(right)), str)
            is_cell = not is_value and not _ORDERED_LITERAL.fullmatch(_unquoted(right))
        return Test(self.term(left, line), operator, self.term(right, line) if is_cell else _unquoted(right))


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if re.fullmatch(QUOTED, text) else text
