"""A small line without axes, whose last point has a dot."""

from dataclasses import replace

import numpy as np

from glass.charts.channels import Readout
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Canvas, Frame, Layer
from glass.charts.layout.layer import Box, Trail
from glass.charts.output import svg
from glass.resumable import finished

WIDTH, HEIGHT = 150, 30
_INSET = 3


def frame(context: ChartContext, box: Box, times: Floats, values: Floats) -> Frame:
    """The line spans the box from the least value to the greatest. A missing value breaks it."""
    is_known = ~np.isnan(values)
    x = _placed(times, box.left + _INSET, box.right - _INSET)[is_known]
    y = _placed(values, box.bottom - _INSET, box.top + _INSET)[is_known]
    paths = np.cumsum(~is_known)[is_known]
    color = context.variable("series-1", context.theme.light.paints["series"][0].fill)
    has_dot = np.bincount(paths)[paths] == 1
    has_dot[-1] |= is_known[-1]
    layers = [Layer("line", {"x": x, "y": y, "stroke": color, "strokeWidth": 1.5}, paths=paths, role="fill")]
    if has_dot.any():
        dots = {"x": x[has_dot], "y": y[has_dot], "fill": color, "size": 25, "strokeWidth": 0, "opacity": 1}
        layers.append(Layer("point", dots, role="fill"))
    return Frame(box, layers=layers)


def as_html(context: ChartContext, times: Floats, values: Floats, readout: Readout) -> str:
    """The sparkline is hidden from screen readers, which get the table of values instead."""
    block = replace(context.block, title=None, subtitle=None, width=WIDTH, height=HEIGHT)
    canvas = Canvas(replace(context, block=block))
    drawn = frame(context, Box(0, 0, WIDTH, HEIGHT), times, values)
    line, rows = drawn.layers[0].fields, np.flatnonzero(~np.isnan(values))
    canvas.frames.append(drawn)
    canvas.trails.append(Trail(readout, rows, line["x"], line["y"], "x", drawn.box, "", line["stroke"]))
    canvas.readouts.append(readout)
    picture = finished(svg.drawn(canvas, ""))
    return f'<div class="glass-sparkline" aria-hidden="true">{picture}</div>'


def _placed(values: Floats, start: float, end: float) -> Floats:
    least, most = np.nanmin(values), np.nanmax(values)
    shares = (values - least) / (most - least) if most > least else np.full(len(values), 0.5)
    places: Floats = (start + shares * (end - start)).round(1)
    return places
