"""The CSS that figures need in any page."""

from pathlib import Path

from glass.theme import Theme

_SHEETS = ("figure.css", "report.css", "figure_controls.css")


def figure_css(theme: Theme) -> str:
    """Rules scoped to `.glass`. They read the variables of `Theme.variables`, which the page sets."""
    sheets = (Path(__file__).with_name(name).read_text("utf-8") for name in _SHEETS)
    return "".join(sheets) + theme.chart.css
