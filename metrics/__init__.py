"""Scores for tags and texts, as plain functions and as `evaluate` modules."""
