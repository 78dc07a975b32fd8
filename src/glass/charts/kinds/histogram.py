"""How many rows fall in each range of a column."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Layered
from glass.block.section import Between
from glass.charts.channels import Categories, Quantity, Readout, columns
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import summed
from glass.charts.chart import Chart
from glass.charts.context import ChartContext, Floats
from glass.charts.marks.bar import Bar
from glass.charts.scales.bins import binned, round_edges
from glass.charts.scales.ticks import round_steps


@dataclass(frozen=True, kw_only=True)
class Settings(Layered):
    x: Text
    bins: Annotated[int | None, Between(1, 1000)] = None
    labels: bool = False


def make(context: ChartContext, settings: Settings) -> Chart:
    x = columns.channel(context, settings.x, settings.scales.x)
    if isinstance(x, Categories):
        x = columns.measure(context, [settings.x], settings.scales.x)
    ones = columns.counts(context, np.ones(len(x.values)), settings.scales.y)
    rows = gather(context, settings, x, ones, [])
    x = x.with_values(rows.x.values)
    suitable = int(np.clip(2.5 * len(rows) ** (1 / 3), 6, 60))
    edges = round_edges(x, settings.bins or suitable, is_exact=bool(settings.bins))
    counts = summed(context, replace(rows, x=binned(context, x, edges)))
    bins = counts.x.values.astype(int)
    points = replace(counts, x=x.with_values(edges[bins]), x2=x.with_values(edges[bins + 1]))
    bars = Bar.stacked(context, points, readout=Readout(counts.keys, [counts.y]), labels=settings.labels)
    return Chart(context.words.histogram, [replace(bars, grain=_grain(x, edges), span=(edges[0], edges[-1]))])


def _grain(x: Quantity, edges: Floats) -> float:
    """The bins' width if it is round, so that ticks can fall on their edges."""
    step = next(round_steps(edges[1] - edges[0]))
    return step if not x.is_date and np.allclose(np.diff(edges) / step, 1) else 0
