"""Rows with a text and spans, or tokens and tags: slotscribe's own, doccano's, Prodigy's, spaCy's and the Hub's."""

from collections.abc import Mapping, Sequence
from typing import Any
from unicodedata import is_normalized

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import whole_characters

from ..tags import is_tag
from ..utterance import Span, Utterance, token_offsets
from .contents import Reading, as_label, as_offset, as_score, as_text, as_value

TEXT_KEYS = ("text", "utterance", "sentence", "content", "data")
TOKEN_KEYS = ("tokens", "words")
TAG_KEYS = ("ner_tags", "tags", "slot_tags", "slot_labels", "slots", "ner", "labels", "label")
SPAN_KEYS = ("spans", "entities", "ents", "labels", "label", "annotations", "slots")


def first(row: Mapping[str, Any], keys: Sequence[str], kind: type = object) -> Any:
    for key in keys:
        if (value := row.get(key)) is not None and isinstance(value, kind):
            return value
    return None


def read_row(row: Any, reading: Reading) -> Utterance | None:
    """Return None for a row that its annotator rejected."""
    if isinstance(row, str):
        row = {"text": row}
    elif isinstance(row, list | tuple) and len(row) == 2 and isinstance(row[0], str):
        row = {**row[1], "text": row[0]} if isinstance(row[1], dict) else {"text": row[0], "spans": row[1]}
    if not isinstance(row, dict):
        raise InputError("expected an object with a text and spans, or with tokens and tags")
    if row.get("answer") in ("reject", "ignore"):
        reading.notes["rows left out as rejected or ignored"] += 1
        return None
    text = first(row, TEXT_KEYS, str)
    tokens = _tokens(first(row, TOKEN_KEYS, list), text)
    intent = as_text(row["intent"], "an intent") if row.get("intent") not in (None, "") else None
    spans, tags = _spans(row), _tags(row, has_tokens=tokens is not None)
    if text is None and tokens is None:
        raise InputError(f"the row has no text and no tokens; its keys are {', '.join(map(str, row))}")
    if tags is not None and tokens is None:
        tokens = text.split()
    if tags and not isinstance(tags[0], str):
        if spans is None:
            raise InputError("the tags are numbers with no names; write them as B-city, or store them as a ClassLabel")
        tags = None
    if (spans is None or text is None) and tags is not None and tokens is not None:
        return Utterance.from_tags(tokens, tags, intent, text and whole_characters(text))
    if text is None:
        if spans:
            raise InputError("the row has spans but no text; offsets must count characters, so add the text or tags")
        text = " ".join(tokens or ())
    kept = None if tokens is None else [word for token in tokens if (word := token.strip())]
    if kept is not None and token_offsets(text, kept) is None:
        reading.notes["rows split anew, as their tokens do not spell their text"] += 1
        kept = tags = None
    utterance = reading.from_spans(text, _located(spans or [], text), intent, kept)
    # A span may cut a token, but where accents stand apart from their letters, the offsets have more likely slipped.
    if (
        tags is not None
        and tags != utterance.ner_tags
        and kept
        and (kept == utterance.tokens or not is_normalized("NFC", text))
    ):
        tagged = Utterance.from_tags(tokens or (), tags, text=text)
        if tagged.ner_tags != utterance.ner_tags:
            raise InputError("the tags and the spans disagree; correct one of them, or remove it")
    return utterance


def _tokens(tokens: list[Any] | None, text: str | None) -> list[str] | None:
    if tokens is None or (not tokens and text):
        return None
    if tokens and isinstance(tokens[0], dict) and all(isinstance(token, dict) for token in tokens):
        if all("text" in token for token in tokens):
            tokens = [token["text"] for token in tokens]
        else:
            tokens = [(text or "")[as_offset(token.get("start")) : as_offset(token.get("end"))] for token in tokens]
    try:
        whole_characters("".join(tokens))
    except TypeError:
        return [token if isinstance(token, str) else as_text(token, "a token") for token in tokens]
    return tokens


