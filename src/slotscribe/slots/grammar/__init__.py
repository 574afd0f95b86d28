"""Grammars, and sampling utterances from them."""
