"""A schema's phrases: `(a|b)`, `[optional]`, `<rule>`, `{placeholder}`, and `*stars*` round the words that count."""

from collections.abc import Collection, Mapping, Sequence

from slotscribe.files.errors import InputError
from slotscribe.slots.grammar.syntax import Literal, Node, Rule, Slot, parse, slot_text

NUMBER, WORD, VALUE, NAME = "{number}", "{word}", "{value}", "{name}"
SUBJECT, OBJECT, OTHER, START = "{subject}", "{object}", "{other}", "{start}"
PLACEHOLDERS = (NUMBER, WORD, VALUE, NAME, SUBJECT, OBJECT, OTHER, START)
STAR = "*"
MAX_WORDINGS = 20_000
_MAX_DEPTH = 20


def expand(phrase: str, rules: Mapping[str, str], kinds: Collection[str] | None) -> list[str]:
    """Every string that a phrase allows. Without `kinds` it is an example, whose placeholders are keys."""
    placeholders = {*PLACEHOLDERS, *(f"{{{kind}}}" for kind in kinds or ())}

    def refuse(cause: str) -> InputError:
        return InputError(f"the phrase {phrase!r} {cause}")

    def limit(count: int) -> None:
        if count > MAX_WORDINGS:
            raise refuse(f"allows more than {MAX_WORDINGS:,} wordings; split it")

    def sequence(nodes: Sequence[Node], depth: int) -> list[str]:
        if depth > _MAX_DEPTH:
            raise refuse(f"nests more than {_MAX_DEPTH} deep, or uses a rule that refers to itself")
        heads = [""]
        for node in nodes:
            tails = choices(node, depth)
            limit(len(heads) * len(tails))
            heads = [head + tail for head in heads for tail in tails]
        return heads

    def choices(node: Node, depth: int) -> list[str]:
        match node:
            case Literal(parts):
                return [" ".join(parts)]
            case Slot(name, label) if kinds is None:
                return [slot_text(name, label)]
            case Slot(name):
                if f"{{{name}}}" not in placeholders:
                    raise refuse(f"uses {{{name}}}; the placeholders are {', '.join(sorted(placeholders))}")
                return [f"{{{name}}}"]
            case Rule(name):
                if name not in rules:
                    raise refuse(f"uses <{name}>, which is not under `rules`")
                return sequence(parse(rules[name]), depth + 1)
        found: list[str] = []
        for option in node.options:
            found += sequence(option, depth + 1)
            limit(len(found))
        return found

    texts = sequence(parse(phrase), 0)
    if any(text.count(STAR) not in (0, 2) for text in texts):
        raise refuse("needs its stars in one pair")
    return texts
