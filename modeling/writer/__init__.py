"""The table-to-text writer. A saved model takes these modules with it, and all that they import of slotscribe."""

from transformers import AutoConfig, AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.pipelines import PIPELINE_REGISTRY

from .configuration_writer import WriterConfig
from .modeling_writer import WriterModel
from .pipeline_writer import TableToTextPipeline
from .tokenization_writer import WriterTokenizer

AutoConfig.register(WriterConfig.model_type, WriterConfig)
AutoModel.register(WriterConfig, WriterModel)
AutoModelForSeq2SeqLM.register(WriterConfig, WriterModel)
AutoTokenizer.register(WriterConfig, WriterTokenizer)
PIPELINE_REGISTRY.register_pipeline("table-to-text", TableToTextPipeline, pt_model=AutoModelForSeq2SeqLM)
WriterConfig.register_for_auto_class()
WriterModel.register_for_auto_class("AutoModelForSeq2SeqLM")
WriterTokenizer.register_for_auto_class()

__all__ = ["TableToTextPipeline", "WriterConfig", "WriterModel", "WriterTokenizer"]
