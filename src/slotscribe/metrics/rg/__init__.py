"""The `rg` module for `evaluate.load`."""
