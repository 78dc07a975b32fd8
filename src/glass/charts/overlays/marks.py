"""The marks that a block's `marks` add to those of its kind."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from glass import sources
from glass.block.chart import Layered, MarkSettings
from glass.charts.channels import Points, Quantity, series
from glass.charts.channels.points import groups
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, NoData
from glass.charts.marks.area import Area
from glass.charts.marks.bar import Bar
from glass.charts.marks.dot import Dot
from glass.charts.marks.interval import Whisker
from glass.charts.marks.line import Line
from glass.charts.marks.mark import Mark, range_readout
from glass.charts.marks.notes import Remark, Rule, Shade
from glass.charts.marks.ribbon import Ribbon
from glass.charts.marks.trend import Trend
from glass.charts.overlays.reader import OverlayReader, one_series
from glass.charts.text import clean
from glass.errors import BlockError

_SERIES = ("line", "bar", "area", "dot")


def with_overlays(context: ChartContext, settings: Layered, chart: Chart) -> Chart:
    marks, lead = list(chart.marks), chart.marks[0]
    layers = [each for each in settings.marks if each.type in _SERIES and not _is_bare_dot(each)]
    # Series come first, since a note on the right axis needs the series that has made that axis.
    for wanted in sorted(settings.marks, key=lambda each: each.type not in _SERIES):
        if _is_bare_dot(wanted) and (dotted := marks[0].with_dots()):
            marks[:1] = dotted
        elif wanted.type == "trend" and (points := lead.trend_points()):
            marks.append(Trend.of(context, points, clean(wanted.label or ""), wanted.line))
        elif _is_bare_dot(wanted) or wanted.type == "trend":
            problem = f"a `{wanted.type}` mark does nothing in this {context.block.type} chart"
            context.warn(f"{problem}; remove it", wanted.line)
        else:
            right = next((mark.points.y for mark in marks if mark.axis == "right"), None)
            marks += _read(OverlayReader(_with_rows(context, wanted), settings, wanted, lead.points, right))
    if layers:
        marks[0] = _named_in_legend(context, marks[0], any(each.axis == "left" for each in layers))
    upright = [each for each in settings.marks if each.axis == "right" or each.type == "area"]
    if upright and chart.horizontal:
        hint = "put the names in `x` and remove `horizontal`"
        raise BlockError(f"an area or a second axis needs an upright chart; {hint}", upright[0].line)
    return replace(chart, marks=marks, horizontal=False if upright else chart.horizontal)


def _is_bare_dot(wanted: MarkSettings) -> bool:
    return wanted.type == "dot" and wanted.lines.keys() == {"type"}


def _with_rows(context: ChartContext, wanted: MarkSettings) -> ChartContext:
    if not wanted.data:
        return context
    return replace(context, table=sources.load(wanted.data, context.source).without_totals())


def _read(reader: OverlayReader) -> list[Mark]:
    wanted = reader.wanted
    read = {"rule": _rules, "text": _text, "band": _band, "errorbar": _errorbar}.get(wanted.type, _series)
    if len(reader.context.table):
        with suppress(NoData):
            return read(reader)
    reader.context.warn(f"the `{wanted.type}` mark has no row to draw", wanted.line)
    return []


def _named_in_legend(context: ChartContext, lead: Mark, shares_axis: bool) -> Mark:
    """Beside other series, the chart's own needs a name, and its column no longer describes a shared axis."""
    points = lead.points
    if not points.color.name and not lead.color:
        points = replace(points, color=one_series(context, points.y.name, len(points)))
    if shares_axis and points.y.scale.label is None and isinstance(points.y, Quantity):
        points = replace(points, y=replace(points.y, is_titled=False))
    return replace(lead, points=points)


