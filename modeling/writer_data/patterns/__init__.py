"""Learns the patterns of a writer whose corpus has no schema for its wording."""
