"""Results as HTML. All of it comes from views.html, which escapes what visitors wrote."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment

from slotscribe import Schema, Table, Utterance
from slotscribe.tables.derived_tables import derived

from .tables import by_kind, columns_of

type Row = dict[str, Any]

_NARROW_COLUMNS = 8
_LEAST_WEIGHT = 0.01
_NOTABLE_WEIGHT = 0.3
_ADVICE_ON_OPTIONS = re.compile(r"(?:[.;]|, or|, which) (?:(?![.;] |, or ).)*?`[a-z_]+=.*")


def message(text: str, kind: str = "note") -> str:
    """`kind` is note or error. A page has none of the library's options, so advice on them is cut."""
    text = _ADVICE_ON_OPTIONS.sub("", text[:2000])
    if text.partition(" ")[0].isalpha():  # A file's name keeps its case.
        text = text[0].upper() + text[1:]
    return _render("message", text.removesuffix(".") + ".", kind)


def notes(texts: Sequence[str]) -> str:
    return "".join(map(message, texts))


def sentences(utterances: Sequence[Utterance], labels: Sequence[str]) -> str:
    # Steps of the golden angle keep neighbouring labels far apart in colour.
    hues = {label: round(200 + 137.5 * number) % 360 for number, label in enumerate(labels)}
    rows = [(row.intent, _cut(row.text, [span._asdict() for span in row.spans])) for row in utterances]
    return _render("sentences", rows, hues)


def traced(result: Row, table: Table, schema: Schema) -> str:
    """A text beside its table. `result` has `text`, `cells` and, from a model, `attention`."""
    entities = derived(table, schema)
    spans = {(cell["start"], cell["end"]): cell | {"looks": None} for cell in result["cells"]}
    shown = {(cell["entity"], cell["key"]) for cell in result["cells"]}
    cited = set(shown)
    for step in result.get("attention", ()):
        cells = sorted((c for c in step["cells"] if c["weight"] >= _LEAST_WEIGHT), key=lambda c: -c["weight"])
        shown |= {(cell["entity"], cell["key"]) for cell in cells if cell["weight"] >= _NOTABLE_WEIGHT}
        span = spans.setdefault((step["start"], step["end"]), {"start": step["start"], "end": step["end"], "key": None})
        span["looks"] = json.dumps([[f"{c['entity']} {c['key']}", round(c["weight"], 2)] for c in cells])
    names = [schema.name_of(entity) or "" for entity in entities]
    grids = []
    for kind, rows in by_kind(entities, schema).items():
        spec = schema.entities[kind] if kind else {}
        keys = columns_of(list(rows.values()))
        hidden = {*schema.derived, *schema.facts, *spec.get("short_names", ())} - {key for _, key in shown}
        # A wide table scrolls, so its cited columns come first.
        first = [cell["key"] for cell in result["cells"] if cell["entity"] in rows and len(keys) > _NARROW_COLUMNS]
        columns = [*([spec["name"]] if kind else []), *first, *(key for key in keys if key not in hidden)]
        grids.append((dict.fromkeys(columns), rows))
    pieces = _cut(result["text"], [spans[place] for place in sorted(spans)])
    return _render("traced", pieces, grids, cited, names, "attention" in result)


def report(page: str) -> str:
    """The body of the checker's own page, to be styled and scripted like the rest of the app."""
    return _render("report", page.partition("</h1>")[2].partition("<script>")[0])


def _cut(text: str, spans: list[Row]) -> Iterator[tuple[str, Row | None]]:
    done = 0
    for span in spans:
        if span["start"] >= done:
            yield text[done : span["start"]], None
            yield text[span["start"] : span["end"]], span
            done = span["end"]
    yield text[done:], None


def _render(macro: str, *arguments: Any) -> str:
    return str(getattr(_MACROS, macro)(*arguments))


_SOURCE = Path(__file__).with_name("views.html").read_text(encoding="utf-8")
_MACROS = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(_SOURCE).module
