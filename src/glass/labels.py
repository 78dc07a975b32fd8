"""A cell's text as a reader sees it in a chart."""

import re

_UNDRAWABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufffe\uffff]+")


def clean(text: str) -> str:
    """One line, without the characters that XML forbids."""
    return _UNDRAWABLE.sub(" ", text).strip()
