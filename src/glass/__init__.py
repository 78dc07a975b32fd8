"""Turns data-glass blocks in Markdown notes into static SVG charts."""

__version__ = "0.1.0"
