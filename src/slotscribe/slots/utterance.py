"""The one utterance type."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

from slotscribe.files.errors import InputError

from .tags import chunks, mention_tags
from .words import split_words


class Span(NamedTuple):
    """A mention. Offsets count characters, end exclusive; `value` is the canonical value behind a synonym."""

    start: int
    end: int
    label: str
    value: str | None = None
    score: float | None = None

    def to_row(self) -> dict[str, Any]:
        row: dict[str, Any] = {"start": self.start, "end": self.end, "label": self.label}
        if self.value is not None:
            row["value"] = self.value
        if self.score is not None:
            row["score"] = self.score
        return row


@dataclass(slots=True)
class Utterance:
    """A text with its slots, both as IOB2 tags and as ordered spans. Only white space lies between its tokens."""

    text: str
    tokens: list[str]
    ner_tags: list[str]
    spans: list[Span]
    intent: str | None = None

    @classmethod
    def from_spans(
        cls, text: str, spans: Iterable[Span] = (), intent: str | None = None, tokens: Sequence[str] | None = None
    ) -> Self:
        """Split `text` into words, or keep `tokens`; either way, a mention's edges become token boundaries.

        Spans lose the white space at their edges, and one inside another of the same label is dropped.
        """
        if not spans and tokens is None:  # Each line of a text file, and twice as fast.
            words = split_words(text)
            return cls(text, words, ["O"] * len(words), [], intent)
        kept = _tidy(text, spans)
        offsets = None if tokens is None else token_offsets(text, tokens)
        if tokens is not None and offsets is None:
            raise InputError("the tokens do not spell the text")
        edges = [0, *(edge for span in kept for edge in span[:2]), len(text)]
        parts = [split_words(text[a:b]) for a, b in pairwise(edges)] if offsets is None else _cut(text, offsets, edges)
        words, tags = parts[0], ["O"] * len(parts[0])
        for span, mention, after in zip(kept, parts[1::2], parts[2::2], strict=True):
            words += mention + after
            tags += mention_tags(span.label, len(mention)) + ["O"] * len(after)
        return cls(text, words, tags, kept, intent)

    @classmethod
    def from_tags(
        cls, tokens: Sequence[str], tags: Sequence[str], intent: str | None = None, text: str | None = None
    ) -> Self:
        """Read tags in any scheme. Unless the tokens spell `text`, the text is the tokens with spaces between."""
        if len(tokens) != len(tags):
            raise InputError(f"{len(tokens)} tokens have {len(tags)} tags")
        found = chunks(tags)
        spaced = " ".join(tokens)
        clean = spaced.split() == list(tokens)
        words = list(tokens) if clean else [token.strip() for token in tokens]
        offsets = None if text is None else token_offsets(text, words)
        if text is None or offsets is None:
            text = spaced
            offsets = token_offsets(text, words) or []
        spans = [Span(offsets[first][0], offsets[after - 1][1], label) for first, after, label in found]
        if not clean:
            spans = [span for span in spans if text[span.start : span.end].strip()]
            return cls.from_spans(text, spans, intent, [word for word in words if word])
        iob2 = ["O"] * len(words)
        for first, after, label in found:
            iob2[first:after] = mention_tags(label, after - first)
        return cls(text, words, iob2, spans, intent)

    def offsets(self) -> list[tuple[int, int]]:
        """Return where each token starts and ends in the text."""
        offsets = token_offsets(self.text, self.tokens)
        if offsets is None:
            raise InputError(f"the tokens do not spell the text {self.text!r}")
        return offsets

    def to_row(self) -> dict[str, Any]:
        spans = [span.to_row() for span in self.spans]
        return {
            "text": self.text,
            "tokens": self.tokens,
            "ner_tags": self.ner_tags,
            "spans": spans,
            "intent": self.intent,
        }


def token_offsets(text: str, tokens: Sequence[str]) -> list[tuple[int, int]] | None:
    """Return each token's start and end, or None unless the tokens spell the text up to white space."""
    offsets, end = [], 0
    for token in tokens:
        start = text.find(token, end)
        if start < 0 or (start > end and not text[end:start].isspace()):
            return None
        end = start + len(token)
        offsets.append((start, end))
    return None if text[end:].strip() else offsets


def _tidy(text: str, spans: Iterable[Span]) -> list[Span]:
    trimmed = []
    for span in spans:
        if not 0 <= span.start < span.end <= len(text):
            raise InputError(f"the span {_name(span)} does not fit the text, which has {len(text)} characters")
        mention = text[span.start : span.end]
        if not (core := mention.strip()):
            raise InputError(f"the span {_name(span)} holds only white space")
        if len(core) < len(mention):
            start = span.start + mention.index(core)
            span = span._replace(start=start, end=start + len(core))
        trimmed.append(span)
    kept: list[Span] = []
    for span in sorted(trimmed, key=lambda span: (span.start, -span.end)):
        if not kept or span.start >= kept[-1].end:
            kept.append(span)
        elif span.label != kept[-1].label or span.end > kept[-1].end:
            raise InputError(f"the spans {_name(kept[-1])} and {_name(span)} overlap; a token can have one label")
    return kept


def _name(span: Span) -> str:
    return f"{span.start}-{span.end} ({span.label})"


def _cut(text: str, offsets: list[tuple[int, int]], edges: list[int]) -> list[list[str]]:
    """Return the tokens between each two edges, cutting those that cross one."""
    parts: list[list[str]] = [[] for _ in edges[1:]]
    part = 0
    for start, end in offsets:
        while start < end:
            while edges[part + 1] <= start:
                part += 1
            stop = min(end, edges[part + 1])
            if token := text[start:stop].strip():
                parts[part].append(token)
            start = stop
    return parts
