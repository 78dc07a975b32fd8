"""The density of each group's values, as a breadth: on both sides of a line, or rising from one."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from glass.block import Text
from glass.charts.channels import Points, Quantity
from glass.charts.channels.distribution import Distribution, Settings
from glass.charts.channels.points import rows_by_group
from glass.charts.channels.smoothing import Curve, bounds, curves
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Label, Layer, Panel
from glass.charts.marks.dot import Dot, row_dots
from glass.charts.marks.mark import AxisNeeds, Mark
from glass.charts.scales import ScaleNeeds
from glass.charts.scales.axis import transform_of


@dataclass(frozen=True, kw_only=True, eq=False)
class _Density(Mark):
    """A row for each group, at its median. All have the same area."""

    has_tails: ClassVar[bool]
    row_height: ClassVar[float]

    points: Points[Quantity]
    all_curves: list[Curve]
    """Indexed by `row_keys`. The greatest density among them is 1."""
    dots: Dot | None
    """What `marks: [dot]` adds."""

    @classmethod
    def of(cls, context: ChartContext, settings: Settings, distribution: Distribution) -> Self:
        rows, grouped, words = distribution.rows, distribution.grouped, context.words
        what = "the chart has {} groups of values (a `filter` step gives fewer)"
        context.limits.enforce("categories", grouped.total, what, settings.line_of("x"))
        samples = [rows.y.values[each] for each in rows_by_group(grouped)]
        # Smoothed as they are drawn, so that areas are true on a log scale too.
        transform = transform_of(rows.y.scale)
        smoothed = curves(
            [transform.apply(each) for each in samples], bounds(rows.y) if cls.has_tails else None
        )
        peak = max(each.densities.max() for each in smoothed) or 1
        ends = {
            words.least: np.array(list(map(np.min, samples))),
            words.greatest: np.array(list(map(np.max, samples))),
        }
        is_shown = ~rows.y.outside(context, "cut short at its edge, or left out")
        names = isinstance(settings.labels, Text) and settings.labels
        has_dots = any(each.type == "dot" for each in settings.marks)
        if not has_dots and (names or settings.name):
            context.warn("only dots have names; add `marks: [dot]`", (names or settings.name or Text()).line)
        return cls(
            points=distribution.medians,
            readout=distribution.readout(context, ends),
            labels=settings.labels is True,
            all_curves=[Curve(transform.invert(values), densities / peak) for values, densities in smoothed],
            dots=row_dots(context, rows, is_shown, names) if has_dots else None,
        )

    @property
    def curves(self) -> list[Curve]:
        return [self.all_curves[key] for key in self.row_keys().tolist()]

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        points = self.points
        series = len(points.dodge.labels) if points.dodge else 1
        height = max(self.row_height * series, min(260 / (float(points.x.values.max()) + 1), 140))
        reach = np.concatenate([curve.values[[0, -1]] for curve in self.curves])
        y = ScaleNeeds(points.y, reach, zero=False, margins=(5, 5))
        return ScaleNeeds(points.x, step=1, row_height=height), y

    def legend_opacity(self, context: ChartContext) -> float:
        return 0.8

    def with_dots(self) -> list[Mark] | None:
        return [self, self.dots] if self.dots else [self]

    @abstractmethod
    def sides(self, panel: Panel) -> tuple[Floats, float, float]:
        """In pixels along x: the offset of each row's baseline, and how far both sides reach at density 1."""

    def draw(self, panel: Panel) -> None:
        lines, near, far = self.sides(panel)
        shown = [_within(curve, *sorted(panel.y.domain)) for curve in self.curves]
        paths = np.repeat(np.arange(len(shown)), [len(curve.values) for curve in shown])
        values, densities = np.concatenate(shown, axis=1)
        x, coloring = self.points.x.take(paths), self.coloring(panel).take(paths)
        fields: dict[str, Any] = {"x": x, "x2": x, "y": self.points.y.with_values(values)}
        for name, side in (("xOffset", far), ("x2Offset", near)):
            fields[name] = (lines[paths] + side * densities).round(1)
        fields |= {"color": coloring, "stroke": coloring, "fillOpacity": 0.38, "strokeWidth": 1.25}
        panel.add(Layer("area", fields | {"strokeJoin": "round"}, self.readout, self.row_keys(), paths=paths))

    def at_medians(self) -> Floats:
        """The density of each curve at its median."""
        pairs = zip(self.points.y.values.tolist(), self.curves, strict=True)
        return np.array([np.interp(median, *curve) for median, curve in pairs])

    def label(self, panel: Panel) -> None:
        """Each median just outside the curve, or at the chart's edge beside its middle."""
        if not self.labels:
            return
        lines, _, far = self.sides(panel)
        middles = panel.x.pixels(self.points.x) + lines + np.sign(far) * (11 if panel.horizontal else 7)
        places = np.array([middles + far * self.at_medians(), middles])
        xs, ys = panel.on_screen(places, np.tile(panel.y.pixels(self.points.y), (2, 1)))
        color, align = panel.context.color("text"), "center" if panel.horizontal else "left"
        for row, text in enumerate(self.points.y.short_texts()):
            spots = zip(xs[:, row].tolist(), ys[:, row].tolist(), strict=True)
            choices = (Label([text], x, y, color, align, "halo") for x, y in spots)
            panel.canvas.write_best(choices, panel.box.for_labels())


def _within(curve: Curve, low: float, high: float) -> Curve:
    """Cut at the ends of the axis."""
    values = np.unique(curve.values.clip(low, high))
    return Curve(values, np.interp(values, *curve, left=0, right=0))


@dataclass(frozen=True, kw_only=True, eq=False)
class Violin(_Density):
    has_tails = False
    row_height = 64

    def sides(self, panel: Panel) -> tuple[Floats, float, float]:
        lines, thickness = panel.bar_extents(self.points)
        if not self.points.dodge:
            thickness = min(abs(panel.x.length_of(0.88)), 200)
        half = thickness / 2 * (-1 if panel.horizontal else 1)
        return lines, -half, half


@dataclass(frozen=True, kw_only=True, eq=False)
class Ridge(_Density):
    """Ridges overlap the row above, as far as the panel has room. A stroke in each marks its median."""

    has_tails = True
    row_height = 34

    def sides(self, panel: Panel) -> tuple[Floats, float, float]:
        band, rising = abs(panel.x.length_of(1)), -1 if panel.horizontal else 1
        line = -rising * 0.4 * band
        rooms = np.abs(panel.x.range[1] - panel.x.pixels(self.points.x) - line)
        peaks = np.array([curve.densities.max() for curve in self.curves])
        overlap = 1 if self.points.facet.name else 2  # Facets have one scale, whatever their first rows.
        height = (rooms / np.maximum(peaks, 1e-9)).min(initial=(overlap - 0.1) * band)
        return np.full(len(rooms), line), 0, rising * float(height)

    def with_dots(self) -> list[Mark] | None:
        return [self, replace(self.dots, area=20, color="text")] if self.dots else [self]

    def draw(self, panel: Panel) -> None:
        super().draw(panel)
        (lines, _, far), points = self.sides(panel), self.points
        # Values that are all equal have no curve, so there the stroke is all that shows.
        tops = lines + far * np.where(self.at_medians() > 0, self.at_medians(), 0.4)
        # With `x` itself as `x2`, an editable export would make ticks of one length out of them.
        ends = {"x": points.x, "x2": replace(points.x), "y": points.y, "xOffset": lines, "x2Offset": tops}
        panel.add(self.layer("rule", color=self.coloring(panel), strokeWidth=2, **ends))
