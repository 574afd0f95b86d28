"""The `bleu` module for `evaluate.load`."""
