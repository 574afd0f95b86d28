"""Writing from sentence templates, with no model."""

from .writer import write_from_templates

__all__ = ["write_from_templates"]
