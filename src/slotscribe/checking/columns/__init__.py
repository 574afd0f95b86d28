"""The `columns` extractor: reads a sentence as expressions over any table, with no training."""
