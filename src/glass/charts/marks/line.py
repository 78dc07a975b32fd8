"""Lines, named at their ends where that is clearer than a legend."""

from dataclasses import dataclass

from glass.charts.channels import series
from glass.charts.channels.runs import run_ends
from glass.charts.context import HEIGHT, ChartContext, RowIndices
from glass.charts.layout import Label, LegendEntry, Panel, PositionScale, Stroke
from glass.charts.layout.spreading import spread
from glass.charts.marks.mark import AxisNeeds
from glass.charts.marks.trace import LABEL_ROOM, Trace
from glass.charts.scales import ColorScale, ContinuousScale, ScaleNeeds
from glass.charts.scales.axis import values_along
from glass.charts.text import BOLD, LINE, widest


@dataclass(frozen=True, kw_only=True, eq=False)
class Line(Trace):
    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        return self.x_needs(), ScaleNeeds(self.points.y, margins=(0, LABEL_ROOM if self.labels else 0))

    def draw(self, panel: Panel) -> None:
        self.draw_lines(panel)
        self.draw_points(panel)

    def room_for_names(
        self, context: ChartContext, colors: ColorScale, xs: list[PositionScale], entries: list[LegendEntry]
    ) -> float | None:
        """A few lines with short names are named if they all run to the right edge."""
        names, x, scale = [entry.label for entry in self.legend(colors)], self.points.x, xs[0]
        last_rows, is_customized = self._ends(), colors.settings.label or scale.reverse or x.scale.domain
        if not entries or is_customized or len(names) != len(last_rows):
            return None
        edge = scale.high if isinstance(scale, ContinuousScale) else scale.channel.places[-1]
        ends = values_along(x, scale.channel)[last_rows]
        room = widest(names) * BOLD * context.zoom + 18
        most_room = context.width / (5 if self.is_muted is None else 3.5)
        is_roomy = room < most_room and (context.block.height or HEIGHT) >= 300
        is_few = (1 if self.is_muted is None else 0) < len(names) <= 6
        return room if is_roomy and is_few and (ends == edge).all() else None

    def _ends(self) -> RowIndices:
        ends = run_ends(series.lines_of(self.points))
        return ends[self.is_colored[ends]]

    def label(self, panel: Panel) -> None:
        if panel.names_series:
            self.take(self._ends())._name_ends(panel)
        if self.labels:
            self.label_points(panel)

    def _name_ends(self, panel: Panel) -> None:
        box, coloring, (xs, ys) = panel.box, self.coloring(panel), panel.pixels(self.points)
        places = spread(ys.tolist(), LINE * panel.context.zoom, box.top, box.bottom - 4)
        for row, (name, place) in enumerate(zip(self.points.color.texts(), places, strict=True)):
            paint, x, y = coloring.paint(row), float(xs[row]), float(ys[row])
            # The user's own colour may be unreadable as text, so a stroke in it leads to a plain name.
            is_plain = paint.ink == panel.context.color("text")
            label = Label([name], box.right + 14, place, paint.ink, weight=700, series=name)
            panel.canvas.labels.append(label)
            if abs(place - y) > 5 or is_plain:
                panel.canvas.strokes.append(Stroke(x + 3, y, box.right + 11, place, paint.fill))
