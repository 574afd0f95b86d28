"""What a reader returns, and the checks that all readers share."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from types import TracebackType
from typing import Self

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import whole_characters

from ..grammar.grammar import Grammar
from ..utterance import Span, Utterance

logger = logging.getLogger(__name__)


@dataclass
class Contents:
    utterances: Iterable[Utterance] = ()
    grammar: Grammar = field(default_factory=Grammar)
    """Templates and lists that the source holds besides its utterances."""
    files: list[object] = field(default_factory=list)


class Reading:
    """One pass over a file. It adds the current place to errors, and reports at the end what was left out."""

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self.file = file
        self.line: int | Callable[[], int | None] | None = None
        """A function, where finding the line costs too much to do for every row."""
        self.row: int | None = None
        """For sources that have no lines."""
        self.notes: Counter[str] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if isinstance(error, InputError) and error.file is None:
            cause = error.cause if self.row is None else f"row {self.row}: {error.cause}"
            raise InputError(cause, self.file, self.line() if callable(self.line) else self.line) from None
        if error is None:
            for note, count in self.notes.items():
                logger.warning("%s: %s: %d", self.file, note, count)

    def from_spans(
        self, text: str, spans: Sequence[Span], intent: str | None = None, tokens: Sequence[str] | None = None
    ) -> Utterance:
        utterance = Utterance.from_spans(whole_characters(text), spans, intent, tokens)
        if nested := len(spans) - len(utterance.spans):
            self.notes["spans dropped for lying inside another of the same label"] += nested
        return utterance


def as_text(value: object, what: str) -> str:
    """Return a label, an intent or a value, which JSON may hold as a number."""
    if not isinstance(value, str | int | float) or not str(value).strip():
        raise InputError(f"expected {what}, not {str(value)[:60]!r}")
    return whole_characters(str(value))


def as_label(value: object) -> str:
    return " ".join(as_text(value, "a label").split())


def as_value(value: object) -> str | None:
    return as_text(value, "a value") if isinstance(value, str | int | float) and str(value).strip() else None


def as_score(score: object) -> float | None:
    return float(score) if isinstance(score, int | float) and abs(score) < 1e300 else None


def as_offset(value: object) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        return int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise InputError(f"an offset must be a whole number, not {str(value)[:60]!r}")
    return value


def records(value: object, what: str) -> list[dict]:
    """Return a list of JSON objects, which may be left out."""
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise InputError(f"{what} must be a list of objects")
    return value


def record(value: object, what: str) -> dict:
    if value is not None and not isinstance(value, dict):
        raise InputError(f"{what} must be an object")
    return value or {}


def texts(value: object, what: str) -> list[str]:
    if value is not None and not isinstance(value, list):
        raise InputError(f"{what} must be a list")
    return [as_text(item, f"text in {what}") for item in value or [] if item != ""]
