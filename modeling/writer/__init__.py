"""The table-to-text writer."""
