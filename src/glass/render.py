"""The one way from a block's text to its figure. The site, watch mode, the hooks and the API all take it."""

import re
from dataclasses import replace
from functools import partial

lazy from pandas import DataFrame

from glass.errors import BlockError, GlassError, located, unexpected
from glass.figure import Card, Figure, Problem
from glass.memo import answer_early, derived, resumable_product
from glass.picture import Medium
from glass.resumable import Resumable, finished
from glass.values import with_values_in_words, without_values
from glass.vault import Vault, expires_in
from glass.vault.scope import NO_SCOPE, PageScope
from glass.vault.vault import words
lazy from glass.block import Block
lazy from glass.charts.drawing import OnColors, draw
lazy from glass.charts.engine_process import warm_up
lazy from glass.exports import write_download
lazy from glass.pipeline import ChartContext, Run
lazy from glass.syntax.fences import LANGUAGES, language_of
lazy from glass.table import Table
lazy from glass.vault.blocks import block_in, is_read, missing_file, title_of
lazy from glass.vault.source import read_source

FigureArguments = tuple[str, str, Medium, PageScope]

_COLOR_STRIDE = 32
_REHEARSAL = r"""{type: bar, x: k, y: v, data: {source: "k,v\na,1"}, transformations: [filter: v > 0]}"""


def render_fence(
    vault: Vault, note: str, info: str, text: str, medium: Medium, scope: PageScope = NO_SCOPE
) -> Figure:
    """Renders a fence that looks like a block. `info` is what follows its opening marks."""
    if language_of(info) in LANGUAGES:
        return render_figure(vault, *figure_arguments(vault, note, text, medium, scope))
    message = "this fence looks like a block but is not run; write `data-glass` right after its opening marks"
    return _failed(vault, note, text, f"{message}, or `yaml` to show it as code", 0, scope)


def figure_arguments(vault: Vault, note: str, text: str, medium: Medium, scope: PageScope) -> FigureArguments:
    """What `render_figure` is asked for a block on a page with this scope."""
    return note, text, medium, _needed(vault, note, text, scope)


@resumable_product(weigh=Figure.size)
def render_figure(vault: Vault, note: str, text: str, medium: Medium, scope: PageScope) -> Resumable[Figure]:
    """`note` is the path from the root of the note that holds the block. A fault becomes an error card."""
    return _figure(vault, note, text, medium, None, scope)


def render_afresh(
    vault: Vault, note: str, text: str, medium: Medium, frame: DataFrame | None = None
) -> Figure:
    """Bypasses the cache, which must not keep a figure whose rows came from a `frame`."""
    return finished(_figure(vault, note, text, medium, frame, NO_SCOPE))


def _figure(
    vault: Vault, note: str, text: str, medium: Medium, frame: DataFrame | None, scope: PageScope
) -> Resumable[Figure]:
    noticed: list[tuple[int, str]] = []
    colors: dict[str, int] = {}

    def share_colors(claimed: dict[str, int]) -> None:
        """So that the note's next chart need not wait for the engine to draw this one."""
        colors.update(claimed)
        if frame is None:
            answer_early(_colors_of, vault, (note, text, medium, scope), claimed)

    try:
        figure = yield from _draw(vault, note, text, medium, noticed, share_colors, frame, scope)
    except BlockError as error:
        figure = _failed(vault, note, text, error.message, error.line or 0, scope)
    except Exception as error:
        expires_in(vault, 0)
        figure = _failed(vault, note, text, unexpected(error), 0, scope)
    # A warning may name the cause of an error, as when a wrong encoding garbles a column's name.
    warnings = tuple(Problem(line, "warning", message) for line, message in noticed)
    return replace(figure, problems=figure.problems + warnings, colors=colors)


def context_in_note(run: Run, text: str, table: Table, medium: Medium, in_page: bool) -> ChartContext:
    """What it takes to draw a block's rows, with the colours of its note's earlier charts."""
    colors = partial(_earlier_colors, run.vault, run.note, text, medium, run.scope)
    return replace(run.chart_context(table, in_page), note_colors=colors)


@derived
def _earlier_colors(
    vault: Vault, note: str, text: str, medium: Medium, scope: PageScope, names: tuple[str, ...]
) -> dict[str, int]:
    """Which of the theme's series these names had in the note's earlier charts.

    It gives only what this chart needs, so that changes to other charts seldom redraw it.
    """
    colors = _colors_of_first(vault, note, len(_blocks_before(vault, note, text)), medium, scope)
    known = {name: colors[name] for name in names if name in colors}
    return colors if 0 < len(set(known.values())) < len(names) else known


