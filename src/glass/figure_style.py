"""The CSS that figures need in any page."""

from pathlib import Path

from glass.theme import Theme


def figure_css(theme: Theme) -> str:
    """Rules scoped to `.glass`. They read the variables of `Theme.variables`, which the page sets."""
    return Path(__file__).with_name("figure.css").read_text("utf-8") + theme.chart.css
