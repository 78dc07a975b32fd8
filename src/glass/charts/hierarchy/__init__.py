"""Trees: reading one from a table, and the marks that show it."""
