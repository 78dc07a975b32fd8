"""The CSS that figures need in any page."""

from pathlib import Path

from glass.theme import Theme


def figure_css(theme: Theme) -> str:
    """Rules scoped to `.glass`. They read the variables of `Theme.variables`, which the page sets."""
    sheets = (Path(__file__).with_name(name).read_text("utf-8") for name in ("figure.css", "report.css"))
    return "".join(sheets) + theme.chart.css
