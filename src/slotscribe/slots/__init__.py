"""Labelled utterances: tokens, tags and spans."""
