"""Finds the names, numbers and phrases of a schema in a text."""
