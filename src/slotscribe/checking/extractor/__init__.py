"""The fact extractor."""
