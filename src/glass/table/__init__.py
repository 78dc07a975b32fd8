"""Typed rows, as they pass from a source through the steps to a chart."""

from glass.table.column import Column, ColumnKind
from glass.table.origin import Origin
from glass.table.table import Table

__all__ = ["Column", "ColumnKind", "Origin", "Table"]
