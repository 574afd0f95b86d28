"""The slot tagger. A saved model takes every module of this package with it, so they import only one another."""

from transformers import AutoConfig, AutoModel, AutoModelForTokenClassification, AutoTokenizer

from .configuration_tagger import SlotTaggerConfig
from .modeling_tagger import SlotTaggerForTokenClassification
from .tokenization_tagger import SlotTaggerTokenizer

AutoConfig.register(SlotTaggerConfig.model_type, SlotTaggerConfig)
AutoModel.register(SlotTaggerConfig, SlotTaggerForTokenClassification)
AutoModelForTokenClassification.register(SlotTaggerConfig, SlotTaggerForTokenClassification)
AutoTokenizer.register(SlotTaggerConfig, SlotTaggerTokenizer)
SlotTaggerConfig.register_for_auto_class()
SlotTaggerForTokenClassification.register_for_auto_class("AutoModelForTokenClassification")
SlotTaggerTokenizer.register_for_auto_class()

__all__ = ["SlotTaggerConfig", "SlotTaggerForTokenClassification", "SlotTaggerTokenizer"]
