"""Writing from sentence templates, with no model."""
