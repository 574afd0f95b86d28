"""From a text to its claims, and from claims to verdicts."""
