"""What a corpus is like, measured without a model."""
