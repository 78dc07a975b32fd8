"""Areas from zero: stacked, as shares, or in front of each other."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from glass.charts.channels import Points, Quantity, series, thinning
from glass.charts.channels.points import (
    as_shares,
    can_stack,
    fills_whole,
    groups,
    stack_starts,
    summed,
    totals,
)
from glass.charts.channels.runs import run_starts, runs, split_runs
from glass.charts.context import ChartContext, Floats, Mask, NoData
from glass.charts.layout import Label, Panel
from glass.charts.marks.bar import Layout
from glass.charts.marks.mark import FILLS, AxisNeeds
from glass.charts.marks.trace import LABEL_ROOM, Trace, trace_readout
from glass.charts.scales import ScaleNeeds

_JUST_BELOW_ZERO = -1e-300


@dataclass(frozen=True, kw_only=True, eq=False)
class Area(Trace):
    z_index = FILLS
    symbol = "square"

    starts: Floats
    is_stacked: bool

    @classmethod
    def of(
        cls, context: ChartContext, rows: Points[Quantity], layout: Layout | None = None, **more: Any
    ) -> Self:
        """Without a `layout`, series stack, but rates stand in front of each other."""
        whole = summed(context, rows)
        whole = replace(whole, y=whole.y.positive(context))
        layout = layout or ("stack" if can_stack(whole) else "group")
        is_stacked = layout != "group" and bool(np.ptp(whole.color.values))
        if is_stacked:
            amounts, has_value = _aligned(context, whole)
        else:
            amounts = series.thinned(context, whole.take(series.order_of(whole)))
            has_value = np.ones(len(amounts), bool)
        points = as_shares(context, amounts) if layout == "percent" else amounts
        starts = np.zeros(len(points))
        if is_stacked:
            points, starts = _stacked(points)
        order = series.order_of(points)
        kept, paths, follows_gap = series.unbroken(points.take(order))
        order = order[kept]
        context.limit_marks(len(order))
        if not len(shown := order[has_value[order]]):
            raise NoData
        shares = [points.y.take(shown).named(context.words.share)] if layout == "percent" else []
        total = int(np.count_nonzero(~np.isnan(whole.y.values)))
        area = cls(
            points=points.take(order),
            whole=as_shares(context, whole) if shares else whole,
            paths=paths,
            follows_gap=follows_gap,
            starts=starts[order],
            is_stacked=is_stacked,
            readout=trace_readout(amounts.take(shown), total, *shares),
            keys=np.where(has_value[order], np.cumsum(has_value[order]) - 1, -1),
            **more,
        )
        area.tops.y.outside(context, "cut short at its edge")
        return area

    @property
    def tops(self) -> Points[Quantity]:
        return self.points.with_y(self.starts + self.points.y.values)

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        room = LABEL_ROOM if self.labels and not self.is_stacked else 0
        tops = self.tops.y
        reach = tops.values.clip(max=1) if self.is_stacked and fills_whole(tops, tops.values) else None
        return self.x_needs()._replace(margins=(0, 0)), ScaleNeeds(tops, reach, zero=True, margins=(0, room))

    def draw(self, panel: Panel) -> None:
        points = self.points
        fields = {"x": points.x, "y": points.y, "color": self.coloring(panel), "orient": "vertical"}
        if self.is_stacked:
            # Grey bands would run together.
            seam = {} if self.is_muted is None else panel.seam(0.5)
            panel.add(self.path_layer("area", "y", fillOpacity=0.88, **fields, **seam))
        else:
            base = points.y.with_values(self.starts)
            panel.add(self.path_layer("area", y2=base, fillOpacity=0.22, **fields))
            self.draw_lines(panel)
        self.draw_points(panel)

    def bases(self) -> Floats:
        return self.starts

    def trend_points(self) -> Points[Any]:
        return totals(self.whole) if self.is_stacked else self.whole

    def label(self, panel: Panel) -> None:
        if self.labels and self.is_stacked:
            self._label_bands(panel)
        elif self.labels:
            self.label_points(panel)

    def _label_bands(self, panel: Panel) -> None:
        """Writes each value within its band, where the band is thick enough along the whole label."""
        (xs, upper), coloring = panel.pixels(self.tops), self.coloring(panel)
        lower = panel.y.pixels(self.points.y.with_values(self.starts))
        texts = self.label_texts(self.points.y)
        for rows in split_runs(self.paths):
            along = rows[np.argsort(xs[rows])]
            stretch, edges = xs[along], (lower[along], upper[along])
            ends = {stretch[0]: ("left", 4), stretch[-1]: ("right", -4)}
            for row in rows.tolist():
                align, inset = ends.get(xs[row], ("center", 0))
                label = Label([texts[row]], float(xs[row]) + inset, 0, coloring.paint(row).on, align)
                left, _, right, _ = label.box(panel.context.zoom)
                if stretch[0] <= left and right <= stretch[-1]:
                    sides = np.sort(
                        [np.interp([left, xs[row], right], stretch, edge) for edge in edges], axis=0
                    )
                    top, bottom = float(sides[0].max()), float(sides[1].min())
                    panel.canvas.write(
                        label._replace(y=(top + bottom) / 2), (np.inf, bottom - top - 2), panel.box
                    )


def _stacked(points: Points[Quantity]) -> tuple[Points[Quantity], Floats]:
    """Vega stacks a zero upwards, so in a negative series zeros become tiny negative numbers."""
    values, codes = points.y.values, points.color.values.astype(np.intp)
    is_below = np.bincount(codes, np.nan_to_num(values))[codes] < 0
    values = np.where(is_below & (values == 0), _JUST_BELOW_ZERO, values)
    stack = runs(points.facet.values, points.x.values)
    return points.with_y(values), stack_starts(np.nan_to_num(values), stack)


def _aligned(context: ChartContext, points: Points[Quantity]) -> tuple[Points[Quantity], Mask]:
    """Every series at the same values of x, as a stack needs, and which of those points have a value.

    Points without a value add nothing to the stack. Where no series has a value, the stack has a gap.
    """
    stack = runs(points.facet.values, points.x.values)
    firsts, heights = run_starts(stack), totals(points).y.values
    grouped, examples = groups(points.color.values)
    facets, count = points.facet.codes[firsts], len(examples)
    most = thinning.allowance(context, 2 * len(firsts) * count, 2 * count * (int(facets.max()) + 1))
    kept = thinning.peaks(points.x.values[firsts], heights, facets, most)
    if len(kept) < len(firsts) and most // count >= 2:
        order = series.order_of(points)
        by_series = points.take(order)
        peaks = thinning.peaks(
            by_series.x.values, by_series.y.values, series.lines_of(by_series), most // count
        )
        kept = np.union1d(kept, stack[order[peaks]])
    context.limit_marks(len(kept) * count)
    values = np.repeat(np.where(np.isnan(heights[kept]), np.nan, 0), count)
    rows = np.flatnonzero(np.isin(stack, kept) & ~np.isnan(points.y.values))
    cells = np.searchsorted(kept, stack[rows]) * count + grouped.codes[rows]
    sources, has_value = np.repeat(firsts[kept], count), np.zeros(len(values), bool)
    values[cells], sources[cells], has_value[cells] = points.y.values[rows], rows, True
    aligned = points.take(sources).with_y(values)
    return replace(aligned, color=points.color.take(np.tile(examples, len(kept)))), has_value
