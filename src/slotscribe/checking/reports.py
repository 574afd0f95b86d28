"""Checked texts as JSON rows, as terminal output, and as a page that shows each text beside its table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity

from .verdicts import CONTRADICTED, SUPPORTED, UNVERIFIABLE, VERDICTS

_COLOURS = {SUPPORTED: "32", CONTRADICTED: "1;31;4", UNVERIFIABLE: "33"}
_MARKS = {SUPPORTED: "ok", CONTRADICTED: "WRONG", UNVERIFIABLE: "?"}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MAX_ROWS = 60

Row = dict[str, Any]


@dataclass(slots=True)
class Checked:
    """A text with its claims. `table` is its table's index, and `entities` that table with its derived records."""

    text: str
    claims: list[Row]
    table: int
    extractor: str
    entities: list[Entity] = field(repr=False)
    schema: Schema = field(repr=False)

    def to_dict(self) -> Row:
        return {"text": self.text, "claims": self.claims, "table": self.table, "extractor": self.extractor}

    def pieces(self) -> Iterator[tuple[str, Row | None]]:
        """The whole text in order, cut at its claims."""
        done = 0
        for claim in self.claims:
            if claim["start"] >= done:
                yield self.text[done : claim["start"]], None
                yield self.text[claim["start"] : claim["end"]], claim
                done = claim["end"]
        yield self.text[done:], None

    def explain(self, claim: Row) -> str:
        if claim["key"] is None:
            return str(claim["note"])
        name, note = self.schema.name_of(self.entities[claim["entity"]]), f" ({claim['note']})" if claim["note"] else ""
        if name and claim["expected"] == name:
            return f"the name is {name}{note}"
        held = "" if claim["expected"] is None else f" is {claim['expected']}"
        return " ".join(filter(None, [name, claim["key"]])) + held + note


def tally(results: Sequence[Checked]) -> str:
    counts = Counter(claim["verdict"] for result in results for claim in result.claims)
    return ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS)


def terminal_report(result: Checked, colour: bool) -> str:
    """The text with its claims in colour, or else in brackets, and then the reason for each doubt."""

    def marked(words: str, claim: Row | None) -> str:
        # A text must not be able to send its own escape codes.
        words = _CONTROLS.sub("\ufffd", words)
        if claim is None:
            return words
        verdict = claim["verdict"]
        return f"\x1b[{_COLOURS[verdict]}m{words}\x1b[0m" if colour else f"[{words}|{_MARKS[verdict]}]"

    lines = ["".join(marked(*piece) for piece in result.pieces())]
    for verdict in (CONTRADICTED, UNVERIFIABLE):
        lines += [
            marked(f"  {verdict}: {result.text[claim['start'] : claim['end']]!r}: {result.explain(claim)}", None)
            for claim in result.claims
            if claim["verdict"] == verdict
        ]
    return "\n".join(lines)


def html_report(results: Sequence[Checked]) -> Iterator[str]:
    from jinja2 import Environment

    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
    return template.generate(results=results, tally=tally, grids=_grids)


def _grids(result: Checked) -> Iterator[Row]:
    """A grid for each kind of entity. Derived columns, and the rows of a long table, show only if cited."""
    cited = {(claim["entity"], claim["key"]): claim["verdict"] for claim in result.claims if claim["key"]}
    cited |= {
        (claim["entity"], claim["key"]): CONTRADICTED for claim in result.claims if claim["verdict"] == CONTRADICTED
    }
    cited_rows, schema = {entity for entity, _ in cited}, result.schema
    kinds: dict[str | None, dict[int, Entity]] = {}
    for index, entity in enumerate(result.entities):
        kinds.setdefault(schema.kind_of(entity), {})[index] = entity
    for kind, members in kinds.items():
        rows = {i: entity for i, entity in members.items() if len(members) <= _MAX_ROWS or i in cited_rows}
        spec = schema.entities[kind] if kind else {}
        hidden = {*schema.derived, *schema.facts, *spec.get("short_names", ())}
        keys = [key for entity in members.values() for key in entity if key not in hidden]
        keys = [*([spec["name"]] if kind else []), *(key for entity, key in cited if entity in members), *keys]
        yield {"columns": list(dict.fromkeys(keys)), "rows": rows, "left_out": len(members) - len(rows), "cited": cited}
