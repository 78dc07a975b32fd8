"""Turns data-glass blocks in Markdown notes into static SVG charts."""

from glass.api import Rendered, render_block, render_folder, render_note
from glass.errors import Diagnostic, GlassError
from glass.hooks import glass_plugin
from glass.site.build import Report
from glass.version import __version__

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
