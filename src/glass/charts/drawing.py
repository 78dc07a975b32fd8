"""A block and its final rows to a picture, for a page or as a file."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from html import unescape
from typing import Literal, NamedTuple

lazy from altair import SCHEMA_URL

from glass.block import Block
from glass.block.chart import Colored, Layered
from glass.block.section import Markdown
from glass.charts import engine, hints
from glass.charts.chart import Chart, TextFigure, VegaLiteChart
from glass.charts.context import ChartContext, NoData, Spec
from glass.charts.layout import Canvas, Label, Stroke
from glass.charts.layout.plot import Plot
from glass.charts.output import caption, elements, markup, own_spec, svg
from glass.charts.output.values_table import folded_tables
from glass.charts.overlays.highlight import highlighted
from glass.charts.settings import read_settings
from glass.errors import BlockError
from glass.labels import clean
from glass.picture import Picture
from glass.resumable import Resumable, finished
from glass.table.lookup import UnknownColumn
lazy from glass.charts.output.editable import editable
lazy from glass.charts.overlays.marks import with_overlays

PictureFormat = Literal["svg", "png", "pdf", "vega-lite"]
type OnColors = Callable[[dict[str, int]], None]
"""Is told which of the theme's series each name has, before the engine draws."""

_PNG_PIXELS = 40_000_000
_TAG = re.compile("<[^>]*>")


class Drawing(NamedTuple):
    canvas: Canvas
    summary: str


def draw(context: ChartContext, on_colors: OnColors = lambda colors: None) -> Resumable[Picture]:
    """As HTML for a page, or else as an SVG file and Markdown."""
    block, drawn = context.block, _drawn(context)
    on_colors(_claimed_colors(drawn))
    yield None
    alt = _description(block, drawn.summary)
    if not context.in_page:
        below = [caption.as_markdown(block.caption)] if block.caption else []
        if isinstance(drawn, TextFigure):
            return Picture(alt, markdown="\n\n".join([*markup.markdown_heading(block), drawn.text, *below]))
        picture = yield from _svg(context, drawn, alt)
        return Picture(alt, svg=picture, markdown="".join(below))
    figcaption = f"<figcaption>{caption.as_html(block.caption)}</figcaption>" if block.caption else ""
    words = f"{block.subtitle or ''} {caption.as_text(block.caption or '')}"
    if isinstance(drawn, TextFigure):
        picture, readouts = markup.with_heading(block, drawn.text, alt), list(drawn.readouts)
        words += " " + unescape(_TAG.sub(" ", drawn.text))
    elif isinstance(drawn, VegaLiteChart):
        picture, readouts = own_spec.in_page(context, drawn.spec, alt), own_spec.readouts(context, drawn.spec)
    else:
        picture = yield from _svg(context, drawn, alt)
        picture, readouts = markup.frame(context, picture), drawn.canvas.readouts
    html = picture + figcaption + folded_tables(context, readouts)
    title = clean(block.title or "")
    return Picture(alt, html, title=title, text=clean(words), span=block.span or "")


def export(context: ChartContext, format: PictureFormat) -> bytes:
    """A file that stands alone, in the theme's light colours and with the caption in the picture."""
    if format == "vega-lite":
        return json.dumps(vega_lite(context), indent=1, ensure_ascii=False).encode() + b"\n"
    drawn = _as_picture(_drawn(context))
    if isinstance(drawn, Drawing):
        drawn.canvas.add_caption()
    picture = finished(_svg(context, drawn, _description(context.block, drawn.summary)))
    if format == "png":
        size = elements.parse(picture.partition(">")[0] + "/>").attrib
        scale = (_PNG_PIXELS / float(size["width"]) / float(size["height"])) ** 0.5
        return engine.to_png(picture, min(scale, 2))
    return engine.to_pdf(picture) if format == "pdf" else picture.encode()


def vega_lite(context: ChartContext, has_config: bool = True) -> Spec:
    """The chart as a spec for a person to edit. Altair can combine only specs without a config."""
    drawn = _as_picture(_drawn(replace(context, is_for_editing=True)))
    if isinstance(drawn, VegaLiteChart) and has_config:
        return {"$schema": SCHEMA_URL} | drawn.spec
    if isinstance(drawn, VegaLiteChart):
        return {
            key: value for key, value in drawn.spec.items() if key not in ("$schema", "config", "autosize")
        }
    return editable(drawn.canvas, _description(context.block, drawn.summary), has_config)


def _claimed_colors(drawn: Drawing | TextFigure | VegaLiteChart) -> dict[str, int]:
    if isinstance(drawn, VegaLiteChart):
        return drawn.claimed_colors
    return drawn.canvas.colors.claimed if isinstance(drawn, Drawing) and drawn.canvas.colors else {}


def _as_picture(drawn: Drawing | TextFigure | VegaLiteChart) -> Drawing | VegaLiteChart:
    return Drawing(drawn.canvas(), drawn.summary) if isinstance(drawn, TextFigure) else drawn


def _drawn(context: ChartContext) -> Drawing | TextFigure | VegaLiteChart:
    kind, settings = read_settings(context)
    if words := context.block.caption:
        # A picture shows the caption as plain text, without its Markdown.
        context = replace(context, block=replace(context.block, caption=Markdown(caption.as_text(words))))
    if not kind.shows_totals:
        context = replace(context, table=context.table.without_totals())
    try:
        if len(context.table):
            chart = kind.make(context, settings)
            return _plotted(context, settings, chart) if isinstance(chart, Chart) else chart
        problem = "no rows are left to draw; check the data and any `filter` step"
    except NoData:
        problem = hints.no_values(context, settings)
    except UnknownColumn as error:
        raise BlockError(hints.unknown_column(error, context.block, settings), error.line) from None
    context.warn(problem, context.block.line_of("data"))
    return _empty(context)


def _plotted(context: ChartContext, settings: object, chart: Chart) -> Drawing:
    if isinstance(settings, Layered) and settings.marks:
        chart = with_overlays(context, settings, chart)
    if isinstance(settings, Colored) and settings.highlight:
        chart = highlighted(context, settings.highlight, chart)
    canvas = Plot(context, chart, settings).canvas
    canvas.readouts = list(dict.fromkeys(mark.readout for mark in chart.marks if mark.readout))
    return Drawing(canvas, canvas.readouts[0].summary(context, chart.name) if canvas.readouts else chart.name)


def _empty(context: ChartContext) -> Drawing:
    canvas = Canvas(context)
    canvas.height = round(canvas.top + 120)
    middle = canvas.width / 2, canvas.top + 60
    canvas.labels.append(Label([context.words.no_data], *middle, context.color("muted"), "center"))
    for y in (canvas.top + 4, canvas.height - 4):
        canvas.strokes.append(Stroke(0, y, canvas.width, y, context.color("border"), 1, (4, 4)))
    return Drawing(canvas, context.words.empty_chart)


def _description(block: Block, summary: str) -> str:
    title = clean(block.title or "")
    return clean(block.alt or (f"{title}. {summary}" if title[-1:].isalnum() else f"{title} {summary}"))


def _svg(context: ChartContext, drawn: Drawing | VegaLiteChart, description: str) -> Resumable[str]:
    if isinstance(drawn, VegaLiteChart):
        return elements.serialized(own_spec.drawn(context, drawn.spec, description))
    return (yield from svg.drawn(drawn.canvas, description))