@derived
def _colors_of_first(vault: Vault, note: str, count: int, medium: Medium, scope: PageScope) -> dict[str, int]:
    """The colours of the note's first `count` blocks, built on the answer for a multiple of `_COLOR_STRIDE`.

    Building on `count - 1` would recurse too deep, and starting from 0 would take quadratic time.
    """
    start = max(count - 1, 0) // _COLOR_STRIDE * _COLOR_STRIDE
    colors = _colors_of_first(vault, note, start, medium, scope) if start else {}
    for text in _block_texts(vault, note)[start:count]:
        colors = _colors_of(vault, *figure_arguments(vault, note, text, medium, scope)) | colors
    return colors


@derived
def _colors_of(vault: Vault, note: str, text: str, medium: Medium, scope: PageScope) -> dict[str, int]:
    return render_figure(vault, note, text, medium, scope).colors


@derived
def _block_texts(vault: Vault, note: str) -> tuple[str, ...]:
    try:
        return tuple(fence.text for fence in read_source(vault, note).fences())
    except GlassError:
        return ()  # A block may be drawn for a note that does not exist.


def _blocks_before(vault: Vault, note: str, text: str) -> tuple[str, ...]:
    texts = _block_texts(vault, note)
    return texts[: texts.index(text)] if text in texts else ()


def _needed(vault: Vault, note: str, text: str, scope: PageScope) -> PageScope:
    """The variables that a block uses, and those of earlier blocks, whose colours it follows."""
    needed = scope.needed_by(vault, note, text)
    used = (
        pair
        for pair in scope.variables
        if pair in needed.variables or _is_used_before(vault, note, text, pair[0])
    )
    return needed._replace(variables=tuple(used))


@derived
def _is_used_before(vault: Vault, note: str, text: str, name: str) -> bool:
    scope = NO_SCOPE.with_variable(name, "")
    return any(scope.needed_by(vault, note, each).variables for each in _blocks_before(vault, note, text))


def start_engine(vault: Vault) -> None:
    """Call it before pandas is imported, and the two start side by side."""
    # One engine draws charts about as fast as two processes prepare them.
    warm_up(min(max(vault.jobs // 2, 1), 4))


def warm_up_drawing(vault: Vault) -> None:
    """Load all that drawing needs now, so that the first real chart does not wait for it."""
    finished(_draw(vault, "", _REHEARSAL, "html", [], lambda colors: None))


def _failed(vault: Vault, note: str, text: str, message: str, line: int, scope: PageScope) -> Figure:
    card = Card(without_values(title_of(vault, text, scope)), missing_file(vault, note, text, scope))
    return Figure(problems=(Problem(line, "error", message),), card=card, words=words(vault))


def _draw(
    vault: Vault,
    note: str,
    text: str,
    medium: Medium,
    noticed: list[tuple[int, str]],
    on_colors: OnColors,
    frame: DataFrame | None = None,
    scope: PageScope = NO_SCOPE,
) -> Resumable[Figure]:
    block = block_in(
        vault,
        text,
        lambda message, line: noticed.append((line, message)),
        needs_data=frame is None,
        scope=scope,
    )
    if block.type is not None and block.type.lower() != "table":  # A table is HTML alone.
        start_engine(vault)
    run = Run(vault, note, block, frame, scope)
    run.warnings = noticed
    yield None
    table = yield from run.resumable_rows()
    if block.type is None:
        _refuse_ambiguous(vault, block, table)
        return Figure(words=words(vault))

    run.block = with_values_in_words(run, text, table)
    with located(block.line_of("type")):
        context = context_in_note(run, text, table, medium, in_page=medium == "html")
        picture = yield from draw(context, on_colors)
    return Figure(picture, _downloads(run.block, table), words=words(vault))


def _refuse_ambiguous(vault: Vault, block: Block, table: Table) -> None:
    """An ambiguous column is reported when it is used, and nothing uses a dataset that is only exported."""

    def is_used() -> bool:
        """It searches every note, so it is asked only where the answer matters."""
        return bool(block.id and is_read(vault, block.id))

    if table.unread and is_used():
        return
    ambiguities = [info.ambiguity for info in table.info.values() if info.ambiguity]
    if ambiguities and not is_used():
        raise BlockError(ambiguities[0], block.line_of("data"))


def _downloads(block: Block, table: Table) -> dict[str, bytes]:
    if not block.download:
        return {}
    name = "-".join(re.findall(r"\w+", (block.id or block.title or "").lower()))[:50] or "data"
    with located(block.line_of("download")):
        return {f"{name}.{ending}": write_download(table, ending) for ending in block.download}
