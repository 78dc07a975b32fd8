"""The CSS that figures need in any page."""

from pathlib import Path

from glass.theme import Theme


def figure_css(theme: Theme) -> str:
    """Rules scoped to `.glass`. They read the variables of `Theme.variables`, which the page sets."""
    fonts = f"--glass-font-chart:{theme.fonts['chart']};--glass-font-chart-title:{theme.fonts['chart_title']}"
    return f".glass{{{fonts}}}\n" + Path(__file__).with_name("figure.css").read_text("utf-8")