def _tags(row: Mapping[str, Any], has_tokens: bool) -> list[Any] | None:
    for key in TAG_KEYS:
        tags = row.get(key)
        if isinstance(tags, str) and key != "label" and tags.strip() and all(map(is_tag, tags.split())):
            return tags.split()
        if isinstance(tags, list) and tags and isinstance(tags[0], str | int):
            if not all(type(tag) is type(tags[0]) for tag in tags):
                raise InputError(f"{key} must be a list of tags")
            # Beside a text alone, a list of words under `label` is more likely to hold classes of the whole text.
            if has_tokens or (isinstance(tags[0], str) and any(map(is_tag, tags))):
                return tags
    return None


def _spans(row: Mapping[str, Any]) -> list[Any] | None:
    found = None
    for key in SPAN_KEYS:
        spans = row.get(key)
        if isinstance(spans, dict) and key in ("spans", "entities", "annotations"):
            spans = _spans_in(spans)
        if isinstance(spans, list) and spans and not isinstance(spans[0], str | int):
            return spans
        if spans == []:
            found = spans
    return found


def _spans_in(holder: dict[str, Any]) -> list[Any]:
    """Read spans stored as columns, as older `datasets` wrote them, or in named groups, as spaCy does."""
    if not all(isinstance(column, list) for column in holder.values()):
        raise InputError("the spans must be a list, each with a start, an end and a label")
    if "start" in holder:
        return [dict(zip(holder, cells, strict=False)) for cells in zip(*holder.values(), strict=False)]
    return [span for group in holder.values() for span in group]


def _located(written: list[Any], text: str) -> list[Span]:
    spans = []
    for span in written:
        if isinstance(span, list | tuple) and len(span) in (3, 4):
            spans.append(Span(as_offset(span[0]), as_offset(span[1]), as_label(span[2])))
        elif not isinstance(span, dict):
            raise InputError(f"a span needs a start, an end and a label; found {str(span)[:60]}")
        elif span.get("answer") not in ("reject", "ignore"):
            spans += read_spans(span, text)
    return spans


def read_spans(span: Mapping[str, Any], text: str) -> list[Span]:
    """Return one span for each label that a JSON object gives its stretch of the text."""
    start, end = first(span, ("start", "start_offset", "begin")), first(span, ("end", "end_offset"))
    labels = first(span, ("label", "entity", "labels", "entity_group", "type", "tag", "slot"))
    if start is None or end is None or labels is None:
        raise InputError(f"a span needs a start, an end and a label; found the keys {', '.join(span)}")
    start, end = as_offset(start), as_offset(end)
    if isinstance(quoted := span.get("text"), str) and _squeezed(text[start:end]) != _squeezed(quoted):
        start, end = _from_utf16(text, start, end, quoted)
    role, value, score = span.get("role"), as_value(span.get("value")), as_score(span.get("score"))
    if "entity" in span and value == text[start:end]:  # Rasa repeats the mention as its value.
        value = None
    return [
        Span(start, end, as_label(f"{label}:{role}" if role else label), value, score)
        for label in (labels if isinstance(labels, list) else [labels])
    ]


def _squeezed(text: str) -> str:
    return "".join(text.replace("\\n", "").split()).casefold()


def _from_utf16(text: str, start: int, end: int, quoted: str) -> tuple[int, int]:
    """Tools written in JavaScript count an emoji as two."""
    units = text.encode("utf-16-le", "surrogatepass")
    first_character, after = (len(units[: 2 * at].decode("utf-16-le", "ignore")) for at in (start, end))
    if _squeezed(text[first_character:after]) != _squeezed(quoted):
        raise InputError(
            f"the span {start}-{end} should hold {quoted[:60]!r}, but the text there is {text[start:end]!r}"
        )
    return first_character, after
