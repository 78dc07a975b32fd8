"""Obsidian's Markdown, as markdown-it-py plugins. This package reads; `glass.site` writes the HTML."""
