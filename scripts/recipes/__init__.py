"""The Python call behind each command that trains or runs a model."""
