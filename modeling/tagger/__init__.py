"""The slot tagger."""
