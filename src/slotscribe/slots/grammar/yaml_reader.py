"""Reads the grammar file."""

import re
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import File, check_keys, check_version, line_of, parse_yaml

from ..utterance import token_offsets
from .grammar import Grammar, Mention, Rows, Template, Values, sum_templates
from .lists import parse_weight, read_list, spellings, unique
from .syntax import parse

FORMAT_VERSION = 1
MAX_RANGE = 10**13
KEYS = ("format_version", "distinct", "pretokenized", "templates", "rules", "lists")

_FILE_KEYS = ("column", "sheet", "weight", "value", "synonyms")
_QUOTE = "put quotes around text that starts with [ or { or holds ': '"


def parse_grammar(text: str) -> Grammar:
    """Read a grammar from YAML text. It can read no files, so the text may come from anyone."""
    return GrammarReader(file=None, folder=None).read(parse_yaml(text))


class GrammarReader:
    def __init__(self, file: File, folder: Path | None) -> None:
        self.file, self.folder = file, folder
        self.files: list[object] = []
        self.distinct, self.pretokenized = True, False

    def fault(self, cause: str, node: object) -> InputError:
        return InputError(cause, self.file, line_of(node))

    def read(self, document: Any) -> Grammar:
        if not isinstance(document, dict):
            raise self.fault("a grammar is a mapping with the keys templates, rules and lists", document)
        check_version(document, FORMAT_VERSION, self.file)
        check_keys(document, KEYS, self.file)
        self.distinct = self.flag(document, "distinct", True)
        self.pretokenized = self.flag(document, "pretokenized", False)
        rules = {str(name): self.rule(name, rule) for name, rule in self.mapping(document, "rules").items()}
        lists = {str(name): self.values(name, values) for name, values in self.mapping(document, "lists").items()}
        templates = document.get("templates") or {}
        intents = templates if isinstance(templates, dict) else {"": templates}
        found = (self.template(item, intent) for intent, items in intents.items() for item in _items(items))
        return Grammar(sum_templates(template for template in found if template.weight), rules, lists)

    def mapping(self, document: dict[str, Any], key: str) -> dict[str, Any]:
        found = document.get(key) or {}
        if not isinstance(found, dict):
            raise self.fault(f"{key} must be a mapping of `name: ...` lines", found)
        return found

    def flag(self, fields: dict[str, Any], key: str, default: bool) -> bool:
        written = str(fields.get(key, default)).lower()
        if written not in ("true", "false", "yes", "no"):
            raise self.fault(f"{key} must be true or false", fields[key] or fields)
        return written in ("true", "yes")

    def text(self, node: Any, what: str, parent: Any) -> str:
        if not isinstance(node, str):
            raise self.fault(f"{what} is missing" if node is None else f"{what} must be text; {_QUOTE}", node or parent)
        return str(node)

    def weight(self, fields: dict[str, Any]) -> float:
        return parse_weight(fields["weight"], self.file, line_of(fields)) if "weight" in fields else 1

    def checked(self, node: Any, what: str, parent: Any) -> str:
        text = self.text(node, what, parent)
        try:
            parse(text)
        except InputError as error:
            raise self.fault(error.cause, node) from None
        return text

    def template(self, node: Any, intent: str) -> Template:
        fields = node if isinstance(node, dict) and {"template", "text", "weight"} & set(node) else {"template": node}
        check_keys(fields, ("template", "text", "weight", "distinct", "pretokenized"), self.file)
        return Template(
            self.checked(fields.get("template", fields.get("text")), "the template", node),
            str(intent) or None,
            self.weight(fields),
            self.flag(fields, "distinct", self.distinct),
            self.flag(fields, "pretokenized", self.pretokenized),
            self.file,
            line_of(node),
        )

    def rule(self, name: str, node: Any) -> str:
        if not isinstance(node, list) or not node:
            return self.checked(node, f"the rule {name!r}", name)
        if len(node) == 1:
            raise self.fault(f"the rule {name!r} is a list of one; {_QUOTE}", node)
        return "|".join(f"({self.checked(option, f'the rule {name!r}', node)})" for option in node)

    def values(self, name: str, node: Any) -> Values:
        match node:
            case list():
                return unique(mention for entry in _items(node) for mention in self.entry(entry) if mention.weight)
            case {"range": _}:
                check_keys(node, ("range", "step"), self.file)
                return self.numbers(node)
            case {"rows": rows}:
                check_keys(node, ("rows",), self.file)
                return self.rows(_items(rows))
            case {"values": values}:
                check_keys(node, ("values",), self.file)
                return self.values(name, values)
            case {"file": _}:
                check_keys(node, ("file", *_FILE_KEYS), self.file)
                return self.from_file(name, node)
        forms = "[a, b], {file: NAME, column: NAME}, {range: [1, 9]} or {rows: [...]}"
        raise self.fault(f"write the list {name!r} as {forms}", node or name)

    def entry(self, node: Any) -> list[Mention]:
        fields = node if isinstance(node, dict) else {"value": node}
        if not {"value", "text"} & set(fields):
            raise self.fault(f"an entry needs a value; {_QUOTE}", node)
        check_keys(fields, ("value", "text", "synonyms", "weight", "tokens"), self.file)
        value = self.text(fields["value"], "the value", node) if "value" in fields else None
        text = self.text(fields.get("text", value), "the text", node)
        synonyms = [self.text(synonym, "a synonym", node) for synonym in _items(fields.get("synonyms"))]
        mentions = spellings(text, synonyms, self.weight(fields), value if "text" in fields else None)
        if self.pretokenized:
            mentions = [mention._replace(tokens=tuple(mention.text.split())) for mention in mentions]
        if "tokens" in fields:
            tokens = tuple(self.text(token, "a token", node).strip() for token in _items(fields["tokens"]))
            if not all(tokens) or token_offsets(text, tokens) is None:
                raise self.fault(f"the tokens do not spell {text!r}; correct or remove them", node)
            mentions[0] = mentions[0]._replace(tokens=tokens)
        return mentions

    def numbers(self, node: dict[str, Any]) -> range:
        bounds = node["range"]
        if isinstance(bounds, dict):  # As Home Assistant writes it.
            check_keys(bounds, ("from", "to", "step"), self.file)
            bounds = [bounds.get("from"), bounds.get("to"), bounds.get("step", "1")]
        written = [*bounds, node.get("step", "1")][:3] if isinstance(bounds, list) and len(bounds) < 4 else []
        if len(written) != 3 or not all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", str(each)) for each in written):
            raise self.fault("write a range as [first, last], in whole numbers with no leading zeros", node)
        first, last, step = map(int, written)
        if step < 1 or last < first:
            raise self.fault("a range must go upwards, in steps of 1 or more", node)
        if len(numbers := range(first, last + 1, step)) > MAX_RANGE:
            raise self.fault(f"a range can hold at most {MAX_RANGE:,} numbers", node)
        return numbers

    def rows(self, nodes: list[Any]) -> Rows:
        rows = Rows([], [])
        for node in nodes:
            if not isinstance(node, dict):
                raise self.fault("write each row as {column: value, ...}", node)
            cells = {str(key): self.text(cell, key, node).strip() for key, cell in node.items() if cell is not None}
            # Not `weight`, which is a likely name for a column.
            if weight := parse_weight(cells.pop("row_weight", "1"), self.file, line_of(node)):
                rows.cells.append({key: cell for key, cell in cells.items() if cell})
                rows.weights.append(weight)
        return rows

    def from_file(self, name: str, node: dict[str, Any]) -> Values:
        if self.folder is None:
            raise self.fault(f"the list {name!r} names a file, and this grammar may read none", node)
        path = self.folder / self.text(node["file"], "the file", node).replace("\\", "/")
        if not path.is_file():
            raise self.fault(f"the list {name!r} names {path}, and there is no such file", node)
        self.files.append(path)
        return read_list(name, path, **{key: self.text(node[key], key, node) for key in _FILE_KEYS if key in node})


def _items(node: Any) -> list[Any]:
    return [item for item in (node if isinstance(node, list) else [node]) if item is not None]
