"""Marks that span from `y` to `y2` at some x: boxes, whiskers, error bars, and ticks across them."""

from dataclasses import dataclass, replace
from typing import Any

from glass.charts.channels import Categories, Channel, Points
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Label, Layer, Panel
from glass.charts.marks.dot import Dot
from glass.charts.marks.mark import STROKES, AxisNeeds, Mark, both_ends
from glass.charts.scales import ScaleNeeds


@dataclass(frozen=True, kw_only=True, eq=False)
class _Interval(Mark):
    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points = self.points
        row_height = self.row_height() * (len(points.dodge.labels) if points.dodge else 1) + 18
        is_tight = not isinstance(points.x, Categories)
        x = ScaleNeeds(points.x, both_ends(points.x, points.x2), False, is_tight, points.step)
        return x._replace(row_height=row_height), ScaleNeeds(
            points.y, both_ends(points.y, points.y2), margins=(5, 5)
        )

    def row_height(self) -> float:
        """For each series of a horizontal chart."""
        return 52 if self.labels else 26

    def bar_extents(self, panel: Panel) -> tuple[Floats, float]:
        offsets, thickness = panel.bar_extents(self.points)
        return offsets, min(thickness * 0.85, 24 if panel.horizontal else 64)


@dataclass(frozen=True, kw_only=True, eq=False)
class IntervalBox(_Interval):
    rows: Dot | None = None
    """What `marks: [dot]` adds."""

    def draw(self, panel: Panel) -> None:
        points, coloring, (offsets, thickness) = self.points, self.coloring(panel), self.bar_extents(panel)
        radius = panel.context.theme.chart.corner_radius
        style = {"fillOpacity": 0.3, "strokeWidth": 1.25, "cornerRadius": radius}
        place = {"x": points.x, "y": points.y, "y2": points.y2, "xOffset": offsets, "width": thickness}
        panel.add(self.layer("bar", color=coloring, stroke=coloring, orient="vertical", **place, **style))

    def with_dots(self) -> list[Mark] | None:
        return [self, self.rows] if self.rows else None


@dataclass(frozen=True, kw_only=True, eq=False)
class Whisker(_Interval):
    """A stroke to `y2`, or to `x2`."""

    z_index = STROKES
    symbol = "line"

    width: float = 1.5
    cap: float = 0
    """The length of a stroke across each end."""

    def row_height(self) -> float:
        return 6

    def draw(self, panel: Panel) -> None:
        points, coloring = self.points, self.coloring(panel)
        offsets, thickness = panel.bar_extents(points)
        far = {"x2": points.x2, "y2": points.y2}
        style = {"color": coloring, "strokeWidth": self.width}
        if self.cap and points.step and panel.context.theme.chart.patterns:
            # In greys, a dark stroke would be lost on a dark bar.
            halo = {"stroke": panel.context.color("background"), "strokeWidth": 3 * self.width}
            panel.add(
                Layer(
                    "rule",
                    {"x": points.x, "y": points.y, "xOffset": offsets} | far | halo,
                    dodge=points.dodge,
                )
            )
        panel.add(self.layer("rule", x=points.x, y=points.y, xOffset=offsets, **far, **style))
        x, y = panel.x.pixels(points.x) + offsets, panel.y.pixels(points.y)
        x2, y2 = panel.x.pixels(points.x2) if points.x2 else x, panel.y.pixels(points.y2) if points.y2 else y
        panel.cover(x - 2, y - 2, x2 + 2, y2 + 2)
        if self.cap:
            half = (min(self.cap, thickness) if points.step else self.cap) / 2
            for x_end, y_end in ((points.x, points.y), (points.x2 or points.x, points.y2 or points.y)):
                ends = _crossbar(x_end, y_end, offsets, half)
                if points.x2:
                    ends = {"x": x_end, "y": y_end, "y2": y_end, "yOffset": -half, "y2Offset": half}
                panel.add(Layer("rule", ends | style, dodge=points.dodge))


@dataclass(frozen=True, kw_only=True, eq=False)
class Tick(_Interval):
    """A stroke across a box, at `y`."""

    z_index = STROKES

    def draw(self, panel: Panel) -> None:
        offsets, thickness = self.bar_extents(panel)
        ends = _crossbar(self.points.x, self.points.y, offsets, thickness / 2)
        panel.add(self.layer("rule", color=self.coloring(panel), strokeWidth=3, **ends))

    def label(self, panel: Panel) -> None:
        if not self.labels:
            return
        xs, ys = panel.pixels(self.points)
        half, color = self.bar_extents(panel)[1] / 2, panel.context.color("text")
        right, down, align = (0, -half - 9, "center") if panel.horizontal else (half + 5, 0, "left")
        for text, x, y in zip(self.points.y.short_texts(), xs.tolist(), ys.tolist(), strict=True):
            label = Label([text], x + right, y + down, color, align, "halo")
            panel.canvas.write(label, box=panel.box.for_labels())


def _crossbar(x: Channel, y: Channel, offsets: Floats, half: float) -> dict[str, Any]:
    return {"x": x, "x2": x, "y": y, "xOffset": offsets - half, "x2Offset": offsets + half}


def spanning(points: Points[Any], low: Floats, high: Floats) -> Points[Any]:
    """The points as ranges of y."""
    return replace(points, y=points.y.with_values(low), y2=points.y.with_values(high))
