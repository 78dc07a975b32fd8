"""The marks that a block's `marks` add to those of its kind."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from glass import sources
from glass.block.chart import Layered, MarkSettings
from glass.charts.channels import Categories, Points, Quantity, series
from glass.charts.channels.points import groups
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, NoData
from glass.charts.marks.annotations import Callout, Rule, Stripe
from glass.charts.marks.area import Area
from glass.charts.marks.bar import Bar
from glass.charts.marks.dot import Dot
from glass.charts.marks.interval import Whisker
from glass.charts.marks.line import Line
from glass.charts.marks.mark import Mark, range_readout
from glass.charts.marks.ribbon import Ribbon
from glass.charts.marks.trend import Trend
from glass.charts.overlays import naming, placing, timing
from glass.charts.overlays.reader import OverlayReader, one_series
from glass.errors import BlockError, quoted
from glass.labels import clean

_SERIES = ("line", "bar", "area", "dot")


def with_overlays(context: ChartContext, settings: Layered, chart: Chart) -> Chart:
    marks, lead = list(chart.marks), chart.marks[0]
    layers = [each for each in settings.marks if each.type in _SERIES and not _is_bare_dot(each)]
    # Series come first, since a rule on the right axis needs the series that has made that axis.
    for entry in sorted(settings.marks, key=lambda each: each.type not in _SERIES):
        if _is_bare_dot(entry) and (dotted := marks[0].with_dots()):
            marks[:1] = dotted
        elif entry.type == "trend" and (points := lead.trend_points()):
            marks.append(Trend.of(context, points, clean(entry.label or ""), entry.line))
        elif _is_bare_dot(entry) or entry.type == "trend":
            problem = f"a `{entry.type}` mark does nothing in this {context.block.type} chart"
            context.warn(f"{problem}; remove it", entry.line)
        else:
            right = next((mark.points.y for mark in marks if mark.axis == "right"), None)
            marks += _read(OverlayReader(_with_rows(context, entry), settings, entry, lead, right))
    for mark in marks[len(chart.marks) :]:
        if isinstance(mark, Whisker) and mark.axis == "left":
            marks[0] = marks[0].with_labels_beyond(mark.points)
    if layers:
        own = marks[: len(chart.marks)]
        marks[: len(own)] = naming.named_in_legend(context, own, any(each.axis == "left" for each in layers))
        marks = naming.told_apart(context, marks)
    marks = marks if context.is_for_editing else timing.on_bars(marks)
    upright = [each for each in settings.marks if each.axis == "right" or each.type == "area"]
    if upright and chart.horizontal:
        hint = "put the names in `x` and remove `horizontal`"
        raise BlockError(f"an area or a second axis needs an upright chart; {hint}", upright[0].line)
    return replace(chart, marks=marks, horizontal=False if upright else chart.horizontal)


def _is_bare_dot(entry: MarkSettings) -> bool:
    return entry.type == "dot" and entry.lines.keys() == {"type"}


def _with_rows(context: ChartContext, entry: MarkSettings) -> ChartContext:
    if not entry.data:
        return context
    return replace(context, table=sources.load(entry.data, context.source).without_totals())


def _read(reader: OverlayReader) -> list[Mark]:
    entry = reader.entry
    read = {"rule": _rules, "text": _text, "band": _band, "errorbar": _errorbar}.get(entry.type, _series)
    if len(reader.context.table):
        with suppress(NoData):
            return read(reader)
    reader.context.warn(f"the `{entry.type}` mark has no row to draw", entry.line)
    return []


def _series(reader: OverlayReader) -> list[Mark]:
    context, entry, points = reader.context, reader.entry, reader.series()
    more: dict[str, Any] = {"axis": entry.axis, "color": reader.fixed_color()}
    points = _without_repeats(reader, points)
    mark: Mark
    if entry.type == "dot":
        points = reader.dodged(replace(points, y=points.y.showable(context), step=reader.lead.step))
        mark = Dot.of(context, points, labels=reader.label_column() or False, is_solid=True, **more)
        mark = _raised(reader, mark)
    elif not isinstance(points.y, Quantity):
        problem = f"a {entry.type} mark needs amounts along `y`, and this chart has names there"
        raise BlockError(problem, entry.line)
    elif entry.type == "bar":
        is_in_group = reader.dodged(points).dodge is not None
        more |= {"is_inset": bool(reader.lead.step), "is_in_group": is_in_group}
        mark = Bar.of(context, points, "group" if is_in_group else None, **more)
    elif entry.type == "area":
        mark = Area.of(context, series.in_order(context, points, entry.line), **more)
    else:
        # On bars, a dot at each point tells which bar it belongs to.
        has_dots = bool(reader.lead.step) and len(np.unique(points.x.values)) <= 30
        mark = Line.of(context, series.in_order(context, points, entry.line), has_dots=has_dots, **more)
    name = points.y.name if reader.label_column() else clean(entry.label or points.y.name)
    if len(entry.y) > 1 and not entry.label:
        name = ", ".join(each.text for each in entry.y)
    if mark.color or mark.points.color.name:
        # Several columns in `y` name their own series, and dots on the chart's own values need no name.
        is_named = mark.color or (len(entry.y) < 2 and name != reader.lead.y.name)
        return [replace(mark, title=name) if is_named else mark]
    color = one_series(context, name, len(mark.points))
    return [replace(mark, points=replace(mark.points, color=color))]


def _without_repeats(reader: OverlayReader, points: Points[Any]) -> Points[Any]:
    """A target is often written in every row of its x. Then it is one line, and no amount to add up."""
    entry = reader.entry
    if entry.type not in ("line", "bar") or len(entry.y) != 1:
        return points
    grouped, firsts = groups(points.facet.values, points.x.values)
    is_repeated = np.array_equal(points.y.values, points.y.values[firsts][grouped.codes], equal_nan=True)
    if not is_repeated or len(firsts) == len(points):
        return points
    if entry.type == "line" and reader.lead.color.name and (reader.fixed_color() or not entry.color):
        return replace(points, color=Categories.unused(len(points))).take(firsts)
    counts_rows = np.isin(points.y.values[grouped.repeats()], (0, 1)).all()
    if entry.type == "bar" and not points.color.name and not counts_rows:
        problem = f"rows that share a bar repeat their {quoted(points.y.name)}, which is added up"
        reader.context.warn(f"{problem}; use `aggregate`, with `first` to count it once", entry.line)
    return points


def _raised(reader: OverlayReader, mark: Mark) -> Mark:
    """Its read-out keeps the values as written."""
    if mark.axis == "right":
        return mark
    return replace(mark, points=placing.raised(reader.under, mark.points, not isinstance(mark, Whisker)))


def _rules(reader: OverlayReader) -> list[Mark]:
    """One for each value of x, and one for each of y."""
    places = [Points.of(reader.place("x", each), None) for each in reader.written("x")]
    places += [Points.of(None, reader.place("y", each)) for each in reader.written("y")]
    return [rule for points in places for rule in _annotations(Rule, reader, points, "text")]


def _text(reader: OverlayReader) -> list[Mark]:
    x, y = (reader.one_place(axis, inherits=bool(reader.label_column())) for axis in "xy")
    if not x and not y:
        raise BlockError("a text mark needs the `x` and `y` to stand at", reader.entry.line)
    points = Points.of(x, y)
    if x and y and reader.label_column() and not reader.written("y") and len(points) == len(x.values):
        known = replace(points, color=reader.color(), facet=reader.facet(len(points)))
        points = points.with_y(placing.raised(reader.under, known).y.values)
    return [*_annotations(Callout, reader, points, "text")]


def _band(reader: OverlayReader) -> list[Mark]:
    xs, ys = reader.written("x"), reader.written("y")
    is_covered = isinstance(reader.under, Area) and reader.under.is_stacked
    if len(ys) == 2 and len(xs) < 2 and reader.has_column("y"):
        points = reader.ranges("y")
        title, color = clean(reader.entry.label or ""), reader.fixed_color()
        if is_covered:
            color = color or "text"
        elif not points.color.name and reader.lead.color.name:
            color = color or "muted"  # It belongs to none of the series.
        ribbon = Ribbon.of(reader.context, points, title=title, color=color, axis=reader.entry.axis)
        return [_raised(reader, replace(ribbon, is_in_front=is_covered))]
    if 1 in (len(xs), len(ys)):
        problem = "a band lies between two columns of amounts, or between two values of `x` or of `y`"
        raise BlockError(problem, reader.entry.line)
    x, x2 = [reader.place("x", each) for each in xs] or (None, None)
    y, y2 = [reader.place("y", each) for each in ys] or (None, None)
    stripes = _annotations(Stripe, reader, Points.of(x, y, x2, y2), "text" if is_covered else "muted")
    return [replace(stripe, is_in_front=is_covered) for stripe in stripes]


def _errorbar(reader: OverlayReader) -> list[Mark]:
    points = reader.ranges("x" if len(reader.written("x")) == 2 else "y")
    start, end = (points.x, points.x2) if points.x2 else (points.y, points.y2)
    assert end
    problem = "of an error bar without the other end, so not drawn"
    reader.context.warn_of(np.isnan(start.values) != np.isnan(end.values), problem, reader.entry.line)
    points = points.present()
    points = reader.dodged(replace(points, step=reader.lead.step))
    reader.context.limit_marks(len(points))
    # On bars and stacks, the series' own colour would not show.
    is_on_fill = reader.lead.step or reader.under.bases().any()
    color = reader.fixed_color() or ("text" if is_on_fill or not points.color.name else None)
    title, axis, readout = clean(reader.entry.label or ""), reader.entry.axis, range_readout(points)
    whisker = Whisker(points=points, readout=readout, color=color, cap=10, title=title, axis=axis)
    return [_raised(reader, whisker)]


def _annotations[A: (Rule, Callout, Stripe)](
    kind: type[A], reader: OverlayReader, rows: Points[Any], color: str
) -> Iterator[A]:
    """One mark, if any row is left. Repeated rows are dropped, as are those without a label or a place."""
    context, entry, name = reader.context, reader.entry, reader.names(len(rows))
    rows = replace(rows, name=name, facet=reader.facet(len(rows)))
    if reader.label_column():
        rows = rows.where(np.array(name.texts()) != "")
    if points := reader.within_domains(rows.present()):
        channels = (points.facet, points.x, points.x2, points.y, points.y2, points.name)
        points = points.take(groups(*(each.values for each in channels if each))[1])
        context.limits.enforce(
            "categories", len(points), f"the `{entry.type}` mark has {{}} rows", entry.line
        )
        points = placing.in_own_facets(reader.lead, points, is_single=kind is Callout)
        mark = kind(points=points, color=reader.fixed_color() or color, axis=entry.axis, line=entry.line)
        yield replace(mark, written=np.array(mark.tips()))
