"""Expressions over a table, their evaluator, and the words for them."""
