"""The hierarchical table-to-text model of Rebuffel et al. (2020), and the settings that make it faithful and cheap."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import torch
from torch import Tensor, nn
from transformers import GenerationMixin, PreTrainedModel
from transformers.utils import ModelOutput

from .configuration_writer import WriterConfig
from .generation import write
from .layout import IGNORED, PAD, START, unpack
from .search import Demands, Settings
from .strategies import COPYING
from .truths import Truths


@dataclass
class WriterOutput(ModelOutput):
    loss: Tensor | None = None
    log_likelihoods: Tensor | None = None  # [table, step], 0 at padding
    attentions: Tensor | None = None  # [table, step, entity, record]


class WriterModel(PreTrainedModel, GenerationMixin):
    config_class = WriterConfig
    base_model_prefix = "writer"
    accepts_loss_kwargs = False

    def __init__(self, config: WriterConfig) -> None:
        super().__init__(config)
        self.copying = COPYING["patterns" if config.patterns else config.copying]
        self.encoder, self.decoder, self.copier = self.copying.modules(config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding):
            nn.init.normal_(module.weight, std=self.copying.token_spread if module is self.decoder.tokens else 0.3)
        elif hasattr(module, "reset_parameters"):
            module.reset_parameters()  # type: ignore[operator]

    def forward(
        self, input_ids: Tensor, labels: Tensor, output_attentions: bool = False, truths: Any = None
    ) -> WriterOutput:
        """Score `labels`, which are ids as `generate` returns them. `truths` are for `generate`."""
        counted = (labels != IGNORED) & (labels != PAD)
        tokens, entities, records = unpack(labels * counted, self.config.vocab_size)
        cells = torch.where(entities < 0, -1, entities * input_ids.size(2) + records)
        previous_tokens, previous_cells = _shift(tokens, START), _shift(cells, -1)
        memory = self.encoder(input_ids)
        context = self.copying.replay(self, input_ids, previous_tokens, previous_cells)
        inputs = self.decoder.embed(previous_tokens, previous_cells, memory, context)
        output, weights = self.decoder(inputs, memory, context)
        likelihoods = self.copier.likelihood(output, weights, memory, self.decoder.tokens.weight, tokens, cells)
        likelihoods = likelihoods.where(counted, 0.0)
        attentions = weights.unflatten(2, input_ids.shape[1:3]) if output_attentions else None
        return WriterOutput(-likelihoods.sum() / counted.sum().clamp(min=1), likelihoods, attentions)

    @torch.no_grad()
    def generate(
        self,
        input_ids: Tensor,
        free: bool = False,
        demands: Sequence[Demands] | None = None,
        generation_config: Any = None,
        labels: Tensor | None = None,
        synced_gpus: bool | None = None,
        truths: Sequence[Truths] | None = None,
        **overrides: Any,
    ) -> Tensor:
        """Beam search. Each id holds a token and the cell that it copied; the tokenizer's `render` reads them.

        A writer with patterns needs the `truths` that its tokenizer gives beside `input_ids`.
        `overrides` are fields of `Settings`. `labels` and `synced_gpus` are ignored: `Seq2SeqTrainer` passes them.
        """
        config = generation_config or self.generation_config
        stored = {field.name: getattr(config, field.name, None) for field in fields(Settings)}
        if free:
            stored |= getattr(config, "free_settings", {})
        chosen = {name: value for name, value in (*stored.items(), *overrides.items()) if value is not None}
        settings = Settings(**chosen | {"faithful": self.copying.typed and not free})
        texts = write(self, input_ids, settings, demands or [Demands()] * len(input_ids), truths)
        rows = [torch.tensor(text, dtype=torch.long, device=input_ids.device) for text in texts]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)


def _shift(sequence: Tensor, first: int) -> Tensor:
    return nn.functional.pad(sequence, (1, 0), value=first)[:, :-1]
