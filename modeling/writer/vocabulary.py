"""Everything that a writer knows by name: words, copy tokens, keys and values."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

from .layout import UNK, UNKNOWN_VALUE
from .patterns import Patterns


class Copy(NamedTuple):
    """A token that copies a cell of `key`: any value in one of its `forms`, or one `value` in the given `spelling`."""

    key: str
    role: int
    spaced: bool
    value: str = ""
    spelling: str = ""
    form: str = ""


@dataclass
class Vocabulary:
    schema: dict[str, Any]
    typed: bool
    ordered: bool  # the encoder reads records in the order given
    words: list[str]  # the special tokens first; a word starts with a space if one precedes it in the text
    copies: list[Copy]  # their ids follow the words'
    keys: list[str]
    values: list[str]
    magnitudes: dict[str, list[float]]  # of each numeric key, the quantiles that part its values
    words_per_token: float = 1.0
    patterns: Patterns | None = None
    bare_cells: bool = True  # its schema's rules read bare numbers alone; so it is if the folder does not say

    def __post_init__(self) -> None:
        self.copies = [Copy(*copy) for copy in self.copies]

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Vocabulary:
        patterns = stored.pop("patterns", None)
        return cls(**stored, patterns=patterns and Patterns.read(patterns))

    def stored(self) -> dict[str, Any]:
        plain = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "patterns"}
        return plain | {"patterns": self.patterns.stored()} if self.patterns else plain

    def __len__(self) -> int:
        return len(self.words) + len(self.copies)

    @cached_property
    def token_ids(self) -> dict[str | Copy, int]:
        return {token: index for index, token in enumerate([*self.words, *self.copies])}  # type: ignore[misc]

    @cached_property
    def key_ids(self) -> dict[str, int]:
        return {key: index for index, key in enumerate(self.keys, 1)}

    @cached_property
    def value_ids(self) -> dict[str, int]:
        return {value: index for index, value in enumerate(self.values, UNKNOWN_VALUE + 1)}

    @cached_property
    def match_ids(self) -> dict[tuple[str, str], int]:
        spelled = dict.fromkeys((copy.key, copy.value) for copy in self.copies if copy.spelling)
        return {record: index for index, record in enumerate(spelled, 1)}

    def match(self, key: str, value: str) -> int:
        """A cell's entry in `Column.MATCH`."""
        return self.match_ids.get((key, value), 0) if self.typed else self.token_ids.get(" " + value, UNK)

    def sizes(self) -> dict[str, Any]:
        """The settings of `WriterConfig` that follow from the vocabulary."""
        return {
            "vocab_size": len(self),
            "num_keys": len(self.keys) + 1,
            "num_values": len(self.values) + UNKNOWN_VALUE + 1,
            "num_matches": len(self.match_ids) + 1,
            "patterns": self.patterns is not None,
        }