def _series(reader: OverlayReader) -> list[Mark]:
    context, wanted, points = reader.context, reader.wanted, reader.series()
    more: dict[str, Any] = {"axis": wanted.axis, "color": None if points.color.name else reader.fixed_color()}
    mark: Mark
    if wanted.type == "dot":
        y = points.y.showable(context)
        points = replace(points, y=y, step=reader.lead.step)
        mark = Dot.of(
            context, reader.dodged(points), labels=reader.label_column() or False, is_solid=True, **more
        )
    elif not isinstance(points.y, Quantity):
        raise BlockError(
            f"a {wanted.type} mark needs amounts along `y`, and this chart has names there", wanted.line
        )
    elif wanted.type == "bar":
        mark = Bar.of(context, points, is_inset=bool(reader.lead.step), **more)
    elif wanted.type == "area":
        mark = Area.of(context, series.in_order(context, points, wanted.line), **more)
    else:
        # On bars, a dot at each point tells which bar it belongs to.
        has_dots = bool(reader.lead.step) and len(np.unique(points.x.values)) <= 30
        mark = Line.of(context, series.in_order(context, points, wanted.line), has_dots=has_dots, **more)
    if mark.points.color.name:
        return [mark]
    name = points.y.name if reader.label_column() else clean(wanted.label or points.y.name)
    color = one_series(context, name, len(mark.points))
    return [replace(mark, points=replace(mark.points, color=color))]


def _rules(reader: OverlayReader) -> list[Mark]:
    """One for each value of x, and one for each of y."""
    each_axis = [Points.of(x=reader.place("x", scalar)) for scalar in reader.x]
    each_axis += [Points.of(y=reader.place("y", scalar)) for scalar in reader.y]
    return [Rule(**fields) for points in each_axis if (fields := _note(reader, points, "text"))]


def _text(reader: OverlayReader) -> list[Mark]:
    is_by_row = bool(reader.label_column())
    x, y = (reader.one_place(axis, inherits=is_by_row) for axis in "xy")
    if not x and not y:
        raise BlockError("a text mark needs the `x` and `y` to stand at", reader.wanted.line)
    fields = _note(reader, reader.spread(x, y), "text")
    return [Remark(**fields)] if fields else []


def _band(reader: OverlayReader) -> list[Mark]:
    if len(reader.y) == 2 and len(reader.x) < 2 and any(reader.is_column("y", each) for each in reader.y):
        points = reader.ranges("y")
        title, color = clean(reader.wanted.label or ""), reader.fixed_color()
        if not points.color.name and reader.lead.color.name:
            color = color or "muted"  # It belongs to none of the series.
        return [Ribbon.of(reader.context, points, title=title, color=color, axis=reader.wanted.axis)]
    if 1 in (len(reader.x), len(reader.y)):
        problem = "a band lies between two columns of amounts, or between two values of `x` or of `y`"
        raise BlockError(problem, reader.wanted.line)
    x, x2 = [reader.place("x", each) for each in reader.x] or (None, None)
    y, y2 = [reader.place("y", each) for each in reader.y] or (None, None)
    if not (fields := _note(reader, reader.spread(x, y, x2, y2), "muted")):
        return []
    shade = Shade(**fields)
    return [replace(shade, points=reader.covering_bars(shade.points), written=np.array(shade.tips()))]


def _errorbar(reader: OverlayReader) -> list[Mark]:
    points = reader.ranges("x" if len(reader.x) == 2 else "y").present()
    points = reader.dodged(replace(points, step=reader.lead.step))
    reader.context.limit_marks(len(points))
    # On bars, the series' own colour would not show.
    color = reader.fixed_color() or ("text" if reader.lead.step or not points.color.name else None)
    title, axis = clean(reader.wanted.label or ""), reader.wanted.axis
    return [
        Whisker(points=points, readout=range_readout(points), color=color, cap=10, title=title, axis=axis)
    ]


def _note(reader: OverlayReader, points: Points[Any], color: str) -> dict[str, Any] | None:
    """A note's fields. It has each of its rows once, and none that lacks its label or lies off the axes."""
    context, wanted = reader.context, reader.wanted
    name = reader.names(len(points))
    points = replace(points, name=name, facet=reader.facet(len(points)))
    if reader.label_column():
        points = points.where(np.array(name.texts()) != "")
    if not (shown := reader.within_domains(points.present())):
        return None
    points = shown
    channels = (points.facet, points.x, points.x2, points.y, points.y2, points.name)
    points = points.take(groups(*(each.values for each in channels if each))[1])
    context.limits.enforce("categories", len(points), f"the `{wanted.type}` mark has {{}} rows", wanted.line)
    color = reader.fixed_color() or color
    return {"points": points, "color": color, "axis": wanted.axis, "line": wanted.line}
