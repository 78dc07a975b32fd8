"""Lines across a few categories. Labels at both ends give their names and amounts, in place of an axis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glass.charts.channels import series
from glass.charts.context import ChartContext, RowIndices
from glass.charts.layout import Label, LegendEntry, Panel, PositionScale, Stroke
from glass.charts.layout.spreading import spread
from glass.charts.marks.line import Line
from glass.charts.marks.mark import AxisNeeds
from glass.charts.scales import ColorScale, ScaleNeeds
from glass.charts.text import BOLD, LINE, longest_word, widest, wrap

_MOST_NAMED = 40
_LEADER, _GAP = 18, 6
_LEAST_RUN = 50
"""The pixels that the lines need between their labels."""


class _End(NamedTuple):
    """The labels down one side."""

    rows: RowIndices
    amounts: list[str]
    names: list[list[str]]

    @property
    def amounts_width(self) -> float:
        return widest(self.amounts) * BOLD + _GAP

    @property
    def width(self) -> float:
        return self.amounts_width + max(map(widest, self.names), default=0)

    @property
    def pitch(self) -> float:
        return LINE * max(map(len, self.names), default=1) + 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Slope(Line):
    is_alone: bool
    """Whether it has the chart's sides to itself. If not, it has an axis and a legend, as lines do."""

    def _sides(self, context: ChartContext) -> tuple[_End, _End] | None:
        """The labels on the left and on the right, if they have room and can name every series."""
        points, lines = self.points, series.lines_of(self.points)
        is_named = self.is_colored
        edges = [points.x.values.min(), points.x.values.max()][:: -1 if points.x.scale.reverse else 1]
        left, right = (np.flatnonzero(is_named & (points.x.values == edge)) for edge in edges)
        named = set(lines[is_named])
        if not self.is_alone or len(named) > _MOST_NAMED or named - {*lines[left], *lines[right]}:
            return None
        room, names = context.width / context.zoom, points.color.texts()
        longest = widest([names[row] for row in right])
        # Long names stand on the right alone, unless a line does not get there.
        is_named_twice = longest < room * 0.2 or bool(named - set(lines[right]))
        room *= 0.2 if is_named_twice else 0.38

        def end(rows: RowIndices, has_names: bool) -> _End:
            texts = [names[row] if has_names else "" for row in rows]
            wrapped = [wrap(text, max(room, longest_word(text) + 1), 3, whole_words=True) for text in texts]
            return _End(rows, points.y.take(rows).short_texts(), wrapped)

        sides = end(left, is_named_twice), end(right, True)
        taken = sum(side.width * context.zoom + _LEADER for side in sides)
        return sides if context.width - taken >= _LEAST_RUN else None

    def needs(self, context: ChartContext, horizontal: bool) -> AxisNeeds:
        x = ScaleNeeds(self.points.x, is_tight=True, has_grid=True)
        y = ScaleNeeds(self.points.y, zero=False, margins=(10, 10))
        if sides := self._sides(context):
            length = max(210, *(len(side.rows) * side.pitch * context.zoom for side in sides))
            y = y._replace(has_ticks=False, least_length=length, least_width=sides[0].width + _LEADER / 2)
        return x, y

    def room_for_names(
        self, context: ChartContext, colors: ColorScale, xs: list[PositionScale], entries: list[LegendEntry]
    ) -> float | None:
        sides = self._sides(context)
        return sides[1].width * context.zoom + _LEADER if sides else None

    def label(self, panel: Panel) -> None:
        rest = np.arange(len(self.points))
        if sides := self._sides(panel.context):
            for side, outward in zip(sides, (-1, 1), strict=True):
                self._write_side(panel, side, outward)
                rest = np.setdiff1d(rest, side.rows)
        if self.labels and len(rest):
            self.take(rest).label_points(panel)

    def _write_side(self, panel: Panel, side: _End, outward: int) -> None:
        canvas, box, zoom, ends = panel.canvas, panel.box, panel.context.zoom, self.take(side.rows)
        (xs, ys), pitch, align = (
            panel.pixels(ends.points),
            side.pitch * zoom,
            "left" if outward > 0 else "right",
        )
        places = spread(ys.tolist(), pitch, box.top + LINE / 2, box.bottom - pitch + LINE * zoom / 2)
        names = ends.points.color.texts()
        for row, place in enumerate(places):
            x, y, paint = float(xs[row]), float(ys[row]), ends.coloring(panel).paint(row)
            near = x + outward * _LEADER
            canvas.labels.append(Label([side.amounts[row]], near, place, paint.ink, align, weight=700))
            if side.names[row][0]:
                far = near + outward * side.amounts_width * zoom
                canvas.labels.append(Label(side.names[row], far, place, paint.ink, align, series=names[row]))
            if abs(place - y) > 4:
                canvas.strokes.append(Stroke(x + outward * 5, y, near - outward * 3, place, paint.fill, 0.75))
