"""The tagger's network: word vectors, a bidirectional RNN, and heads for the tags and the intent."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from transformers import PreTrainedModel, initialization
from transformers.utils import ModelOutput

from .configuration_tagger import SlotTaggerConfig
from .crf import Chain
from .word_vectors import PieceEncoder, PieceTable


@dataclass
class SlotTaggerOutput(ModelOutput):
    """Outside training, the argmax of `logits` is the decoded path and their softmax holds the confidences."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    intent_logits: Tensor | None = None


class Transitions(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(size, size))


class SlotTaggerForTokenClassification(PreTrainedModel):
    config_class = SlotTaggerConfig
    base_model_prefix = "tagger"

    def __init__(self, config: SlotTaggerConfig) -> None:
        super().__init__(config)
        width = config.embedding_size
        self.words = nn.Embedding(config.vocab_size, width)
        self.features = nn.EmbeddingBag(config.feature_count, width, mode="sum") if config.feature_count else None
        self.pieces = PieceEncoder(config) if config.encoder else PieceTable(config) if config.piece_count else None
        self.rnn = None
        if config.num_layers:
            cell = {"lstm": nn.LSTM, "gru": nn.GRU}[config.cell]
            between = config.dropout if config.num_layers > 1 else 0
            self.rnn = cell(width, config.hidden_size, config.num_layers, dropout=between, bidirectional=True)
            width = 2 * config.hidden_size
        self.classifier = nn.Linear(width, config.num_labels)
        self.transitions = Transitions(config.num_labels) if config.crf else None
        self.intent_classifier = nn.Linear(width, len(config.intents)) if config.intents else None
        self.post_init()

    def get_input_embeddings(self) -> nn.Embedding:
        return self.words

    @torch.no_grad()
    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, nn.Embedding | nn.EmbeddingBag):
            initialization.normal_(module.weight, std=0.02)
        elif isinstance(module, Transitions):
            initialization.zeros_(module.weight)
        elif isinstance(module, nn.Linear | nn.RNNBase):
            bound = (module.in_features if isinstance(module, nn.Linear) else module.hidden_size) ** -0.5
            for parameter in module.parameters():
                initialization.uniform_(parameter, -bound, bound)

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        piece_ids: Tensor | None = None,
        feature_ids: Tensor | None = None,
        labels: Tensor | None = None,
        intent_ids: Tensor | None = None,
        return_dict: bool | None = None,
    ) -> SlotTaggerOutput | tuple[Tensor, ...]:
        """Inputs have one position a word and are padded on the right. The label -100 means "not known"."""
        if input_ids.shape[1] == 0:
            return SlotTaggerOutput(logits=self.classifier.weight.new_zeros(*input_ids.shape, self.config.num_labels))
        mask = torch.ones_like(input_ids, dtype=torch.bool) if attention_mask is None else attention_mask.bool()
        logits, intent_logits = self.score(input_ids, piece_ids, feature_ids, None if mask.all() else mask)
        loss = None if labels is None else self._tag_loss(logits, labels, mask)
        if loss is not None and intent_ids is not None and intent_logits is not None:
            loss = loss + 0.2 * functional.cross_entropy(intent_logits, intent_ids, reduction="sum") / len(intent_ids)
        if self.transitions is not None and not self.training:
            path, marginals = self.decode(logits, mask)
            logits = marginals.clamp(min=1e-30).log()
            chosen = logits.gather(2, path[..., None])
            logits = torch.minimum(logits, chosen - 1e-3).scatter(2, path[..., None], chosen)
        output = SlotTaggerOutput(loss, logits.contiguous(), intent_logits)
        return output.to_tuple() if return_dict is False else output

    def score(
        self,
        input_ids: Tensor,
        piece_ids: Tensor | None = None,
        feature_ids: Tensor | None = None,
        mask: Tensor | None = None,
    ) -> tuple[Tensor, Tensor | None]:
        """Return the scores of the tags and of the intents. Without `mask` there is no padding, which is faster."""
        # Time comes first from here on, as the RNN and the CRF want it.
        states = self._drop(self._embed(input_ids, piece_ids, feature_ids)).transpose(0, 1)
        if self.rnn is not None:
            states = self._drop(self._recur(self.rnn, states, mask))
        scores = self.classifier(states).transpose(0, 1)
        if self.intent_classifier is None:
            return scores, None
        pooled = (states if mask is None else states.masked_fill(~mask.T[..., None], -1e4)).amax(0)
        return scores, self.intent_classifier(pooled)

    def decode(self, scores: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return the tags, and each tag's probability at each word."""
        if self.transitions is None:
            return scores.argmax(-1), scores.softmax(-1)
        return Chain(self.transitions.weight, self.config.tags).decode(scores, mask)

    def _embed(self, input_ids: Tensor, piece_ids: Tensor | None, feature_ids: Tensor | None) -> Tensor:
        if (piece_ids is None and self.pieces is not None) or (feature_ids is None and self.features is not None):
            raise ValueError("pass everything that the model's own tokenizer returns, piece_ids and feature_ids too")
        vectors = self.words(input_ids)
        if self.features is not None and feature_ids is not None:
            bags = feature_ids.flatten(0, 1)
            vectors = vectors + self.features(bags, per_sample_weights=(bags > 0).to(vectors.dtype)).view_as(vectors)
        return vectors if self.pieces is None else vectors + self.pieces(piece_ids)

    @staticmethod
    def _recur(rnn: nn.Module, vectors: Tensor, mask: Tensor | None) -> Tensor:
        if mask is None:
            return rnn(vectors)[0]
        packed = pack_padded_sequence(vectors, mask.sum(1).clamp(min=1).cpu(), enforce_sorted=False)
        return pad_packed_sequence(rnn(packed)[0], total_length=len(vectors))[0]

    def _drop(self, states: Tensor) -> Tensor:
        if not self.training or not self.config.dropout:
            return states
        # On CPU, `functional.dropout` draws its mask several times as slowly.
        kept = torch.rand(states.shape, device=states.device) >= self.config.dropout
        return states * kept * (1 / (1 - self.config.dropout))

    def _tag_loss(self, scores: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        labels = labels.masked_fill(~mask, -100)
        if self.transitions is None:
            total = functional.cross_entropy(scores.flatten(0, 1), labels.flatten(), reduction="sum")
        else:
            total = Chain(self.transitions.weight, self.config.tags).loss(scores, labels, mask)
        if self.config.label_smoothing:
            spread = scores.float().log_softmax(-1).mean(-1)
            total = total - self.config.label_smoothing * (spread * (labels >= 0)).sum()
        return total / (labels >= 0).sum().clamp(min=1)
