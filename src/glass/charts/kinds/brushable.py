"""A scatter plot in which a reader can drag over dots to pick them out. The figures' script does that."""

from dataclasses import dataclass, replace
from typing import Any

from glass.charts.chart import Chart
from glass.charts.context import ChartContext
from glass.charts.kinds.scatter import Settings, read
from glass.charts.layout import Layer
from glass.charts.marks.dot import Dot


@dataclass(frozen=True, kw_only=True, eq=False)
class _Brushable(Dot):
    def layer(self, mark: str, stack: str = "", /, **fields: Any) -> Layer:
        return replace(super().layer(mark, stack, **fields), role="mark role-brushable")


def make(context: ChartContext, settings: Settings) -> Chart:
    """Past the limit on marks it is an error, since a density has no dots to pick."""
    dots = _Brushable.of(context, read(context, settings), labels=settings.labels)
    return Chart(context.words.scatter_plot, [dots])
