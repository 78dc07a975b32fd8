"""glass inside other site generators. Only the module for a host imports that host."""

from glass.hooks.markdown_it import glass_plugin

__all__ = ["glass_plugin"]
