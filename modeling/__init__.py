"""The models. Importing this package registers them with the transformers Auto classes."""

from . import tagger, writer

__all__ = ["tagger", "writer"]
