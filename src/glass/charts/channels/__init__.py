"""Columns as a chart sees them: quantities and categories, and the points that they make together."""
