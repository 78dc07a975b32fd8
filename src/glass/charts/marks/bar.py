"""Bars from zero: stacked, side by side or as shares."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np

from glass.block import Text
from glass.charts.channels import Points, Quantity, Readout
from glass.charts.channels.points import as_shares, can_stack, fills_whole, stack_starts, summed, totals
from glass.charts.channels.roles import step_of
from glass.charts.channels.runs import runs
from glass.charts.context import ChartContext, Floats, Mask, RowIndices
from glass.charts.layout import Label, Panel
from glass.charts.layout.labels import DOTS, LINES
from glass.charts.marks.dot import Dot
from glass.charts.marks.mark import AxisNeeds, Mark, both_ends
from glass.charts.scales import ScaleNeeds
from glass.charts.text import LINE, widest, width
from glass.formats import are_whole
from glass.formats.spelling import MINUS

Layout = Literal["stack", "group", "percent"]

_NUDGES = (0, 6, 12, 18, 26)


def _rounding(shares: Quantity) -> float:
    """How far rounded percentages may miss the whole."""
    return 0.0101 if are_whole((100 * shares.values).round(9)) else 0.00101


@dataclass(frozen=True, kw_only=True, eq=False)
class Bar(Mark):
    """The points are in order of facet, x and colour. With `x2`, bars span ranges of x and touch."""

    points: Points[Quantity]
    stack: RowIndices
    """Bars with the same number stand on each other."""
    starts: Floats
    has_totals: bool = True
    is_inset: bool = False
    """Whether the bars are thin, since they stand in front of other bars."""
    is_in_group: bool = False
    """Whether those other bars stand side by side, each with one of these in front."""
    grain: float = 0
    """What the ticks along x are multiples of."""
    span: tuple[float, ...] = ()
    """Values of x to make room for besides the bars'."""
    error_ends: Floats | None = None
    """The far end of each bar's error bar."""

    @classmethod
    def of(
        cls, context: ChartContext, rows: Points[Quantity], layout: Layout | None = None, **more: Any
    ) -> Self:
        """Rows that share a bar are summed. Without a `layout`, bars stack, but rates stand side by side."""
        step = rows.step or step_of(rows.x)
        points = summed(context, rows)
        points = replace(points, y=points.y.positive(context), step=step).present()
        layout = layout or ("stack" if can_stack(points) else "group")
        readout = Readout(points.keys, [points.y])
        if layout == "percent":
            points = as_shares(context, points)
            readout = Readout(readout.keys, [*readout.amounts, points.y.named(context.words.share)])
        points = points.dodged() if layout == "group" else points
        is_stacked = layout == "stack" and bool(np.ptp(points.color.values))
        are_wholes = (
            is_stacked
            and points.y.unit == "%"
            and np.allclose(totals(points).y.values, 1, atol=_rounding(points.y))
        )
        return cls.stacked(
            context, points, readout=readout, has_totals=layout != "percent" and not are_wholes, **more
        )

    @classmethod
    def stacked(cls, context: ChartContext, points: Points[Quantity], **more: Any) -> Self:
        context.limit_marks(len(points))
        stack = np.arange(len(points)) if points.dodge else runs(points.facet.values, points.x.values)
        bars = cls(points=points, stack=stack, starts=stack_starts(points.y.values, stack), **more)
        bars.ends.outside(context, "cut short at its edge")
        return bars

    @property
    def ends(self) -> Quantity:
        return self.points.y.with_values(self.starts + self.points.y.values)

    @property
    def _label_places(self) -> Quantity:
        return self.ends if self.error_ends is None else self.ends.with_values(self.error_ends)

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points, ends = self.points, self.ends
        low, high, room = ends.values.min(), ends.values.max(), 0.0
        if self.labels and self.has_totals:
            texts = self.label_texts(ends.with_values(np.array([low, high])))
            room = (widest(texts) * 1.15 if horizontal else LINE) * context.zoom + 6
        heights = both_ends(ends, self._label_places)
        y = ScaleNeeds(
            ends,
            heights.clip(max=1) if self.starts.any() and fills_whole(ends, heights) else heights,
            zero=True,
            margins=(room if low < 0 else 0, room if high >= 0 else 0),
        )
        row_height = 30 if len(points) < 20 else 24
        if points.dodge:
            row_height = (22 if self.labels else 14) * len(points.dodge.labels) + 14
        reach = np.append(both_ends(points.x, points.x2), self.span)
        x = ScaleNeeds(points.x, reach, False, isinstance(points.x, Quantity), points.step, self.grain)
        return x._replace(row_height=row_height), y

    def draw(self, panel: Panel) -> None:
        points, context = self.points, panel.context
        x, y, x2, y2 = self._corners(panel)
        is_thin, is_stacked = np.abs(x2 - x).max() < 6, bool((np.diff(self.stack) == 0).any())
        fields: dict[str, Any] = {"x": points.x, "y": points.y, "orient": "vertical"}
        if points.x2:
            fields["x2"] = points.x2
        else:
            offsets, thickness = self._slots(panel)
            fields |= {"width": thickness, "xOffset": offsets if points.dodge else None}
        if is_stacked or points.x2 or self.is_inset:
            # A seam would cover the whole of a very short bar, and the axis beneath it.
            widths = np.where(is_thin | (np.abs(y2 - y) < 2), 0, 0.75)
            fields |= panel.seam(widths if np.ptp(widths) else float(widths[0]))
        elif not is_thin:
            fields["cornerRadius"] = context.theme.chart.corner_radius
        if not is_stacked:
            fields["y2"] = points.y.with_values(self.starts)
        panel.add(self.layer("bar", "y" if is_stacked else "", color=self.coloring(panel), **fields))
        panel.cover(x, y, x2, y2)

    def _slots(self, panel: Panel) -> tuple[Floats, float]:
        offsets, thickness = panel.bar_extents(self.points)
        if not self.is_inset:
            return offsets, thickness
        return offsets * (1 if self.is_in_group else 0.45), thickness * 0.45

    def _corners(self, panel: Panel) -> tuple[Floats, Floats, Floats, Floats]:
        """In pixels along x and y."""
        points, x = self.points, panel.x.pixels(self.points.x)
        y, y2 = panel.y.pixels(points.y.with_values(self.starts)), panel.y.pixels(self.ends)
        if points.x2:
            return x, y, panel.x.pixels(points.x2), y2
        offsets, thickness = self._slots(panel)
        return x + offsets - thickness / 2, y, x + offsets + thickness / 2, y2

    def label(self, panel: Panel) -> None:
        if not self.labels:
            return
        x, y, x2, y2 = self._corners(panel)
        texts = self.label_texts(self.points.y)
        if self.has_totals:
            ends = panel.y.pixels(self._label_places)
            texts = np.where(
                self._label_totals(panel, (x + x2) / 2, np.abs(x2 - x), ends), "", texts
            ).tolist()
        middles, sizes = (
            panel.on_screen((x + x2) / 2, (y + y2) / 2),
            panel.on_screen(abs(x2 - x), abs(y2 - y)),
        )
        self.label_inside(panel, texts, *middles, *sizes)

    def _label_totals(self, panel: Panel, middles: Floats, thicknesses: Floats, ends: Floats) -> Mask:
        """Writes each stack's total beyond its end. Returns which bars need no label of their own."""
        y, color, stack = self.points.y, panel.context.color("text"), runs(self.stack)
        sizes, amounts = np.bincount(stack), y.with_values(np.bincount(stack, y.values).astype(float))
        # The end of a stack that goes both ways is not at its total.
        is_mixed = (np.bincount(stack, y.values < 0) > 0) & (np.bincount(stack, y.values > 0) > 0)
        lasts, texts = np.cumsum(sizes) - 1, amounts.short_texts()
        if isinstance(self.labels, Text):
            is_mixed, texts = sizes > 1, self.take(lasts).label_texts(amounts)
        is_written = np.zeros(len(sizes), bool)
        for index in np.flatnonzero(~is_mixed).tolist():
            middle, thickness, end = (float(each[lasts[index]]) for each in (middles, thicknesses, ends))
            ahead = 1 if (amounts.values[index] >= 0) == (panel.y.domain[0] < panel.y.domain[1]) else -1
            if panel.horizontal:
                align, room = "left" if ahead > 0 else "right", (np.inf, thickness + 6)
                label = Label([texts[index]], end + 5 * ahead, middle, color, align, "halo")
            else:
                # A minus sign must not cost the losses their labels while the gains keep theirs.
                sign = width(MINUS) * panel.context.zoom if amounts.values[index] < 0 else 0
                room = (thickness * 1.3 + 2 + sign, np.inf)
                label = Label([texts[index]], middle, end - 10 * ahead, color, "center", "halo")
            # A label that a rule would strike through moves on past it, and past a dot if it can.
            right, down = (ahead, 0) if panel.horizontal else (0, -ahead)
            moved = [label._replace(x=label.x + right * by, y=label.y + down * by) for by in _NUDGES]
            is_clear = any(
                panel.canvas.write(each, room, over=over) for over in (LINES, DOTS) for each in moved
            )
            is_written[index] = is_clear or panel.canvas.write(label, room)
        return np.repeat(is_written & (sizes == 1), sizes)

    def with_dots(self) -> list[Mark] | None:
        if self.points.x2:
            return None
        points = replace(self.points, y=self.ends)
        dots = Dot(points=points, readout=self.readout, keys=self.keys, color="text", area=50, is_solid=True)
        return [self, dots]

    def bases(self) -> Floats:
        return self.starts

    def with_labels_beyond(self, ranges: Points[Any]) -> Self:
        if not ranges.y2:
            return self
        return replace(self, error_ends=self.beyond(ranges, self.ends.values, self.points.y.values >= 0))

    def trend_points(self) -> Points[Any] | None:
        return None if self.points.x2 else self.points if self.points.dodge else totals(self.points)
