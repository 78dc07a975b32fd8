"""Columns as a chart sees them, quantities or categories, and the axes that they are laid along."""
