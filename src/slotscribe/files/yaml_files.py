"""The project's one YAML reader. Scalars stay text (`no` and `007` are words) and every node knows its line."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

import yaml

from .errors import InputError
from .inputs import read_text

MAX_BYTES = 50_000_000
MAX_DEPTH = 40
MAX_ALIASED_NODES = 1_000_000
_CHARACTERS_A_NODE = 20
_LAYOUT = re.compile(r"^[ \xa0]*+(?:-\xa0|[\w.-]++:\xa0)?", re.MULTILINE)

type File = str | PathLike[str] | None


class Text(str):
    """A scalar. `style` is `|` or `>` for a block, whose first line is `line`."""

    line: int
    style: str


class Items(list[Any]):
    line: int


class Fields(dict[str, Any]):
    """A mapping. Its keys are `Text`, so `line_of(key)` works where the value is empty."""

    line: int


def read_yaml(path: Path, plain_spaces: bool = False) -> Any:
    """Return nested `Fields`, `Items` and `Text`, with None for a value that is left out.

    With `plain_spaces`, no-break spaces read as spaces, as they do in a sheet's column names.
    """
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"the file is larger than the {MAX_BYTES // 10**6} MB allowed for YAML", path)
    text = read_text(path)
    return parse_yaml(text.replace("\xa0", " ") if plain_spaces else text, path)


def parse_yaml(text: str, file: File = None) -> Any:
    if "\xa0" in text:  # What is copied from a web page is often indented with these.
        text = _LAYOUT.sub(lambda layout: layout[0].replace("\xa0", " "), text)
    try:
        events = yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        return _Builder(events, file).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else None
        source = text.split("\n")[line - 1 : line] if line else []
        raise InputError(f"not valid YAML: {error.problem}{_advice(''.join(source))}", file, line) from None
    except yaml.YAMLError, UnicodeError:
        raise InputError("not valid YAML: the text holds a control character", file) from None


def line_of(node: object) -> int | None:
    return getattr(node, "line", None)


def check_keys(fields: Collection[str], allowed: Collection[str], file: File) -> None:
    for key in fields:
        if key not in allowed:
            close = get_close_matches(key, allowed, n=1)
            advice = f"did you mean {close[0]!r}?" if close else f"expected one of {', '.join(allowed)}"
            raise InputError(f"unknown key {key!r}; {advice}", file, line_of(key))


def check_version(document: dict[str, Any], supported: int, file: File, key: str = "format_version") -> None:
    version = document.get(key, "1")
    if not str(version).isdecimal() or len(str(version)) > 9:
        raise InputError(f"{key} must be a whole number", file, line_of(version))
    if int(version) > supported:
        cause = f"the file has {key} {version} and this slotscribe reads up to {supported}; upgrade slotscribe"
        raise InputError(cause, file, line_of(version))


def _advice(line: str) -> str:
    if line.startswith("```"):
        return "; remove the ``` lines"
    if "\t" in line:
        return "; indent with spaces, not tabs"
    return "; put quotes around text that starts with [ or { or holds ': '" if set(line) & set("[{:") else ""


class _Builder:
    """Builds from parser events, because PyYAML's composer has no limit on depth or on aliases."""

    def __init__(self, events: Iterator[Any], file: File) -> None:
        self.events, self.file = events, file
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.nodes = self.aliased = 0

    def document(self) -> Any:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, depth=0)) is not None:
                if root is not None:
                    raise InputError("the file holds several YAML documents; keep one", self.file, line_of(node))
                root = node
        return root

    def node(self, event: Any, depth: int) -> Any:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), line)
        if depth > MAX_DEPTH:
            raise InputError(f"nested more than {MAX_DEPTH} levels deep", self.file, line)
        if event.tag and not event.tag.endswith(":str"):
            raise InputError("YAML tags are not read; put quotes around text that starts with !", self.file, line)
        before = self.nodes
        self.nodes += 1
        node: Any = None
        if isinstance(event, yaml.ScalarEvent):
            if event.value or event.style:
                self.nodes += len(event.value) // _CHARACTERS_A_NODE
                node = Text(event.value)
                node.style = event.style or ""
                node.line = line + (node.style in ("|", ">"))
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            node = Items(children) if isinstance(event, yaml.SequenceStartEvent) else self.fields(children, line)
            node.line = line
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - before
        return node

    def alias(self, name: str, line: int) -> Any:
        if name not in self.anchors:
            raise InputError(f"*{name} names no earlier anchor; put quotes around it if it is text", self.file, line)
        node, size = self.anchors[name]
        self.nodes += size
        self.aliased += size
        if self.aliased > MAX_ALIASED_NODES:
            raise InputError(f"aliases expand to more than {MAX_ALIASED_NODES:,} values", self.file, line)
        return node

    def fields(self, children: list[Any], line: int) -> Fields:
        fields = Fields()
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text):
                raise InputError("put quotes around text that starts with [ or {", self.file, line_of(key) or line)
            if key in fields:
                raise InputError(f"the key {key!r} appears twice", self.file, key.line)
            fields[key] = value
        is_merging = any(key == "<<" and not key.style for key in children[::2])
        merged = fields.pop("<<") if is_merging else []
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, Fields):
                raise InputError("<< takes a mapping or a list of mappings", self.file, line)
            fields.update({key: value for key, value in base.items() if key not in fields})
        return fields
