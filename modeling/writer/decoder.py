"""The LSTM that writes, and its attention over entities and their records."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .configuration_writer import WriterConfig
from .encoder import Memory

STATUS_BITS = 8
_NEVER = -1e4  # not -inf, which would make a softmax over a padding entity undefined


class Context(NamedTuple):
    """What typed copying knows of the text before each step."""

    unsupported: Tensor  # [table, step]: the sentence may go beyond the table
    statuses: Tensor  # [table, step, entity]: the bits of `Discourse.statuses`
    used: Tensor  # [table, step, cell]

    def at(self, step: int) -> Context:
        return Context(*(field[:, step : step + 1] for field in self))


class Attention(nn.Module):
    """Equations 1 and 2 of the poster: weigh the entities, then the records within each."""

    def __init__(self, config: WriterConfig, history: bool) -> None:
        super().__init__()
        self.hierarchical = config.encoder == "hierarchical"
        by_key = self.hierarchical and config.record_attention == "key"
        size = config.encoder_size
        self.record_query = nn.Linear(config.hidden_size, config.key_size if by_key else size, bias=False)
        if self.hierarchical:
            self.entity_query = nn.Linear(config.hidden_size, size, bias=False)
        if history:
            self.history_query = nn.Linear(config.hidden_size, STATUS_BITS + 1)
        self.size = 2 * size + STATUS_BITS if history else size

    def forward(self, hidden: Tensor, memory: Memory, context: Context | None) -> tuple[Tensor, Tensor]:
        """Return what each step reads, and its weight on each cell."""
        by_entity = _NEVER * ~memory.present.any(2)[:, None]
        if self.hierarchical:
            by_entity = by_entity + self.entity_query(hidden) @ memory.entities.mT
        padding = (_NEVER * ~memory.present).flatten(1)[:, None]
        by_cell = torch.baddbmm(padding, self.record_query(hidden), memory.scored.mT)
        if context is not None:
            history = self.history_query(hidden)
            codes, places = (torch.arange(count, device=hidden.device) for count in (1 << STATUS_BITS, STATUS_BITS))
            bits, statuses = (codes[:, None] >> places & 1).to(history), context.statuses.long()
            by_entity = by_entity + (history[..., 1:] @ bits.T).gather(2, statuses)
            by_cell = by_cell.addcmul(history[..., :1], context.used.to(history))
        by_cell = by_cell.unflatten(2, memory.present.shape[1:])
        if self.hierarchical:
            entity_weights = by_entity.softmax(2)
            weights = (entity_weights[..., None] * by_cell.softmax(3, dtype=torch.float32)).flatten(2)
        else:
            weights = (by_cell + by_entity[..., None]).flatten(2).softmax(2)
            entity_weights = weights.view_as(by_cell).sum(3)
        read = weights @ memory.summed
        if context is not None:
            status = (
                entity_weights.new_zeros(*hidden.shape[:2], len(bits)).scatter_add(2, statuses, entity_weights) @ bits
            )
            read = torch.cat([read, entity_weights @ memory.entities, status.to(read)], 2)
        return read, weights


class Decoder(nn.Module):
    """With `history`, each step takes a `Context`."""

    def __init__(self, config: WriterConfig, history: bool) -> None:
        super().__init__()
        self.config = config
        words, hidden, layers = config.embedding_size, config.hidden_size, config.decoder_layers
        self.tokens = nn.Embedding(config.vocab_size, words)
        if history:
            self.copied = nn.Linear(2 * config.encoder_size, words)
            self.support = nn.Embedding(2, words)
        self.bridge = nn.Identity() if config.encoder_size == hidden else nn.Linear(config.encoder_size, hidden)
        self.fed_size = words if config.input_feeding else 0
        between = config.dropout if layers > 1 else 0.0
        self.lstm = nn.LSTM(words + self.fed_size, hidden, layers, batch_first=True, dropout=between)
        self.attention = Attention(config, history)
        self.output = nn.Linear(self.attention.size + hidden, words, bias=False)
        self.dropout = nn.Dropout(config.dropout)

    def embed(self, tokens: Tensor, cells: Tensor, memory: Memory, context: Context | None) -> Tensor:
        """The inputs that follow `tokens`, each of which copied one of `cells`, or -1."""
        inputs = self.tokens(tokens)
        if context is None:
            return inputs
        table, cell = torch.arange(len(cells), device=cells.device)[:, None], cells.clamp(min=0)
        source = torch.cat([memory.states[table, cell], memory.entities[table, cell // memory.present.size(2)]], 2)
        copied = self.copied(source) * (cells >= 0)[..., None]
        return self.dropout(inputs + copied) + self.support(context.unsupported.long())

    def start(self, memory: Memory) -> list[Tensor]:
        """Each layer's hidden and cell state, from the mean entity vector, then the output that is fed back."""
        real = memory.present.any(2, keepdim=True)
        mean = self.bridge((memory.entities * real).sum(1) / real.sum(1))[:, None]
        return [mean] * (2 * self.config.decoder_layers) + [mean.new_zeros(len(mean), 1, self.fed_size)]

    def forward(self, inputs: Tensor, memory: Memory, context: Context | None) -> tuple[Tensor, Tensor]:
        """Read whole texts, and return the output and the attention at each step."""
        state = self.start(memory)
        if not self.config.input_feeding:
            first = torch.stack([layer[:, 0] for layer in state[:-1:2]]).to(inputs)
            return self._attend(self.lstm(inputs, (first, first))[0], memory, context)
        outputs, weights = [], []
        for index, one in enumerate(inputs.split(1, dim=1)):
            output, weight, state = self.step(one, state, memory, context and context.at(index))
            outputs.append(output)
            weights.append(weight)
        return torch.cat(outputs, 1), torch.cat(weights, 1)

    def step(
        self, inputs: Tensor, state: list[Tensor], memory: Memory, context: Context | None
    ) -> tuple[Tensor, Tensor, list[Tensor]]:
        """Advance by one token. The second axis holds a table's hypotheses."""
        below, after = torch.cat([inputs, state[-1]], 2), []
        for layer, weights in enumerate(self.lstm.all_weights):
            before = [part.flatten(0, 1) for part in state[2 * layer : 2 * layer + 2]]
            below = (self.dropout(below) if layer else below).flatten(0, 1)
            after += [part.unflatten(0, inputs.shape[:2]) for part in torch.lstm_cell(below, before, *weights)]
            below = after[-2]
        output, attention = self._attend(below, memory, context)
        return output, attention, [*after, output[..., : self.fed_size]]

    def _attend(self, hidden: Tensor, memory: Memory, context: Context | None) -> tuple[Tensor, Tensor]:
        read, weights = self.attention(hidden, memory, context)
        return self.dropout(self.output(torch.cat([read, hidden.to(read)], 2)).tanh()), weights
