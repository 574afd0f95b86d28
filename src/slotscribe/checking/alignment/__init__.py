"""Ties the texts of a corpus to their cells, for training."""
