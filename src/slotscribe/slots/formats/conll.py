"""One token a line, with its tag in the first or the last column and a blank line after each sentence."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_lines, whole_characters

from ..tags import has_prefix, is_tag, is_unprefixed, parse_tag, with_prefix
from ..utterance import Utterance
from .contents import Reading, as_score, as_value
from .jsonl import one_line

SUFFIXES = (".conll", ".conllu", ".bio", ".iob", ".iob2", ".tsv")

_SAMPLE_LINES = 5_000
_FIELD = re.compile(r"#\s*(\w[\w.-]*)\s*(?:=|:(?=\s))\s?(.*)")
_SPACES = re.compile(r"[ \t]+")


class Columns(NamedTuple):
    width: int
    token: int
    tag: int
    tabs: bool


def find_columns(path: Path, certain: bool) -> Columns | None:
    """Work out the layout from the first lines. Unless it is `certain` to be CoNLL, return None for other text."""
    lines = [line.strip() for _, line in islice(read_lines(path), _SAMPLE_LINES)]
    body = [line for line in lines if line and not line.startswith(("#", "-DOCSTART-"))]
    tabs = 2 * sum("\t" in line for line in body) > len(body)
    rows = [_cells(line, tabs) for line in body]
    if not rows:
        return Columns(2, 0, 1, True) if certain else None
    count, agreeing = Counter(map(len, rows)).most_common(1)[0]
    columns = list(zip(*(row for row in rows if len(row) == count), strict=True))
    share = [sum(map(is_tag, column)) / len(column) for column in columns]
    prefixed = [any(map(has_prefix, column)) for column in columns]
    places = [count - 1, 0, *range(count - 2, 0, -1)] if count > 1 else []
    outside = [sum(cell == "O" for cell in column) / len(column) for column in columns]
    tag = next((at for at in places if share[at] >= 0.5 or (at == count - 1 and outside[at] and certain)), None)
    if tag is None:
        tag = next((at for at in places[:2] if outside[at] > 0.2 or prefixed[at]), None)
    if tag is None:
        if certain:
            cause = "found no column of tags; expected a token and a tag such as O or B-city on each line"
            raise InputError(cause, path, lines.index(body[0]) + 1)
        return None
    if not certain and not _are_surely_tags(columns[tag], is_first=tag == 0, share_of_lines=agreeing / len(rows)):
        return None
    others = [at for at in range(count) if at != tag]
    while len(others) > 1 and all(re.fullmatch(r"\d+([.-]\d+)?", cell) for cell in columns[others[0]]):
        del others[0]
    return Columns(count, others[0], tag, tabs)


def _are_surely_tags(column: tuple[str, ...], is_first: bool, share_of_lines: float) -> bool:
    """Lines of plain text may begin with "I", "E-mail" or the Portuguese "O", and end with "B-52"."""
    labelled = sum(map(has_prefix, column))
    outside = column.count("O")
    if outside and labelled:
        return share_of_lines > 0.5 and sum(map(is_tag, column)) >= len(column) / 2
    if outside:
        return share_of_lines > 0.8 and not is_first and outside > len(column) / 5
    return share_of_lines == 1 and all(re.match(r"[BI]-[^\W\d]", cell) for cell in column)


def read(path: Path, columns: Columns) -> Iterator[Utterance]:
    with Reading(path) as reading:
        bare = None
        for fields, rows, lines in _sentences(path, columns):
            tokens, tags = [row[columns.token] for row in rows], [row[columns.tag] for row in rows]
            if not all(map(is_tag, tags)):
                if bare is None:
                    bare = is_unprefixed(row[columns.tag] for _, rows, _ in _sentences(path, columns) for row in rows)
                tags = list(map(with_prefix, tags)) if bare else tags
                for reading.line, tag in zip(lines, tags, strict=True):
                    parse_tag(tag)
            reading.line = lines[0]
            yield _utterance(tokens, tags, fields)


def _sentences(path: Path, columns: Columns) -> Iterator[tuple[dict[str, str], list[list[str]], list[int]]]:
    fields: dict[str, str] = {}
    rows: list[list[str]] = []
    lines: list[int] = []
    number, is_first = 0, True
    for number, line in read_lines(path):
        cells = line.split()
        if cells == ["O"] and line[0].isspace():
            continue  # The token is white space, which some tokenizers keep.
        if len(cells) != columns.width or cells[0][0] in "#-":
            line = line.strip()
            cells = _cells(line, columns.tabs)
            if not line or "-DOCSTART-" in cells[:2]:
                if rows or "text_json" in fields:
                    yield fields, rows, lines or [number]
                fields, rows, lines = {}, [], []
                continue
            if line[0] == "#" and _is_comment(line, cells, columns, opens_sentence=not rows):
                if field := _FIELD.fullmatch(line):
                    fields[field[1]] = field[2].strip()
                continue
            if len(cells) != columns.width:
                cells = _fitted(line, columns, path, number)
        if is_first and cells[columns.tag].lower() in ("tag", "tags", "label", "labels", "ner", "ner_tag", "ner_tags"):
            is_first = False
            continue
        is_first = False
        rows.append(cells)
        lines.append(number)
    if rows or "text_json" in fields:
        yield fields, rows, lines or [number]


def _cells(line: str, tabs: bool) -> list[str]:
    return [cell.strip() for cell in line.split("\t")] if tabs and "\t" in line else _SPACES.split(line)


def _is_comment(line: str, cells: list[str], columns: Columns, opens_sentence: bool) -> bool:
    """`#` and `#topic` are also tokens."""
    if columns.tabs and "\t" not in line:
        return True
    if len(cells) == columns.width and is_tag(cells[columns.tag]):
        return len(cells) > 3 and cells[2] == "=" and not columns.tabs
    return opens_sentence or len(cells) != columns.width


def _fitted(line: str, columns: Columns, path: Path, number: int) -> list[str]:
    cells = line.split()
    if len(cells) == columns.width:
        return cells
    if len(cells) > columns.width and columns.token == 0 and columns.tag == columns.width - 1:
        token, *others = line.rsplit(None, columns.width - 1)
        if (
            "\t" not in token
            and is_tag(others[-1])
            and not any(cell == "O" or has_prefix(cell) for cell in token.split())
        ):
            return [token, *others]
    found = len(_cells(line, columns.tabs))
    raise InputError(f"expected {columns.width} columns as on the other lines, found {found}", path, number)


def _utterance(tokens: list[str], tags: list[str], fields: dict[str, str]) -> Utterance:
    if not fields:
        return Utterance.from_tags(tokens, tags)
    utterance = Utterance.from_tags(tokens, tags, _stored(fields, "intent") or None, _stored(fields, "text"))
    for key in ("values", "scores"):
        if key in fields and isinstance(cells := _json(fields[key]), list):
            if len(cells) != len(utterance.spans):
                raise InputError(f"the comment '{key}' has {len(cells)} items for {len(utterance.spans)} mentions")
            utterance.spans = [
                span._replace(value=as_value(cell)) if key == "values" else span._replace(score=as_score(cell))
                for span, cell in zip(utterance.spans, cells, strict=True)
            ]
    return utterance


def _stored(fields: dict[str, str], key: str) -> str | None:
    exact = _json(fields[f"{key}_json"]) if f"{key}_json" in fields else None
    return whole_characters(exact) if isinstance(exact, str) else fields.get(key)


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        return None


def write(utterances: Iterable[Utterance], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(block, utterances))


def block(utterance: Utterance) -> str:
    """Return two columns, after comments that hold whatever the columns cannot."""
    spaced = " ".join(utterance.tokens)
    if not spaced.isprintable() and re.search(r"[\t\r\n]", spaced):
        raise InputError(f"CoNLL cannot hold a token with a tab or a line break, as in {spaced[:60]!r}; write .jsonl")
    if "-DOCSTART-" in utterance.tokens:
        raise InputError("CoNLL cannot hold the token -DOCSTART-; write .jsonl")
    # The comment also shields a first token that would be taken for a byte-order mark.
    lines = [] if spaced and utterance.text == spaced and spaced[0] != "\ufeff" else [comment("text", utterance.text)]
    if utterance.intent is not None:
        lines.append(comment("intent", utterance.intent))
    if utterance.spans:
        _, _, _, values, scores = zip(*utterance.spans, strict=True)
        for name, cells in (("values", values), ("scores", scores)):
            if cells.count(None) < len(cells):
                lines.append(f"# {name} = {one_line(cells)}")
    lines += map("\t".join, zip(utterance.tokens, utterance.ner_tags, strict=True))
    return "\n".join(lines) + "\n\n"


def comment(key: str, text: str) -> str:
    plain = text and text.isprintable() and text == text.strip()
    return f"# {key} = {text}" if plain else f"# {key}_json = {one_line(text)}"
