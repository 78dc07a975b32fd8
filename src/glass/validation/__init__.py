"""Checks blocks, settings and themes against the annotations of their models. It imports no YAML parser."""
