"""Rasa's inline annotations: `[Oslo](city)`, `[NYC](city:New York)` and `[Oslo]{"entity": "city", "role": "to"}`."""

import json
import re

from slotscribe.files.errors import InputError

from ..utterance import Span, Utterance
from .contents import as_label, as_text
from .jsonl import one_line

_MENTION = re.compile(r"\[([^\[\]]+)\](?=\(|\{|\[\s*\{)")
_SHORT = re.compile(r"\(([^:()]+)(?::((?:[^()]|\([^()]*\))++))?\)")


def parse(example: str) -> tuple[str, list[Span]]:
    """Return the plain text and its spans. An entity with a role gets the label `entity:role`."""
    text, spans, at = "", [], 0
    while match := _MENTION.search(example, at):
        text += example[at : match.start()]
        entities, at = _entities(example, match)
        for entity in entities:
            if not isinstance(entity, dict) or "entity" not in entity:
                raise InputError(f'the annotation of {match[0]} needs an "entity"')
            label = as_label(entity["entity"]) + (f":{as_label(entity['role'])}" if entity.get("role") else "")
            value = None if entity.get("value") in (None, "") else as_text(entity["value"], "a value")
            spans.append(Span(len(text), len(text) + len(match[1]), label, value))
        text += match[1]
    return text + example[at:], spans


def _entities(example: str, mention: re.Match[str]) -> tuple[list[object], int]:
    if example[mention.end()] == "(":
        if not (short := _SHORT.match(example, mention.end())):
            raise InputError(f"expected (entity) or (entity:value) after {mention[0]}")
        return [{"entity": short[1], "value": (short[2] or "").strip()}], short.end()
    try:
        found, end = json.JSONDecoder().raw_decode(example, mention.end())
    except ValueError, RecursionError:
        raise InputError(f'the annotation of {mention[0]} is not valid JSON; expected {{"entity": "city"}}') from None
    return found if isinstance(found, list) else [found], end


def annotate(utterance: Utterance) -> str:
    """Return the text as one line of markup, as nearly as markup can hold it."""
    marked, at = "", 0
    for span in utterance.spans:
        entity, _, role = span.label.partition(":")
        fields = {"entity": entity, "role": role} if entity and role else {"entity": span.label}
        fields |= {} if span.value is None else {"value": span.value}
        short = len(fields) == 1 and not set(span.label) & set(":()")
        mention = re.sub(r"[\[\]]", " ", utterance.text[span.start : span.end])
        marked += _inert(utterance.text[at : span.start]) + f"[{mention}]"
        marked += f"({span.label})" if short else one_line(fields)
        at = span.end
    marked += _inert(utterance.text[at:])
    return (
        marked if marked.isprintable() else "".join(c if c.isprintable() or c in _JOINERS else " " for c in marked)
    ).strip()


_JOINERS = "\u200c\u200d\u00a0\u202f\u3000"


def _inert(text: str) -> str:
    return re.sub(r"\](?=[({\[])", "] ", text) if "]" in text else text
