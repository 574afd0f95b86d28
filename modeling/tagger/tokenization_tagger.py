"""A fast tokenizer with one position a word, which adds each word's pieces and features."""

import json
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import regex
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from transformers import BatchEncoding, TokenizersBackend

from .lexicon import PAD, UNKNOWN, Lexicon


class SlotTaggerTokenizer(TokenizersBackend):
    vocab_files_names: ClassVar = {"tokenizer_file": "tokenizer.json", "lexicon_file": "lexicon.json"}

    def __init__(
        self, word_pattern: str, lexicon: Lexicon | None = None, lexicon_file: str | None = None, **kwargs: Any
    ) -> None:
        super().__init__(word_pattern=word_pattern, **kwargs)
        self.word_pattern = word_pattern
        if lexicon is None:
            if lexicon_file is None:
                raise ValueError("lexicon.json is missing")
            stored = json.loads(Path(lexicon_file).read_bytes())
            pieces = stored["pieces"] and Tokenizer.from_str(stored["pieces"])
            lexicon = Lexicon(self.get_vocab(), stored["spellings"], stored["lists"], pieces)
        self.lexicon = lexicon
        self.model_input_names = ["input_ids", "attention_mask", *lexicon.columns]

    @classmethod
    def convert_to_native_format(cls, trust_remote_code: bool = False, **kwargs: Any) -> dict[str, Any]:
        """Have `tokenizer.json` loaded as it is, where the base class would rebuild it from its vocabulary."""
        return kwargs

    @classmethod
    def from_lexicon(cls, lexicon: Lexicon, word_pattern: str) -> Self:
        """`word_pattern` matches one word, in the syntax of the `regex` module."""
        # With no continuing pieces this looks up whole words; the stock pipeline guesses word ends for `WordLevel`.
        backend = Tokenizer(models.WordPiece(lexicon.words, unk_token=UNKNOWN))
        backend.normalizer = normalizers.Lowercase()
        backend.pre_tokenizer = pre_tokenizers.Split(Regex(_oniguruma(word_pattern)), "removed", invert=True)
        return cls(word_pattern, lexicon, tokenizer_object=backend, pad_token=PAD, unk_token=UNKNOWN,
                   split_special_tokens=True)  # fmt: skip

    def _encode_plus(
        self, text: Any, text_pair: Any = None, return_tensors: Any = None, **kwargs: Any
    ) -> BatchEncoding:
        if text_pair is not None:
            raise ValueError("the tagger reads single texts, not pairs; to pass words, set is_split_into_words=True")
        split = kwargs.get("is_split_into_words")
        batched = not isinstance(text, str) and not (split and (not text or isinstance(text[0], str)))
        texts = text if batched else [text]
        batch = super()._encode_plus(texts, **kwargs)
        sentences = []
        for number, found in zip(
            batch.get("overflow_to_sample_mapping", range(len(texts))), batch.encodings, strict=True
        ):
            places = zip(found.word_ids, found.offsets, strict=True)
            source = texts[number]
            sentences.append([(source[word] if split else source)[a:b] for word, (a, b) in places if word is not None])
        masks = [found.attention_mask for found in batch.encodings]
        batch.update(self._features(sentences, masks))
        if batched or return_tensors is not None or kwargs.get("return_overflowing_tokens"):
            return batch.convert_to_tensors(return_tensors)
        return BatchEncoding({name: rows[0] for name, rows in batch.items()}, batch.encodings)

    def _features(self, sentences: list[list[str]], masks: list[list[int]]) -> dict[str, list[Any]]:
        present = np.array([flag for mask in masks for flag in mask], dtype=bool)
        ends = np.cumsum([len(mask) for mask in masks[:-1]], dtype=int)
        features = {}
        for name, values in self.lexicon.encode(sentences).items():
            padded = np.zeros((len(present), *values.shape[1:]), dtype=int)
            padded[present] = values
            features[name] = [rows.tolist() for rows in np.split(padded, ends)]
        return features

    def _pad(self, encoded_inputs: Any, **kwargs: Any) -> dict[str, Any]:
        padded = super()._pad(encoded_inputs, **kwargs)
        for name, columns in self.lexicon.columns.items():
            if name in padded:
                padded[name] = padded[name] + [[0] * columns] * (len(padded["input_ids"]) - len(padded[name]))
        return padded

    def _save_pretrained(
        self, save_directory: str, file_names: tuple[str, ...], filename_prefix: str | None = None, **kwargs: Any
    ) -> tuple[str, ...]:
        lexicon = self.lexicon
        pieces = lexicon.pieces and lexicon.pieces.to_str()
        stored = {"spellings": list(lexicon.spellings), "lists": lexicon.lists, "pieces": pieces}
        path = Path(save_directory, f"{filename_prefix}-lexicon.json" if filename_prefix else "lexicon.json")
        path.write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")
        names = (*file_names, str(path))
        return super()._save_pretrained(save_directory, names, filename_prefix=filename_prefix, **kwargs)


def _oniguruma(pattern: str) -> str:
    """The same pattern in the syntax of the `tokenizers` library."""
    unknown_property = r"\p{GCB=Prepend}"
    members = "".join(regex.findall(unknown_property, "".join(map(chr, range(0x20000)))))
    return pattern.removeprefix("(?V1)").replace("]--[", "]&&[^").replace(unknown_property, members)
