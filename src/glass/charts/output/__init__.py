"""The Altair chart, its finished SVG, and the markup around that."""
