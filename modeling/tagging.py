"""Tagging text with a trained model, many sentences at a time."""

import os
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Self

import numpy as np
import regex
import torch
from numpy.typing import NDArray

from slotscribe.files.errors import InputError
from slotscribe.slots.tags import parse_tag
from slotscribe.slots.utterance import Span, Utterance
from slotscribe.slots.words import WORD_PATTERN, split_words

from .saved_models import load_model
from .tagger import SlotTaggerForTokenClassification, SlotTaggerTokenizer
from .tagger.lexicon import entry_key, runs

MAX_WORDS = 100_000
_CHUNK_CHARACTERS = 500_000
_BATCH_WORDS = 4096
_BETWEEN_TOKENS = "\x1f\x1e"  # White space to the splitter, and in no token.

type Chunk = list[tuple[str, str]]
"""Texts, each with its own tokens if it has any. They are joined, which is much faster to send to another process."""

_Mention = tuple[int, int, str, str | None, float]
"""The first word, the word after the last, the label, the canonical value and the confidence."""


class Tagger:
    """A model with its tokenizer. Call it on one text, or give `tag` many."""

    def __init__(self, model: SlotTaggerForTokenClassification, tokenizer: SlotTaggerTokenizer) -> None:
        self.model, self.tokenizer = model, tokenizer
        pattern = tokenizer.word_pattern
        self._split = split_words if pattern == WORD_PATTERN else regex.compile(pattern).findall
        positions, self._labels = zip(*map(parse_tag, model.config.tags), strict=True)
        self._label_ids = np.array([self._labels.index(label) + 1 if label else 0 for label in self._labels])
        listed = {label: values for label, values in tokenizer.lexicon.lists.items() if any(values.values())}
        self._values = [listed.get(label) for label in self._labels]
        self._opens, self._closes = (np.array([p in kinds for p in positions]) for kinds in ("BS", "ES"))

    @classmethod
    def load(cls, model: str | os.PathLike[str]) -> Self:
        """Open a folder or a Hub id."""
        network, tokenizer = load_model(model, SlotTaggerForTokenClassification, SlotTaggerTokenizer)
        return cls(network.cuda() if torch.cuda.is_available() else network, tokenizer)

    def __call__(self, text: str | Utterance) -> Utterance:
        return next(self.tag([text]))

    def tag(self, texts: Iterable[str | Utterance]) -> Iterator[Utterance]:
        """Yield the results in order, in constant memory. An utterance keeps its tokens and loses its labels."""
        for chunk in in_chunks([texts] if isinstance(texts, str) else texts):
            yield from self.tag_chunk(chunk)

    def tag_chunk(self, chunk: Chunk) -> Iterator[Utterance]:
        sentences = [self._split(tokens or text) for text, tokens in chunk]
        lengths = np.fromiter(map(len, sentences), np.int64, len(sentences))
        if lengths.max() > MAX_WORDS:
            opening = " ".join(sentences[lengths.argmax()][:5])
            raise InputError(f"the utterance that begins {opening!r} has over {MAX_WORDS:,} words; split it")
        starts = lengths.cumsum() - lengths
        tags, confidences, intent_ids = self._predict(sentences, starts, lengths)
        intents = [*(self.model.config.intents or ()), None]
        found = self._mentions(sentences, tags, confidences, starts)
        for (text, own), words, mentions, intent in zip(chunk, sentences, found, intent_ids.tolist(), strict=True):
            if not own or own == _BETWEEN_TOKENS.join(words):
                yield _utterance(text, words, mentions, intents[intent])
            else:
                tokens = own.split(_BETWEEN_TOKENS)
                yield _utterance(text, tokens, self._on_tokens(mentions, tokens), intents[intent])

    @torch.inference_mode()
    def _predict(self, sentences: Sequence[list[str]], starts: NDArray, lengths: NDArray) -> tuple[NDArray, ...]:
        """Batches hold sentences of one length, since padding is the slow way through an RNN."""
        inputs = self.tokenizer.lexicon.encode(sentences)
        tags, confidences = np.zeros(lengths.sum(), np.int64), np.zeros(lengths.sum())
        intents = np.full(len(sentences), -1)
        device = self.model.classifier.weight.device
        for length in set(lengths.tolist()) - {0}:
            rows, size = (lengths == length).nonzero()[0], max(_BATCH_WORDS // length, 1)
            for batch in (rows[first : first + size] for first in range(0, len(rows), size)):
                places = starts[batch, None] + np.arange(length)
                tensors = {name: torch.from_numpy(values[places]).to(device) for name, values in inputs.items()}
                scores, intent_scores = self.model.score(**tensors)
                path, probabilities = self.model.decode(scores)
                tags[places] = path.cpu().numpy()
                confidences[places] = probabilities.gather(2, path[..., None])[..., 0].cpu().numpy()
                if intent_scores is not None:
                    intents[batch] = intent_scores.argmax(1).cpu().numpy()
        return tags, confidences, intents

    def _mentions(
        self, sentences: list[list[str]], tags: NDArray, confidences: NDArray, starts: NDArray
    ) -> list[list[_Mention]]:
        label_ids = self._label_ids[tags]
        edges = np.ones(len(tags) + 1, dtype=bool)
        edges[1:-1] = (label_ids[1:] != label_ids[:-1]) | self._opens[tags[1:]] | self._closes[tags[:-1]]
        edges[starts] = True
        firsts, afters = runs(label_ids > 0, edges)
        totals = np.concatenate([[0], confidences.cumsum()])
        scores = ((totals[afters] - totals[firsts]) / (afters - firsts)).round(4)
        rows = starts.searchsorted(firsts, side="right") - 1
        columns = rows, firsts - starts[rows], afters - starts[rows], tags[firsts], scores
        found: list[list[_Mention]] = [[] for _ in sentences]
        for row, first, after, tag, score in zip(*(column.tolist() for column in columns), strict=True):
            values = self._values[tag]
            value = values.get(entry_key(sentences[row][first:after])) if values else None
            found[row].append((first, after, self._labels[tag], value, score))
        return found

    def _on_tokens(self, mentions: list[_Mention], tokens: list[str]) -> list[_Mention]:
        """A corpus's token may be several words, like "l'Italie". It takes the label of its longest one."""
        parts = [self._split(token) for token in tokens]
        starts = accumulate(map(len, parts), initial=0)
        heads = [start + part.index(max(part, key=len)) for start, part in zip(starts, parts, strict=False)]
        moved = [(bisect_left(heads, found[0]), bisect_left(heads, found[1]), *found[2:]) for found in mentions]
        return [found for found in moved if found[0] < found[1]]


def in_chunks(texts: Iterable[str | Utterance]) -> Iterator[Chunk]:
    chunk: Chunk = []
    size = 0
    for text in texts:
        chunk.append((text, "") if isinstance(text, str) else (text.text, _BETWEEN_TOKENS.join(text.tokens)))
        size += len(chunk[-1][0]) + 1
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _utterance(text: str, tokens: list[str], mentions: list[_Mention], intent: str | None) -> Utterance:
    tags, spans, done, end = ["O"] * len(tokens), [], 0, 0
    for first, after, label, value, score in mentions:
        for token in tokens[done : first + 1]:
            end = text.find(token, end) + len(token)
        start = end - len(tokens[first])
        tags[first], done = "B-" + label, after
        for number in range(first + 1, after):
            end = text.find(tokens[number], end) + len(tokens[number])
            tags[number] = "I-" + label
        spans.append(Span(start, end, label, value, score))
    return Utterance(text, tokens, tags, spans, intent)
