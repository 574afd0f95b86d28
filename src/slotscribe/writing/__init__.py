"""Text from tables, with no model."""
