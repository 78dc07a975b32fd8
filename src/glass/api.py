"""glass from Python. A fault in a note is a diagnostic; only wrong arguments or settings raise."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, Unpack

from glass.errors import Diagnostic, UsageError
from glass.render import render_figure
from glass.site.build import Format, Report, build, in_order
from glass.site.output import output_folder
from glass.site.part import Part
from glass.vault import Vault
from glass.vault.files import files_behind
from glass.vault.names import is_note
from glass.vault.notes import Unreadable
from glass.vault.vault import theme
from glass.vault.withholding import withholding

Location = str | os.PathLike[str]


class Options(TypedDict, total=False):
    root: Location | None
    variables: Mapping[str, str] | None
    theme: str | None
    cache: bool
    jobs: int | None


@dataclass(frozen=True)
class Rendered:
    html: str
    css: str
    """What the figures in `html` need, once in a page."""
    diagnostics: list[Diagnostic]
    files: frozenset[Path]
    """The files that it depended on, also those that were looked for and not found."""

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)

    def _repr_html_(self) -> str:
        return f"<style>{self.css}</style>{self.html}"


def render_block(text: str, path: Location = ".", **options: Unpack[Options]) -> Rendered:
    """Draw the YAML of one block, as if it stood in the note, or in a note of the folder, at `path`."""
    with Vault(path, **options) as vault, vault.memo.probes_taken() as probes:
        is_folder = (vault.root / vault.target).is_dir()
        figure = render_figure(
            vault, f"{vault.target}/<block>".lstrip("/") if is_folder else vault.target, text, "html"
        )
    return _rendered(vault, figure.html("<block>", 0), figure.diagnostics("<block>", 0), files_behind(probes))


def render_note(path: Location, **options: Unpack[Options]) -> Rendered:
    """One note's text and charts as a piece of HTML. Nothing is written."""
    from glass.site.pages import note_fragment

    part = Part()
    with Vault(path, **options) as vault, vault.memo.probes_taken() as probes:
        if not is_note(vault.target):
            raise UsageError(f"'{os.fspath(path)}' is not a note; for a folder, use render_folder")
        if cause := withholding(vault, vault.target):
            why = cause.message if isinstance(cause, Unreadable) else "it is private"
            raise UsageError(f"'{os.fspath(path)}' is not published: {why}")
        html = note_fragment(vault, vault.target, part)
    return _rendered(vault, html, in_order(vault, part.diagnostics), files_behind(probes))


def render_folder(
    path: Location, output: Location | None = None, *, format: Format = "html", **options: Unpack[Options]
) -> Report:
    """Build a site from a folder of notes, or from one note, as `glass render` does."""
    with Vault(path, **options) as vault:
        return build(vault, output_folder(vault, output, format), format)


def _rendered(vault: Vault, html: str, diagnostics: list[Diagnostic], files: frozenset[str]) -> Rendered:
    from glass.figure_style import figure_css

    chosen = theme(vault)
    css = f".glass{{{chosen.variables(chosen.light)}}}{figure_css(chosen)}"
    return Rendered(html, css, diagnostics, frozenset(vault.root / path for path in files))
