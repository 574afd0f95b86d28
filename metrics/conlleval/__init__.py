"""The `conlleval` module for `evaluate.load`."""
