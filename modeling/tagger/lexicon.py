"""From words to the numbers that the network reads."""

import struct
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, chain, groupby
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from .value_lists import LIST_COLUMNS, ValueLists

PAD, UNKNOWN = "[PAD]", "[UNK]"
PIECE_COLUMNS = 8
SPELLING_COLUMNS = 6
INSIDE_PIECE = "inside a piece"
UNSPACED = regex.compile(r"[\p{Line_Break=SA}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー]")
_ROW = struct.Struct(f"={3 + PIECE_COLUMNS + SPELLING_COLUMNS}i")
_CACHED_WORDS = 200_000


def normalise(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word).lower().replace("’", "'")


def word_ids(words: Iterable[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate([PAD, UNKNOWN, *words])}


def entry_key(words: Iterable[str]) -> str:
    """How a value list spells a mention."""
    return normalise(" ".join(words))


@cache
def _kind(character: str) -> str:
    return "A" if character.isupper() else "a" if character.isalpha() else "0" if character.isdigit() else "."


def spelling(word: str) -> tuple[str, ...]:
    key = normalise(word)
    shape = "".join([kind for kind, _ in groupby(map(_kind, word[:24]))])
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
        self._lists = ValueLists(self.lists if spellings else {}, first_feature=len(spellings) + 1)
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
        packed = bytearray().join(map(rows.__getitem__, words))
        table: np.ndarray = np.frombuffer(packed, np.int32).reshape(-1, _ROW.size // 4)
        ends = np.fromiter(accumulate(map(len, sentences)), np.int64, len(sentences))
        inputs = {"input_ids": table[:, 0]}
        if self.pieces is not None:
            inputs["piece_ids"] = pieces = table[:, 3 : 3 + PIECE_COLUMNS]
            if table[:, 2].any():
                edges = np.diff(table[:, 2], prepend=0, append=0) != 0
                edges[ends] = True
                for start, end in zip(*runs(table[:, 2] > 0, edges), strict=True):
                    pieces[start:end] = _pieces_of_run(self.pieces, words[start:end])
                table[pieces[:, 0] < 0, -SPELLING_COLUMNS] = self.spellings.get(INSIDE_PIECE, 0)
        if self.feature_count:
            listed = self._lists.features(table[:, 1], ends, hidden)
            inputs["feature_ids"] = np.concatenate([table[:, -SPELLING_COLUMNS:], listed], axis=1)
        return inputs

    def _describe(self, words: list[str]) -> Iterable[bytes]:
        found: list[list[int]] = [[] for _ in words]
        if self.pieces is not None:
            # The space tells byte-level tokenizers that a word begins.
            spaced = [f" {word[:100]}" for word in words]
            encoding: Any = self.pieces.encode(spaced, is_pretokenized=True, add_special_tokens=False)
            for number, piece in zip(encoding.word_ids, encoding.ids, strict=True):
                found[number].append(piece + 1)
        for word, ids in zip(words, found, strict=True):
            key, pieces = normalise(word), _in_columns(ids)
            features = [self.spellings.get(feature, 0) for feature in spelling(word)]
            unspaced = not word.isascii() and UNSPACED.match(word) is not None
            yield _ROW.pack(self.words.get(key, 1), self._lists.symbols.get(key, 0), unspaced, *pieces, *features)


def runs(marked: NDArray, edges: NDArray) -> tuple[NDArray, NDArray]:
    """Where each marked stretch starts and ends. `edges[i]` says whether one may end just before position i."""
    return (edges[:-1] & marked).nonzero()[0], (edges[1:] & marked).nonzero()[0] + 1


def _pieces_of_run(tokenizer: Tokenizer, words: list[str]) -> list[list[int]]:
    """In scripts without spaces a word is one character, and a piece may cover several: the later ones get -id."""
    owners = [0, *(number for number, word in enumerate(words) for _ in word)]
    found: list[list[int]] = [[] for _ in words]
    encoding = tokenizer.encode(" " + "".join(words), add_special_tokens=False)
    for piece, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
        if end > max(start, 1):
            found[owners[start]].append(piece + 1)
            for number in range(owners[start] + 1, owners[end - 1] + 1):
                found[number].append(-piece - 1)
    return list(map(_in_columns, found))


def _in_columns(ids: list[int]) -> list[int]:
    return (ids + [0] * PIECE_COLUMNS)[:PIECE_COLUMNS]
