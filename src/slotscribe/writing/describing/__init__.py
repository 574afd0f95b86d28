"""A paragraph about any table, with no model: it picks the expressions worth saying."""
