"""Two ways from a word's pretrained pieces to its vector: a frozen table, or a whole encoder."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel

from .configuration_tagger import SlotTaggerConfig


class PieceTable(nn.Module):
    """The direction of the sum of a word's rows. Training adds noise to it. Bytes keep a saved model small."""

    table: Tensor

    def __init__(self, config: SlotTaggerConfig) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(config.piece_count, config.piece_size, dtype=torch.int8))
        self.projection = nn.Linear(config.piece_size, config.embedding_size, bias=False)

    def forward(self, piece_ids: Tensor) -> Tensor:
        pieces = piece_ids.flatten(0, 1).long().abs()
        sums = self.table.index_select(0, pieces[:, 0]).float()
        words, columns = pieces[:, 1:].nonzero(as_tuple=True)
        sums.index_add_(0, words, self.table.index_select(0, pieces[words, columns + 1]).float())
        sums *= 0.5 * sums.shape[1] ** 0.5 / sums.norm(dim=1, keepdim=True).clamp(min=1)
        if self.training:
            sums += torch.rand_like(sums) - 0.5
        return self.projection(sums.to(self.projection.weight.dtype)).unflatten(0, piece_ids.shape[:2])


class PieceEncoder(nn.Module):
    """The mean of the encoder's states over a word's pieces. Long input goes through in overlapping windows."""

    def __init__(self, config: SlotTaggerConfig) -> None:
        super().__init__()
        self.encoder = AutoModel.from_config(AutoConfig.for_model(**config.encoder or {}), trust_remote_code=False)
        self.before, self.after = config.encoder_frame or [[], []]
        self.window = config.encoder_window - len(self.before) - len(self.after)

    def forward(self, piece_ids: Tensor) -> Tensor:
        present, used = piece_ids > 0, piece_ids != 0
        sequences = (piece_ids[present].long() - 1).split(present.sum((1, 2)).tolist())
        before, after = (piece_ids.new_tensor(ids, dtype=torch.long) for ids in (self.before, self.after))
        windows, kept, margin = [], [], self.window // 8
        for sequence in sequences:
            done = 0
            while done < len(sequence):
                start = max(done - margin, 0)
                end = min(start + self.window, len(sequence))
                stop = end if end == len(sequence) else end - margin
                windows.append(torch.cat([before, sequence[start:end], after]))
                kept.append((done - start + len(before), stop - start + len(before)))
                done = stop
        sums = torch.zeros(present.shape[0] * present.shape[1], self.encoder.config.hidden_size, device=present.device)
        if windows:
            ids = pad_sequence(windows, batch_first=True, padding_value=-1)
            states = self.encoder(input_ids=ids.clamp(min=0), attention_mask=(ids >= 0).long())[0]
            positions, bounds = torch.arange(ids.shape[1], device=ids.device), ids.new_tensor(kept)
            own = states[(positions >= bounds[:, :1]) & (positions < bounds[:, 1:])]
            # A negative id stands for the piece before it.
            latest = present.flatten().cumsum(0)[used.flatten()] - 1
            sums = sums.index_add(0, used.flatten(0, 1).nonzero()[:, 0], own[latest].float())
        return sums.unflatten(0, present.shape[:2]) / used.sum(2, keepdim=True).clamp(min=1)
