"""Positions, colours and sizes, each resolved from all the marks that use it."""
