"""The writer's settings. The defaults are the `default` preset."""

import os
from copy import deepcopy
from typing import Any

from transformers import PreTrainedConfig

from .gathering import complete
from .layout import END, PAD, START

_PIPELINES = {"table-to-text": {"impl": "pipeline_writer.TableToTextPipeline", "pt": ["AutoModelForSeq2SeqLM"]}}
_CHOICES = {
    "encoder": ("hierarchical", "flat", "birnn"),
    "record_attention": ("state", "key"),
    "copying": ("typed", "gate"),
}


class WriterConfig(PreTrainedConfig):
    """
    Args:
        record_attention: a record is scored by its encoded `state` (Hierarchical-kv) or its `key` (Hierarchical-k).
        copying: with `gate`, the paper's way, a switch mixes the attention into the word distribution. With `typed`,
            the vocabulary has tokens that each copy one key, and the decoder tracks what the text has said.
        patterns: a faithful text is made of the tokenizer's patterns, and not of the network's phrases.
        num_matches: how many pairs of a key and a value have tokens of their own, such as "seven" for 7 rebounds.
        num_phrases: how many runs of `phrase_length` tokens the supported training sentences hold.
    """

    model_type = "slotscribe-writer"
    keys_to_ignore_at_inference = ("attentions",)

    def __init__(
        self,
        vocab_size: int = 3000,
        num_keys: int = 64,
        num_values: int = 256,
        num_matches: int = 1,
        num_phrases: int = 0,
        phrase_length: int = 3,
        encoder: str = "hierarchical",
        encoder_size: int = 96,
        encoder_layers: int = 1,
        encoder_heads: int = 2,
        encoder_feedforward_size: int = 192,
        encoder_dropout: float = 0.0,
        key_size: int = 64,
        record_attention: str = "state",
        copying: str = "typed",
        embedding_size: int = 192,
        hidden_size: int = 448,
        decoder_layers: int = 1,
        input_feeding: bool = False,
        dropout: float = 0.25,
        patterns: bool = False,
        format_version: int = 1,
        **kwargs: Any,
    ) -> None:
        self.vocab_size = vocab_size
        self.num_keys = num_keys
        self.num_values = num_values
        self.num_matches = num_matches
        self.num_phrases = num_phrases
        self.phrase_length = phrase_length
        self.encoder = encoder
        self.encoder_size = encoder_size
        self.encoder_layers = encoder_layers
        self.encoder_heads = encoder_heads
        self.encoder_feedforward_size = encoder_feedforward_size
        self.encoder_dropout = encoder_dropout
        self.key_size = key_size
        self.record_attention = record_attention
        self.copying = copying
        self.embedding_size = embedding_size
        self.hidden_size = hidden_size
        self.decoder_layers = decoder_layers
        self.input_feeding = input_feeding
        self.dropout = dropout
        self.patterns = patterns
        self.format_version = format_version
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {', '.join(choices)}, not {getattr(self, name)!r}")
        tokens = {"pad_token_id": PAD, "bos_token_id": START, "eos_token_id": END, "is_encoder_decoder": True}
        # Given this entry, `pipeline` insists on remote code, even where slotscribe has registered the task.
        pipelines = {} if __name__.startswith("slotscribe.") else deepcopy(_PIPELINES)
        super().__init__(**tokens | kwargs | {"custom_pipelines": pipelines})

    def save_pretrained(self, save_directory: str | os.PathLike[str], *args: Any, **kwargs: Any) -> None:
        super().save_pretrained(save_directory, *args, **kwargs)
        complete(save_directory)

    def to_diff_dict(self) -> dict[str, Any]:
        return super().to_diff_dict() | {"custom_pipelines": deepcopy(_PIPELINES)}
