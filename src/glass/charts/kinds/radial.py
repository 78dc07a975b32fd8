"""Bars or areas round a circle, for an `x` that comes round again, such as hours or months."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Faceted
from glass.charts.channels import Categories, Points, Quantity, columns, series
from glass.charts.channels.gathering import gather
from glass.charts.channels.roles import AxisRoles
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.bar import Layout
from glass.charts.marks.radial import RadialArea, RadialBar


@dataclass(frozen=True, kw_only=True)
class AreaSettings(Faceted):
    x: Text
    y: Annotated[list[Text], "One column or several"]


@dataclass(frozen=True, kw_only=True)
class BarSettings(AreaSettings):
    layout: Layout | None = None
    labels: bool = False


def make_area(context: ChartContext, settings: AreaSettings) -> Chart:
    _warn_of_unused_keys(context, settings)
    x = columns.channel(context, settings.x, settings.scales.x)
    y = columns.measure(context, settings.y, settings.scales.y)
    rows = series.in_order(context, gather(context, settings, x, y, settings.y), settings.line_of("x"))
    return Chart(context.words.radial_area_chart, [RadialArea.of(context, _with_gaps(rows))])


def _with_gaps(rows: Points[Quantity]) -> Points[Quantity]:
    """A series that skips a spoke gets a missing value, so that its outline does not cross it."""
    if not isinstance(rows.x, Categories):
        return rows
    skips = np.append((np.diff(rows.x.values) > 1) & (np.diff(series.lines_of(rows)) == 0), False)
    longer = rows.take(np.repeat(np.arange(len(rows)), 1 + skips))
    values = longer.y.values.copy()
    values[np.flatnonzero(skips) + np.arange(skips.sum()) + 1] = np.nan
    return longer.with_y(values)


def make_bars(context: ChartContext, settings: BarSettings) -> Chart:
    _warn_of_unused_keys(context, settings)
    roles = AxisRoles.of(context, settings, settings.x, settings.y)
    x = columns.categories(context, roles.names, roles.names_scale, may_rank=True)
    y = columns.measure(context, roles.amounts, roles.amounts_scale)
    rows = gather(context, settings, x, y, roles.amounts, may_ramp=settings.layout != "group")
    bars = RadialBar.of(context, rows, settings.layout, labels=settings.labels)
    return Chart(context.words.radial_bar_chart, [replace(bars, reach=bars.ends if y.scale.shared else None)])


def _warn_of_unused_keys(context: ChartContext, settings: AreaSettings) -> None:
    for scale, keys in ((settings.scales.x, ("range", "reverse", "shared")), (settings.scales.y, ("range",))):
        for key in sorted(scale.lines.keys() & keys):
            context.warn(f"`{key}` does nothing round a circle; remove it", scale.lines[key])
