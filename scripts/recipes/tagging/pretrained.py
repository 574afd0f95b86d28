"""What the default recipe takes from the Hub: a small model's table of word pieces, or a whole encoder."""

import json
import logging
import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import safe_open
from tokenizers import Tokenizer
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from slotscribe.files.errors import InputError, first_line
from slotscribe.files.hub import model_folder
from slotscribe.modeling.saved_models import quiet_transformers
from slotscribe.modeling.tagger.lexicon import UNSPACED
from slotscribe.slots.words import split_words

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_SIZE = 256
_NEIGHBOURS = 30

logger = logging.getLogger(__name__)


class PieceVectors:
    """A table reduced to its principal components and to bytes. Row i + 1 is the tokenizer's piece i."""

    def __init__(self, name: str, tokenizer: Tokenizer, vectors: torch.Tensor) -> None:
        self.name, self.tokenizer = name, tokenizer
        self._words = _whole_words(tokenizer)
        sample = vectors[list(self._words.values())[:: len(self._words) // 20_000 + 1]]
        mean = sample.mean(0)
        axes = torch.linalg.eigh(sample.T.cov()).eigenvectors[:, -_SIZE:]
        axes *= 127 / ((sample - mean) @ axes).abs().flatten()[::7].quantile(0.9999)
        self.table = functional.pad(((vectors - mean) @ axes).round_().clamp_(-127, 127).to(torch.int8), (0, 0, 1, 0))

    @classmethod
    def suiting(cls, context: Counter[str], words: Iterable[str]) -> PieceVectors:
        """The table for the language of the `context` words. A multilingual one keeps the scripts of `words`."""
        name = _choose(context)
        logger.info("Using the word pieces of %s.", name)
        folder = _download(name, "tokenizer.json", "model.safetensors")
        with safe_open(folder / "model.safetensors", "pt") as weights:
            vectors = weights.get_tensor("embeddings.word_embeddings.weight")
        if name == ENGLISH:
            return cls(name, _tokenizer(folder), vectors)
        tokenizer, rows = _in_scripts(folder, {"LATIN", *map(_script, set("".join(words)))})
        return cls(name, tokenizer, vectors[rows])

    def neighbours(self, words: Sequence[str]) -> dict[str, list[str]]:
        """For each word, the whole words of its script and case whose vectors are nearest."""
        found: dict[str, list[str]] = {}
        for script in {_script(word[0]) for word in words if word[0].isalnum()}:
            candidates = [word for word in self._words if _script(word[0]) == script and _is_one_word(word)]
            rows = functional.normalize(self.table[[self._words[word] + 1 for word in candidates]].float(), dim=1)
            asked = [word for word in words if word[0].isalnum() and _script(word[0]) == script and candidates]
            for first in range(0, len(asked), 512):
                batch = asked[first : first + 512]
                vectors = torch.stack([self._vector(word) for word in batch])
                nearest = (vectors @ rows.T).topk(min(_NEIGHBOURS, len(candidates))).indices.tolist()
                for word, numbers in zip(batch, nearest, strict=True):
                    found[word] = [_cased_like(candidates[number], word) for number in numbers]
        return found

    def _vector(self, word: str) -> torch.Tensor:
        return self.table[1:][self.tokenizer.encode(word, add_special_tokens=False).ids].float().sum(0)


class Encoder(NamedTuple):
    model: Any
    tokenizer: Tokenizer
    settings: dict[str, Any]
    """Its part of the tagger's configuration."""


def load_encoder(name: str | os.PathLike[str]) -> Encoder:
    folder = model_folder(name)
    try:
        with quiet_transformers():
            model = AutoModel.from_pretrained(folder, trust_remote_code=False, use_safetensors=True, dtype="float32")
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            probe = tokenizer("a", return_tensors="pt", return_special_tokens_mask=True)
            states = model(input_ids=probe["input_ids"], attention_mask=torch.ones_like(probe["input_ids"]))[0]
    except Exception as error:  # Each architecture fails in its own way.
        reason = first_line(error)
        raise InputError(f"not a text encoder with a fast tokenizer and safetensors weights: {reason}", name) from error
    ids, own = probe["input_ids"][0].tolist(), (probe["special_tokens_mask"][0] == 0).nonzero()[:, 0].tolist()
    settings = {
        "encoder": {key: value for key, value in model.config.to_dict().items() if key != "_name_or_path"},
        "encoder_frame": [ids[: own[0]], ids[own[-1] + 1 :]],
        # RoBERTa's first two positions are unused.
        "encoder_window": min(getattr(model.config, "max_position_embeddings", 514) - 2, 512),
        "embedding_size": states.shape[-1],
    }
    return Encoder(model, _unlimited(tokenizer.backend_tokenizer), settings)


def _choose(context: Counter[str]) -> str:
    """English text is what the English table has most of the words of."""
    letters: Counter[str] = Counter()
    for word, count in context.items():
        letters[word.lower()] += count * word[0].isalpha()
    enough = 0.75 * letters.total()
    if sum(count for word, count in letters.items() if word.isascii()) < enough:
        return MULTILINGUAL
    known = _tokenizer(_download(ENGLISH, "tokenizer.json")).get_vocab()
    return ENGLISH if sum(count for word, count in letters.items() if word in known) >= enough else MULTILINGUAL


def _download(name: str, *files: str) -> Path:
    try:
        return model_folder(name, files, refresh=False)
    except InputError:
        cause = f"could not download {name}; connect to the network once, or train without it: `encoder='none'`"
        raise InputError(cause) from None


def _tokenizer(folder: Path) -> Tokenizer:
    return _unlimited(Tokenizer.from_file(str(folder / "tokenizer.json")))


def _unlimited(tokenizer: Tokenizer) -> Tokenizer:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _in_scripts(folder: Path, scripts: set[str]) -> tuple[Tokenizer, list[int]]:
    """Leave out the pieces of other scripts, which are most of a multilingual table. Return the kept rows too."""
    stored = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary, scripts = stored["model"]["vocab"], scripts | {""}
    rows = [row for row, (piece, _) in enumerate(vocabulary) if scripts.issuperset(map(_script, piece))]
    stored["model"] |= {"vocab": [vocabulary[row] for row in rows], "unk_id": rows.index(stored["model"]["unk_id"])}
    stored |= {"added_tokens": [], "post_processor": None}
    return _unlimited(Tokenizer.from_str(json.dumps(stored))), rows


@cache
def _script(character: str) -> str:
    """Digits, marks and punctuation have the script ""."""
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""


def _whole_words(tokenizer: Tokenizer) -> dict[str, int]:
    pieces = sorted(tokenizer.get_vocab().items(), key=lambda item: item[1])
    if type(tokenizer.model).__name__ == "Unigram":
        pieces = [(piece.lstrip("▁"), row) for piece, row in pieces if piece[0] == "▁" or UNSPACED.match(piece)]
    return {word: row for word, row in pieces if word and all(unicodedata.category(c)[0] in "LMN" for c in word)}


def _is_one_word(text: str) -> bool:
    return text.isascii() or len(split_words(text)) == 1


def _cased_like(word: str, model: str) -> str:
    return word.upper() if model.isupper() and len(model) > 1 else word.title() if model[0].isupper() else word.lower()
