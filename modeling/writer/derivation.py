"""Saving a tokenizer puts the core's `derivation.py` in this file's place, so that the saved model stands alone."""

from slotscribe.tables.derivation import derive, number

__all__ = ["derive", "number"]
