"""Networks: reading one from a table of links, and the diagrams that show it."""
