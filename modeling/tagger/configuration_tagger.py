"""The tagger's settings."""

from typing import Any, ClassVar

from transformers import PreTrainedConfig


class SlotTaggerConfig(PreTrainedConfig):
    """The defaults are the paper's network.

    A word's vector is the sum of its embedding, those of its `feature_count` possible spelling and list features, and
    the projected mean of its rows in a frozen table of `piece_count` word pieces. With `encoder`, the settings of a
    pretrained model, that model reads the pieces instead, between the special pieces of `encoder_frame`, at most
    `encoder_window` at a time. `num_layers` may then be 0.
    """

    model_type = "slotscribe-tagger"
    keys_to_ignore_at_inference: ClassVar = ["intent_logits"]

    format_version: int = 1
    pad_token_id: int = 0
    vocab_size: int = 2
    feature_count: int = 0
    piece_count: int = 0
    piece_size: int = 0
    embedding_size: int = 300
    cell: str = "lstm"
    hidden_size: int = 128
    num_layers: int = 2
    dropout: float = 0.0
    label_smoothing: float = 0.0
    crf: bool = False
    intents: list[str] | None = None
    encoder: dict[str, Any] | None = None
    encoder_frame: list[list[int]] | None = None
    encoder_window: int = 0

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(map(self.id2label.__getitem__, range(self.num_labels)))
