"""The `co` module for `evaluate.load`."""
