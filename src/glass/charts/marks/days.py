"""A cell for each day, in columns of weeks or, for a few weeks, as on a wall calendar."""

from dataclasses import dataclass

import numpy as np

from glass.charts.context import ChartContext, Floats, RowIndices
from glass.charts.layout import Box, Label, Layer, Panel
from glass.charts.layout.weeks import WeekGrid, lay_out
from glass.charts.marks.mark import Mark
from glass.charts.scales import ColorUse
from glass.charts.text import LINE
from glass.expressions.dates import DAY


@dataclass(frozen=True, kw_only=True, eq=False)
class Days(Mark):
    """`points.x` holds the start of each row's day."""

    days: range
    """All that have a cell, counted from 1970."""

    def fills_width(self) -> bool:
        return len(self.days) > 140

    def height(self, context: ChartContext, width: float) -> float:
        return self._grid(context, Box(0, 0, width, np.inf)).height

    def color_use(self) -> ColorUse:
        return ColorUse(self.points.color, self.is_muted, fills_cells=True)

    def draw(self, panel: Panel) -> None:
        context, grid, own = panel.context, self._grid(panel.context, panel.box), self._indexes()
        if len(others := np.setdiff1d(np.arange(len(self.days)), own)):
            dates = self.points.x.with_values((others + self.days.start).astype(float) * DAY)
            tips = [f"{dates.name}: {text}\n{context.words.no_data}" for text in dates.texts()]
            style = {"fill": "transparent", "stroke": context.color("faint"), "strokeWidth": 0.6}
            panel.add(Layer("rect", _cells(grid, others, inset=0.5) | style, tips=tips, role="blank"))
        panel.add(self.layer("rect", color=self.coloring(panel), **_cells(grid, own)))

    def label(self, panel: Panel) -> None:
        context, grid, own = panel.context, self._grid(panel.context, panel.box), self._indexes()
        for label in grid.labels:
            panel.canvas.write_best([label], Box(0, 0, panel.canvas.width, panel.canvas.height), always=True)
        coloring, (width, height) = self.coloring(panel), grid.size
        inks = {index: coloring.paint(row).on for row, index in enumerate(own.tolist())}
        assert self.readout
        values = self.readout.amounts[0].take(self.row_keys()).short_texts() if self.labels else []
        # A wall calendar numbers its days, and has the values underneath.
        drop = height * 0.2 if grid.dates else 0
        for index, text in zip(own.tolist(), values, strict=False):
            x, y = float(grid.x[index]) + width / 2, float(grid.y[index]) + height / 2 + drop
            panel.canvas.write(
                Label([text], x, y, inks[index], "center", weight=700 if drop else 400), grid.size
            )
        for index, choices in enumerate(grid.dates):
            x, y = float(grid.x[index]) + 4, float(grid.y[index]) + min(LINE * 0.75, height / 2)
            for text in choices:
                label = Label([text], x, y, inks.get(index, context.color("muted")))
                if panel.canvas.write(label, (width - 3, height), always=text != choices[-1]):
                    break

    def _grid(self, context: ChartContext, box: Box) -> WeekGrid:
        return lay_out(context, self.days, box, bool(self.labels))

    def _indexes(self) -> RowIndices:
        return (self.points.x.values // DAY).astype(np.intp) - self.days.start


def _cells(grid: WeekGrid, indexes: RowIndices, inset: float = 0) -> dict[str, Floats]:
    x, y, (width, height) = grid.x[indexes], grid.y[indexes], grid.size
    corners = {"x": x + inset, "y": y + inset, "x2": x + width - inset, "y2": y + height - inset}
    return {name: each.round(1) for name, each in corners.items()}
