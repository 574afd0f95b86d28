"""From words to the numbers that the network reads."""

import struct
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, groupby

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from .value_lists import LIST_COLUMNS, ValueLists

PAD, UNKNOWN = "[PAD]", "[UNK]"
PIECE_COLUMNS = 8
SPELLING_COLUMNS = 6
_ROW = struct.Struct(f"={2 + PIECE_COLUMNS + SPELLING_COLUMNS}i")
_CACHED_WORDS = 100_000


def normalise(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word).lower().replace("’", "'")


def entry_key(words: Iterable[str]) -> str:
    """How a value list spells a mention."""
    return normalise(" ".join(words))


def spelling(word: str) -> tuple[str, ...]:
    key = normalise(word)
    kinds = ("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else "." for c in word[:24])
    shape = "".join(kind for kind, _ in groupby(kinds))
    return f"shape {shape}", f"size {shape[-1]}{min(len(key), 5)}", f"< {key[:2]}", f"<< {key[:3]}", \
        f"> {key[-2:]}", f">> {key[-3:]}"  # fmt: skip


class Lexicon:
    """Id 0 means "nothing" in every column, so piece ids are one higher than the piece tokenizer's own."""

    def __init__(
        self,
        words: dict[str, int],
        spellings: Sequence[str] = (),
        lists: dict[str, dict[str, str | None]] | None = None,
        pieces: Tokenizer | None = None,
    ) -> None:
        self.words, self.lists, self.pieces = words, lists or {}, pieces
        self.spellings = {feature: number for number, feature in enumerate(spellings, 1)}
        self._lists = ValueLists(self.lists, first_feature=len(spellings) + 1)
        self.feature_count = len(spellings) + 1 + self._lists.feature_count if spellings else 0
        self.columns = {} if pieces is None else {"piece_ids": PIECE_COLUMNS}
        self.columns |= {"feature_ids": SPELLING_COLUMNS + LIST_COLUMNS} if spellings else {}
        self._rows: dict[str, bytes] = {}

    def encode(self, sentences: Sequence[Sequence[str]], hidden: NDArray | None = None) -> dict[str, NDArray]:
        """The model's inputs for the words of all sentences, end to end."""
        words = list(chain.from_iterable(sentences))
        rows = self._rows
        if len(rows) > _CACHED_WORDS:
            rows = self._rows = {}
        if new := list(set(words).difference(rows)):
            rows.update(zip(new, self._describe(new), strict=True))
        table = np.frombuffer(bytearray().join(map(rows.__getitem__, words)), np.int32).reshape(-1, _ROW.size // 4)
        inputs = {"input_ids": table[:, 0]}
        if self.pieces is not None:
            inputs["piece_ids"] = table[:, 2 : 2 + PIECE_COLUMNS]
        if self.feature_count:
            ends = np.fromiter(accumulate(map(len, sentences)), np.int64, len(sentences))
            listed = self._lists.features(table[:, 1], ends, hidden)
            inputs["feature_ids"] = np.concatenate([table[:, -SPELLING_COLUMNS:], listed], axis=1)
        return inputs

    def _describe(self, words: list[str]) -> Iterable[bytes]:
        for word in words:
            key = normalise(word)
            pieces = [0] * PIECE_COLUMNS
            if self.pieces is not None:
                # The space tells byte-level tokenizers that a word begins.
                ids = self.pieces.encode(f" {word[:100]}", add_special_tokens=False).ids[:PIECE_COLUMNS]
                pieces[: len(ids)] = [piece + 1 for piece in ids]
            features = [self.spellings.get(feature, 0) for feature in spelling(word)]
            yield _ROW.pack(self.words.get(key, 1), self._lists.symbols.get(key, 0), *pieces, *features)
