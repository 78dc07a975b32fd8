"""Slices of a circle. They are named beside the rim while there is room, and otherwise in a legend."""

import math
from dataclasses import dataclass

import numpy as np

from glass.charts.channels import Categories, Points, Quantity
from glass.charts.context import ChartContext, Floats
from glass.charts.layout import Box, Canvas, Label, LegendEntry, Panel, PositionScale, Stroke
from glass.charts.layout.circle import Circle
from glass.charts.layout.grid import plain_frames
from glass.charts.layout.legend import series_entries
from glass.charts.layout.spreading import spread
from glass.charts.marks.mark import Mark
from glass.charts.scales import ColorScale
from glass.charts.text import LINE, SIZE, longest_word, width, wrap
from glass.formats import NumberFormat

_LEADER = 26


@dataclass(frozen=True, kw_only=True, eq=False)
class Arc(Mark):
    """`color` names the slices and `y` sizes them."""

    points: Points[Quantity]
    hole: float = 0
    """As a share of the radius."""

    @property
    def shares(self) -> Floats:
        return self.points.y.values / float(self.points.y.values.sum())

    @property
    def middles(self) -> Floats:
        return (np.cumsum(self.shares) - self.shares / 2) * math.tau

    def legend(self, colors: ColorScale) -> list[LegendEntry]:
        assert isinstance(self.points.color, Categories)
        drawn = set(self.points.color.texts())
        return [each for each in series_entries(colors, self.points.color, "square") if each.label in drawn]

    def room_for_names(
        self, context: ChartContext, colors: ColorScale, xs: list[PositionScale], entries: list[LegendEntry]
    ) -> float | None:
        [frame] = plain_frames(Canvas(context), self.points.facet)
        return 0 if self._names(context, frame.box) else None

    def _circle(self, panel: Panel) -> Circle:
        return Circle.within(panel.box, 0.44 if panel.names_series else 0.9)

    def draw(self, panel: Panel) -> None:
        x, y, radius = self._circle(panel)
        seam = panel.seam(1.5) | {"strokeJoin": "round"}
        place = {"x": x, "y": y, "radius": radius, "radius2": radius * self.hole}
        color = self.coloring(panel)
        panel.add(self.layer("arc", "theta", theta=self.points.y, color=color, **place, **seam))

    def label(self, panel: Panel) -> None:
        canvas, circle, is_named = panel.canvas, self._circle(panel), panel.names_series
        if is_named and (names := self._names(panel.context, panel.box)):
            canvas.labels += names[0]
            canvas.strokes += names[1]
        if (self.labels and self.points.y.unit != "%") or not is_named:
            distance = circle.radius * ((1 + self.hole) / 2 if self.hole else 0.68)
            texts = self._figures(panel.context, are_amounts=bool(self.labels) and not is_named)
            xs, ys = np.transpose([circle.point(angle, distance) for angle in self.middles])
            rooms = np.minimum(self.shares * math.tau * distance * 0.9, circle.radius * (1 - self.hole))
            self.label_inside(panel, texts, xs, ys, rooms, rooms)
        if self.hole:
            self._write_total(canvas, circle)

    def _figures(self, context: ChartContext, are_amounts: bool) -> list[str]:
        if are_amounts or self.points.y.unit == "%":
            return self.points.y.short_texts()
        return NumberFormat(context.locale, "%").short(self.shares)

    def _names(self, context: ChartContext, box: Box) -> tuple[list[Label], list[Stroke]] | None:
        """Each name, with its figure beneath and a stroke to its slice. None if they do not all fit."""
        circle, zoom, middles = Circle.within(box, 0.44), context.zoom, self.middles
        room = (box.width / 2 - circle.radius - _LEADER - 2) / zoom
        if max(map(longest_word, self.points.color.texts())) > room:
            return None
        names = [wrap(name, room, 3) for name in self.points.color.texts()]
        figures = self._figures(context, are_amounts=bool(self.labels))
        is_named = self.is_colored
        lines = max(map(len, names)) + 1
        pitch = LINE * zoom * lines + 2
        top, bottom = box.top + pitch / 2, box.bottom - pitch / 2
        sides = [np.flatnonzero(is_named & side).tolist() for side in (middles <= math.pi, middles > math.pi)]
        if lines > 3 or (max(map(len, sides)) - 1) * pitch > bottom - top or max(map(width, figures)) > room:
            return None
        places: dict[int, float] = {}
        for rows in sides:
            wanted = [circle.point(middles[row], circle.radius + 16)[1] for row in rows]
            places |= zip(rows, spread(wanted, pitch, top, bottom), strict=True)
            if any(abs(places[row] - place) > 1.6 * pitch for row, place in zip(rows, wanted, strict=True)):
                return None
        labels, strokes, muted = [], [], context.color("muted")
        for row, place in sorted(places.items()):
            outward, align = (1, "left") if row in sides[0] else (-1, "right")
            # As near as the label's box can come without touching the pie.
            rise = max(abs(place - circle.y) - pitch / 2, 0)
            rim, bend = (circle.point(middles[row], circle.radius + beyond) for beyond in (2, 10))
            reach = max(math.sqrt(max(circle.radius**2 - rise**2, 0)), abs(bend[0] - circle.x) - 8)
            x, height = circle.x + outward * (reach + _LEADER), LINE * zoom * len(names[row])
            first = place - height / 2 + (zoom - 1) * 2
            labels.append(Label(names[row], x, first, context.color("text"), align))
            labels.append(Label([figures[row]], x, first + height - (zoom - 1) * 4, muted, align))
            strokes += [Stroke(*rim, *bend, muted, 0.6), Stroke(*bend, x - outward * 4, place, muted, 0.6)]
        return labels, strokes

    def _write_total(self, canvas: Canvas, circle: Circle) -> None:
        y, context, radius = self.points.y, canvas.context, circle.radius * self.hole
        [total] = y.format.short(np.array([y.values.sum()]))
        size = round(min(30, 1.4 * radius * SIZE / width(total)))
        if radius >= 45 and size >= 19:
            below, words = circle.y + 10 + 9 * context.zoom, wrap(context.words.total, radius, 1)
            figure = Label(
                [total], circle.x, circle.y - 8, context.color("text"), "center", "large", size, 700
            )
            canvas.labels += [figure, Label(words, circle.x, below, context.color("muted"), "center")]
