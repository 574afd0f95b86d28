"""The `cs` module for `evaluate.load`."""
