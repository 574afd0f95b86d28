"""Card templates and the shipped models."""
