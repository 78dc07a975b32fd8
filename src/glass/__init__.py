"""Turns data-glass blocks in Markdown notes into static SVG charts."""

from glass.errors import Diagnostic, GlassError
from glass.version import __version__
lazy from glass.api import Rendered, render_block, render_folder, render_note
lazy from glass.hooks import glass_plugin
lazy from glass.site.build import Report

__all__ = [
    "Diagnostic",
    "GlassError",
    "Rendered",
    "Report",
    "__version__",
    "glass_plugin",
    "render_block",
    "render_folder",
    "render_note",
]
