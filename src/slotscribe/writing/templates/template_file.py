"""Reading a templates file. docs/templates.md describes the format."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import check_keys, check_version, line_of
from slotscribe.slots.grammar import syntax
from slotscribe.tables.schema import Schema
from slotscribe.values.conventions import UnreadableValue, babel_locale

from .calculations import split, with_conditions
from .formats import read_format
from .joins import Piece
from .parts import BySign, Condition, Listing, Mention, Options, Part, Selection, Step, Templates
from .terms import Terms

FORMAT_VERSION = 1

_BODIES = ("say", "one_of", "first_of")
_SELECTORS = ("for", "when", "highest", "lowest")
_LIST = re.compile(r"list\((.+)\)", re.S)
_QUOTE = "put quotes around a sentence that starts with [ or { or holds ': '"


def read_templates(document: Any, keys: Collection[str], schema: Schema, file: str | None) -> Templates:
    """`keys` are the columns and derived keys that the templates may name."""
    if not isinstance(document, Mapping):
        raise InputError("a templates file is a mapping with a list under `sentences`", file, line_of(document))
    check_version(dict(document), FORMAT_VERSION, file)
    if "templates" in document:
        raise InputError("`templates` belongs to grammars; list a text's sentences under `sentences`", file)
    check_keys(document, ("format_version", "locale", "rules", "roles", "sentences"), file)
    try:
        reader = _Reader(Terms(keys), schema, _mapping(document, "rules"))
        roles = {name: reader.role(name, role) for name, role in _mapping(document, "roles").items()}
        text = Step("say", reader.body(document, "sentences"))
        locale = _locale(document["locale"]) if "locale" in document else None
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None
    reader.terms.check(file)
    return Templates(roles, text, locale, reader.terms.need_for_rows, frozenset(reader.terms.used))


def _fault(cause: str, node: object) -> InputError:
    return InputError(cause, line=line_of(node))


def _locale(node: Any) -> str:
    try:
        return str(babel_locale(_text(node, "`locale`")))
    except UnreadableValue as error:
        raise _fault(str(error), node) from None


def _mapping(document: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    if not isinstance(section := document.get(key) or {}, Mapping):
        raise _fault(f"`{key}` must be a mapping (`name: ...`)", section)
    return section


def _items(fields: Mapping[str, Any], key: str) -> Sequence[Any]:
    items = fields.get(key) if isinstance(fields.get(key), list) else [fields.get(key)]
    if not items or None in items:
        raise _fault(f"`{key}` is missing or has an empty item", next((k for k in fields if k == key), fields))
    return items


def _text(node: Any, what: str) -> str:
    if isinstance(node, list | Mapping) or node is None:
        raise _fault(f"{what} must be text; put quotes around text that starts with [ or {{", node)
    return str(node)


def _uses_cells(parts: Sequence[Part]) -> bool:
    return any(part.uses_cells if isinstance(part, Options) else not isinstance(part, Piece) for part in parts)


def _is_blank(nodes: Sequence[syntax.Node]) -> bool:
    return all(isinstance(node, syntax.Literal) and not "".join(node.parts).strip() for node in nodes)


class _Reader:
    def __init__(self, terms: Terms, schema: Schema, rules: Mapping[str, Any]) -> None:
        self.terms, self.schema, self.rules = terms, schema, rules
        self.read_rules: dict[tuple[object, ...], Options] = {}
        self.open_rules: list[str] = []

    def role(self, name: str, fields: Any) -> Selection:
        if not isinstance(fields, Mapping):
            raise _fault(f"the role {name!r} must be a mapping, such as {{highest: sales}} or {{when: WON}}", name)
        check_keys(fields, _SELECTORS, None)
        selection = self.selection(fields)
        self.terms.owners.append(name)
        return selection

    def body(self, fields: Mapping[str, Any], key: str) -> tuple[Step | tuple[Part, ...], ...]:
        return tuple(self.step(item) if isinstance(item, Mapping) else self.parts(item) for item in _items(fields, key))

    def step(self, fields: Mapping[str, Any]) -> Step:
        allowed = (*_BODIES, *_SELECTORS, "top", "as", "chance")
        if fields.keys().isdisjoint(allowed):
            raise _fault(f"expected a sentence, or a step with `say`; {_QUOTE}", fields)
        check_keys(fields, allowed, None)
        if len(bodies := [key for key in _BODIES if key in fields]) != 1:
            raise _fault("a step needs exactly one of `say`, `one_of` and `first_of`", fields)
        chance = str(fields.get("chance", 1))
        if not re.fullmatch(r"0?\.[0-9]+|[01]|1\.0+", chance):
            raise _fault("`chance` must be between 0 and 1", fields["chance"])
        if fields.keys().isdisjoint(("for", "highest", "lowest")):
            if "top" in fields or "as" in fields:
                raise _fault("`top` and `as` need `for`, `highest` or `lowest`", fields)
            return Step(bodies[0], self.body(fields, bodies[0]), self.conditions(fields), chance=float(chance))
        name = _text(fields["as"], "`as`") if "as" in fields else None
        outer, loop = list(self.terms.owners), self.selection(fields)
        self.terms.owners += filter(None, [name])
        body = self.body(fields, bodies[0])
        self.terms.owners = outer
        return Step(bodies[0], body, loop=loop, name=name, chance=float(chance))

    def conditions(self, fields: Mapping[str, Any]) -> tuple[Condition, ...]:
        tests = _items(fields, "when") if "when" in fields else ()
        return tuple(self.terms.condition(_text(test, "a condition"), line_of(test)) for test in tests)

    def selection(self, fields: Mapping[str, Any]) -> Selection:
        kind = _text(fields.get("for", "each"), "`for`")
        has = self.schema.entities[kind]["name"] if kind in self.schema.entities else None
        if not has and kind not in ("each", "row", "entity"):
            has = self.terms.key(kind, line_of(fields["for"]))
        if len(ends := [end for end in ("highest", "lowest") if end in fields]) > 1:
            raise _fault("give `highest` or `lowest`, not both", fields)
        order = self.terms.term(_text(fields[ends[0]], f"`{ends[0]}`"), line_of(fields[ends[0]])) if ends else None
        if order:
            self.terms.need_for_rows = "the templates pick the highest or lowest of a table's rows"
        top = str(fields.get("top", 1 if order else "all"))
        if not re.fullmatch(r"all|[1-9][0-9]{0,8}", top):
            raise _fault("`top` must be a whole number above 0, or `all`", fields["top"])
        return Selection(has, self.conditions(fields), order, "highest" in fields, None if top == "all" else int(top))

    def parts(self, template: Any, optional: bool = False, depth: int = 0) -> tuple[Part, ...]:
        line = line_of(template)
        try:
            return self.converted(syntax.parse(_text(template, "a sentence")), line, optional, depth)
        except InputError as error:
            raise InputError(error.cause, line=error.line or line) from None

    def converted(self, nodes: Sequence[syntax.Node], line: int | None, optional: bool, depth: int) -> tuple[Part, ...]:
        if depth > syntax.MAX_DEPTH:
            raise InputError(f"rules and brackets are nested more than {syntax.MAX_DEPTH} deep")
        parts: list[Part] = []
        for node in nodes:
            if isinstance(node, syntax.Literal):
                parts.append(Piece(re.sub(r"[ \t\r\n]+", " ", "".join(node.parts)), clings=node.clings))
            elif isinstance(node, syntax.Slot):
                parts += self.slot(node, line, optional)
            elif isinstance(node, syntax.Rule):
                parts.append(self.rule(node.name, optional, depth + 1))
            else:
                parts.append(self.options(node, line, optional, depth + 1))
        return tuple(parts)

    def slot(self, node: syntax.Slot, line: int | None, optional: bool) -> list[Part]:
        text = ":".join(filter(None, [node.name, node.label]))
        if not node.name.startswith("if "):
            return [self.mention(text, line, optional)]
        test, *label = [node.name] if node.label is None else split(r"(?<!\d):|:(?!\d\d\b)", text)
        condition = self.terms.condition(test[3:], line)
        return [condition, Mention(condition.clauses[0][0].left, "".join(label[1:]).strip())] if label else [condition]

    def mention(self, text: str, line: int | None, optional: bool) -> Mention | Listing:
        """A column's name may hold a colon, and so may a time in a condition."""
        parts = [text] if self.terms.names_column(text) else split(":", text)
        cuts = [at for at in range(1, len(parts), 2) if self.terms.names_column("".join(parts[:at]))] or [1]
        subject, after = "".join(parts[: cuts[-1]]), "".join(parts[cuts[-1] + 1 :])
        if (listed := _LIST.fullmatch(subject)) and not self.terms.names_column(subject):
            item, conditions = with_conditions(listed[1], self.terms, line)
            self.terms.need_for_rows = f"{subject} takes in a table's rows"
            return Listing(
                (Mention(self.terms.term(item, line, optional)),), Selection(None, conditions), after or None
            )
        term = self.terms.term(subject, line, optional)
        if "|" not in after:
            return Mention(term, read_format(after.strip(), line) if after else None, text)
        if len(words := [word.strip() for word in after.split("|")]) > 3:
            raise InputError(f"{{{text}}}: give words for above, below and at zero, as in rose|fell|held", line=line)
        return Mention(term, BySign(*words), text)

    def listing(self, fields: Mapping[str, Any], optional: bool, depth: int) -> Listing:
        check_keys(fields, (*_SELECTORS, "top", "as", "list", "last"), None)
        last, name = (_text(fields[key], f"`{key}`") if key in fields else None for key in ("last", "as"))
        outer, rows = list(self.terms.owners), self.selection(fields)
        self.terms.owners += filter(None, [name])
        item = self.parts(fields["list"], optional, depth)
        self.terms.owners = outer
        return Listing(item, rows, last, name)

    def options(self, node: syntax.Choice, line: int | None, optional: bool, depth: int) -> Options:
        blank = [_is_blank(option) for option in node.options]
        options = tuple(self.converted(option, line, optional or any(blank), depth) for option in node.options)
        if not any(map(_uses_cells, options)):
            return Options(options, node.weights, may_be_empty=False, uses_cells=False)
        # Chance picks among wordings, but never drops what the table has to say.
        kept = [index for index, is_blank in enumerate(blank) if not is_blank]
        return Options(tuple(options[i] for i in kept), tuple(node.weights[i] for i in kept), any(blank), True)

    def rule(self, name: str, optional: bool, depth: int) -> Options:
        if name not in self.rules:
            raise InputError(f"no rule <{name}>; add it under `rules`")
        if name in self.open_rules:
            raise InputError(f"the rule <{name}> refers to itself")
        key = (name, optional, *self.terms.owners)
        if key not in self.read_rules:
            self.open_rules.append(name)
            options = tuple(
                (self.listing(wording, optional, depth),)
                if isinstance(wording, Mapping) and "list" in wording
                else self.parts(wording, optional, depth)
                for wording in _items(self.rules, name)
            )
            self.read_rules[key] = Options(options, (1,) * len(options), False, any(map(_uses_cells, options)))
            self.open_rules.pop()
        return self.read_rules[key]
