"""The `conlleval` module for `evaluate.load`, and the plain function behind it."""

from .chunk_scores import TagScores, conll_scores

__all__ = ["TagScores", "conll_scores"]
