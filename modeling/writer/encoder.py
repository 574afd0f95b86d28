"""From a table's records to the vectors that the decoder attends to."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from .configuration_writer import WriterConfig
from .layout import MAGNITUDES, RANKS, UNKNOWN_VALUE, Column

_VALUE_DROPOUT = 0.05  # so that values never seen have a trained embedding


class Memory(NamedTuple):
    """An encoded batch. Cells are the entities' records laid end to end, padding included."""

    columns: Tensor  # [table, cell, column]
    present: Tensor  # [table, entity, record]
    states: Tensor  # [table, cell, size]
    scored: Tensor  # what the attention compares with the decoder's state
    summed: Tensor  # what it averages
    entities: Tensor  # [table, entity, size]

    def select(self, tables: Tensor) -> Memory:
        # Fields often share a tensor, and one copy of it is read faster than two.
        chosen = {id(field): field[tables] for field in {id(field): field for field in self}.values()}
        return Memory(*(chosen[id(field)] for field in self))


class SetLayer(nn.Module):
    """A pre-norm Transformer layer. On sets of a few dozen, the stock one's fused attention is three times as slow."""

    def __init__(self, config: WriterConfig) -> None:
        super().__init__()
        size, inner = config.encoder_size, config.encoder_feedforward_size
        self.heads = config.encoder_heads
        self.dropout = nn.Dropout(config.encoder_dropout)
        self.norm, self.project, self.merge = nn.LayerNorm(size), nn.Linear(size, 3 * size), nn.Linear(size, size)
        self.feedforward = nn.Sequential(nn.LayerNorm(size), nn.Linear(size, inner), nn.ReLU(), nn.Linear(inner, size))

    def forward(self, members: Tensor, present: Tensor) -> Tensor:
        projected = self.project(self.norm(members)).unflatten(2, (3, self.heads, -1))
        queries, keys, values = projected.permute(2, 0, 3, 1, 4).contiguous()
        scores = (queries * keys.size(3) ** -0.5 @ keys.mT).masked_fill(~present[:, None, None], -torch.inf)
        members = members + self.dropout(self.merge((scores.softmax(3) @ values).transpose(1, 2).flatten(2)))
        return members + self.dropout(self.feedforward(members))


class SetEncoder(nn.Module):
    """A Transformer with no position embeddings, so that order means nothing to it."""

    def __init__(self, config: WriterConfig) -> None:
        super().__init__()
        self.layers = nn.ModuleList(SetLayer(config) for _ in range(config.encoder_layers))
        self.norm = nn.LayerNorm(config.encoder_size)

    def forward(self, members: Tensor, present: Tensor) -> Tensor:
        for layer in self.layers:
            members = layer(members, present)
        return self.norm(members)


class SequenceEncoder(nn.Module):
    """Wiseman's baseline, which reads the records in the order given."""

    def __init__(self, config: WriterConfig) -> None:
        super().__init__()
        size = config.encoder_size
        self.lstm = nn.LSTM(size, size // 2, config.encoder_layers, batch_first=True, bidirectional=True)

    def forward(self, members: Tensor, present: Tensor) -> Tensor:
        lengths = present.sum(1).cpu()
        if members.is_cuda:
            packed = pack_padded_sequence(members, lengths, batch_first=True, enforce_sorted=False)
            return pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]
        # On a CPU, one table at a time is several times faster than a packed batch.
        rows = [self.lstm(row[None, :length])[0][0] for row, length in zip(members, lengths, strict=True)]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True)


class TableEncoder(nn.Module):
    def __init__(self, config: WriterConfig, ranks: bool) -> None:
        """With `ranks`, it also reads where each number stands among its like."""
        super().__init__()
        self.config, self.reads_ranks = config, ranks
        size = config.encoder_size
        self.keys = nn.Embedding(config.num_keys, config.key_size)
        self.values = nn.Embedding(config.num_values, size)
        self.record = nn.Linear(config.key_size + size, size)
        if ranks:
            self.ranks = nn.Embedding(RANKS, size)
            self.sibling_ranks = nn.Embedding(RANKS, size)
            self.magnitudes = nn.Embedding(MAGNITUDES, size)
        self.low = SequenceEncoder(config) if config.encoder == "birnn" else SetEncoder(config)
        if config.encoder == "hierarchical":
            self.entity_token = nn.Embedding(1, size)
            self.high = SetEncoder(config)

    def forward(self, input_ids: Tensor) -> Memory:
        present = input_ids[..., Column.KEY] > 0
        columns = input_ids.flatten(1, 2)
        keys = self.keys(columns[..., Column.KEY])
        records = self.record(torch.cat([keys, self._values(columns)], -1)).relu()
        if self.config.encoder != "hierarchical":
            states = self._encode_flat(records, present.flatten(1))
            totals = (states.unflatten(1, present.shape[1:]) * present[..., None]).sum(2)
            return Memory(columns, present, states, states, states, totals / present.sum(2, keepdim=True).clamp(min=1))
        states, entities = self._encode_levels(records.unflatten(1, present.shape[1:]), present)
        scored = keys if self.config.record_attention == "key" else states
        # The poster's context sums the record embeddings.
        summed = states if self.reads_ranks else records
        return Memory(columns, present, states, scored, summed, entities)

    def _values(self, columns: Tensor) -> Tensor:
        values = columns[..., Column.VALUE]
        if not self.reads_ranks:
            return self.values(values)
        if self.training:
            values = values.masked_fill(torch.rand(values.shape, device=values.device) < _VALUE_DROPOUT, UNKNOWN_VALUE)
        ranks = self.ranks(columns[..., Column.RANK]) + self.sibling_ranks(columns[..., Column.SIBLING_RANK])
        return self.values(values) + ranks + self.magnitudes(columns[..., Column.MAGNITUDE])

    def _encode_levels(self, records: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        members = records.flatten(0, 1)
        token = self.entity_token.weight.to(members.dtype).expand(len(members), 1, -1)
        attended = nn.functional.pad(present.flatten(0, 1), (1, 0), value=True)
        states = self.low(torch.cat([token, members], 1), attended).unflatten(0, present.shape[:2])
        return states[:, :, 1:].flatten(1, 2), self.high(states[:, :, 0], present.any(2))

    def _encode_flat(self, records: Tensor, present: Tensor) -> Tensor:
        # Move the padding between entities to the end, and drop what no table needs of it.
        order = (~present).byte().argsort(dim=1, stable=True)[:, : int(present.sum(1).max())]
        places = order[..., None].expand(-1, -1, records.size(2))
        encoded = self.low(records.gather(1, places), present.gather(1, order))
        return encoded.new_zeros(records.shape).scatter(1, places, encoded)
