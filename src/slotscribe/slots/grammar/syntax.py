"""The template syntax: `(a|b)`, `[optional]`, `<rule>`, `{list}`, `{list:label}` and `(/3/ often|seldom)`."""

import re
from dataclasses import dataclass

from slotscribe.files.errors import InputError

MAX_DEPTH = 50
TOKEN_BREAK = "¦"


@dataclass(frozen=True, slots=True)
class Literal:
    parts: tuple[str, ...]
    """The text, cut where a token break was written."""
    clings: bool = False
    """Punctuation straight after a group, which must not be left standing alone when the group is empty."""


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    label: str | None


@dataclass(frozen=True, slots=True)
class Rule:
    name: str


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    options: tuple[tuple[Node, ...], ...]
    weights: tuple[float, ...]


type Node = Literal | Slot | Rule | Choice

_LITERAL = re.compile(r"(?:[^\\()\[\]{}<>|]+|\\.)+", re.S)
_NAME = r"(?:[^\\{}:]|\\.)"
_SLOT = re.compile(rf"\{{({_NAME}*+)(?::((?:{_NAME}|:)*+))?\}}", re.S)
_RULE = re.compile(r"<([^<>\\{}()\[\]|]+)>")
_WEIGHT = re.compile(r"\s*/([0-9]{1,9}(?:\.[0-9]{1,9})?)/ ")
_PART = re.compile(rf"((?:[^\\{TOKEN_BREAK}]|\\.)*+){TOKEN_BREAK}", re.S)
_ESCAPED = re.compile(r"\\([\W_])")
_CLOSING_PUNCTUATION = re.compile(r"[.,;:?!]+(\s|$)")


def escape(text: str) -> str:
    """Return a template that says `text` and nothing else."""
    return re.sub(rf"[\\()\[\]{{}}<>|{TOKEN_BREAK}]|/(?=[0-9.]+/(?: |$))", r"\\\g<0>", text)


def slot_text(name: str, label: str | None = None) -> str:
    parts = [name] if label in (None, name) else [name, label]
    return "{" + ":".join(re.sub(r"[\\{}:]", r"\\\g<0>", part or "") for part in parts) + "}"


def parse(template: str) -> tuple[Node, ...]:
    return _Parser(template).group(opener=None, depth=0)


def _unescape(text: str) -> str:
    return _ESCAPED.sub(r"\1", text) if "\\" in text else text


def _is_blank(nodes: tuple[Node, ...]) -> bool:
    return all(isinstance(node, Literal) and not "".join(node.parts).strip() for node in nodes)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def fault(self, cause: str, at: int) -> InputError:
        excerpt = self.text[max(0, at - 30) : at + 30]
        return InputError(f"{cause} in {excerpt!r}; to mean the character itself, put \\ before it")

    def group(self, opener: int | None, depth: int) -> tuple[Node, ...]:
        """Read the alternatives after the bracket at `opener`, or those of the whole template."""
        if depth > MAX_DEPTH:
            raise InputError(f"brackets are nested more than {MAX_DEPTH} deep")
        closer = "" if opener is None else {"(": ")", "[": "]"}[self.text[opener]]
        options: list[tuple[Node, ...]] = []
        weights: list[float] = []
        while True:
            weight = _WEIGHT.match(self.text, self.at)
            self.at = weight.end() if weight else self.at
            weights.append(float(weight[1]) if weight else 1)
            options.append(self.sequence(depth))
            found = self.text[self.at : self.at + 1]
            self.at += 1
            if found == closer:
                break
            if not found and opener is not None:
                raise self.fault(f"{self.text[opener]} is not closed", opener)
            if found != "|":
                raise self.fault(f"unexpected {found}", self.at)
        if weight and len(options) == 1:
            raise self.fault("a weight needs another alternative, as in (/3/ a|),", weight.start())
        if not all(weights):
            raise InputError("the weight of an alternative must be above 0")
        if all(map(_is_blank, options)):
            raise InputError("the template is empty") if opener is None else self.fault("empty brackets", opener)
        if closer == "]":
            options.append(())
            weights.append(sum(weights))
        return options[0] if len(options) == 1 else (Choice(tuple(options), tuple(weights)),)

    def sequence(self, depth: int) -> tuple[Node, ...]:
        nodes: list[Node] = []
        while True:
            if match := _LITERAL.match(self.text, self.at):
                after_group = bool(nodes) and not isinstance(nodes[-1], Slot)
                parts = _PART.findall(match[0] + TOKEN_BREAK) if TOKEN_BREAK in match[0] else [match[0]]
                clings = after_group and bool(_CLOSING_PUNCTUATION.match(match[0]))
                nodes.append(Literal(tuple(map(_unescape, parts)), clings))
            elif match := _SLOT.match(self.text, self.at):
                name, label = (None if part is None else _unescape(part).strip() for part in match.groups())
                if not name or label == "":
                    raise self.fault("a slot has no name", self.at)
                nodes.append(Slot(name, label and " ".join(label.split())))
            elif match := _RULE.match(self.text, self.at):
                nodes.append(Rule(match[1].strip()))
            elif self.text.startswith(("(", "["), self.at):
                self.at += 1
                nodes += self.group(self.at - 1, depth + 1)
                continue
            elif self.text.startswith(("{", "<"), self.at):
                raise self.fault(f"{self.text[self.at]} is not closed", self.at)
            else:
                return tuple(nodes)
            self.at = match.end()
