"""A grid of cells, coloured by an amount, by a category, or by how many rows each holds."""

from dataclasses import dataclass

from glass.block import Text
from glass.block.chart import Layered
from glass.charts.channels import Points, Readout, columns
from glass.charts.channels.cells import cell_colors, combined
from glass.charts.channels.gathering import facets
from glass.charts.channels.periods import periods_or_categories
from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.marks.cell import Cell


@dataclass(frozen=True, kw_only=True)
class Settings(Layered):
    x: Text
    y: list[Text]
    labels: bool = False


def make(context: ChartContext, settings: Settings) -> Chart:
    x, x2, x_step = periods_or_categories(context, settings.x, settings.scales.x)
    y_column = columns.only(context, settings.y, settings.line_of("y"))
    y, y2, y_step = periods_or_categories(context, y_column, settings.scales.y)
    rows = Points(x, y, cell_colors(context, settings), facets(context, settings), x2, y2)
    cells = combined(context, settings, rows, "cell")
    readout = Readout([cells.facet, cells.y, cells.x], [cells.color])
    mark = Cell(points=cells, readout=readout, steps=(x_step, y_step), labels=settings.labels)
    return Chart(context.words.heatmap, [mark])
