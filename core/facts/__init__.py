"""What a text says about a table."""
