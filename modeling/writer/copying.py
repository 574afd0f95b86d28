"""The two ways from the decoder's output and attention to the next token and the cell that it copies."""

import torch
from torch import Tensor, nn

from .configuration_writer import WriterConfig
from .encoder import Memory
from .layout import MAX_RECORDS, UNK, Column, Trait

_TINY = 1e-20


def _totals(weights: Tensor, groups: Tensor, count: int) -> Tensor:
    """Sum the attention [table, step, cell] within the groups [table, cell] that the cells belong to."""
    return weights.new_zeros(*weights.shape[:2], count).scatter_add(2, groups[:, None].expand_as(weights), weights)


def _pick(values: Tensor, index: Tensor) -> Tensor:
    return values.gather(2, index.clamp(min=0)[..., None])[..., 0]


class GateCopy(nn.Module):
    """The paper's way: a gate mixes the words' distribution with the attention on the cells that hold each word."""

    def __init__(self, config: WriterConfig) -> None:
        super().__init__()
        self.words = nn.Linear(config.embedding_size, config.vocab_size)
        self.gate = nn.Linear(config.embedding_size, 1)

    def likelihood(
        self, output: Tensor, weights: Tensor, memory: Memory, embeddings: Tensor, tokens: Tensor, cells: Tensor
    ) -> Tensor:
        gate = self.gate(output)[..., 0].float().sigmoid()
        written = _pick(self.words(output).log_softmax(2), tokens).float().exp()
        twins = memory.columns[..., Column.TWIN]
        copied = (weights * (twins[:, None] == twins.gather(1, cells.clamp(min=0))[..., None])).sum(2) * (cells >= 0)
        only_copied = (cells >= 0) & (tokens == UNK)
        return (gate * copied + (1 - gate) * written * ~only_copied + _TINY).log()

    def forward(self, output: Tensor, weights: Tensor, memory: Memory, embeddings: Tensor) -> Tensor:
        """Log-probabilities of the vocabulary, then of each value outside it, at the first cell that holds it."""
        gate = self.gate(output).float().sigmoid()
        tokens, twins = memory.columns[..., Column.MATCH], memory.columns[..., Column.TWIN]
        first = twins // MAX_RECORDS * memory.present.size(2) + twins % MAX_RECORDS
        size = self.words.out_features
        copied = _totals(weights, torch.where(tokens == UNK, size + first, tokens), size + weights.size(2))
        written = nn.functional.pad(self.words(output).softmax(2, dtype=torch.float32), (0, weights.size(2)))
        return (gate * copied + (1 - gate) * written + _TINY).log()


class TypedCopy(nn.Module):
    """One softmax over words and (copy token, cell) pairs, in which a pair weighs exp(logit) * attention(cell).

    A copy token can take only cells of its key, so the decoder knows what a number is when it picks the noun.
    """

    token_traits: Tensor
    phrases: Tensor

    def __init__(self, config: WriterConfig) -> None:
        super().__init__()
        self.num_keys, self.num_matches = config.num_keys, config.num_matches
        self.bias = nn.Parameter(torch.zeros(config.vocab_size))
        self.register_buffer("token_traits", torch.zeros(config.vocab_size, len(Trait), dtype=torch.int32))
        self.register_buffer("phrases", torch.zeros(config.num_phrases, config.phrase_length, dtype=torch.int32))

    def reset_parameters(self) -> None:
        nn.init.zeros_(self.bias)

    def likelihood(
        self, output: Tensor, weights: Tensor, memory: Memory, embeddings: Tensor, tokens: Tensor, cells: Tensor
    ) -> Tensor:
        log_probabilities, mass = self._distribution(output, weights, memory, embeddings, slice(None))
        pointed = (_pick(weights, cells) + _TINY).log() - _pick(mass, tokens - len(embeddings) + mass.size(2))
        return _pick(log_probabilities, tokens) + pointed * (cells >= 0)

    def forward(
        self, output: Tensor, weights: Tensor, memory: Memory, embeddings: Tensor, among: Tensor | slice = slice(None)
    ) -> Tensor:
        """Log-probabilities of the tokens `among`, whichever cell they copy."""
        return self._distribution(output, weights, memory, embeddings, among)[0].float()

    def _distribution(
        self, output: Tensor, weights: Tensor, memory: Memory, embeddings: Tensor, among: Tensor | slice
    ) -> tuple[Tensor, Tensor]:
        """The tokens' log-probabilities, and the log of the attention on the cells of each copy token."""
        traits = self.token_traits[among]
        keys, matches = traits[traits[:, Trait.KEY] > 0][:, [Trait.KEY, Trait.MATCH]].long().T
        by_key = _totals(weights, memory.columns[..., Column.KEY], self.num_keys)
        by_match = _totals(weights, memory.columns[..., Column.MATCH], self.num_matches)
        groups = torch.where(matches > 0, self.num_keys + matches, keys).expand(*weights.shape[:2], -1)
        mass = (torch.cat([by_key, by_match], 2) + _TINY).log().gather(2, groups)
        logits = nn.functional.linear(output, embeddings[among], self.bias[among])
        # The copy tokens end the vocabulary.
        return (logits + nn.functional.pad(mass.to(logits), (len(traits) - len(keys), 0))).log_softmax(2), mass
