"""A dot for each row."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from glass.block import Text
from glass.charts.channels import Categories, Channel, Points, Quantity, Readout
from glass.charts.channels.points import groups
from glass.charts.context import ChartContext, Floats, Mask
from glass.charts.layout import Label, LegendEntry, Panel
from glass.charts.layout.labels import DOTS, LINES
from glass.charts.marks.mark import SYMBOLS, AxisNeeds, Mark
from glass.charts.scales import ColorScale, ScaleNeeds
from glass.charts.scales.axis import transform_of
from glass.charts.text import balanced

_MOST_LABELS = 1000


@dataclass(frozen=True, kw_only=True, eq=False)
class Dot(Mark):
    z_index = SYMBOLS
    symbol = "point"

    area: float = 64
    """The square of the diameter, unless the points have a `size`."""
    is_solid: bool = False
    is_dense: bool = False
    offsets: Floats | None = None
    """Pixels along x from each dot's own place."""

    @classmethod
    def of(cls, context: ChartContext, rows: Points[Channel], **more: Any) -> Self:
        points = rows.present()
        context.limit_marks(len(points))
        if points.size:
            # Small dots go on top, where large ones cannot hide them.
            points = points.take(np.argsort(-points.size.values, kind="stable"))
        along, amount = points.x, points.y
        if isinstance(amount, Categories) and not isinstance(along, Categories):
            along, amount = amount, along
        keys = [points.name, points.facet, points.color, along]
        readout = Readout(keys, [amount, points.size] if points.size else [amount])
        area = round(float(np.interp(np.log10(len(points)), [1, 2, 4], [100, 64, 9])), 1)
        more.setdefault("area", area)
        return cls(points=points, readout=readout, is_dense=len(points) > 1000, **more)

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        margin = (23 if self.points.size else self.area**0.5 / 2) + 2
        x, y = (
            ScaleNeeds(each, zero=False, margins=(margin, margin), has_grid=True, row_height=30)
            for each in (self.points.x, self.points.y)
        )
        return x._replace(margins=(0, 0)) if self.points.step else x, y

    def legend_opacity(self, context: ChartContext) -> float:
        """In a theme of greys, dots are solid: a see-through grey would look like another series' grey."""
        if self.is_solid or (context.theme.chart.patterns and not self.is_dense):
            return 1
        return 0.5 if self.is_dense else 0.75 if self.points.size else 0.85

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        entries = super().legend(colors)
        if self.is_dense:
            return [entry._replace(opacity=1) for entry in entries]  # Dots pile up to the full colour.
        return [
            each._replace(shape="circle") if self.points.size and each.label else each for each in entries
        ]

    def draw(self, panel: Panel) -> None:
        points, coloring, context = self.points, self.coloring(panel), panel.context
        style = {
            "xOffset": self._offsets(panel) if points.dodge or self.offsets is not None else None,
            "color": coloring,
            "size": points.size or self.area,
            "shape": None if points.size else coloring.shapes(),  # Only like shapes can be compared by area.
            "opacity": self.legend_opacity(context),
        }
        seam = {"stroke": None if self.is_dense else context.color("background"), "strokeWidth": 0.75}
        panel.add(self.layer("point", **self._position(panel), **style, **seam))
        (xs, ys), radii = self._pixels(panel), self._radii(panel)
        # Where there is no better place, the name of a highlighted dot may lie over grey ones.
        for rows, cover in ((~self.is_colored, LINES), (self.is_colored, DOTS)):
            panel.canvas.space.add_dots(xs[rows], ys[rows], radii[rows], cover)

    def _position(self, panel: Panel) -> dict[str, Any]:
        return {"x": self.points.x, "y": self.points.y}

    def _offsets(self, panel: Panel) -> Floats:
        slots = panel.bar_extents(self.points)[0]
        return slots if self.offsets is None else slots + self.offsets

    def _pixels(self, panel: Panel) -> tuple[Floats, Floats]:
        along_x = panel.x.pixels(self.points.x) + self._offsets(panel)
        return panel.on_screen(along_x, panel.y.pixels(self.points.y))

    def _radii(self, panel: Panel) -> Floats:
        size, sizes = self.points.size, panel.frame.sizes
        areas = sizes.areas(size.values) if size and sizes else np.full(len(self.points), self.area)
        return np.sqrt(areas) / 2

    def label(self, panel: Panel) -> None:
        """Labels each dot that has room, the largest first. Highlighted dots are always named."""
        points = self.points
        is_named = points.name and (
            isinstance(self.labels, Text) if self.labels else self.is_muted is not None
        )
        amount = points.x if isinstance(points.y, Categories) else points.y
        if not is_named and (not self.labels or isinstance(amount, Categories)):
            return
        texts = points.name.texts() if points.name and is_named else amount.short_texts()
        order = np.argsort(-np.abs((points.size or amount).values), kind="stable")
        order = order[self.is_colored[order]]
        (xs, ys), radii, coloring = self._pixels(panel), self._radii(panel), self.coloring(panel)
        for row in order[:_MOST_LABELS].tolist():
            if texts[row]:
                lines, ink = balanced(texts[row], 150, 2), coloring.paint(row).ink
                label = Label(lines, float(xs[row]), float(ys[row]), ink, role="halo")
                choices = around(label, float(radii[row]), panel.context.zoom)
                panel.canvas.write_best(choices, panel.box.for_labels())

    def with_dots(self) -> list[Mark]:
        return [self]

    def trend_points(self) -> Points[Any]:
        return self.points


def row_dots(
    context: ChartContext, rows: Points[Quantity], is_wanted: Mask, labels: bool | Text = False
) -> Dot | None:
    """Small dots for some of the rows that a box or a violin stands for."""
    if not is_wanted.any():
        return None
    dots = rows.where(is_wanted)
    if len(dots) > 500:
        # Of dots on one spot, only one can be seen.
        heights = transform_of(dots.y.scale).apply(dots.y.values)
        spots = np.round((heights - heights.min()) / (np.ptp(heights) or 1) * 300)
        dots = dots.take(groups(dots.facet.values, dots.x.values, dots.color.values, spots)[1])
    return Dot.of(context, dots, area=40, labels=labels)


def around(label: Label, radius: float, zoom: float) -> list[Label]:
    """A label that stands at the middle of a dot, moved to each side of it and then to each corner."""
    side, height = radius + 4, label.box(zoom).height
    above, below = -radius - height + 7.5 * zoom, radius + 6 * zoom + 2
    middle = -(len(label.lines) - 1) * 7.5
    spots = [(side, middle, "left"), (-side, middle, "right"), (0, above, "center"), (0, below, "center")]
    for down in (above + 2, below - 2):
        spots += [(radius * 0.7, down, "left"), (-radius * 0.7, down, "right")]
    return [label._replace(x=label.x + right, y=label.y + down, align=align) for right, down, align in spots]
