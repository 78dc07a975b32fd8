"""How many rows fall in each range of a column."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from glass.block import Text
from glass.block.chart import Layered
from glass.block.section import Between
from glass.charts.channels import Categories, Quantity, Readout, columns
from glass.charts.channels.gathering import gather
from glass.charts.channels.points import groups, rows_by_group, summed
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
    is_shared = x.scale.shared or not rows.facet.name
    parts = [np.arange(len(rows))] if is_shared else rows_by_group(groups(rows.facet.values)[0])
    codes, starts, ends = np.zeros(len(rows), np.intp), [], []
    names: list[str] = []
    for part in parts:
        suitable = int(np.clip(2.5 * len(part) ** (1 / 3), 6, 60))
        edges = round_edges(x.take(part), settings.bins or suitable, is_exact=bool(settings.bins))
        own = binned(context, x.take(part), edges)
        codes[part] = own.codes + len(names)
        names += own.labels
        starts.append(edges[:-1])
        ends.append(edges[1:])
    counts = summed(context, replace(rows, x=Categories.of(x.name, codes, names)))
    start, end = (x.with_values(np.concatenate(each)[counts.x.values.astype(int)]) for each in (starts, ends))
    readout = Readout(counts.keys, [counts.y])
    bars = Bar.stacked(context, replace(counts, x=start, x2=end), readout=readout, labels=settings.labels)
    if is_shared:
        bars = replace(bars, grain=_grain(x, edges), span=(edges[0], edges[-1]))
    return Chart(context.words.histogram, [bars])


def _grain(x: Quantity, edges: Floats) -> float:
    """The bins' width if it is round, so that ticks can fall on their edges."""
    step = next(round_steps(edges[1] - edges[0]))
    return step if not x.is_date and np.allclose(np.diff(edges) / step, 1) else 0
