"""glass from Python. A fault in a note is a diagnostic; only wrong arguments or settings raise."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypedDict, Unpack

lazy import altair as alt
lazy import pandas as pd

from glass.errors import Diagnostic, UsageError
from glass.figure_script import figure_script, script_element
from glass.render import context_in_note, render_afresh, render_figure, start_engine
from glass.site.build import Report, SiteFormat, build, in_order
from glass.site.bundle import Bundle
from glass.site.output import output_folder
from glass.tuning import rare_collections
from glass.values import with_values_in_words
from glass.vault import Vault
from glass.vault.files import files_behind
from glass.vault.names import is_note
from glass.vault.notes import Unreadable
from glass.vault.scope import NO_SCOPE
from glass.vault.vault import Location, theme
from glass.vault.withholding import withholding
lazy from glass.charts.drawing import vega_lite
lazy from glass.exports.frame import to_frame
lazy from glass.figure_style import figure_css
lazy from glass.pipeline import Run
lazy from glass.site.pages import note_fragment
lazy from glass.vault.blocks import block_in

type _MakeRun = Callable[[], Run]
"""Named, since a dataclass would evaluate the annotation and so import pandas."""


class Options(TypedDict, total=False):
    root: Location | None
    variables: Mapping[str, str] | None
    theme: str | None
    cache: bool
    cache_dir: Location | None
    jobs: int | None


@dataclass(frozen=True)
class Rendered:
    html: str
    css: str
    """What the figures in `html` need, once in a page."""
    diagnostics: list[Diagnostic]
    files: frozenset[Path]
    """The files that it depended on, including those that were looked for and not found."""
    script: str = ""
    """JavaScript for read-outs, sorting and filtering, once in a page. Figures can be read without it."""
    _run: _MakeRun | None = field(default=None, repr=False, compare=False)
    _text: str = field(default="", repr=False, compare=False)

    @property
    def ok(self) -> bool:
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)

    def to_pandas(self) -> pd.DataFrame:
        """The block's final rows. Raises `GlassError` if its data, a step or a check fails."""
        return to_frame(self._block_run().rows())

    def to_altair(self) -> alt.TopLevelMixin:
        """The block's chart, to be edited or combined. Raises `GlassError` if it cannot be drawn."""
        run = self._block_run()
        start_engine(run.vault)
        table = run.rows()
        run.block = with_values_in_words(run, self._text, table)
        context = context_in_note(run, self._text, table, "html", in_page=False)
        return alt.Chart.from_dict(vega_lite(context, has_config=False))

    def _block_run(self) -> Run:
        if self._run is None:
            raise UsageError("a note has no rows or chart of its own; give one block to render_block")
        return self._run()

    def _repr_html_(self) -> str:
        return f"<style>{self.css}</style>{self.html}{script_element(self.script)}"


def render_block(
    text: str, path: Location = ".", *, data: pd.DataFrame | None = None, **options: Unpack[Options]
) -> Rendered:
    """Draw the YAML of one block, as if it stood in the note, or in a note of the folder, at `path`.

    `data` gives the rows, in the place of the block's own source.
    """
    frame = None if data is None else _own_copy(data)
    with rare_collections(), Vault(path, **options) as vault, vault.memo.probes_taken() as probes:
        is_folder = (vault.root / vault.target).is_dir()
        note = f"{vault.target}/<block>".lstrip("/") if is_folder else vault.target
        if frame is None:
            figure = render_figure(vault, note, text, "html", NO_SCOPE)
        else:
            figure = render_afresh(vault, note, text, "html", frame)
    rendered = _rendered(
        vault, figure.html("<block>", 0), figure.diagnostics("<block>", 0), files_behind(probes)
    )
    return replace(rendered, _run=partial(_run, vault, note, text, frame), _text=text)


def _own_copy(data: object) -> pd.DataFrame:
    if not isinstance(data, pd.DataFrame | pd.Series):
        raise UsageError(f"`data` takes a pandas DataFrame, not a {type(data).__name__}")
    return pd.DataFrame(data).copy(deep=False)


def _run(vault: Vault, note: str, text: str, frame: pd.DataFrame | None) -> Run:
    return Run(vault, note, block_in(vault, text, needs_data=frame is None), frame)


def render_note(path: Location, **options: Unpack[Options]) -> Rendered:
    """One note's text and charts as a piece of HTML. No site is written."""
    bundle = Bundle()
    with rare_collections(), Vault(path, **options) as vault, vault.memo.probes_taken() as probes:
        if not is_note(vault.target):
            raise UsageError(f"'{os.fspath(path)}' is not a note; for a folder, use render_folder")
        if cause := withholding(vault, vault.target):
            why = cause.message if isinstance(cause, Unreadable) else "it is private"
            raise UsageError(f"'{os.fspath(path)}' is not published: {why}")
        html = note_fragment(vault, vault.target, bundle)
    return _rendered(vault, html, in_order(vault, bundle.diagnostics), files_behind(probes))


def render_folder(
    path: Location, output: Location | None = None, *, format: SiteFormat = "html", **options: Unpack[Options]
) -> Report:
    """Build a site from a folder of notes, or from one note, as `glass render` does."""
    with rare_collections(), Vault(path, **options) as vault:
        return build(vault, output_folder(vault, output, format), format)


def _rendered(vault: Vault, html: str, diagnostics: list[Diagnostic], files: frozenset[str]) -> Rendered:
    chosen = theme(vault)
    css = f".glass{{{chosen.variables(chosen.light)}}}{figure_css(chosen)}"
    return Rendered(
        html, css, diagnostics, frozenset(vault.root / path for path in files), figure_script(vault)
    )
