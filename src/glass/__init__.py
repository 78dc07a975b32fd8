"""Turns data-glass blocks in Markdown notes into static SVG charts."""

from glass.api import Rendered, render_block, render_folder, render_note
from glass.errors import Diagnostic, GlassError
from glass.site.build import Report

__version__ = "0.1.0"
__all__ = ["Diagnostic", "GlassError", "Rendered", "Report", "render_block", "render_folder", "render_note"]
